"""Export: write beside the destination, and move the result into place when it is whole."""

from pathlib import Path

from measurand.formats.destinations import staged
from measurand.services import corpora, exporting
from measurand.services.jobs.context import JobContext


def run(job: JobContext) -> None:
    settings, name, out = job.workspace.settings, job.params["format"], job.params["out"]
    exporting.discard_old_downloads(settings)
    path = Path(out) if out else exporting.download_path(settings, job.id, name)
    with staged(path) as scratch, job.read() as session:
        if not job.workspace.database.is_sqlite:
            # One snapshot, as SQLite gives anyway: an extraction may replace the values meanwhile.
            session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
        written = exporting.FORMATS[name].write(job, session, corpora.get(session, job.corpus_id), scratch)
    with job.write() as session:
        job.succeed(session, f"Exported {written}" + (f" to {out}." if out else "."))
