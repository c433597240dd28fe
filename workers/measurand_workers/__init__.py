"""The Celery app, the job runner, and one handler for each kind of job."""

from measurand.core.garbage import collect_rarely

# Here, to come before the imports of each process that this package holds.
collect_rarely()
