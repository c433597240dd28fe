"""Starting an extraction, and the rows that it stores."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sqlalchemy.orm import Session

from measurand.core.errors import InputError, suggest
from measurand.core.wording import counted
from measurand.rules import AGGREGATES, Filled, Mention, load_pack, load_template, merge_templates
from measurand.services import documents, runs, templates
from measurand.services.concordances import QUANTITY
from measurand.services.jobs import table as jobs
from measurand.store.models.corpora import Corpus
from measurand.store.models.jobs import Job

_SLOT = ("slot", "qualifier", "category", *QUANTITY)
_MENTION = (*_SLOT, "match_start", "match_end", "context", "observed_date", "rule", "status", "doubt")
_FILLED = (*_SLOT, "mentions", "interpretation", "source")


def start(session: Session, corpus: Corpus, aggregate: str | None = None, *, author_id: int | None = None) -> Job:
    if aggregate and aggregate not in AGGREGATES:
        raise InputError(f"'{aggregate}' is no way to fill a slot.", fix=suggest(aggregate, AGGREGATES))
    params = {"version": templates.latest(session, corpus.id).number, "aggregate": aggregate}
    return jobs.submit(
        session, "extract", f"Extract from {corpus.name}", params, corpus_id=corpus.id, author_id=author_id
    )


def replace_template(session: Session, corpus: Corpus, packs: Sequence[str], rule_files: Sequence[Path]) -> None:
    """Make the corpus's template just these packs and files. A later slot replaces an earlier one of its name."""
    template = merge_templates(*map(load_pack, packs), *map(load_template, rule_files))
    names = ", ".join([*packs, *(path.name for path in rule_files)])
    templates.save(session, corpus, template, f"Replaced by {names}")


def staleness(session: Session, corpus: Corpus) -> str | None:
    """Why the values that the views show are out of date, if they are."""
    run = runs.current(session, corpus.id, "extract")
    if run is None:
        return None
    if run.template_version_id != templates.latest(session, corpus.id).id:
        return "The rules have changed since the last extraction."
    if unseen := documents.count(session, corpus.id, after=run.last_document_id):
        return f"{counted(unseen, 'document')} came after the last extraction."
    return None


def mention_row(run_id: int, document: documents.Text, mention: Mention) -> dict[str, Any]:
    return {
        "run_id": run_id,
        "document_id": document.id,
        "start_offset": mention.start,
        "end_offset": mention.end,
        "text": document.text[mention.start : mention.end],
        **{name: getattr(mention, name) for name in _MENTION},
    }


def filled_row(run_id: int, document_id: int, filled: Filled) -> dict[str, Any]:
    return {"run_id": run_id, "document_id": document_id, **{name: getattr(filled, name) for name in _FILLED}}
