"""tdfkit build"""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import click

from tdfkit import TdfkitError
from tdfkit.operations.build import STATE_FOLDER, BuildCache, build, project_around

from .. import options
from ..console import force_option, print_diagnostics, say, say_removed


@click.command("build")
@click.argument("project", type=options.PATH, default=lambda: project_around("."))
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    required=True,
    metavar="OUT",
    help="A folder, or an archive by its extension.",
)
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 unless OUT is current.")
@click.option("--watch", is_flag=True, help="Build again whenever a file is saved.")
@click.option("--lenient", is_flag=True, help="Build even if lint finds errors.")
@click.option("--no-cache", is_flag=True, help="Compile and lint every file again.")
@force_option
@options.reading
def command(project: str, output: str, check: bool, watch: bool, no_cache: bool, **choices: Any) -> None:
    """Compile a YAML project for the game.

    OUT is a folder, or a .ufo, .hpi, .ccx, .gp3, .kmp, .sdz or .zip. Only files that a build wrote, and that
    nobody edited since, are replaced or removed.
    """

    cache = False if no_cache else BuildCache() if watch else True

    def build_once() -> bool:
        done = build(project, output, check=check, cache=cache, **choices)
        print_diagnostics(done.diagnostics)
        say_removed(() if check else done.removed)
        if done.was_current:
            state = "is up to date"
        else:
            state = (
                "is out of date"
                if check
                else f"built: {len(done.written)} written, {len(done.removed)} removed"
            )
        count = len(done.paths)
        say(f"{output} {state} ({count} file{'' if count == 1 else 's'}, dialect {done.dialect})")
        return done.was_current

    if watch:
        if not os.path.isdir(project):
            raise click.UsageError("--watch needs the project's folder.")
        with suppress(KeyboardInterrupt):
            _watch(os.path.realpath(project), os.path.realpath(output), build_once)
    elif not build_once() and check:
        raise SystemExit(1)


def _watch(project: str, output: str, build_once: Callable[[], bool]) -> None:
    import watchfiles

    def is_source(change: watchfiles.Change, path: str) -> bool:
        if change == watchfiles.Change.modified and os.path.isdir(path):
            return False  # Windows says this of the folder around every file that comes or goes, ours too
        parts = os.path.relpath(path, project).split(os.sep)
        is_ours = any(part == ".git" or part.startswith(STATE_FOLDER) for part in parts)
        return not (is_ours or os.path.join(path, "").startswith(os.path.join(output, "")))

    # The first build waits for the watcher's first time-out, so that no save can fall between the two.
    saves = watchfiles.watch(project, watch_filter=is_source, rust_timeout=200, yield_on_timeout=True)
    for turn, changes in enumerate(saves):
        if changes or turn == 0:
            try:
                build_once()
            except TdfkitError as error:
                print_diagnostics(error.diagnostics)
            except OSError as error:  # such as an archive that the running game holds open
                say(f"error: {error}")
            say("watching for changes; Ctrl+C stops")
