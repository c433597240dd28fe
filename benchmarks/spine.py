"""Start-up time, and the time and memory of import and extraction as a corpus grows.

python benchmarks/spine.py PATH/mtsamples.jsonl [--notes 10000 100000]

It uses a scratch SQLite database, and the real commands. Memory is the peak of the largest process.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path


def measure(home: Path, *arguments: object) -> tuple[float, float]:
    """Wall seconds, and peak megabytes."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MEASURAND_")}
    command = [sys.executable, "-m", "measurand", *map(str, arguments)]
    started = time.perf_counter()
    process = subprocess.Popen(command, env=environment | {"MEASURAND_HOME": str(home)}, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"measurand {arguments[0]} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--notes", type=int, nargs="+", default=[10_000, 100_000])
    options = parser.parse_args()
    texts = [json.loads(line)["text"] for line in options.data.read_text(encoding="utf-8").splitlines()]
    query = "select slot, count(*), avg(value) from filled_slots group by slot"
    with tempfile.TemporaryDirectory() as scratch:
        print(f"--help: {statistics.median(measure(Path(scratch), '--help')[0] for _ in range(9)):.2f} s")
        for size in options.notes:
            home, notes = Path(scratch, str(size)), Path(scratch, "notes.jsonl")
            with notes.open("w") as out:
                out.writelines(
                    json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(islice(cycle(texts), size))
                )
            for step in (("import", notes, "--corpus", "c"), ("extract", "c"), ("sql", query)):
                seconds, megabytes = measure(home, *step)
                print(f"{size:,} notes, {step[0]}: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
