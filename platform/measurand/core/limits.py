"""Bounds that several layers check."""

# What an INTEGER column holds on PostgreSQL. A larger id or seed from a user would make the query fail.
LARGEST_INTEGER = 2**31 - 1
