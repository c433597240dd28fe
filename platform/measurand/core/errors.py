"""Errors that a user can act on. Each interface renders them in one place."""

from collections.abc import Iterable
from difflib import get_close_matches


class MeasurandError(Exception):
    """What went wrong, where, and how to fix it. Messages reach logs, so they never quote a note."""

    def __init__(self, what: str, *, where: str | None = None, fix: str | None = None) -> None:
        super().__init__(what)
        self.what = what
        self.where = where
        self.fix = fix

    def __str__(self) -> str:
        message = f"{self.where}: {self.what}" if self.where else self.what
        return f"{message}\n{self.fix}" if self.fix else message


class InputError(MeasurandError):
    """A file, a form or an argument can't be used as it is."""


class RuleError(InputError):
    """A rule, a slot or a rule file is faulty."""


class QueryError(InputError):
    """A SQL query is faulty, not allowed, or past a limit."""


class NotFoundError(MeasurandError):
    """Nothing has that name or id."""


class ForbiddenError(MeasurandError):
    """The user's role doesn't allow this."""


class ThrottledError(MeasurandError):
    """There have been too many tries, for now."""


class ConflictError(MeasurandError):
    """The change no longer fits what is stored, often because someone else got there first."""


class SetupError(MeasurandError):
    """The database, the broker or another part of the installation isn't ready."""


def suggest(given: str, choices: Iterable[str]) -> str:
    """The `fix` for an unknown name: the nearest choice, and all the valid ones."""
    valid = sorted(choices)
    nearest = get_close_matches(given, valid, n=1)
    hint = f"Did you mean '{nearest[0]}'? " if nearest else ""
    return f"{hint}Choose from: {', '.join(valid)}." if valid else "There are none yet."
