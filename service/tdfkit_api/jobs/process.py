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

from tdfkit.storage.upload import Upload

from ..problems import problem_for
from ..settings import Settings
from ..tasks.order import Order
from .wire import Ticket, send_reply

_NICENESS = 10  # the workers come first when cores are short


def run_job(channel: socket.socket, descriptors: list[int], folder: str, settings: Settings) -> None:
    """Run the task in `folder` and send its reply. `descriptors` are the ticket's, then the uploads'."""
    _confine(folder, settings)
    ticket_file, *files = (open(descriptor, "rb") for descriptor in descriptors)  # noqa: SIM115
    ticket: Ticket = pickle.load(ticket_file)
    uploads = {}
    for (part, name), file in zip(ticket.names.items(), files, strict=True):
        file.seek(0)
        uploads[part] = Upload(name, file)
    try:
        reply = ticket.task(Order(ticket.options, uploads, settings.limits))
    except Exception as error:
        if isinstance(error, MemoryError):
            error.__traceback__ = None  # lets go of what filled the memory
        reply = problem_for(error, ticket.request_id)
    tempfile.tempdir = os.path.dirname(folder)
    shutil.rmtree(folder)
    send_reply(channel, reply)


def _confine(folder: str, settings: Settings) -> None:
    # The runner enforces the time limit. Should it be killed, the kernel still ends this process.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(min(settings.max_job_seconds + 1, 2**31 - 1))
    with suppress(ValueError):  # a lower limit is already in force, or the system has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (settings.max_job_memory_bytes,) * 2)
    os.nice(_NICENESS)
    os.chdir(folder)
    tempfile.tempdir = folder
    gc.set_threshold(100_000)  # a job builds many lasting objects and hardly a cycle
