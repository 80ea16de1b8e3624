"""tdfkit lint"""

import sys
from typing import Any

import click

from tdfkit.operations.lint import FAIL_LEVELS, LINT_FORMATS, SEVERITIES, lint_several, reaches, render_lint

from .. import options
from ..console import force_option, say, wants_colour, write_output


@click.command("lint")
@click.argument("mods", type=options.PATH, metavar="[MOD]...", nargs=-1)
@click.option(
    "--format", type=click.Choice(LINT_FORMATS, case_sensitive=False), default="text", show_default=True
)
@click.option(
    "--fail-on",
    type=click.Choice(FAIL_LEVELS, case_sensitive=False),
    default="error",
    show_default=True,
    help="Exit with 1 if a finding is at this level or above.",
)
@click.option("--all", "everything", is_flag=True, help="List every finding and place, notes included.")
@click.option(
    "--select", multiple=True, metavar="RULES", help="Run only these rules, and list all they find."
)
@click.option("--ignore", multiple=True, metavar="RULES", help="Leave these rules out.")
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out the findings in these paths.")
@click.option(
    "--level", type=click.Choice(SEVERITIES, case_sensitive=False), help="Report this level and those above."
)
@click.option("--since", metavar="REV", help="Report only what is new since this git revision.")
@click.option("--fix", is_flag=True, help="Mend what is certain, and print the diff.")
@click.option("--dry-run", is_flag=True, help="With --fix: write nothing.")
@force_option
@options.reading
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="FILE",
    help="Write the report here, or with --fix a mended copy.",
)
def command(
    mods: tuple[str, ...],
    format: str,
    fail_on: str,
    everything: bool,
    level: Any,
    since: str | None,
    fix: bool,
    dry_run: bool,
    force: bool,
    output: str | None,
    **choices: Any,
) -> None:
    """Find syntax faults, broken references and values that the game misreads.

    By default MOD is the project that the current folder lies in, or else that folder. A file named by itself
    is checked without its references.
    """
    if not mods:
        from tdfkit.operations.build import project_around  # imports the YAML stack

        mods = (project_around("."),)
    if (dry_run or force) and not fix:
        raise click.UsageError("--dry-run and --force go with --fix.")
    if fix:
        if since or format not in ("text", "json") or (mods[1:] and (output or format == "json")):
            raise click.UsageError(
                "--fix takes no --since, prints text or JSON, and takes one MOD for -o or JSON."
            )
        _fix(mods, format, dry_run=dry_run, force=force, output=output, **choices)
        if dry_run:
            return
    report = lint_several([output] if fix and output else mods, level=level or "note", since=since, **choices)
    if fix:
        say(f"Left: {render_lint(report, 'text').splitlines()[-1]}")
    else:
        everything = everything or bool(choices["select"]) or "note" in (level, fail_on)
        text = render_lint(
            report, format, colour=not output and wants_colour(sys.stdout), everything=everything
        )
        write_output(text, output, inputs=[*mods, choices["base"]])
    if reaches(report, fail_on):
        raise SystemExit(1)


def _fix(mods: tuple[str, ...], format: str, **choices: Any) -> None:
    from tdfkit.operations.fixing import fix  # imports the diff and the writers

    from ..changing import show

    for mod in mods:
        show(fix(mod, **choices), format)
