"""What a system is given to train on, and how it reports."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from measurand.core.progress import Progress, Warn, no_progress
from measurand.learning.ner.dataset import Dataset
from measurand.learning.ner.systems import Plan


@dataclass(frozen=True)
class Task:
    """`terms` pairs terms with categories. Checkpoints are files whose names start with `checkpoints`."""

    dataset: Dataset
    plan: Plan = field(default_factory=Plan)
    terms: Collection[tuple[str, str]] = ()
    checkpoints: Path | None = None
    progress: Progress = no_progress
    log: Warn = print
