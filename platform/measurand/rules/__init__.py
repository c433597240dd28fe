"""The rule language: matching, context and filling."""
