"""The time from a review keypress until Chromium has painted the next item, on a real server.

python benchmarks/review.py mtsamples.jsonl

It uses a scratch SQLite database, or the empty one that --database-url names.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

COMMAND = (sys.executable, "-m", "measurand")
# From the key's own time stamp to just after the first frame that shows another item.
STOPWATCH = """() => {
    window.lap = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
        const shown = document.getElementById("item");
        new MutationObserver((_, observer) => {
            if (shown.isConnected) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
        }).observe(document.body, { childList: true, subtree: true });
    }, { once: true, capture: true }));
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path, help="JSON Lines with a text field")
    parser.add_argument("--documents", type=int, default=10_000, help="the notes are repeated up to this many")
    parser.add_argument("--presses", type=int, default=250, help="for each order")
    parser.add_argument("--database-url", default="")
    parser.add_argument("--browser", default=shutil.which("chromium"))
    args = parser.parse_args()

    texts = [json.loads(line)["text"] for line in args.notes.read_text(encoding="utf-8").split("\n") if line]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MEASURAND_HOME=folder, MEASURAND_DATABASE_URL=args.database_url, MEASURAND_BROKER_URL="")
        notes = Path(folder, "notes.jsonl")
        notes.write_text("".join(json.dumps({"text": text}) + "\n" for text in islice(cycle(texts), args.documents)))
        subprocess.run([*COMMAND, "import", notes, "--corpus", "notes"], check=True)
        subprocess.run([*COMMAND, "extract", "notes"], check=True)
        with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                press_keys(server.stdout.readline().strip(), args.browser, args.presses)
            finally:
                server.send_signal(signal.SIGINT)


def press_keys(sign_in_link: str, browser: str, presses: int) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page()
        page.goto(sign_in_link)
        for order in ("random", "doubtful", "slot", "rule"):
            page.goto(f"{sign_in_link.partition('/sign-in')[0]}/corpora/1/review?order={order}")
            laps = []
            for key in islice(cycle("aaaraaaasu"), presses):
                page.evaluate(STOPWATCH)
                page.keyboard.press(key)
                laps.append(page.evaluate("Promise.race([lap, new Promise((_, fail) => setTimeout(fail, 30000))])"))
            print(
                f"{order:9} median {median(laps):4.0f} ms, 95th percentile {quantiles(laps, n=20)[-1]:4.0f} ms, "
                f"slowest {max(laps):4.0f} ms, {sum(lap > 100 for lap in laps)} of {len(laps)} over 100 ms"
            )


if __name__ == "__main__":
    main()
