"""What entity recognisers got wrong, and their predictions on the way to a layer."""

from typing import Any

from sqlalchemy import ForeignKey, Index, PrimaryKeyConstraint
from sqlalchemy.orm import Mapped, mapped_column

from measurand.store.models.base import Base, BigId, DocumentId, RunId


class EntityMistake(Base):
    """In a scored document, against the gold of that time. A missed entity has no prediction, a spurious no gold."""

    __tablename__ = "entity_mistake"
    __table_args__ = (Index(None, "model_id"), Index(None, "document_id"))

    id: Mapped[BigId]
    model_id: Mapped[int] = mapped_column(ForeignKey("model.id", ondelete="CASCADE"))
    document_id: Mapped[DocumentId]
    kind: Mapped[str]
    gold_label: Mapped[str | None]
    gold_span: Mapped[str | None]
    predicted_label: Mapped[str | None]
    predicted_span: Mapped[str | None]
    confidence: Mapped[float | None]


class StagedSheet(Base):
    """A document's predicted entities, out of sight until their run is complete."""

    __tablename__ = "staged_sheet"
    __table_args__ = (PrimaryKeyConstraint("run_id", "document_id"), Index(None, "document_id"))

    run_id: Mapped[RunId]
    document_id: Mapped[DocumentId]
    content: Mapped[dict[str, Any]]
