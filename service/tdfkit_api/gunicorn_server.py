"""The service under gunicorn."""

import gc
import os
import resource
import shutil
import socket
import struct
import sys
import tempfile
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.gthread import ThreadWorker

from .app import create_app
from .jobs.forking import ForkingJobs
from .jobs.preload import preload
from .monitoring import Metrics
from .problems import HttpError, problem_for
from .settings import Settings

# Threads are made as they are needed. With one for each connection, a slow client delays only itself.
_THREADS = 1000
_OPEN_FILES = 16384
_BUFFER_BYTES = 1024 * 1024


class _BufferedSocket:
    """A socket that sends a reply's head and body together.

    A proxy tries no other replica once it has the head, so a kill between two writes would lose the request.
    """

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._buffer = bytearray()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)

    def sendall(self, data: bytes) -> None:
        self._buffer += data
        if len(self._buffer) > _BUFFER_BYTES:
            self.flush()

    def flush(self) -> None:
        self._connection.sendall(self._buffer)
        self._buffer.clear()


class Worker(ThreadWorker):  # type: ignore[misc]
    """gunicorn's threaded worker, with nothing left in its main loop that waits for a client."""

    def set_accept_enabled(self, enabled: bool) -> None:
        """Close the listeners when stopping. gunicorn keeps them until the drain ends, and new clients would hang."""
        super().set_accept_enabled(enabled)
        if not self.alive:
            for listener in self.sockets:
                listener.close()

    def handle(self, conn: Any) -> Any:
        """Linger over a closing connection here; the main loop would do so for 2 s, and serve nobody."""
        keep = super().handle(conn)
        if keep is False:
            with suppress(OSError):
                # Reading on lets a client that is still uploading see its refusal, not a reset.
                util.close_graceful(conn.sock.dup(), max_drain=sys.maxsize)
                conn.sock.shutdown(socket.SHUT_RD)
        return keep

    def handle_request(self, req: Any, conn: Any) -> Any:
        """gunicorn would write the head, each part of the body and its end one by one."""
        connection = conn.sock
        conn.sock = reply = _BufferedSocket(connection)
        try:
            keep = super().handle_request(req, conn)
        finally:
            conn.sock = connection
        reply.flush()
        return keep

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """What never reaches the application is a problem document too, and is not quoted in the log."""
        if isinstance(exc, LimitRequestLine):
            exc = HttpError(414, "bad-request", "the URL is too long")
        elif isinstance(exc, LimitRequestHeaders):
            exc = HttpError(431, "bad-request", "the headers are too large")
        elif isinstance(exc, ParseException):
            exc = HttpError(400, "bad-request", "the request is not well-formed HTTP/1.1")
        body, content_type, _, status = problem_for(exc)
        assert isinstance(body, bytes)
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)


class Server(BaseApplication):  # type: ignore[misc]
    """Runs a WSGI application as `tdfkit serve` does. It reads no gunicorn.conf.py."""

    def __init__(self, app: Any, address: str, settings: Settings, **hooks: Any) -> None:
        self._app = app
        self._idle_seconds = settings.max_idle_seconds
        self._options = {
            "bind": address,
            "workers": settings.workers,
            "worker_class": Worker,
            "threads": _THREADS,
            "worker_connections": 2 * _THREADS,
            "keepalive": 75,  # longer than a proxy keeps an idle connection, so that the proxy closes first
            "graceful_timeout": settings.max_queue_seconds + settings.max_job_seconds,
            "sendfile": False,  # it would wait for a stalled client without end
            "control_socket_disable": True,
            "when_ready": self._limit_idle_time,
            **hooks,
        }
        super().__init__()

    def load_config(self) -> None:
        """Called by gunicorn."""
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """Called by gunicorn."""
        return self._app

    def _limit_idle_time(self, arbiter: Any) -> None:
        """A connection inherits these options from its listener, so they cost a request nothing."""
        timeout = struct.pack("ll", self._idle_seconds, 0)
        for listener in arbiter.LISTENERS:
            for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
                listener.setsockopt(socket.SOL_SOCKET, option, timeout)
        # gunicorn would log a traceback for each client that it lets go.
        arbiter.log.error_log.addFilter(
            lambda record: not (record.exc_info and record.exc_info[0] is BlockingIOError)
        )


def serve(host: str, port: int, settings: Settings) -> None:
    """Serve until a signal ends it. SIGTERM lets running requests finish."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(_OPEN_FILES, hard % 2**63)), hard))
    master, folder = os.getpid(), tempfile.mkdtemp(prefix="tdfkit-metrics-")
    try:
        metrics = Metrics(folder)
        app = create_app(settings, ForkingJobs, metrics)
        preload(settings)
        gc.set_threshold(2000)  # the command line hardly collects, which suits only a short run
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        Server(app, address, settings, child_exit=lambda _, worker: metrics.worker_ended(worker.pid)).run()
    finally:
        if os.getpid() == master:  # a worker that exits passes through here too
            shutil.rmtree(folder)
