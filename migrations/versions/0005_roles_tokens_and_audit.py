"""Roles, tokens and the audit log"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("account", sa.Column("is_disabled", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("model", sa.Column("deleted_documents", sa.Integer(), server_default="0", nullable=False))
    op.add_column("embedding", sa.Column("corpus_id", sa.Integer(), nullable=True))
    op.create_index(op.f("ix_embedding_corpus_id"), "embedding", ["corpus_id"])
    op.create_table(
        "member",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=op.f("fk_member_account_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["corpus_id"], ["corpus.id"], name=op.f("fk_member_corpus_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("corpus_id", "account_id", name=op.f("pk_member")),
    )
    op.create_index(op.f("ix_member_account_id"), "member", ["account_id"])
    op.create_table(
        "api_token",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_api_token_account_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_api_token")),
        sa.UniqueConstraint("digest", name=op.f("uq_api_token_digest")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_api_token_account_id"), "api_token", ["account_id"])
    op.create_table(
        "sign_in_attempt",
        sa.Column("id", _BIG_ID, nullable=False),
        sa.Column("name_digest", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sign_in_attempt")),
    )
    op.create_table(
        "allowed_model",
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_allowed_model")),
    )
    op.create_table(
        "reader_login",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("is_personal", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=op.f("fk_reader_login_account_id")),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_reader_login")),
    )
    op.create_table(
        "audit_entry",
        sa.Column("id", _BIG_ID, nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("corpus", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit_entry")),
    )
    for column in ("actor", "action", "corpus"):
        op.create_index(op.f(f"ix_audit_entry_{column}"), "audit_entry", [column])

    # Until now everyone could edit every corpus. Whoever uploaded a corpus wrote its first rules, and owns it.
    op.execute(
        """
        INSERT INTO member (corpus_id, account_id, role)
        SELECT c.id, a.id, CASE WHEN t.author_id = a.id THEN 'owner' ELSE 'editor' END
        FROM corpus c
        CROSS JOIN account a
        LEFT JOIN template_version t ON t.corpus_id = c.id AND t.number = 1
        WHERE NOT a.is_admin OR t.author_id = a.id
        """
    )
