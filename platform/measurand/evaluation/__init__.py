"""Counts, intervals and agreement."""
