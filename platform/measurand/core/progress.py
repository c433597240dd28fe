"""The one progress callback, from the library up to the terminal's bar and the page's."""

from collections.abc import Callable
from typing import Protocol

# Told of whatever was skipped or assumed, so that nothing happens silently.
Warn = Callable[[str], None]


class Progress(Protocol):
    def __call__(self, done: int, total: int | None, message: str) -> None:
        """Report `done` of `total` steps (None when unknown). Cheap enough to call on every step."""


def no_progress(done: int, total: int | None, message: str) -> None:
    """The default, for callers that don't watch."""
