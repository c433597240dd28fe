"""Pinned runs"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "pin",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("manifest", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name=op.f("fk_pin_run_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], name=op.f("fk_pin_corpus_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", name=op.f("pk_pin")),
        sa.UniqueConstraint("corpus_id", "name", name=op.f("uq_pin_corpus_id_name")),
    )
    op.create_table(
        "pinned_document",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("split", sa.Text(), nullable=True),
        sa.Column("patient_id", sa.Text(), nullable=True),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name=op.f("fk_pinned_document_run_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["document_id"], ["document.id"], name=op.f("fk_pinned_document_document_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "document_id", name=op.f("pk_pinned_document")),
    )
    op.create_index(op.f("ix_pinned_document_document_id"), "pinned_document", ["document_id"])
