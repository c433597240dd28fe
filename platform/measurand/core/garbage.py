"""Python's garbage collector, set for the processes that Measurand itself starts."""

import atexit
import gc


def collect_rarely() -> None:
    """Imports make a million objects that all stay. Searching those, then and at exit, is a quarter of a short run."""
    gc.set_threshold(30_000)
    atexit.register(gc.freeze)
