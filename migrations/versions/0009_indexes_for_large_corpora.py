"""Indexes for large corpora, and when a run last gained documents"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("run", sa.Column("extended_after_decision", sa.Integer(), server_default="0", nullable=False))
    op.drop_index("ix_filled_slot_run_id_slot", "filled_slot")
    for table, *columns in (
        ("document", "corpus_id", "split"),
        ("concordance_line", "unit", "document_id", "start_offset"),
        ("slot_value", "run_id", "status", "slot", "rule", "context"),
        ("filled_slot", "run_id", "slot", "document_id", "comparator", "value"),
    ):
        op.create_index(op.f("_".join(("ix", table, *columns))), table, columns)
    reviewed = sa.text("original IS NOT NULL")
    op.create_index(
        op.f("ix_slot_value_run_id"), "slot_value", ["run_id"], sqlite_where=reviewed, postgresql_where=reviewed
    )
