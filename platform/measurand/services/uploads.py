"""Uploaded files wait in the data folder until their job has succeeded, so that a failed one can be retried."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from measurand.core.errors import InputError
from measurand.core.settings import Settings


@contextmanager
def received(settings: Settings, files: Iterable[tuple[str, IO[bytes]]]) -> Iterator[list[Path]]:
    """Save files under the relative names that a browser gave them, and yield the outermost files and folders.

    They are deleted again if the block fails.
    """
    folder = Path(tempfile.mkdtemp(dir=settings.folder("uploads")))
    try:
        for name, stream in files:
            _save(folder, name, stream)
        if not (paths := sorted(folder.iterdir())):
            raise InputError("Choose at least one file.")
        yield paths
    except BaseException:
        shutil.rmtree(folder)
        raise


def discard(settings: Settings, paths: Iterable[Path]) -> None:
    """Delete the uploads among these paths. Files that a user named on the command line are never touched."""
    for folder in {path.parent for path in paths}:
        if folder.parent == settings.home / "uploads":
            shutil.rmtree(folder, ignore_errors=True)


def _save(folder: Path, name: str, stream: IO[bytes]) -> None:
    parts = [part.replace(":", "_") for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    if not parts or "\0" in name:
        raise InputError("A file has no usable name.", fix="Rename it.")
    target = folder.joinpath(*parts)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as saved:
            shutil.copyfileobj(stream, saved)
    except FileExistsError:
        raise InputError("Two files have this name.", where=name, fix="Rename one, or upload their folder.") from None
    except OSError as error:
        raise InputError(f"This file can't be saved: {error.strerror}.", where=name) from None
