"""What a job does in its own process, however that process was started."""

import socket
from typing import Protocol

from ..problems import HttpError, problem_for
from ..replies import Reply
from ..settings import Settings
from ..tasks.inputs import Task, TaskInput

BUSY = HttpError(503, "busy", "too many jobs are waiting; try again shortly")
DIED = HttpError(500, "internal-error", "the job's process died")


class Jobs(Protocol):
    """Runs tasks in other processes, within the limits of the settings."""

    def run(
        self, task: Task, given: TaskInput, size: int, request_id: str, client: socket.socket | None
    ) -> Reply:
        """Wait for the task's reply. `size` is that of the uploads, and `client` the request's connection."""


def execute(task: Task, given: TaskInput, request_id: str) -> Reply:
    """The task's reply, or else its failure as a problem document."""
    try:
        return task(given)
    except Exception as error:
        if isinstance(error, MemoryError):
            error.__traceback__ = None  # its frames hold what filled the memory
        return problem_for(error, request_id)


def out_of_time(settings: Settings) -> HttpError:
    """The error for a job that was killed at the time limit."""
    return HttpError(
        413, "time-limit", f"the job took more than {settings.max_job_seconds} s, which is the limit"
    )
