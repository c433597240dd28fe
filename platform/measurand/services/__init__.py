"""Use cases, shared by the pages, the commands and the jobs."""
