"""Files written by other programs' libraries than those that read them, where there is one."""

import json
import re
import zipfile
from datetime import date, datetime

import docx
import pyarrow
import pyarrow.parquet
import pypdfium2
import pytest
import xlsxwriter
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from measurand.core.errors import InputError
from measurand.formats import packed
from measurand.formats.letters import read_docx, read_pdf
from measurand.formats.sources import source_files
from tests.formats.test_notes import read, write


def summary(notes):
    return [(note.name, note.patient_id, note.date, note.text, note.fields) for note in notes]


def text_of(reader, path, warnings=None):
    return reader(next(source_files(path)), (warnings if warnings is not None else []).append)


@pytest.fixture
def workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "n.xlsx") as book:
        book.add_worksheet("Read me").write(0, 0, "Synthetic notes")
        sheet = book.add_worksheet("Notes")
        sheet.write(0, 0, "Export of March")
        sheet.write_row(2, 0, ["ID", "Patient ID", "Date", "Text", "ill"])
        sheet.write_row(3, 0, [1, None, None, "Line\r\nbreak", True, "stray"])
        sheet.write(3, 1, 7, book.add_format({"num_format": "0000"}))
        sheet.write_datetime(3, 2, datetime(2024, 2, 1), book.add_format({"num_format": "dd/mm/yyyy"}))
        sheet.write_row(5, 0, ["002", None, None, "x" * 32_767])
    return tmp_path / "n.xlsx"


def test_a_workbook_reads_as_it_shows(workbook):
    warnings = []
    assert summary(read(workbook, warnings=warnings)) == [
        ("1", "0007", date(2024, 2, 1), "Line\r\nbreak", {"ill": "true", "column 6": "stray"}),
        ("002", None, None, "x" * 32_767, {}),
    ]
    for expected in ("sheet 'Read me'", "row 3: this is the header", "row 6: a cell is as long as Excel allows"):
        assert any(expected in warning for warning in warnings)


def test_a_workbook_past_the_limit_is_refused(workbook, monkeypatch):
    monkeypatch.setattr(packed, "OFFICE_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="larger than the limit"):
        read(workbook)


def test_parquet_also_inside_an_archive(tmp_path):
    columns = {"note_id": [1, 2], "person_id": [7.0, None], "note_date": [datetime(2024, 2, 1), None]}
    pyarrow.parquet.write_table(pyarrow.table({**columns, "note_text": ["é", b"b"]}), tmp_path / "n.parquet")
    with zipfile.ZipFile(tmp_path / "n.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "n.parquet", "n.parquet")
    for name in ("n.parquet", "n.zip"):
        assert summary(read(tmp_path / name)) == [("1", "7", date(2024, 2, 1), "é", {}), ("2", None, None, "b", {})]


def test_a_json_array_longer_than_one_chunk(tmp_path):
    texts = ["é" * 150_000, *["short"] * 5000]
    (tmp_path / "n.json").write_text(json.dumps([{"text": text} for text in texts], indent=1))
    notes = read(tmp_path / "n.json")
    assert [note.text for note in notes] == texts
    assert notes[-1].origin == "n.json, line 15002, record 5001"


def test_word_keeps_what_changes_a_number(tmp_path):
    letter = docx.Document()
    letter.sections[0].header.paragraphs[0].text = "Synthetic letter"
    paragraph = letter.add_paragraph("WBC 5 × 10")
    paragraph.add_run("9").font.superscript = True
    paragraph.add_run("/L, 50 ")
    paragraph.add_run("m").font.name = "Symbol"
    paragraph.add_run("g, pulse ")
    for change in (
        "<w:del {}><w:r><w:delText>60</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>80</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    for row, cells in zip(letter.add_table(2, 2).rows, (("Sodium", "140"), ("Potassium", "4")), strict=True):
        row.cells[0].text, row.cells[1].text = cells
    letter.save(tmp_path / "n.docx")
    expected = "Synthetic letter\n\nWBC 5 × 10⁹/L, 50 µg, pulse 80\nSodium\t140\nPotassium\t4"
    assert text_of(read_docx, tmp_path / "n.docx") == expected


def add_scan(pdf):
    page, image = pdf.new_page(100, 100), pypdfium2.PdfImage.new(pdf)
    image.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pypdfium2.raw.FPDFBitmap_BGR))
    page.insert_obj(image)
    page.gen_content()


def test_pdf_text_and_scans(tmp_path, browser):
    with browser.new_page() as page:
        page.set_content("<p>Fièvre à 38,4 °C.<br>FEVG 55-<br>60 %.</p>")
        mixed = pypdfium2.PdfDocument(page.pdf())
    scan = pypdfium2.PdfDocument.new()
    for name, pdf in (("mixed.pdf", mixed), ("scan.pdf", scan)):
        add_scan(pdf)
        pdf.save(tmp_path / name)
    warnings = []
    assert text_of(read_pdf, tmp_path / "mixed.pdf", warnings).startswith("Fièvre à 38,4 °C.\nFEVG 55-")
    assert "mixed.pdf, page 2: this is a scan" in warnings[0]
    with pytest.raises(InputError, match=r"scan.pdf: This PDF has no text layer: it is a scan"):
        text_of(read_pdf, tmp_path / "scan.pdf")


def test_a_folder_of_letters_with_other_things_in_it(tmp_path):
    for name in ("a", "b"):
        letter = docx.Document()
        letter.add_paragraph("From Word.")
        letter.save(tmp_path / f"{name}.docx")
    write(tmp_path, {"b.txt": "From text.", "c.pdf": "?", "labels.csv": "id,label\na,yes\n"})
    warnings = []
    assert [(note.name, note.text) for note in read(tmp_path, warnings=warnings)] == [
        ("a", "From Word."),
        ("b", "From text."),
    ]
    assert [re.search(r"/([\w.]+)", warning)[1] for warning in warnings] == ["b.docx", "c.pdf", "labels.csv"]
    with pytest.raises(InputError, match="can't be read as a PDF"):
        read(tmp_path / "c.pdf")


@pytest.mark.parametrize("reader", [read_docx, read_pdf])
def test_a_damaged_letter(tmp_path, reader):
    (tmp_path / "letter").write_text("Not what its name says.")
    with pytest.raises(InputError, match="letter: This can't be read as"):
        text_of(reader, tmp_path / "letter")
