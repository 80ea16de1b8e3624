"""A lint report as text, JSON, GitHub annotations or SARIF."""

from collections.abc import Iterable

from ..checks.report import LintReport
from ..checks.severity import gravest_first
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from ..text.plural import plural
from .terminal import format_diagnostic, safe

FORMATS = ("text", "json", "github", "sarif")

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render_lint(report: LintReport, format: str, *, colour: bool = False) -> str:
    """The whole report, ending in a line break unless it is empty."""
    if format == "text":
        shown = [format_diagnostic(found, colour) for found in report.beneath(report.folder)]
        return "\n".join([*shown, _totals(report)]) + "\n"
    if format == "github":
        return render_annotations(report.beneath(report.repository_folder))
    if format not in FORMATS:
        message = f"unknown format {excerpt(format)}; expected one of {', '.join(FORMATS)}"
        raise UsageError(Diagnostic("bad-option", "error", message))
    import json

    from .sarif import sarif_log

    return json.dumps(report.to_dict() if format == "json" else sarif_log(report), indent=2) + "\n"


def render_annotations(diagnostics: Iterable[Diagnostic]) -> str:
    """Workflow commands, the gravest first, since GitHub shows only the first few."""
    return "".join(map(_annotation, gravest_first(diagnostics)))


def _annotation(found: Diagnostic) -> str:
    properties = {"file": found.file, "line": found.line, "col": found.column, "title": found.code}
    listed = ",".join(f"{k}={safe(str(v)).translate(_IN_PROPERTY)}" for k, v in properties.items() if v)
    message = "\n".join(safe(part) for part in (found.message, found.hint) if part)
    return f"::{_COMMANDS[found.severity]} {listed}::{message.translate(_IN_MESSAGE)}\n"


def _totals(report: LintReport) -> str:
    found = ", ".join(plural(count, level) for level, count in report.counts().items() if count)
    return f"{found or 'No findings'} in {plural(report.files, 'file')}, read as {report.dialect}."
