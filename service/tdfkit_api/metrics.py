"""Prometheus metrics in memory that the workers share, so that any of them can report for all.

Each worker counts in a row of its own, and a new worker goes on in the row of a dead one. That takes no
lock between processes and no file, and totals never fall.
"""

import mmap
import threading
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
OTHER = "other"  # stands for every path that is no route, so that a client cannot add labels

_STATUSES = (200, 204, 206, 304, 308, 400, 401, 404, 405, 408, 412, 413, 416, 422, 500, 503)
_BOUNDS = (0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 120.0)
# A row holds the number of requests in progress, then these cells for each route.
_STATUS_CELL = {status: cell for cell, status in enumerate(_STATUSES)}
_BUCKETS = len(_STATUSES)
_SECONDS = _BUCKETS + len(_BOUNDS) + 1
_BYTES = _SECONDS + 1
_CELLS = _BYTES + 1


class Metrics(Collector):
    """Must be made before the workers are forked."""

    def __init__(self, routes: list[str], workers: int) -> None:
        self.rows = 2 * workers + 8  # old and new workers overlap during a reload
        self._starts = {route: 1 + index * _CELLS for index, route in enumerate([*routes, OTHER])}
        self._width = 1 + len(self._starts) * _CELLS
        self._table = memoryview(mmap.mmap(-1, self.rows * self._width * 8)).cast("d")
        self._lock = threading.Lock()
        self.use_row(0)

    def use_row(self, row: int) -> None:
        """Count this process's requests in a row that no living worker has."""
        self._row = self._table[row * self._width : (row + 1) * self._width]

    def release_row(self, row: int) -> None:
        """A dead worker has no requests in progress."""
        self._table[row * self._width] = 0.0

    def begin(self) -> None:
        """A request has arrived."""
        with self._lock:
            self._row[0] += 1

    def end(self, route: str, status: int, seconds: float, uploaded: int) -> None:
        """Its answer is ready."""
        row, start = self._row, self._starts[route]
        with self._lock:
            row[0] -= 1
            row[start + _STATUS_CELL.get(status, _STATUS_CELL[400])] += 1
            row[start + _BUCKETS + bisect_left(_BOUNDS, seconds)] += 1
            row[start + _SECONDS] += seconds
            row[start + _BYTES] += uploaded

    def collect(self) -> Iterator[Metric]:
        """The sums over all rows."""
        sums = [sum(self._table[cell :: self._width]) for cell in range(self._width)]
        requests = CounterMetricFamily("tdfkit_requests", "Requests answered.", labels=["route", "status"])
        durations = HistogramMetricFamily(
            "tdfkit_request_duration_seconds", "Time until the answer was ready.", labels=["route"]
        )
        uploads = CounterMetricFamily("tdfkit_upload_bytes", "Size of the files received.", labels=["route"])
        for route, start in self._starts.items():
            cells = sums[start : start + _CELLS]
            for status, cell in _STATUS_CELL.items():
                if cells[cell]:
                    requests.add_metric([route, str(status)], cells[cell])
            buckets = list(
                zip([*map(str, _BOUNDS), "+Inf"], accumulate(cells[_BUCKETS:_SECONDS]), strict=True)
            )
            if buckets[-1][1]:
                durations.add_metric([route], buckets, cells[_SECONDS])
                uploads.add_metric([route], cells[_BYTES])
        yield from (requests, durations, uploads)
        yield GaugeMetricFamily(
            "tdfkit_requests_in_progress", "Requests being received or worked on.", sums[0]
        )

    def render(self) -> bytes:
        """In Prometheus's text format."""
        return generate_latest(self)
