"""The database: private tables and public views."""
