"""What the readers of binary formats share: a stream that can seek, a limit, and one way to fail."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from measurand.core.errors import InputError, MeasurandError
from measurand.formats.archives import open_archive
from measurand.formats.limits import OFFICE_FILE_BYTES
from measurand.formats.sources import SourceFile


@contextmanager
def open_seekable(file: SourceFile) -> Iterator[IO[bytes]]:
    """An archive's entry is unpacked again from its start on every seek, so it is copied out once."""
    with file.open() as stream:
        if not isinstance(stream, zipfile.ZipExtFile):
            yield stream
            return
        with tempfile.SpooledTemporaryFile(32 << 20) as copy:
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield copy


@contextmanager
def open_office_file(file: SourceFile, kind: str, limit: int | None = None) -> Iterator[IO[bytes]]:
    """These are zip archives whose parts are read into memory, so their unpacked size is limited."""
    limit = limit or OFFICE_FILE_BYTES
    with open_seekable(file) as stream:
        with parsing(file, kind), open_archive(stream, file.label, harmless=5 << 20) as archive:
            size = sum(part.file_size for part in archive.infolist() if part.filename.endswith((".xml", ".rels")))
        if size > limit:
            what = f"Unpacked, this is larger than the limit of {limit >> 20} MB."
            raise InputError(what, where=file.label, fix="Save it as CSV or as text.")
        yield stream


@contextmanager
def parsing(file: SourceFile, kind: str) -> Iterator[None]:
    """The libraries for these formats raise almost anything on a damaged file, and may quote it."""
    if not file.size:
        raise InputError("This file is empty.", where=file.label, fix="Save or export it again.")
    try:
        yield
    except (MeasurandError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise InputError(
            f"This can't be read as {kind} ({type(error).__name__}). It may be damaged, or have a password.",
            where=file.label,
            fix="Open it, and save it again without a password.",
        ) from None
