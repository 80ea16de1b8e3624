"""What the worker, the runner and a job send each other over Unix sockets."""

import pickle
import socket
import tempfile
from collections.abc import Mapping
from typing import IO, Any, NamedTuple

from ..replies import Reply
from ..tasks.inputs import Task

# A request is one of these bytes, with the descriptors of a reply channel, a JobRequest and the uploads.
SMALL_LANE, LARGE_LANE = b"s", b"l"
MAX_DESCRIPTORS = 8
SETTINGS_VARIABLE = "TDFKIT_RUNNER_SETTINGS"  # the runner's settings, pickled, in hexadecimal
_MAX_INLINE_BODY = 1 << 16


class JobRequest(NamedTuple):
    """A job, without its files."""

    task: Task
    options: Mapping[str, Any]
    names: dict[str, str]  # each part's file name, in the order of the descriptors
    request_id: str


def temporary_file(data: bytes) -> IO[bytes]:
    """A file that holds `data`, open at its start."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.write(data)
    file.seek(0)
    return file


def send_reply(channel: socket.socket, reply: Reply) -> None:
    """A large body crosses as a file. A small one needs no disk, which may be full."""
    body = reply.body
    if isinstance(body, bytes) and len(body) < _MAX_INLINE_BODY:
        channel.sendall(b"-" + pickle.dumps(reply))
    else:
        with temporary_file(body) if isinstance(body, bytes) else body as file:
            socket.send_fds(channel, [b"-"], [file.fileno()])
        channel.sendall(pickle.dumps(reply._replace(body=b"")))


def receive_reply(channel: socket.socket) -> Reply | None:
    """None when the channel closed without a whole reply."""
    _, descriptors, _, _ = socket.recv_fds(channel, 1, 1)
    body = open(descriptors[0], "rb") if descriptors else None  # noqa: SIM115
    try:
        with channel.makefile("rb") as stream:
            reply: Reply = pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        return None
    return reply._replace(body=body) if body else reply
