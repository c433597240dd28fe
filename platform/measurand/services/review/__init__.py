"""Reviewing slot values and predicted entities, and the figures that follow from it."""
