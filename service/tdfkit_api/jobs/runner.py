"""Queues the jobs of all workers, and forks a process for each. It has one thread, so forking is safe."""

import os
import pickle
import selectors
import shutil
import signal
import socket
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from .. import endpoints  # noqa: F401 (loads the tasks before forking)
from ..log import log_event
from ..problems import HttpError, problem_for
from ..settings import Settings
from .execution import BUSY, DIED, out_of_time
from .preload import preload
from .process import run_job
from .protocol import LARGE_LANE, MAX_DESCRIPTORS, SETTINGS_VARIABLE, SMALL_LANE, send_reply


@dataclass(eq=False)
class _Job:
    lane: bytes
    channel: socket.socket
    descriptors: list[int]
    deadline: float  # for leaving the queue, and then for ending
    pid: int = 0  # 0 while it waits
    folder: str = ""

    def close(self) -> None:
        self.channel.close()
        for descriptor in self.descriptors:
            os.close(descriptor)


class Runner:
    """Serves until every holder of the control socket's other end has gone."""

    def __init__(self, control: socket.socket, settings: Settings) -> None:
        self._control = control
        self._settings = settings
        self._jobs: list[_Job] = []  # in order of arrival
        self._open = True
        self._signals, self._wakeup = socket.socketpair()
        self._selector = selectors.DefaultSelector()
        self._selector.register(control, selectors.EVENT_READ, self._accept)
        self._selector.register(self._signals, selectors.EVENT_READ, self._reap)

    def serve(self) -> None:
        """The event loop."""
        self._wakeup.setblocking(False)
        signal.set_wakeup_fd(self._wakeup.fileno())
        signal.signal(signal.SIGCHLD, lambda *_: None)
        while self._open or self._jobs:
            for key, _ in self._selector.select(timeout=0.2 if self._jobs else None):
                key.data()
            for lane in (SMALL_LANE, LARGE_LANE):
                self._advance([job for job in self._jobs if job.lane == lane])

    def _accept(self) -> None:
        lane, descriptors, _, _ = socket.recv_fds(self._control, 1, MAX_DESCRIPTORS)
        if not lane:
            self._open = False
            self._selector.unregister(self._control)
        elif descriptors:
            deadline = time.monotonic() + self._settings.max_queue_seconds
            job = _Job(lane, socket.socket(fileno=descriptors[0]), descriptors[1:], deadline)
            self._jobs.append(job)
            # A worker never writes to the channel, so it is readable only once nobody waits for the reply.
            self._selector.register(job.channel, selectors.EVENT_READ, partial(self._abandon, job))

    def _advance(self, lane: list[_Job]) -> None:
        settings = self._settings
        for position, job in enumerate(lane):
            if job.pid:
                if time.monotonic() > job.deadline:
                    os.killpg(job.pid, signal.SIGKILL)
            elif position < settings.max_jobs:
                try:
                    self._start(job)
                except OSError as error:
                    self._finish(job, error)
            elif position >= settings.max_jobs + settings.max_queued_jobs or time.monotonic() > job.deadline:
                self._finish(job, BUSY)

    def _start(self, job: _Job) -> None:
        job.folder = tempfile.mkdtemp(prefix="tdfkit-job-")
        job.deadline = time.monotonic() + self._settings.max_job_seconds
        job.pid = os.fork()
        with suppress(OSError):  # both sides do this, so that it holds whichever runs first
            os.setpgid(job.pid, job.pid)  # a kill then reaches the job's Lua process too
        if job.pid:
            return
        try:
            signal.set_wakeup_fd(-1)
            self._control.close()
            for other in self._jobs:
                if other is not job:
                    other.close()
            run_job(job.channel, job.descriptors, job.folder, self._settings)
            os._exit(0)
        finally:
            os._exit(1)

    def _abandon(self, job: _Job) -> None:
        if job not in self._jobs:
            return  # it ended in this same round
        if job.pid:
            self._selector.unregister(job.channel)
            os.killpg(job.pid, signal.SIGKILL)
        else:
            self._finish(job)

    def _reap(self) -> None:
        self._signals.recv(4096)
        for job in [job for job in self._jobs if job.pid]:
            pid, status = os.waitpid(job.pid, os.WNOHANG)
            if pid:
                self._finish(job, self._failure(job, os.waitstatus_to_exitcode(status)))

    def _failure(self, job: _Job, exit_code: int) -> HttpError | None:
        if exit_code == 0 or job.channel not in self._selector.get_map():
            return None
        if time.monotonic() > job.deadline:
            return out_of_time(self._settings)
        log_event(error="job-died", exit_code=exit_code)
        return DIED

    def _finish(self, job: _Job, failure: Exception | None = None) -> None:
        self._jobs.remove(job)
        if job.folder:
            shutil.rmtree(job.folder, ignore_errors=True)
        if failure:
            with suppress(OSError):
                send_reply(job.channel, problem_for(failure))
        with suppress(KeyError):
            self._selector.unregister(job.channel)
        job.close()


def main() -> None:
    """Standard input is the control socket."""
    # A supervisor may signal every process at once, and running jobs should still finish.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    settings = pickle.loads(bytes.fromhex(os.environ[SETTINGS_VARIABLE]))
    preload(settings)
    Runner(socket.socket(fileno=0), settings).serve()


if __name__ == "__main__":
    main()
