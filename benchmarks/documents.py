"""One large file: many edits against a conversion, and the memory and growth of each conversion."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tdfkit
from tdfkit.syntax.changes import ChangeSet

from . import inputs
from .timing import best_times, milliseconds, print_table

_EDITS = 2000
_CONVERSIONS = (("tdf", "json"), ("tdf", "yaml"), ("json", "tdf"), ("yaml", "tdf"))
# A child's ru_maxrss starts at its parent's, so the peak comes from Linux's own count.
_PEAK = """
import re, sys, tdfkit
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
tdfkit.convert(b"a: 1", source="yaml", to="json")
before = peak()
tdfkit.convert(open(sys.argv[1], "rb").read(), source=sys.argv[2], to=sys.argv[3], dialect="spring")
print(peak() - before)
"""


def run(scratch: Path) -> None:
    small, large = (inputs.large_file(times)["weapons/guns.tdf"] for times in (1, 10))
    print_table("Edits", ("Work", "ms", "To YAML, ms", "Result", "Goal"), [_edits(small)])
    heads = (
        "Conversion of 22 MB",
        "ms",
        "Against a tenth (goal 12x)",
        "Peak memory, against the TDF (goal 10x)",
    )
    print_table("One large file", heads, _conversions(small, large, scratch))


def _edits(weapons: bytes) -> tuple[str, ...]:
    data = weapons[: weapons.index(b"[GUN", 400_000)]

    def edit() -> bytes:
        tree = tdfkit.parse(data, "spring")
        changes = ChangeSet(tree)
        for number in range(_EDITS):
            changes.set(tree.root, (f"gun{number}", "range"), number)
        return bytes(changes.apply())

    ours, conversion = best_times(edit, partial(tdfkit.convert, data, to="yaml", dialect="spring"), rounds=15)
    work = f"{_EDITS:,} edits by path to 400 KB, from bytes to bytes"
    return (
        work,
        milliseconds(ours),
        milliseconds(conversion),
        f"{ours / conversion:.2g}x the time",
        "at most 3x",
    )


def _conversions(small: bytes, large: bytes, scratch: Path) -> Iterator[tuple[str, ...]]:
    for source, to in _CONVERSIONS:
        documents = [tdfkit.convert(data, to=source, dialect="spring") for data in (small, large)]
        jobs = [partial(tdfkit.convert, data, source=source, to=to, dialect="spring") for data in documents]
        tenth, whole = best_times(*jobs, rounds=2)
        path = scratch / "large-document"
        path.write_bytes(documents[1])
        peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, path, source, to]))
        yield f"{source} to {to}", milliseconds(whole), f"{whole / tenth:.1f}x", f"{peak / len(large):.1f}x"
