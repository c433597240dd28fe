"""The private tables, one module a feature. Their names are singular, which leaves the plurals to the views."""
