"""Line breaks that only a margin made, as in a PDF or a record system's export.

They fall anywhere, and "216" without the "lb" on its next line would be read as kilograms.
"""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

_NARROWEST, _WIDEST = 30, 160
# The items of a list are seldom longer.
_LONGEST_ITEM = 55
# As shares of the margin. Lines in a proportional font differ in their number of characters.
_FULL, _OVERLONG = 0.85, 1.4
# Normalising drops it.
_NOTHING = "\u200b"

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_COLUMNS = re.compile(r"[^\s.,] {3,}\S|[\t|]|[-=*]{4}|^_+$")
_HEADING = re.compile(r"[^\W\d_][\w/ ]{0,40} ?:(?!\d)")
_MARKER = re.compile(r"(?:(?P<bullet>[-*•·–#+])|(?P<number>[0-9]{1,2})[.)]) ")
_SPLIT_WORD = re.compile(r"\w[-/]")


def unwrapped(text: str) -> str:
    """With a space for each such break, and the same offsets. Lists, tables and headings keep their lines."""
    if "\n" not in text:
        return text
    lines = _LINE.findall(text)
    bare = [line.strip() for line in lines]
    margin = _margin([len(line) for line, after in pairwise(bare) if line and after[:1].islower()])
    if not margin:
        return text
    markers = Counter(found["bullet"] or int(found["number"]) for found in map(_MARKER.match, bare) if found)
    for at, (line, after) in enumerate(pairwise(bare)):
        if after and _is_full(line, after, margin) and not _stands_apart(line, after, markers):
            joint = "" if _SPLIT_WORD.fullmatch(line[-2:]) else " "
            lines[at] = (lines[at].rstrip() + joint).ljust(len(lines[at]), _NOTHING)
            lines[at + 1] = lines[at + 1].lstrip().rjust(len(lines[at + 1]), _NOTHING)
    return "".join(lines)


def _margin(widths: list[int]) -> float | None:
    """From the lines whose sentence goes on in lower case. A narrow one needs most of them, since lists do that too."""
    possible = [width for width in widths if _NARROWEST <= width <= _WIDEST]
    margin = median(possible) if possible else 0
    return margin if margin >= _LONGEST_ITEM or len(possible) >= max(3, 0.75 * len(widths)) else None


def _is_full(line: str, after: str, margin: float) -> bool:
    """Whether the next word had no room."""
    word = after[:_NARROWEST].split()[0]
    return margin / 2 <= len(line) <= _OVERLONG * margin and len(line) + 1 + len(word) >= _FULL * margin


def _stands_apart(line: str, after: str, markers: Counter[str | int]) -> bool:
    if _COLUMNS.search(line) or _COLUMNS.search(after, 0, _WIDEST):
        return True
    if marker := _MARKER.match(after):
        # "Pulse" may be followed by "78. He", and "39" by "- 79". A list's marker has others of its kind.
        if marker["bullet"]:
            return markers[marker["bullet"]] > 1 or line.endswith((":", "."))
        number = int(marker["number"])
        return number == 1 or number - 1 in markers or number + 1 in markers or line.endswith(".")
    return after[0].isupper() and bool(_HEADING.match(after))
