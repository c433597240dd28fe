"""The Celery worker for one queue: python -m measurand_workers.worker QUEUE CONCURRENCY"""

import logging
import os
import signal
import socket
import sys
import threading
import warnings
from typing import Any

from celery import signals
from celery.exceptions import SecurityWarning

from measurand.core import logs
from measurand.services.jobs import leases, workers
from measurand.services.jobs.broker import TASK, Broker
from measurand.services.jobs.supervisor import supervise
from measurand.services.workspace import Workspace, database_fault
from measurand_workers.lifeline import when_parent_exits

logger = logging.getLogger("measurand_workers.worker")


class Worker:
    def __init__(self, workspace: Workspace, queue: str, concurrency: int) -> None:
        self.workspace, self.queue, self.concurrency = workspace, queue, concurrency
        self.name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
        self.broker = Broker(workspace)
        self.stop = threading.Event()
        self.running: list[int] = []

    def work(self) -> None:
        app = self.broker.celery

        def run_job(job_id: int) -> None:
            self.running.append(job_id)
            try:
                supervise(self.workspace, job_id, self.stop)
            finally:
                self.running.remove(job_id)

        def stopping(**_: Any) -> None:
            self.stop.set()

        app.task(name=TASK)(run_job)
        signals.worker_shutting_down.connect(stopping)
        keeper = threading.Thread(target=self.keep_house, daemon=True)
        keeper.start()
        try:
            app.Worker(
                hostname=self.name,
                queues=[self.queue],
                pool_cls="threads",
                concurrency=self.concurrency,
                loglevel="WARNING",
                quiet=True,
                without_gossip=True,
                without_mingle=True,
                without_heartbeat=True,
            ).start()
        finally:
            self.stop.set()
            keeper.join()
            workers.retire(self.workspace, self.name)

    def keep_house(self) -> None:
        """Show that we are alive, and recover what dead workers and lost messages left behind."""
        while not self.stop.is_set():
            try:
                workers.announce(self.workspace, self.name, self.queue)
                leases.release_expired(self.workspace)
                # While we are full, waiting jobs are no sign of a lost message, and copies would pile up.
                if len(self.running) < self.concurrency:
                    self.broker.resend_overdue(self.queue)
                self.broker.forget_consumed()
            except Exception as error:  # The next round may find the database back.
                logger.warning("A sweep failed: %s", database_fault(error))
            self.stop.wait(self.workspace.settings.lease_seconds / 8)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Until Celery sets its own.
    when_parent_exits(lambda: os.kill(os.getpid(), signal.SIGTERM))
    # Celery's warning to root is about pickled messages. Ours are JSON, and hold one number.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    workspace = Workspace.open()
    logs.configure(workspace.settings)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # With a receiver, Celery leaves logging alone.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # It prints its farewell there, past the log.
    Worker(workspace, sys.argv[1], int(sys.argv[2])).work()


if __name__ == "__main__":
    main()
