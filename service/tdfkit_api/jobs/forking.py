"""A gunicorn worker's side of a job."""

import os
import pickle
import selectors
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from io import BytesIO
from typing import IO

from ..problems import HttpError
from ..replies import Reply
from ..settings import MIB, Settings
from ..tasks.inputs import Task, TaskInput
from .protocol import LARGE_LANE, SETTINGS_VARIABLE, SMALL_LANE, JobRequest, receive_reply, temporary_file

SMALL_JOB_BYTES = MIB  # small and large jobs queue apart, so a small one never waits behind a large one


class ForkingJobs:
    """Starts the runner. Workers forked afterwards share it, and it ends when the last of them has."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._start_runner()

    def run(
        self, task: Task, given: TaskInput, size: int, request_id: str, client: socket.socket | None
    ) -> Reply:
        """Wait for the task's reply, without holding the interpreter. The job ends if `client` hangs up."""
        names = {part: upload.name for part, upload in given.files.items()}
        ours, theirs = socket.socketpair()
        with ours, ExitStack() as copies:
            with (
                theirs,
                temporary_file(pickle.dumps(JobRequest(task, given.options, names, request_id))) as request,
            ):
                files = [request, *(_on_disk(upload.file, copies) for upload in given.files.values())]
                descriptors = [theirs.fileno(), *(file.fileno() for file in files)]
                self._submit(SMALL_LANE if size <= SMALL_JOB_BYTES else LARGE_LANE, descriptors)
            if client is not None and _hangs_up_first(client, ours):
                raise HttpError(400, "client-gone", "the connection was closed before the job had ended")
            reply = receive_reply(ours)
        if reply is None:
            raise HttpError(503, "job-lost", "the job was interrupted; send the request again")
        return reply

    def _submit(self, lane: bytes, descriptors: list[int]) -> None:
        with self._lock:
            try:
                socket.send_fds(self._control, [lane], descriptors)
            except ConnectionError:  # something killed the runner
                self._control.close()
                self._start_runner()
                socket.send_fds(self._control, [lane], descriptors)

    def _start_runner(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            # In a session of its own, it outlives a signal to the service's group and can clean up.
            self._runner = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.runner"],
                stdin=theirs.fileno(),
                env={**os.environ, SETTINGS_VARIABLE: pickle.dumps(self._settings).hex()},
                start_new_session=True,
            )


def _hangs_up_first(client: socket.socket, channel: socket.socket) -> bool:
    """As for nginx, a client that has closed its sending half has gone."""
    with selectors.PollSelector() as selector:
        selector.register(client, selectors.EVENT_READ)
        selector.register(channel, selectors.EVENT_READ)
        if any(key.fileobj is channel for key, _ in selector.select()):
            return False
    try:
        return not client.recv(1, socket.MSG_PEEK)  # or else it has sent its next request
    except OSError:
        return True


def _on_disk(file: IO[bytes], copies: ExitStack) -> IO[bytes]:
    if isinstance(file, BytesIO):
        return copies.enter_context(temporary_file(file.getvalue()))
    file.fileno()  # a spooled file moves to disk when asked for this
    file.flush()
    return file
