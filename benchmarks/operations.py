"""How long each operation takes through each interface, and how that grows with ten times the input."""

import multiprocessing
import resource
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from . import http_rate, inputs
from .timing import milliseconds, print_table
from .workloads import Work, Workload

_SECONDS_FOR_REPEATS = 1.5
_MOST_GROWTH = 12
_LEAST_MEMORY = 2048  # KiB: below this, growth is the allocator's and not the job's


def run(scratch: Path) -> None:
    heads = ("Operation", "Library, ms", "Command, ms", "HTTP, ms")
    with http_rate.running_service() as url:
        for title, files in (("One unit, as a mod", inputs.unit()), ("spring/xta", inputs.xta(1))):
            workload = Workload(scratch / title.replace("/", "-")).prepare(files)
            print_table(title, heads, _interfaces(workload, url))
        for number, (title, make) in enumerate(inputs.SHAPES.items()):
            small = Workload(scratch / f"small{number}").prepare(make(1))
            files = make(10)
            large = Workload(scratch / f"large{number}").prepare(files)
            rows = (row + _growth(small, large, row[0]) for row in _interfaces(large, url))
            size = sum(map(len, files.values())) / 1e6
            print_table(
                f"Ten times {title} ({size:.0f} MB)", (*heads, "Peak MB", "Time grew", "Memory grew"), rows
            )


def _best(workload: Workload, work: Work) -> float:
    times: list[float] = []
    while sum(times) < _SECONDS_FOR_REPEATS and len(times) < 7:
        output = workload.fresh_output()
        start = time.perf_counter()
        work(output)
        times.append(time.perf_counter() - start)
    return min(times)


def _interfaces(workload: Workload, url: str) -> Iterator[tuple[str, ...]]:
    def over_http(post: Callable[[str], object]) -> Work:
        return lambda _: post(url)

    for name, operation in workload.operations().items():
        library = _in_new_process(workload, name)[0]
        others = _best(workload, operation.command_line), _best(workload, over_http(operation.http))
        yield name, *map(milliseconds, (library, *others))


def _growth(small: Workload, large: Workload, name: str) -> tuple[str, ...]:
    (small_time, small_memory), (time_, memory) = _in_new_process(small, name), _in_new_process(large, name)
    ratios = time_ / small_time, max(memory, _LEAST_MEMORY) / max(small_memory, _LEAST_MEMORY)
    return f"{memory / 1024:.0f}", *(
        f"{ratio:.1f}x" + ", **missed**" * (ratio > _MOST_GROWTH) for ratio in ratios
    )


_measured: dict[tuple[Path, str], tuple[float, int]] = {}


def _in_new_process(workload: Workload, name: str) -> tuple[float, int]:
    """Seconds, and KiB of memory beyond what the imports took."""
    if (workload.folder, name) not in _measured:
        with multiprocessing.get_context("forkserver").Pool(1) as pool:
            _measured[workload.folder, name] = pool.apply(_measure, (workload, name))
    return _measured[workload.folder, name]


def _measure(workload: Workload, name: str) -> tuple[float, int]:
    work = workload.operations()[name].library
    warm_up = Workload(workload.folder.parent / "One unit, as a mod")
    warm_up.operations()[name].library(warm_up.fresh_output())
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    work(workload.fresh_output())
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return _best(workload, work), memory
