"""Whole commands on the corpus, against another installed version of tdfkit, named by TDFKIT_BASELINE."""

import os
import resource
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from . import inputs
from .timing import milliseconds, print_table, process

_MOST_SLOWDOWN = 1.15
_MODS = ("ta/retail", "ta/mayhem", "spring/xta")
_ROUNDS = 5


def run(scratch: Path) -> None:
    if not os.environ.get("TDFKIT_BASELINE"):
        print("\nSet TDFKIT_BASELINE to the tdfkit command of another version, to be compared with this one.")
        return
    heads = ("Command", "Now, CPU ms", "Baseline, CPU ms", "Ratio")
    print_table("Against the baseline", heads, _rows(scratch / "regressions"))


def _rows(scratch: Path) -> Iterator[tuple[str, ...]]:
    output = scratch / "output"
    for pair in sorted((inputs.corpus() / "pairs").iterdir()):
        yield _row(f"diff {pair.name}", output, "diff", pair / "before", pair / "after")
    for name in _MODS:
        mod, project = inputs.corpus() / name, scratch / name
        process(os.environ["TDFKIT_BASELINE"], "import", mod, "-o", project)()
        yield _row(f"lint {name}", output, "lint", mod)
        yield _row(f"catalog {name}", output, "catalog", mod)
        yield _row(f"convert {name}", output, "convert", mod, "--to", "yaml", "-o", output / "yaml")
        yield _row(f"import {name}", output, "import", mod, "-o", output / "project")
        yield _row(f"build {name}", output, "build", project, "-o", output / "mod.zip")


def _row(title: str, output: Path, *arguments: object) -> tuple[str, ...]:
    versions = [sys.executable, "-m", "tdfkit_cli"], [os.environ["TDFKIT_BASELINE"]]
    best = [float("inf")] * 2
    for _ in range(_ROUNDS):
        for index, version in enumerate(versions):
            shutil.rmtree(output, ignore_errors=True)
            os.environ["TDFKIT_CACHE"] = str(output / "cache")  # so that each build is a first one
            start = _children_seconds()
            process(*version, *arguments, statuses=(0, 1))()
            best[index] = min(best[index], _children_seconds() - start)
    ratio = best[0] / best[1]
    return title, *map(milliseconds, best), f"{ratio:.2f}" + ", **missed**" * (ratio > _MOST_SLOWDOWN)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
