"""Decisions follow their slot when it is renamed, by a form, in a rule file or by going back to an earlier version."""

from itertools import pairwise

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from measurand.core.progress import Warn
from measurand.core.wording import counted
from measurand.rules import Template
from measurand.services import runs, templates
from measurand.store.models.reviews import Decision
from measurand.store.models.runs import Run, TemplateVersion


def renamed_slots(before: Template, after: Template) -> dict[str, str]:
    """A slot that has gone, and the one new slot that has taken over rules of it and of no other."""
    old, new = ({slot.name: {rule.pattern for rule in slot.rules} for slot in each.slots} for each in (before, after))
    pairs = [(a, b) for a in old.keys() - new.keys() for b in new.keys() - old.keys() if old[a] & new[b]]
    return {a: b for a, b in pairs if sum(a == x or b == y for x, y in pairs) == 1}


def follow(session: Session, run: Run, template: Template, warn: Warn) -> set[int]:
    """Call it as `run` replaces the current one, which uses the old names until then. Returns the documents touched."""
    ours = (Decision.corpus_id == run.corpus_id, Decision.kind == "value")
    absent = Decision.subject.not_in([slot.name for slot in template.slots])
    orphans = session.execute(select(Decision.subject, func.count()).where(*ours, absent).group_by(Decision.subject))
    counts, shown = dict(orphans.all()), runs.current(session, run.corpus_id, "extract")
    if not counts or shown is None or shown.id > run.id:
        return set()
    since = TemplateVersion.id.between(shown.template_version_id, run.template_version_id)
    versions = select(TemplateVersion).filter_by(corpus_id=run.corpus_id).where(since).order_by(TemplateVersion.id)
    names = {name: name for name in counts}
    for before, after in pairwise(map(templates.template_of, session.scalars(versions).all())):
        renames = renamed_slots(before, after)
        names = {old: renames.get(name, name) for old, name in names.items()}
    moves = {old: new for old, new in names.items() if any(slot.name == new for slot in template.slots)}
    for name in sorted(counts.keys() - moves.keys()):
        warn(f"The rules have no slot '{name}', which has {counted(counts[name], 'decision')}. None is lost.")
    touched: set[int] = set()
    for old, new in moves.items():
        moved = update(Decision).where(*ours, Decision.subject == old).values(subject=new)
        touched.update(session.scalars(moved.returning(Decision.document_id)))
    for completion in session.scalars(select(Decision).filter_by(corpus_id=run.corpus_id, kind="document")):
        completion.slots = completion.slots and [moves.get(name, name) for name in completion.slots]
    return touched
