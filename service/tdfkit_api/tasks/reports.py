"""The diff and lint, in each of their formats."""

from tdfkit.operations.diff import diff as compare
from tdfkit.operations.lint import lint as check
from tdfkit.reports.diff_formats import render_diff
from tdfkit.reports.lint_formats import render_lint

from ..replies import JSON, TEXT, Reply, dump_json, summary_headers
from .order import Order

MEDIA_TYPES = {
    "json": JSON,
    "text": TEXT,
    "github": TEXT,
    "markdown": "text/markdown; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "sarif": "application/sarif+json",
}


def diff(order: Order) -> Reply:
    """What changed from `old` to `new`."""
    choices = order.pick("findings", "kinds", "units", "keys")
    report = compare(order.files["old"], order.files["new"], **order.reading(), **choices)
    form = order.options["format"]
    body = (
        dump_json(report.to_dict()) if form == "json" else render_diff(report, form).encode(errors="replace")
    )
    return Reply(body, MEDIA_TYPES[form], summary_headers(report.dialect, report.diagnostics))


def lint(order: Order) -> Reply:
    """The findings. They are the result, so even errors among them come with status 200."""
    report = check(order.files["file"], **order.reading())
    form = order.options["format"]
    body = (
        dump_json(report.to_dict()) if form == "json" else render_lint(report, form).encode(errors="replace")
    )
    return Reply(body, MEDIA_TYPES[form], summary_headers(report.dialect, report.diagnostics))
