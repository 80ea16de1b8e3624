"""Building again after one edit, against the first build; and the start-up of build and import."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import tdfkit
from tdfkit.operations.build import BuildCache

from . import inputs
from .timing import Job, best_times, command, milliseconds, print_table, process

MODS = ("ta/retail", "ta/mayhem", "spring/xta")


def run(scratch: Path) -> None:
    os.environ["TDFKIT_CACHE"] = str(scratch / "cache")
    heads = ("Project", "First build, ms", "After one edit", "With --watch")
    print_table("Building again, against the first build", heads, (_rebuilds(scratch, mod) for mod in MODS))
    mod, project = inputs.write(scratch / "one", inputs.unit()), scratch / "one-project"
    jobs = {
        "import": command("import", mod, "-o", project),
        "build": command("build", project, "-o", scratch / "one.ufo"),
    }
    bare, *times = best_times(process(sys.executable, "-c", "pass"), *jobs.values(), rounds=15)
    rows = ((name, milliseconds(time - bare)) for name, time in zip(jobs, times, strict=True))
    print_table("One unit", ("Command", "Over a bare Python, ms"), rows)


def _rebuilds(scratch: Path, mod: str) -> Sequence[str]:
    project, output = scratch / f"{Path(mod).name}-project", scratch / f"{Path(mod).name}-built"
    tdfkit.import_mod(inputs.corpus() / mod, project)
    unit = min(path for path in project.rglob("*.yaml") if re.search(r"(?i)(armpw|peewee)\.fbi", path.name))
    build, kept = command("build", project, "-o", output), BuildCache()

    def first() -> None:
        for folder in (output, scratch / "cache"):
            shutil.rmtree(folder, ignore_errors=True)
        build()

    def after_edit(job: Job) -> Job:
        def edit_and_run() -> None:
            text = re.sub(
                rb"(?i)(maxdamage: )(\d+)", lambda m: m[1] + b"%d" % (int(m[2]) + 1), unit.read_bytes()
            )
            unit.write_bytes(text)
            job()

        return edit_and_run

    watched = after_edit(lambda: tdfkit.build(project, output, cache=kept))  # what --watch runs at each save
    whole, again, watching = best_times(first, after_edit(build), watched, rounds=5)
    return mod, milliseconds(whole), f"{again / whole:.2f}", f"{watching / whole:.2f}"
