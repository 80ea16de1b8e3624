"""What running a Spring game's Lua adds to a command."""

from pathlib import Path

from .inputs import corpus
from .timing import best_times, command, milliseconds, print_table

_PAIR = "balanced-15.6.2", "balanced-15.8.2"


def run(_scratch: Path) -> None:
    games = corpus() / "games/spring"
    xta, old, new = games / "xta", *(games / name for name in _PAIR)
    goals = [
        (
            "catalog of XTA",
            "the same with --no-lua",
            3,
            command("catalog", xta),
            command("catalog", xta, "--no-lua"),
        ),
        (
            "diff of two Balanced Annihilations",
            "catalog of one",
            2,
            command("diff", old, new),
            command("catalog", new),
        ),
    ]
    rows = []
    for work, yardstick, most, *jobs in goals:
        ours, theirs = best_times(*jobs, rounds=5)
        rows.append(
            [work, milliseconds(ours), yardstick, milliseconds(theirs), f"{ours / theirs:.2f}", str(most)]
        )
    print_table("Spring's Lua", ["Work", "ms", "Against", "ms", "Ratio", "At most"], rows)
