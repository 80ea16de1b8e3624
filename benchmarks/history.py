"""`log --unit` against `git log -p`, and `diff` of one large file against converting it.

The log needs TDFKIT_HISTORY, a clone of xta-springrts/xta-springrts.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from . import inputs
from .timing import Job, best_times, command, milliseconds, print_table, process

_DATA = ("*.[fF][bB][iI]", "*.[tT][dD][fF]", "armor.txt", "gamedata/*.lua", "units/*.lua")
_NEWEST, _COMMITS, _UNIT = "7efc36e", 200, "arm_stumpy"


def run(scratch: Path) -> None:
    heads = ("Work", "ms", "Against", "ms", "Ratio", "Goal")
    print_table("History and large changes", heads, _rows(scratch / "history"))


def _rows(scratch: Path) -> Iterator[tuple[str, ...]]:
    files = inputs.large_file(10)
    old, new = inputs.write(scratch / "old", files), inputs.write(scratch / "new", inputs.rebalanced(files))
    convert = command("convert", old / "weapons/guns.tdf", "--to", "yaml")
    yield _row(
        "`diff`, 22 MB with every weapon changed", command("diff", old, new), "`convert` to YAML", convert, 4
    )
    if not os.environ.get("TDFKIT_HISTORY"):
        print("Set TDFKIT_HISTORY to a clone of xta-springrts/xta-springrts to time log.", file=sys.stderr)
        return
    home = os.getcwd()
    os.chdir(os.environ["TDFKIT_HISTORY"])
    try:
        log = command("log", _NEWEST, "-n", _COMMITS, "--unit", _UNIT)
        git = process("git", "log", "-p", "-n", _COMMITS, _NEWEST, "--", *_DATA)
        yield _row(f"`log --unit`, {_COMMITS} commits of XTA", log, "`git log -p`", git, 40)
    finally:
        os.chdir(home)


def _row(title: str, job: Job, peer_title: str, peer: Job, most: int) -> tuple[str, ...]:
    ours, theirs = best_times(job, peer, rounds=3)
    goal = f"at most {most}x" + ", **missed**" * (ours > most * theirs)
    return title, milliseconds(ours), peer_title, milliseconds(theirs), f"{ours / theirs:.1f}x", goal
