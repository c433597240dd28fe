"""The text of Word and PDF files."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from xml.etree import ElementTree

from measurand.core.errors import InputError
from measurand.core.progress import Warn
from measurand.formats.decoding import storable
from measurand.formats.limits import DOCUMENT_CHARACTERS, PDF_PAGES, WORD_FILE_BYTES, too_long
from measurand.formats.packed import open_office_file, open_seekable, parsing
from measurand.formats.sources import SourceFile

_WORD_PARTS = ("header", "document", "footnotes", "endnotes", "footer")
_WORD_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Properties, tracked deletions, and the second copy of a text box.
_WORD_SKIPPED = {"pPr", "rPr", "del", "moveFrom", "Fallback"}
# Word's Symbol font has its own codes, and "µg" without its µ would read as grams.
_SYMBOLS = dict(zip("m\xa3\xb3\xb0\xb1\xb4\xb7\xae\xad\xafabgD", "µ≤≥°±×•→↑↓αβγΔ", strict=True))
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
# Fewer characters than this beside an image are a scanner's or a fax's own stamp.
_STAMP_CHARACTERS = 80


def read_docx(file: SourceFile, warn: Warn) -> str:
    """Headers, the body, notes and footers, as they read with tracked changes accepted.

    python-docx is not used because it leaves out tracked insertions, content controls and text boxes.
    """
    kind = "a Word document"
    with (
        open_office_file(file, kind, WORD_FILE_BYTES) as stream,
        parsing(file, kind),
        zipfile.ZipFile(stream) as archive,
    ):
        archive.getinfo("word/document.xml")
        names = [
            name for part in _WORD_PARTS for name in archive.namelist() if re.fullmatch(rf"word/{part}\d*\.xml", name)
        ]
        parts = ["".join(_word_text(_parsed(archive, name))).strip("\n") for name in names]
    return _joined(dict.fromkeys(filter(None, parts)), file)


def _parsed(archive: zipfile.ZipFile, name: str) -> ElementTree.Element:
    """In chunks: one read of a whole part may unpack far more than the size that it states."""
    with archive.open(name) as part:
        return ElementTree.parse(part).getroot()


def _word_text(element: ElementTree.Element) -> Iterator[str]:
    tag = _local(element.tag)
    if tag == "t":
        yield element.text or ""
    elif tag == "sym":
        yield _SYMBOLS.get(chr(int(_attributes(element)["char"], 16) & 0xFF), "\ufffd")
    elif tag in _WORD_SIGNS:
        yield _WORD_SIGNS[tag]
    elif tag not in _WORD_SKIPPED:
        text = "".join(piece for child in element for piece in _word_text(child))
        if tag == "r":
            yield _as_formatted(text, element)
        elif tag == "tc":
            yield text.rstrip("\n") + "\t"
        else:
            yield text.rstrip("\t") + "\n" if tag in ("p", "tr") else text


def _as_formatted(text: str, run: ElementTree.Element) -> str:
    """Formatting that changes the meaning: the Symbol font, and raised digits."""
    formats = {_local(setting.tag): _attributes(setting) for setting in run.iterfind("{*}rPr/*")}
    if formats.get("rFonts", {}).get("ascii") == "Symbol":
        text = "".join(_SYMBOLS.get(chr(ord(sign) % 0xF000), sign) for sign in text)
    return text.translate(_SUPERSCRIPTS) if formats.get("vertAlign", {}).get("val") == "superscript" else text


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


def read_pdf(file: SourceFile, warn: Warn) -> str:
    import pypdfium2
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    texts, scans, characters = [], [], 0
    with open_seekable(file) as stream, parsing(file, "a PDF"), closing(pypdfium2.PdfDocument(stream)) as pdf:
        if len(pdf) > PDF_PAGES:
            raise InputError(f"This has more than the limit of {PDF_PAGES:,} pages.", where=file.label, fix="Split it.")
        for number, page in enumerate(pdf, 1):
            # PDFium marks a hyphen at a line's end, and "55-60" must not become 5560.
            text = re.sub("[\x02\ufffe]", "-", page.get_textpage().get_text_range()).replace("\r\n", "\n").strip()
            texts.append(text)
            if (characters := characters + len(text)) > DOCUMENT_CHARACTERS:
                raise too_long(file.label)
            if len(text) < _STAMP_CHARACTERS and any(page.get_objects([FPDF_PAGEOBJ_IMAGE])):
                scans.append(number)
            page.close()
    if not any(texts):
        fix = "Run it through text recognition (OCR) first, and check the numbers that this gives."
        raise InputError("This PDF has no text layer: it is a scan.", where=file.label, fix=fix)
    if scans:
        warn(f"{file.label}, page {', '.join(map(str, scans))}: this is a scan or a picture, whose text was not read.")
    return _joined(texts, file)


def _joined(parts: Iterable[str], file: SourceFile) -> str:
    text = "\n\n".join(parts)
    if len(text) > DOCUMENT_CHARACTERS:
        raise too_long(file.label)
    return storable(text)


LETTER_READERS = {".docx": read_docx, ".pdf": read_pdf}
