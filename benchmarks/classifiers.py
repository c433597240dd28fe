"""The whole classifier experiment through the real commands, on a scratch database: its time, and its report.

    python benchmarks/classifiers.py PATH/vaers-age.csv older [--times 2]

The second time shows that nothing is embedded again, and that the seed gives the same figures.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("label")
    parser.add_argument("--times", type=int, default=2)
    options, for_training = parser.parse_known_args()
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MEASURAND_")}

    with tempfile.TemporaryDirectory() as home:

        def measurand(*arguments: object) -> str:
            command = [sys.executable, "-m", "measurand", *map(str, arguments)]
            return subprocess.check_output(command, env=environment | {"MEASURAND_HOME": home}, text=True)

        def cpu_seconds() -> float:
            return os.times().children_user + os.times().children_system

        measurand("import", options.data, "--corpus", "c")
        reports = set()
        for run in range(1, options.times + 1):
            wall, cpu = time.perf_counter(), cpu_seconds()
            print(measurand("train", "classifier", "c", "--label", options.label, *for_training))
            print(f"Run {run}: {time.perf_counter() - wall:.0f} s, {cpu_seconds() - cpu:.0f} s of CPU\n", flush=True)
            reports.add(measurand("train", "report", run, "--format", "csv"))
        if options.times > 1:
            print("Every figure is the same each time." if len(reports) == 1 else "The figures differ.")


if __name__ == "__main__":
    main()
