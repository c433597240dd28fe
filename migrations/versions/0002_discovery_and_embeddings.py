"""Discovery and embeddings"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "embedding",
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_embedding")),
    )
    op.create_table(
        "cluster",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("measures", sa.Integer(), nullable=False),
        sa.Column("keywords", sa.Text(), nullable=False),
        sa.Column("word_weights", sa.JSON(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("is_dismissed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name=op.f("fk_cluster_run_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "number", name=op.f("pk_cluster")),
    )
    op.create_table(
        "membership",
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("cluster", sa.Integer(), nullable=False),
        sa.Column("typicality", sa.Double(), nullable=False),
        sa.Column("leaf", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["document_id"], ["document.id"], name=op.f("fk_membership_document_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name=op.f("fk_membership_run_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("document_id", "start_offset", "run_id", name=op.f("pk_membership")),
    )
    op.create_index("ix_membership_run_id_cluster_typicality", "membership", ["run_id", "cluster", "typicality"])
    op.create_index("ix_membership_run_id_leaf", "membership", ["run_id", "leaf"])

    op.create_table(
        "suggested_rule",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("definition", sa.JSON(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name=op.f("fk_suggested_rule_run_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_suggested_rule")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_suggested_rule_run_id", "suggested_rule", ["run_id"])

    op.create_table(
        "tree",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("dendrogram", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name=op.f("fk_tree_run_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", name=op.f("pk_tree")),
    )
    op.create_table(
        "suggested_match",
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("rule_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_id"], ["document.id"], name=op.f("fk_suggested_match_document_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["rule_id"], ["suggested_rule.id"], name=op.f("fk_suggested_match_rule_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document_id", "start_offset", "rule_id", name=op.f("pk_suggested_match")),
    )
    op.create_index("ix_suggested_match_rule_id", "suggested_match", ["rule_id"])
