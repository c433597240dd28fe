"""The Celery app, the job runner, and one handler for each kind of job."""
