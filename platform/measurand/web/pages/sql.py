"""The SQL page. Queries are posted, because they may quote a patient."""

import io
import tempfile
from contextlib import ExitStack
from itertools import islice
from time import perf_counter

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue

from measurand.formats.writing import write_csv
from measurand.services import queries
from measurand.web.context import author_id, field, workspace
from measurand.web.navigation import Link
from measurand.web.permissions import needs

blueprint = Blueprint("sql", __name__, url_prefix="/sql")
NAVIGATION = [Link("Query", "SQL", "sql.index")]

# A page shows this much of a cell. The download has all of it.
_CELL_CHARACTERS = 400
EXAMPLES = {
    "Every slot at a glance": """\
SELECT corpus, slot, unit, count(*) AS n, avg(value) AS mean
FROM filled_slots
GROUP BY corpus, slot, unit
ORDER BY n DESC""",
    "Values beside their text": """\
SELECT v.document, v.value, v.unit, v.context, n.left_context, n.text, n.right_context
FROM slot_values v
JOIN numbers n USING (corpus, document, start_offset)
WHERE v.slot = 'weight'""",
    "One row for each document": """\
SELECT corpus, document,
       max(CASE WHEN slot = 'sex' THEN category END) AS sex,
       max(CASE WHEN slot = 'age' THEN value END) AS age,
       max(CASE WHEN slot = 'bmi' THEN value END) AS bmi
FROM filled_slots
GROUP BY corpus, document""",
    "Blood pressure over time": """\
SELECT corpus, patient_id, date, value AS systolic
FROM filled_slots
WHERE slot = 'systolic_bp'
ORDER BY corpus, patient_id, date""",
    "Age by a metadata field": """\
SELECT f.corpus, f.field, f.value, count(*) AS n, avg(s.value) AS mean_age
FROM filled_slots s
JOIN document_fields f USING (corpus, document)
WHERE s.slot = 'age'
GROUP BY f.corpus, f.field, f.value
ORDER BY n DESC""",
}


@blueprint.route("", methods=["GET", "POST"])
@needs("user")
def index() -> str:
    settings = workspace().settings
    query, answer = next(iter(EXAMPLES.values())), None
    if request.method == "POST":
        query, started = field("query"), perf_counter()
        with queries.run(workspace(), query, author_id=author_id(), seconds=settings.sql_seconds) as result:
            rows = [list(map(_shortened, row)) for row in islice(result.rows, settings.sql_rows + 1)]
        answer = {
            "columns": result.columns,
            "rows": rows[: settings.sql_rows],
            "capped": len(rows) > settings.sql_rows,
            "seconds": perf_counter() - started,
        }
    return render_template(
        "sql.html",
        query=query,
        answer=answer,
        examples=EXAMPLES,
        views=queries.schema(workspace()),
        settings=settings,
        dialect="SQLite" if workspace().database.is_sqlite else "PostgreSQL",
    )


@blueprint.post("/download")
@needs("user")
def download() -> ResponseReturnValue:
    """Every row. The file is whole before it is sent, since a download cut short would look complete."""
    settings = workspace().settings
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.folder("scratch")))
        out = io.TextIOWrapper(file, "utf-8-sig", newline="")  # Excel needs the mark to read UTF-8.
        with queries.run(workspace(), field("query"), author_id=author_id(), seconds=settings.sql_seconds) as result:
            write_csv(out, result.columns, result.rows)
        out.detach().seek(0)
        on_failure.pop_all()
    return send_file(file, "text/csv", as_attachment=True, download_name="query.csv")


def _shortened(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    return text if len(text) <= _CELL_CHARACTERS else f"{text[:_CELL_CHARACTERS]}…"
