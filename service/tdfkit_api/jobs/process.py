"""The life of one job, in a freshly forked process."""

import gc
import os
import pickle
import resource
import shutil
import signal
import socket
import tempfile
from contextlib import suppress

from tdfkit import Upload

from ..settings import Settings
from ..tasks.inputs import TaskInput
from .execution import execute
from .protocol import JobRequest, send_reply

_NICENESS = 10  # the workers come first when cores are short


def run_job(channel: socket.socket, descriptors: list[int], folder: str, settings: Settings) -> None:
    """Run the task in `folder` and send its reply. `descriptors` are the request's, then the uploads'."""
    _apply_limits(folder, settings)
    request_file, *files = (open(descriptor, "rb") for descriptor in descriptors)  # noqa: SIM115
    request: JobRequest = pickle.load(request_file)
    uploads = {}
    for (part, name), file in zip(request.names.items(), files, strict=True):
        file.seek(0)
        uploads[part] = Upload(name, file)
    reply = execute(request.task, TaskInput(request.options, uploads, settings), request.request_id)
    tempfile.tempdir = os.path.dirname(folder)
    shutil.rmtree(folder)
    send_reply(channel, reply)


def _apply_limits(folder: str, settings: Settings) -> None:
    # The runner enforces the time limit. Should it be killed, the kernel still ends this process.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(min(settings.max_job_seconds + 1, 2**31 - 1))
    with suppress(ValueError):  # a lower limit is already in force, or the system has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (settings.max_job_memory_bytes,) * 2)
    os.nice(_NICENESS)
    os.chdir(folder)
    tempfile.tempdir = folder
    gc.set_threshold(100_000)  # a job builds many lasting objects and hardly a cycle
