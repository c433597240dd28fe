"""Entity recognisers' mistakes, and their staged predictions"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "entity_mistake",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("gold_label", sa.Text(), nullable=True),
        sa.Column("gold_span", sa.Text(), nullable=True),
        sa.Column("predicted_label", sa.Text(), nullable=True),
        sa.Column("predicted_span", sa.Text(), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=True),
        _belongs("entity_mistake", "model"),
        _belongs("entity_mistake", "document"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entity_mistake")),
    )
    op.create_table(
        "staged_sheet",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        _belongs("staged_sheet", "run"),
        _belongs("staged_sheet", "document"),
        sa.PrimaryKeyConstraint("run_id", "document_id", name=op.f("pk_staged_sheet")),
    )
    for table, column in (
        ("entity_mistake", "model_id"),
        ("entity_mistake", "document_id"),
        ("staged_sheet", "document_id"),
    ):
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])


def _belongs(table: str, owner: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{owner}_id")
    return sa.ForeignKeyConstraint([f"{owner}_id"], [f"{owner}.id"], name=name, ondelete="CASCADE")
