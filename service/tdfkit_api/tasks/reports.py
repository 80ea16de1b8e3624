"""The diff and lint, in each of their formats."""

from tdfkit.operations.diff import diff as compare
from tdfkit.operations.diff import render_diff
from tdfkit.operations.lint import lint as check
from tdfkit.reports.lint_formats import render_lint

from ..hints import for_web
from ..replies import MEDIA_TYPES, Reply, dump_json, summary_headers
from .inputs import TaskInput


def diff(given: TaskInput) -> Reply:
    """What changed from `old` to `new`."""
    choices = given.pick("findings", "addon", "kinds", "units", "keys")
    report = compare(given.files["old"], given.files["new"], **given.reading(), **choices)
    report.introduced = for_web(report.introduced)
    form = given.options["format"]
    body = (
        dump_json(report.to_dict()) if form == "json" else render_diff(report, form).encode(errors="replace")
    )
    return Reply(body, MEDIA_TYPES[form], summary_headers(report.dialect, report.diagnostics))


def lint(given: TaskInput) -> Reply:
    """The findings. They are the result, so even errors among them come with status 200."""
    report = check(given.files["file"], **given.reading())
    report.diagnostics = for_web(report.diagnostics)
    form = given.options["format"]
    body = (
        dump_json(report.to_dict()) if form == "json" else render_lint(report, form).encode(errors="replace")
    )
    return Reply(body, MEDIA_TYPES[form], summary_headers(report.dialect, report.diagnostics))
