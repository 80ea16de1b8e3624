"""Scaling every weapon's damage, against a lint of the same mod; and the other editing commands."""

from pathlib import Path

from . import inputs
from .timing import best_times, command, milliseconds, print_table

_SCALE_DAMAGE = ("--kind", "weapon", "--where", "1", "DAMAGE.**=1.1")


def run(scratch: Path) -> None:
    game = inputs.corpus() / "games/spring/xta"
    once, tenfold = (inputs.write(scratch / f"editing-{times}", inputs.xta(times)) for times in (1, 10))
    sheet = scratch / "units.xlsx"
    command("table", once, "-o", sheet)()
    jobs = {
        "lint, with Lua": command("lint", game),
        "set, with Lua": command("set", game, *_SCALE_DAMAGE, "--dry-run"),
        "lint": command("lint", once),
        "set": command("set", once, *_SCALE_DAMAGE, "--dry-run"),
        "set, ten times the mod": command("set", tenfold, *_SCALE_DAMAGE, "--dry-run"),
        "table": command("table", once, "--sort", "dps / buildcostmetal desc"),
        "table to xlsx": command("table", once, "-o", sheet),
        "apply": command("apply", once, sheet, "--dry-run"),
        "rename": command("rename", once, "arm_peewee", "arm_wee", "--dry-run"),
        "clone": command("clone", once, "arm_peewee", "arm_wee", "--weapons", "--dry-run"),
    }
    times = dict(zip(jobs, best_times(*jobs.values(), rounds=3), strict=True))
    print_table("Editing XTA", ("Command", "ms"), ((name, milliseconds(times[name])) for name in times))
    goals = (
        ("set, with Lua", "lint, with Lua", 2),
        ("set", "lint", 2),
        ("set, ten times the mod", "set", 12),
    )
    rows = ((job, other, f"{times[job] / times[other]:.1f}x", f"{goal}x") for job, other, goal in goals)
    print_table("Scaling every weapon's damage", ("Command", "Against", "Ratio", "Goal"), rows)
