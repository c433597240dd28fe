"""Whether extraction time grows linearly, on texts made to be hard.

    python benchmarks/extraction_scaling.py [--megabytes 10]

Each text is read at a tenth of the size and at the full size. Linear growth gives a ratio near 10.
"""

import argparse
import time

from measurand import Extractor

PIECES = {
    "digits": "7",
    "spaces": " ",
    "letters": "a",
    "line breaks": "\n",
    "wrapped lines": "she rested in her room for most of the day and was seen by the\n",
    "periods": ".",
    "brackets": "sodium (",
    "accents": "e\u0301",
    "numbers": "12 ",
    "number words": "twenty ",
    "names": "sodium and ",
    "one sentence": "the pulse was 80 and sodium 131 mmol/L while she rested, ",
}


def seconds(extract: Extractor, piece: str, characters: int) -> float:
    text = "pulse 70 " + piece * (characters // len(piece))
    start = time.process_time()
    extract(text)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--megabytes", type=float, default=10)
    size = int(parser.parse_args().megabytes * 1e6)
    extract = Extractor("clinical-en")
    extract("Weight 154 lb.")
    for name, piece in PIECES.items():
        small, large = seconds(extract, piece, size // 10), seconds(extract, piece, size)
        print(f"{name:13} {small:6.2f} s {large:7.2f} s   ratio {large / small:4.1f}", flush=True)


if __name__ == "__main__":
    main()
