"""What share of a corpus's numbers has a slot."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from measurand.rules.line import MEASURES
from measurand.services import large_corpora
from measurand.services.lines import Scope
from measurand.store.models.corpora import Document
from measurand.store.models.jobs import ACTIVE, Job
from measurand.store.models.values import ConcordanceLine as Line


@dataclass(frozen=True)
class Coverage:
    """`measures` and `covered` are by written unit. `others` are by kind: dates and the like, which no slot holds."""

    measures: Counter[str | None]
    covered: Counter[str | None]
    others: Counter[str]

    @property
    def uncovered(self) -> Counter[str | None]:
        return self.measures - self.covered


def of_corpus(session: Session, scope: Scope) -> Coverage:
    query = select(Line.kind, Line.unit, func.count(), func.count().filter(scope.covers(Line))).join(Document)
    coverage = Coverage(Counter(), Counter(), Counter())
    query = query.where(scope.documents).group_by(Line.kind, Line.unit)
    for kind, unit, count, covered in large_corpora.tally(session, scope.corpus_id, query, "mentions"):
        if kind in MEASURES:
            coverage.measures[unit] += count
            coverage.covered[unit] += covered
        else:
            coverage.others[kind] += count
    return coverage


def extraction_under_way(session: Session, corpus_id: int) -> Job | None:
    active = select(Job).filter_by(corpus_id=corpus_id, kind="extract").where(Job.status.in_(ACTIVE))
    return session.scalar(active.order_by(Job.id.desc()).limit(1))
