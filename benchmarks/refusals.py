"""The time and memory in which files made to fill a machine are refused.

python benchmarks/refusals.py [--only WORD]

Each goes to the real command, on a scratch SQLite database. Time is the CPU time of all its processes, and memory is
the peak of the largest. Both are also given as ratios to importing one short note. Linux only.
"""

import argparse
import ctypes
import io
import os
import random
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat
from multiprocessing import Process
from pathlib import Path

MB = 1 << 20
_PR_SET_CHILD_SUBREAPER = 36
Maker = Callable[[Path], object]


def megabytes(piece: bytes, count: int) -> Iterator[bytes]:
    return repeat(piece * (MB // len(piece)), count)


def plain(*chunks: Iterable[bytes]) -> Maker:
    def make(path: Path) -> None:
        with path.open("wb") as out:
            out.writelines(chain(*chunks))

    return make


def zipped(name: str, *chunks: Iterable[bytes], ballast: int = 0) -> Maker:
    """Ballast is megabytes that don't pack, which get a file past the check on its compression."""

    def make(path: Path) -> None:
        import xlsxwriter

        book = io.BytesIO()
        with xlsxwriter.Workbook(book) as workbook:
            workbook.add_worksheet().write_column(0, 0, ["text", "Pulse 60."])
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, zipfile.ZipFile(book) as parts:
            for part in set(parts.namelist()) - {name} if path.suffix == ".xlsx" else ():
                archive.writestr(part, parts.read(part))
            archive.writestr(".ballast", random.Random(0).randbytes(ballast * MB))
            with archive.open(name, "w") as entry:
                entry.writelines(chain(*chunks))

    return make


def pdf(*chunks: Iterable[bytes]) -> Maker:
    def make(path: Path) -> None:
        packer = zlib.compressobj()
        content = b"".join(map(packer.compress, chain(*chunks))) + packer.flush()
        path.write_bytes(
            b"%PDF-1.7\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj\n"
            b"2 0 obj <</Type /Pages /Count 1 /Kids [3 0 R]>> endobj\n"
            b"3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R>> endobj\n"
            + b"4 0 obj <</Length %d /Filter /FlateDecode>> stream\n%s\nendstream endobj\n" % (len(content), content)
            + b"trailer <</Root 1 0 R>>"
        )

    return make


def parquet(cell_megabytes: int) -> Maker:
    def make(path: Path) -> None:
        import pyarrow.parquet

        texts = pyarrow.DictionaryArray.from_arrays([0] * 64, ["x" * (cell_megabytes * MB)])
        pyarrow.parquet.write_table(pyarrow.table({"text": texts}), path, compression="zstd", store_schema=False)

    return make


def many_entries(path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(500_001):
            archive.writestr(f"{number}.txt", "")


BODY, SHEET, STRINGS = "word/document.xml", "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
CASES: list[tuple[str, str, Maker]] = [
    ("One short note, which is imported", "txt", plain([b"Pulse 60."])),
    ("Zip: 1 GB in 1 MB", "zip", zipped("a.txt", megabytes(b"x", 1024))),
    ("Zip: a 1 GB line, with ballast", "zip", zipped("a.csv", [b"text\n"], megabytes(b"x", 1024), ballast=6)),
    ("Zip: 500,001 entries", "zip", many_entries),
    ("Word: 1 GB in 1 MB", "docx", zipped(BODY, [b"<a>"], megabytes(b" ", 1024))),
    ("Word: 12 million elements, with ballast", "docx", zipped(BODY, [b"<a>"], megabytes(b"<b/>", 48), ballast=1)),
    ("Word: nested 16 million deep, with ballast", "docx", zipped(BODY, megabytes(b"<b>", 48), ballast=1)),
    ("Excel: 1 GB in 1 MB", "xlsx", zipped(SHEET, [b"<a>"], megabytes(b" ", 1024))),
    ("Excel: a 400 MB row, with ballast", "xlsx", zipped(SHEET, [b"<row>"], megabytes(b"<c/>", 400), ballast=3)),
    ("Excel: a 400 MB text, with ballast", "xlsx", zipped(STRINGS, [b"<si><t>"], megabytes(b"x", 400), ballast=3)),
    ("PDF: a page of 1 GB in 1 MB", "pdf", pdf(megabytes(b" ", 1024))),
    ("PDF: a page of 7 million shapes", "pdf", pdf(megabytes(b"0 0 1 1 re f\n", 90))),
    ("Parquet: a 90 MB text, 64 times", "parquet", parquet(90)),
    ("CSV: a 1 GB line", "csv", plain([b"id,text\n1,"], megabytes(b"x", 1024))),
    ("CSV: a 1 GB row of many lines", "csv", plain([b"id,text\n"], megabytes(b'"a line\nbreak",', 1024))),
    ("CSV: a row of 6 million cells", "csv", plain([b"id,text\n"], megabytes(b"ab,", 18))),
    ("JSON Lines: a 1 GB line", "jsonl", plain([b'{"text": "'], megabytes(b"x", 1024))),
    ("JSON: a 1 GB record", "json", plain([b'[{"text": "'], megabytes(b"x", 1024))),
]


def measure(home: str, path: Path) -> tuple[float, float, str]:
    """CPU seconds, peak megabytes, and the last lines that the command printed."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MEASURAND_")}
    command = [sys.executable, "-m", "measurand", "import", str(path), "--corpus", "c"]
    usages = []
    with tempfile.TemporaryFile("w+") as said:
        subprocess.Popen(command, env=environment | {"MEASURAND_HOME": home}, stdout=said, stderr=said)
        try:
            while True:  # The command, and then the processes that it left to end by themselves.
                usages.append(os.wait3(0)[2])
        except ChildProcessError:
            said.seek(0)
            message = " ".join(said.read().split())[-260:]
    return sum(u.ru_utime + u.ru_stime for u in usages), max(u.ru_maxrss for u in usages) / 1024, message


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="")
    only = parser.parse_args().only
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as home:
        measure(home, Path(home, "none"))  # Creates the database.
        usual = None
        for title, suffix, make in (CASES[0], *(case for case in CASES[1:] if only in case[0])):
            path = Path(home, f"n.{suffix}")
            maker = Process(target=make, args=(path,))  # A child would inherit this process's peak of memory.
            maker.start()
            maker.join()
            seconds, peak, message = measure(home, path)
            usual = usual or (seconds, peak)
            print(f"{title}: {seconds:.1f} s ({seconds / usual[0]:.1f}x), {peak:.0f} MB ({peak / usual[1]:.1f}x)")
            print(f"    {message}", flush=True)
            path.unlink()


if __name__ == "__main__":
    main()
