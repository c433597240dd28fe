"""Reading numbers, units and concordance lines."""
