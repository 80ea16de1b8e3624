"""Clocks and tables."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence

Job = Callable[[], object]


def best_times(*jobs: Job, rounds: int = 7) -> list[float]:
    """Each job's least wall time. The jobs take turns, so that a busy moment cannot favour one."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for place, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[place] = min(best[place], time.perf_counter() - start)
    return best


def process(*command: object, statuses: Sequence[int] = (0,)) -> Job:
    def run() -> None:
        done = subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        if done.returncode not in statuses or b"Traceback" in done.stderr:
            raise RuntimeError(f"{command} failed: {done.stderr[-2000:].decode()}")

    return run


def command(*arguments: object) -> Job:
    """Status 1 is allowed, since lint finds errors in real mods."""
    return process(
        sys.executable, "-m", "tdfkit_cli", *arguments, statuses=(0, 1) if "lint" in arguments else (0,)
    )


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f}"


def print_table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(heads)} |\n|{' --- |' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
