"""Filled slots as features."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

import numpy as np
from numpy.typing import NDArray

from measurand.learning.vectors import Matrix
from measurand.rules import Filled, Mention

# A slot or a category needs this many training documents, and this share of them.
FEWEST_DOCUMENTS, LEAST_SHARE = 3, 0.005
CLIP = 3.0  # standard deviations


@dataclass(frozen=True, slots=True)
class Reading:
    """A document as a classifier sees it."""

    text: str
    filled: Sequence[Filled] = ()
    mentions: Sequence[Mention] = ()


def slot_name(value: Filled | Mention) -> str:
    return f"{value.slot}:{value.qualifier}" if value.qualifier else value.slot


def magnitude(value: Filled | Mention) -> float:
    """A range counts as its middle, and a bound as its limit."""
    return fmean(value.magnitudes)


def fewest_documents(total: int) -> float:
    return max(FEWEST_DOCUMENTS, LEAST_SHARE * total)


@dataclass(frozen=True)
class Column:
    """A slot's presence, or one of its categories, or else, where it has a `spread`, its value in one unit."""

    slot: str
    category: str | None = None
    unit: str | None = None
    mean: float = 0.0
    spread: float | None = None

    @property
    def is_presence(self) -> bool:
        return self.category is None and self.spread is None

    def read(self, filled: Filled) -> float:
        if self.is_presence:
            return filled.source != "imputed"
        if self.spread is None:
            return filled.category == self.category
        if filled.unit != self.unit or not filled.magnitudes:
            return 0.0
        return max(-CLIP, min(CLIP, (magnitude(filled) - self.mean) / self.spread))


@dataclass(frozen=True)
class SlotEncoder:
    """A missing value gets the training mean, which is 0 here.

    A document's whole text vector is at most about 1 long, so with these weights one slot counts as much as hundreds
    of text dimensions. They were chosen by cross-validation on training data.
    """

    columns: tuple[Column, ...] = ()
    presence_weight: float = 0.5
    value_weight: float = 2.0

    @classmethod
    def fit(cls, readings: Sequence[Reading], *, with_values: bool) -> Self:
        by_slot: dict[str, list[Filled]] = defaultdict(list)
        for reading in readings:
            for filled in reading.filled:
                by_slot[slot_name(filled)].append(filled)
        fewest = fewest_documents(len(readings))
        columns = []
        for slot, values in sorted(by_slot.items()):
            if len(values) >= fewest:
                columns += [Column(slot), *(_value_columns(slot, values, fewest) if with_values else ())]
        return cls(tuple(columns))

    def encode(self, readings: Sequence[Reading]) -> Matrix:
        places = self.places()
        matrix = np.zeros((len(readings), len(self.columns)), dtype=np.float32)
        for row, reading in enumerate(readings):
            for filled in reading.filled:
                for at in places.get(slot_name(filled), ()):
                    matrix[row, at] = self.columns[at].read(filled)
        weights = [self.presence_weight if column.is_presence else self.value_weight for column in self.columns]
        return matrix * np.array(weights, dtype=np.float32)

    def places(self) -> dict[str, list[int]]:
        """Each slot's columns, with its presence first."""
        places: dict[str, list[int]] = {}
        for at, column in enumerate(self.columns):
            places.setdefault(column.slot, []).append(at)
        return places


def _value_columns(slot: str, values: list[Filled], fewest: float) -> list[Column]:
    categories = Counter(value.category for value in values if value.category)
    columns = [Column(slot, category) for category, count in sorted(categories.items()) if count >= fewest]
    # A slot with no unit of its own holds numbers as they were written, which can't share a scale.
    by_unit: dict[str | None, list[float]] = defaultdict(list)
    for value in values:
        if value.magnitudes:
            by_unit[value.unit].append(magnitude(value))
    for unit, numbers in by_unit.items():
        if len(numbers) >= fewest and min(numbers) < max(numbers):
            tamed = _without_wild_values(np.array(numbers))
            columns.append(Column(slot, unit=unit, mean=float(tamed.mean()), spread=float(tamed.std())))
    return columns


def _without_wild_values(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """One misread number would otherwise set the scale, and flatten all the others."""
    low, high = np.percentile(numbers, (10, 90), method="nearest")
    return np.clip(numbers, low - 3 * (high - low), high + 3 * (high - low)) if low < high else numbers
