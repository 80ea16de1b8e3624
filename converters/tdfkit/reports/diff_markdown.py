"""A diff as Markdown for any forge, cut to a length if need be."""

from collections.abc import Iterator
from typing import NamedTuple

from ..compare.model import Report
from ..text.diagnostics import Diagnostic
from .diff_outline import Entry, Section, outline
from .diff_summary import split_problems, summary_of
from .diff_wording import Line
from .markdown import code, escape
from .plural import plural

_MOST_NAMES = 12  # in a shortened report
_MOST_LINES = 40
_MINOR_SHARE, _UNITS_SHARE = 0.1, 4  # of the room that other sections get
_CUT_NOTE = 40  # characters kept for "... and N more"


class _Block(NamedTuple):
    """A section in print: `items` can be dropped from the end."""

    head: str
    items: list[str]
    foot: str = ""
    weight: float = 1


def render_markdown(report: Report, limit: int | None = None, rest: str = "") -> str:
    summary, sections = summary_of(report), outline(report)
    assumed = ", assumed" if report.dialect_assumed else ""
    top = "## Mod changes\n\n" + "".join(f"- {sentence}\n" for sentence in summary)
    top += f"\n{code(report.old[-200:])} -> {code(report.new[-200:])}, dialect {report.dialect}{assumed}\n"
    whole = _join(top, _blocks(report, sections, brief=False))
    if limit is None or len(whole) <= limit:
        return whole
    ending = f"\nThis report is shortened. {rest}".rstrip() + "\n"
    blocks = _blocks(report, sections, brief=True)
    room = limit - len(top) - len(ending)
    while blocks and room < sum(len(block.head + block.foot) + _CUT_NOTE for block in blocks):
        blocks.pop()
    if room < 0:
        return top[: max(limit - len(ending), 0)].rpartition("\n")[0] + ending[-limit:] if limit > 0 else ""
    return _join(top, _fit(blocks, room)) + ending


def _join(top: str, blocks: list[_Block]) -> str:
    return top + "".join(block.head + "".join(block.items) + block.foot for block in blocks)


def _fit(blocks: list[_Block], room: int) -> list[_Block]:
    """Share the room out, so that a long section cannot push the later ones off the page."""
    room -= sum(len(block.head + block.foot) + _CUT_NOTE for block in blocks)
    weights = sum(block.weight for block in blocks)
    fitted = list(blocks)
    for index, block in sorted(enumerate(blocks), key=lambda b: sum(map(len, b[1].items)) / b[1].weight):
        share = min(room, room * block.weight / weights + 1)
        kept = []
        for item in block.items:
            if len(item) <= share:
                kept.append(item)
                share -= len(item)
                room -= len(item)
            elif kept:
                break
        if len(kept) < len(block.items):
            kept.append(f"- ... and {len(block.items) - len(kept):,} more\n")
        fitted[index] = block._replace(items=kept)
        weights -= block.weight
    return fitted


def _blocks(report: Report, sections: list[Section], brief: bool) -> list[_Block]:
    problems, lesser = split_problems(report)
    blocks = [_block("Problems", list(map(_problem, problems)), minor=False)]
    for section in sections:
        items = ["".join(_entry(entry, "", brief)) for entry in section.entries]
        blocks.append(_block(section.heading, items, section.minor))
    blocks.append(_block("More findings", list(map(_problem, lesser)), minor=True))
    return [block for block in blocks if block.items]


def _block(heading: str, items: list[str], minor: bool) -> _Block:
    if minor:  # no such heading holds a user's text
        head = f"\n<details><summary>{heading} ({len(items):,})</summary>\n\n"
        return _Block(head, items, "\n</details>\n", _MINOR_SHARE)
    return _Block(
        f"\n### {escape(heading)}\n\n", items, weight=_UNITS_SHARE if heading.startswith("Units") else 1
    )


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
    if entry.units:
        names = entry.units[:_MOST_NAMES] if brief else entry.units
        more = f" and {len(entry.units) - len(names):,} more" if len(names) < len(entry.units) else ""
        yield f"{inner}- {entry.relation}{escape(', '.join(names))}{more}\n"
    for part in entry.parts:
        yield from _entry(part, inner, brief)


def _run_together(lines: list[Line]) -> str:
    shown = [line for line in lines if not line.minor][:_MOST_LINES] or lines[:_MOST_NAMES]
    more = [f"and {plural(len(lines) - len(shown), 'other change')}"] if len(shown) < len(lines) else []
    return "; ".join([*(escape(str(line)) for line in shown), *more])


def _line(line: Line, brief: bool, home: str = "") -> str:
    return escape(str(line)) + ("" if brief else _aside([line.key, line.place_in(home)]))


def _aside(parts: list[str]) -> str:
    text = ", ".join(filter(None, parts))
    return f" <sub>{code(text)}</sub>" if text else ""
