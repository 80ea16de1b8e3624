"""A diff for a terminal."""

import textwrap
from collections.abc import Iterator

from ..compare.model import Report
from ..text.diagnostics import Diagnostic
from .diff_entries import MOST_MINOR, Entry, some_of
from .diff_outline import outline, split_problems
from .diff_wording import Line
from .terminal import format_diagnostic, paint, safe

_COLOURS = {"added": "green", "removed": "red"}
_WIDTH = 110


def render_text(report: Report, colour: bool) -> str:
    assumed = ", assumed" if report.dialect_assumed else ""
    title = safe(f"{report.old} -> {report.new} (dialect {report.dialect}{assumed})")
    return "\n".join([paint(title, "bold", colour), *report.summary, *text_sections(report, colour)]) + "\n"


def text_sections(report: Report, colour: bool) -> Iterator[str]:
    """The lines that follow the summary."""
    problems, lesser = split_problems(report)
    yield from _problems("Problems", problems, colour)
    for section in outline(report):
        yield from ("", paint(safe(section.heading), "cyan", colour))
        shown = section.entries[:MOST_MINOR] if section.minor else section.entries
        yield from (line for entry in shown for line in _entry(entry, "  ", colour))
        yield from _more(len(section.entries) - len(shown))
    yield from _problems("More findings", lesser, colour)


def _problems(heading: str, problems: list[Diagnostic], colour: bool) -> list[str]:
    shown = [format_diagnostic(found, colour) for found in problems[:MOST_MINOR]]
    return ["", paint(heading, "cyan", colour), *shown, *_more(len(problems) - len(shown))] if shown else []


def _more(count: int) -> list[str]:
    return [f"  ... and {count:,} more, which the HTML and JSON reports list"] if count else []


def _entry(entry: Entry, indent: str, colour: bool) -> Iterator[str]:
    head = indent + paint(safe(entry.heading), "bold", colour)
    if entry.status in _COLOURS:
        head += " " + paint(entry.status, _COLOURS[entry.status], colour)
    inner = indent + "  "
    if len(entry.lines) == 1 and not entry.parts:
        yield f"{head}{' ' if entry.status == 'menu' else ': '}{_line(entry.lines[0], colour, entry.place)}"
    else:
        yield head + _aside([entry.place], colour)
        yield from (inner + _line(line, colour) for line in entry.lines)
    if entry.names:
        names = safe(entry.relation + some_of(entry.names))
        yield from textwrap.wrap(
            names, _WIDTH, initial_indent=inner, subsequent_indent=inner + "  ", break_on_hyphens=False
        )
    for part in entry.parts:
        yield from _entry(part, inner, colour)


def _line(line: Line, colour: bool, home: str = "") -> str:
    text = safe(str(line._replace(delta="", note="")))
    if line.delta:
        text += " " + paint(f"({line.delta})", "cyan" if line.delta[0] == "+" else "yellow", colour)
    if line.note:
        text += f"; {safe(line.note)}"
    return text + _aside([line.key, line.place_in(home)], colour)


def _aside(parts: list[str], colour: bool) -> str:
    text = safe(", ".join(filter(None, parts)))
    return "  " + paint(f"[{text}]", "dim", colour) if text else ""
