"""Which statuses of a mention count."""

REVIEWED_STATUSES = frozenset({"accepted", "corrected", "added"})
FILLING_STATUSES = REVIEWED_STATUSES | {"extracted"}
