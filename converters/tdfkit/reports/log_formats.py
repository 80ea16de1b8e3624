"""A log in each of its formats."""

import json
from collections.abc import Iterator

from ..compare.history import History, LogEntry
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from ..text.plural import plural
from .diff_markdown import markdown_sections
from .diff_text import text_sections
from .markdown import code, escape
from .terminal import paint, safe

LOG_FORMATS = ("text", "markdown", "json", "html")


def render_log(history: History, format: str, *, colour: bool = False) -> str:
    if format == "text":
        lines = [line for entry in history.entries for line in _text(entry, colour)]
        return "\n".join([*lines, *map(safe, _summary(history))]) + "\n"
    if format == "markdown":
        top = "# History\n\n" + "".join(f"- {escape(sentence)}\n" for sentence in _summary(history))
        return top + "".join(map(_markdown, history.entries))
    if format == "html":
        from .log_html import render_html  # imports Jinja

        return render_html(history, _summary(history))
    if format == "json":
        return json.dumps(history.to_dict(), indent=2) + "\n"
    message = f"{excerpt(format)} is not a format for a log; choose from {', '.join(LOG_FORMATS)}"
    raise UsageError(Diagnostic("bad-format", "error", message))


def _summary(history: History) -> list[str]:
    changing = sum(bool(entry.report.changes) for entry in history.entries)
    sentences = [f"Changes in {changing:,} of {plural(history.commits, 'commit')}."]
    if unreadable := sum(bool(entry.report.unreadable) for entry in history.entries):
        sentences.append(
            f"In {plural(unreadable, 'commit')} a file is unreadable, so changes may be missing."
        )
    return [*sentences, *history.notes]


def _text(entry: LogEntry, colour: bool) -> Iterator[str]:
    commit = entry.commit
    release = f" (in {commit.release})" if commit.release else ""
    yield paint(commit.id[:8], "yellow", colour) + safe(f" {commit.date[:10]} {commit.author}{release}")
    yield paint(safe(commit.subject[:200]), "bold", colour)
    yield from (f"  {line}" for line in text_sections(entry.report, colour) if line)
    yield ""


def _markdown(entry: LogEntry) -> str:
    commit = entry.commit
    release = f", in {escape(commit.release)}" if commit.release else ""
    about = f"{code(commit.id[:8])}, {commit.date[:10]}, {escape(commit.author or '?')}{release}"
    return f"\n## {escape(commit.subject[:200] or '?')}\n\n{about}\n{markdown_sections(entry.report)}"
