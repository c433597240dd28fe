"""Notes from text files and tables, loose or in folders and archives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from measurand.core.errors import InputError
from measurand.core.note import Note
from measurand.core.progress import Progress, Warn, no_progress
from measurand.core.wording import counted
from measurand.formats.columns import SPLIT_NAMES, TableOptions, columns_found
from measurand.formats.decoding import read_text
from measurand.formats.limits import ID_CHARACTERS
from measurand.formats.sources import SourceFile, is_container, source_files
from measurand.formats.tables import TABLE_READERS, read_rows

TEXT_SUFFIXES = (".txt", ".text", ".md")
READABLE = (*TEXT_SUFFIXES, *TABLE_READERS)
_WHAT_IS_READ = f"Measurand reads {', '.join(READABLE)} files, and folders and zip archives of them."


def read_notes(
    paths: Sequence[Path], options: TableOptions, warn: Warn, progress: Progress = no_progress
) -> Iterator[Note]:
    """One note at a time. Progress counts bytes."""
    surveys = [_survey(path, warn) for path in paths]
    done, total = 0, sum(size for _, size in surveys)
    for path, (root, _) in zip(paths, surveys, strict=True):
        for file in source_files(path):
            if file.suffix in READABLE:
                for note, bytes_read in _file_notes(file, root, options, warn):
                    progress(done + bytes_read, total, f"Reading {path.name}")
                    yield note
                done += file.size


def _survey(path: Path, warn: Warn) -> tuple[int, int]:
    """How many leading folders all its text files share, and the size of what will be read."""
    root: tuple[str, ...] | None = None
    size = 0
    skipped: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for file in source_files(path):
        if file.suffix in READABLE:
            size += file.size
        elif is_container(path):
            skipped[file.suffix] += 1
            examples.setdefault(file.suffix, file.label)
        else:
            raise InputError("Files of this type can't be imported.", where=file.label, fix=_WHAT_IS_READ)
        if file.suffix in TEXT_SUFFIXES:
            folders = _place(file.path)[0]
            root = folders if root is None else root
            while folders[: len(root)] != root:
                root = root[:-1]
    for suffix, count in skipped.items():
        warn(f"Left out {counted(count, 'file')} of a type that can't be imported, such as {examples[suffix]}.")
    return len(root or ()), size


def _place(path: PurePosixPath) -> tuple[tuple[str, ...], str | None]:
    """A file's folders less the innermost one that names a split, and that split."""
    folders = path.parent.parts
    for index in reversed(range(len(folders))):
        if split := SPLIT_NAMES.get(folders[index].lower()):
            return folders[:index] + folders[index + 1 :], split
    return folders, None


def _file_notes(file: SourceFile, root: int, options: TableOptions, warn: Warn) -> Iterator[tuple[Note, int]]:
    folders, split = _place(file.path)
    if file.suffix in TEXT_SUFFIXES:
        name = "/".join((*folders[root:], file.path.stem))
        if len(name) > ID_CHARACTERS:
            raise InputError(f"This path is longer than {ID_CHARACTERS} characters.", where=file.label)
        yield Note(name, read_text(file, warn), file.label, split), file.size
        return
    number = 0
    for number, row in enumerate(read_rows(file, lambda cells: "text" in options.roles(cells), warn), 1):
        record = options.read(row)
        if record.text is None:
            fix = "Call one 'text', or say which it is (--column text=NAME). Metadata alone goes in as a side table."
            raise InputError("No column holds the text.", where=row.where, fix=f"{columns_found(row)} {fix}")
        name = record.id or "-".join(filter(None, (split, file.path.stem, str(number))))
        note = Note(name, record.text, row.where, record.split or split, record.patient_id, record.date, record.fields)
        yield note, row.bytes_read
    if not number:
        warn(f"{file.label}: this table has no rows.")
