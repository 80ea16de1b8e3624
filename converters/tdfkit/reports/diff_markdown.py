"""A diff as Markdown for any forge, cut to a length if need be."""

from collections.abc import Iterator
from typing import NamedTuple

from ..compare.model import Report
from ..text.diagnostics import Diagnostic
from ..text.plural import plural
from .diff_entries import MOST_MINOR, MOST_NAMES, Entry, some_of
from .diff_outline import Section, outline, split_problems
from .diff_wording import Line
from .markdown import code, escape

_MOST_BRIEF = 8  # lines or names of an entry, in a shortened report
_CUT_NOTE = 30  # characters kept for "... and N more"
_PROBLEM_WEIGHT = 2  # above every change


class _Item(NamedTuple):
    text: str
    weight: float


class _Block(NamedTuple):
    """A section in print. Of its `total` entries, those not among `items` are counted."""

    head: str
    items: list[_Item]
    total: int
    foot: str = ""

    def __str__(self) -> str:
        more = f"- ... and {self.total - len(self.items):,} more\n" if len(self.items) < self.total else ""
        return self.head + "".join(item.text for item in self.items) + more + self.foot


def render_markdown(report: Report, limit: int | None = None, rest: str = "") -> str:
    sections = outline(report)
    assumed = ", assumed" if report.dialect_assumed else ""
    top = "## Mod changes\n\n" + "".join(f"- {sentence}\n" for sentence in report.summary)
    top += f"\n{code(report.old[-200:])} -> {code(report.new[-200:])}, dialect {report.dialect}{assumed}\n"
    whole = top + "".join(map(str, _blocks(report, sections, brief=False)))
    if limit is None or len(whole) <= limit:
        return whole
    ending = f"\nThis report is shortened. {rest}".rstrip() + "\n"
    room = limit - len(top) - len(ending)
    if room < 0:
        return top[: max(limit - len(ending), 0)].rpartition("\n")[0] + ending[-limit:] if limit > 0 else ""
    return top + "".join(map(str, _fit(list(_blocks(report, sections, brief=True)), room))) + ending


def markdown_sections(report: Report) -> str:
    """What follows the summary, uncut."""
    return "".join(map(str, _blocks(report, outline(report), brief=False)))


def _fit(blocks: list[_Block], room: int) -> list[_Block]:
    """Keep the weightiest entries, in whichever section. Headings get at most half of the room."""
    while blocks and sum(len(block.head + block.foot) + _CUT_NOTE for block in blocks) > room / 2:
        blocks.pop()
    room -= sum(len(block.head + block.foot) + _CUT_NOTE for block in blocks)
    kept, most = set(), room
    for item in sorted((item for block in blocks for item in block.items), key=lambda item: -item.weight):
        if len(item.text) <= room:
            kept.add(id(item))
            room -= len(item.text)
        elif room < most / 10:  # with more room, it is one outsized entry that does not fit
            break
    return [block._replace(items=[item for item in block.items if id(item) in kept]) for block in blocks]


def _blocks(report: Report, sections: list[Section], brief: bool) -> Iterator[_Block]:
    problems, lesser = split_problems(report)
    if problems:
        yield _block("Problems", [_Item(_problem(found), _PROBLEM_WEIGHT) for found in problems])
    for section in sections:
        entries = section.entries[:MOST_MINOR] if section.minor else section.entries
        items = [_Item("".join(_entry(e, "", brief)), 0 if section.minor else e.weight) for e in entries]
        yield _block(section.heading, items, len(section.entries) if section.minor else 0)
    if lesser:
        yield _block(
            "More findings", [_Item(_problem(found), 0) for found in lesser[:MOST_MINOR]], len(lesser)
        )


def _block(heading: str, items: list[_Item], minor_total: int = 0) -> _Block:
    if minor_total:
        head = f"\n<details><summary>{_summary(heading)} ({minor_total:,})</summary>\n\n"
        return _Block(head, items, minor_total, "\n</details>\n")
    return _Block(f"\n### {escape(heading)}\n\n", items, len(items))


def _summary(heading: str) -> str:
    """Markdown is not read within the tag, so a mod's folder that needs escaping is left out."""
    return heading if escape(heading) == heading else heading.rpartition(": ")[2]


def _problem(found: Diagnostic) -> str:
    place = f" {code(found.place)}" if found.place else ""
    hint = f". {escape(found.hint[0].upper() + found.hint[1:])}" if found.hint else ""
    return f"- **{found.severity}**{place}: {escape(found.message)}{hint} ({code(found.code)})\n"


def _entry(entry: Entry, indent: str, brief: bool) -> Iterator[str]:
    heading = escape(entry.heading.strip() or '""')
    head = f"{indent}- {heading}" if indent else f"- **{heading}**"
    if entry.status in ("added", "removed"):
        head += f" {entry.status}"
    inner = indent + "  "
    if len(entry.lines) == 1 and not entry.parts:
        yield f"{head}{' ' if entry.status == 'menu' else ': '}{_line(entry.lines[0], brief, entry.place)}\n"
    elif brief:
        yield f"{head}{': ' if entry.lines else ''}{_run_together(entry.lines)}\n"
    else:
        yield f"{head}{_aside([entry.place])}\n"
        yield from (f"{inner}- {_line(line, brief)}\n" for line in entry.lines)
    if entry.names:
        yield f"{inner}- {entry.relation}{escape(some_of(entry.names, _MOST_BRIEF if brief else MOST_NAMES))}\n"
    for part in entry.parts:
        yield from _entry(part, inner, brief)


def _run_together(lines: list[Line]) -> str:
    weightiest = sorted([line for line in lines if not line.minor] or lines, key=lambda line: -line.weight)
    shown = [line for line in lines if line in weightiest[:_MOST_BRIEF]]
    more = [f"and {plural(len(lines) - len(shown), 'other change')}"] if len(shown) < len(lines) else []
    return "; ".join([*(escape(str(line)) for line in shown), *more])


def _line(line: Line, brief: bool, home: str = "") -> str:
    return escape(str(line)) + ("" if brief else _aside([line.key, line.place_in(home)]))


def _aside(parts: list[str]) -> str:
    text = ", ".join(filter(None, parts))
    return f" <sub>{code(text)}</sub>" if text else ""
