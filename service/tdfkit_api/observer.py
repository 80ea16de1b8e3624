"""Gives each request an id, a line in the log and a place in the metrics."""

import re
from collections.abc import Iterable
from random import getrandbits
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .log import log_event
from .metrics import OTHER, Metrics

REQUEST_ID_HEADER = "X-Request-Id"
# Keys of the WSGI environment.
REQUEST_ID, ROUTE, UPLOADED = "tdfkit.request_id", "tdfkit.route", "tdfkit.uploaded"

_is_id = re.compile(r"[A-Za-z0-9._-]{1,64}").fullmatch
_METHODS = frozenset({"GET", "HEAD", "POST", "OPTIONS", "PUT", "PATCH", "DELETE"})


class Observer:
    """WSGI middleware."""

    def __init__(self, app: WSGIApplication, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = environ[REQUEST_ID] = given if given and _is_id(given) else f"{getrandbits(64):016x}"
        status = 500

        def start(line: str, headers: list[tuple[str, str]], exc_info: Any = None, /) -> Any:
            nonlocal status
            status = int(line[:3])
            headers += ((REQUEST_ID_HEADER, request_id), ("X-Content-Type-Options", "nosniff"))
            return start_response(line, headers, exc_info)

        self._metrics.begin()
        try:
            return self._app(environ, start)
        finally:
            seconds = perf_counter() - began
            method, route = environ["REQUEST_METHOD"], environ.get(ROUTE, OTHER)
            uploaded = environ.get(UPLOADED, 0)
            self._metrics.end(route, status, seconds, uploaded)
            log_event(
                id=request_id,
                method=method if method in _METHODS else OTHER,
                route=route,
                status=status,
                uploaded=uploaded,
                microseconds=int(seconds * 1e6),
            )
