"""Small helpers for messages."""


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """'1 document', '2,357 documents'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
