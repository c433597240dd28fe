"""The one sentence that says what a result supports, and no more."""

from collections.abc import Mapping
from dataclasses import dataclass

from measurand.evaluation.estimates import Estimate
from measurand.learning.classifiers.report import Difference

# Five tosses of a coin come out alike more than once in twenty, yet a bootstrap of them never sees the other side.
FEWEST_DIFFERING = 6

CLAUSES = {
    "values": "the numbers improve accuracy, and their values help beyond their mere presence",
    "mostly presence": "the numbers improve accuracy, but their presence explains most of the measured gain",
    "presence": "the numbers improve accuracy, but their presence explains the gain, not their values",
    "unresolved": "the numbers improve accuracy, but this test can't tell whether through their values or presence",
    "no gain": "this test shows no gain in accuracy from the numbers",
    "worse": "the numbers lower accuracy",
    "too few": "too few test documents differ to show an effect of the numbers",
    "chance": "no gain is shown, since the model with the numbers is not clearly better than chance",
    "no slots": "the numbers could not be tested, since the rules filled no slot often enough",
}
GAINS = ("values", "mostly presence", "presence", "unresolved")


@dataclass(frozen=True)
class Evidence:
    """One representation's three paired differences, and its AUC with the numbers and without."""

    numbers_over_text: Difference
    numbers_over_presence: Difference
    presence_over_text: Difference
    numbers_auc: Estimate
    text_auc: Estimate
    has_slots: bool

    @property
    def finding(self) -> str:
        """A gain hangs on one interval alone, so chance claims one in at most 2.5% of experiments."""
        total, values, presence = self.numbers_over_text, self.numbers_over_presence, self.presence_over_text
        if not self.has_slots:
            return "no slots"
        # With meaningless labels, a model still gains or loses accuracy by how often it guesses the commonest.
        if self.numbers_auc.low <= 0.5 and (total.accuracy.high >= 0 or self.text_auc.low <= 0.5):
            return "chance"
        if total.accuracy.low <= 0 <= total.accuracy.high:
            return "no gain"
        if total.differing < FEWEST_DIFFERING:
            return "too few"
        if total.accuracy.high < 0:
            return "worse"
        if _is_gain(values):
            is_lesser = _is_gain(presence) and values.accuracy.value < presence.accuracy.value
            return "mostly presence" if is_lesser else "values"
        # Failing to show that values help doesn't show that they don't: their most must be the lesser part.
        return "presence" if _is_gain(presence) and values.accuracy.high < presence.accuracy.value else "unresolved"


def verdict(findings: Mapping[str, str]) -> str:
    """`findings` is by representation."""
    if len(set(findings.values())) == 1:
        sentence = f"With {' and with '.join(findings)}, {CLAUSES[next(iter(findings.values()))]}"
    else:
        sentence = "With " + "; with ".join(f"{name}, {CLAUSES[finding]}" for name, finding in findings.items())
    return f"{sentence}."


def _is_gain(difference: Difference) -> bool:
    return difference.accuracy.low > 0 and difference.differing >= FEWEST_DIFFERING
