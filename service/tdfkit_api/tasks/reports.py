"""The diff and lint, in each of their formats."""

from functools import partial

from tdfkit.operations.diff import diff as compare
from tdfkit.operations.diff import render_diff
from tdfkit.operations.fixing import fix
from tdfkit.operations.lint import lint as check
from tdfkit.operations.lint import render_lint

from ..hints import for_web, reword_diff
from ..replies import MEDIA_TYPES, Reply, dump_json, summary_headers
from .editing import changed_mod
from .inputs import TaskInput


def diff(given: TaskInput) -> Reply:
    """What changed from `old` to `new`."""
    choices = given.pick("findings", "addon", "kinds", "units", "keys")
    report = compare(given.files["old"], given.files["new"], **given.reading(), **choices)
    reword_diff(report)
    form = given.options["format"]
    body = (
        dump_json(report.to_dict()) if form == "json" else render_diff(report, form).encode(errors="replace")
    )
    return Reply(body, MEDIA_TYPES[form], summary_headers(report.dialect, report.diagnostics))


def lint(given: TaskInput) -> Reply:
    """The findings, or the mod with them fixed. They are the result, so even errors come with status 200."""
    filters = given.pick("select", "ignore") | {"exclude": given.options.get("excluded", ())}
    if given.options["fix"]:
        return changed_mod(given, partial(fix, **filters))
    report = check(given.files["file"], **given.reading(), **filters, **given.pick("level"))
    report.diagnostics = for_web(report.diagnostics)
    form = given.options["format"]
    if form == "json":
        body = dump_json(report.to_dict())
    else:
        body = render_lint(report, form, everything=True, advice=False).encode(errors="replace")
    return Reply(body, MEDIA_TYPES[form], summary_headers(report.dialect, report.diagnostics))
