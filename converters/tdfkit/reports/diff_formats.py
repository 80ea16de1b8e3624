"""A diff in each of its formats. Each is imported only when it is used."""

from ..compare.model import Report
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError

DIFF_FORMATS = ("text", "markdown", "notes", "json", "html")


def render_diff(
    report: Report, format: str, *, colour: bool = False, limit: int | None = None, rest: str = ""
) -> str:
    """`limit` cuts Markdown and notes to that many characters, the least weighty changes first.

    Cut Markdown ends with `rest`, as given.
    """
    if format == "text":
        from .diff_text import render_text

        return render_text(report, colour)
    if format == "markdown":
        from .diff_markdown import render_markdown

        return render_markdown(report, limit, rest)
    if format == "notes":
        from .notes import render_notes

        return render_notes(report, limit)
    if format == "html":
        from .diff_html import render_html

        return render_html(report)
    if format == "json":
        import json

        # All in ASCII, so that no control character reaches a terminal and no shell recodes the text.
        return json.dumps(report.to_dict(), indent=2) + "\n"
    message = f"{excerpt(format)} is not a format for a diff; choose from {', '.join(DIFF_FORMATS)}"
    raise UsageError(Diagnostic("bad-format", "error", message))
