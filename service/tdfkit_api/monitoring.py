"""Gives each request an id, a line in the log and a count in the Prometheus metrics."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from random import getrandbits
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .log import log_event

REQUEST_ID_HEADER = "X-Request-Id"
METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"
# Keys of the WSGI environment.
REQUEST_ID, ROUTE, UPLOADED = "tdfkit.request_id", "tdfkit.route", "tdfkit.uploaded"

_OTHER = "other"  # stands for every unknown path or method, so that a client cannot add labels
_METHODS = frozenset({"GET", "HEAD", "POST", "OPTIONS", "PUT", "PATCH", "DELETE"})
_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 120.0)
_is_id = re.compile(r"[A-Za-z0-9._-]{1,64}").fullmatch


class Metrics:
    """With a `folder`, processes forked afterwards count in files there, and each reports for all."""

    def __init__(self, folder: str | None = None) -> None:
        if folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        import prometheus_client as prometheus  # it chooses its storage by that variable, when imported
        from prometheus_client import multiprocess

        registry = prometheus.CollectorRegistry()
        shared: dict[str, Any] = {"namespace": "tdfkit", "registry": None if folder else registry}
        if folder:
            multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        requests = prometheus.Counter("requests", "Requests answered.", ["route", "status"], **shared)
        uploads = prometheus.Counter("upload_bytes", "Size of the files received.", ["route"], **shared)
        durations = prometheus.Histogram(
            "request_duration_seconds",
            "Time until the answer was ready.",
            ["route"],
            buckets=_BUCKETS,
            **shared,
        )
        self.in_progress = prometheus.Gauge(
            "requests_in_progress",
            "Requests being received or worked on.",
            multiprocess_mode="livesum",
            **shared,
        )
        self.requests = cache(requests.labels)
        self.uploads = cache(uploads.labels)
        self.durations = cache(durations.labels)
        self.render = partial(prometheus.generate_latest, registry)
        self.worker_ended: Callable[[int], None] = multiprocess.mark_process_dead


class Monitor:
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

        self._metrics.in_progress.inc()
        try:
            return self._app(environ, start)
        finally:
            self._record(environ, status, perf_counter() - began)

    def _record(self, environ: WSGIEnvironment, status: int, seconds: float) -> None:
        method, route, uploaded = (
            environ["REQUEST_METHOD"],
            environ.get(ROUTE, _OTHER),
            environ.get(UPLOADED, 0),
        )
        metrics = self._metrics
        metrics.in_progress.dec()
        metrics.requests(route, status).inc()
        metrics.durations(route).observe(seconds)
        metrics.uploads(route).inc(uploaded)
        log_event(
            id=environ[REQUEST_ID],
            method=method if method in _METHODS else _OTHER,
            route=route,
            status=status,
            uploaded=uploaded,
            microseconds=int(seconds * 1e6),
        )
