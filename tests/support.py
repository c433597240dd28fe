"""What tests need from the machine, and what happens when it is missing."""

import os
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("MEASURAND_TEST_DATA", ROOT.parent / "shared" / "data"))


def missing(reason):
    """Skip on a laptop. CI installs everything, so there a missing piece is a failure."""
    if os.environ.get("MEASURAND_TEST_STRICT"):
        pytest.fail(reason)
    pytest.skip(reason)


def corpus_file(name):
    """One of the public corpora, which are other people's work and not part of the repository."""
    if not (DATA / name).exists():
        missing(f"{name} is not in {DATA}: set MEASURAND_TEST_DATA to the folder of the evaluation corpora")
    return DATA / name


def eventually(check, seconds=90):
    """Wait for something that other processes bring about. The limit only ends a failing test."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It didn't happen."
        time.sleep(0.05)
    return result
