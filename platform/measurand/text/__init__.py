"""Normalisation with an offset map, and sentences."""
