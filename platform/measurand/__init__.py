"""Measurand turns the numbers in clinical text into values that can be queried."""
