"""Puts single changes into words, for the reports that give keys and places."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..compare.changes import Change, FieldChange, FigureChange, status_of
from ..compare.model import Report
from ..game.loading import group
from .diff_folding import Sweep
from .diff_ranking import (
    COSMETIC,
    GAMEPLAY,
    MAJOR,
    changelog_order,
    field_weight,
    figure_weight,
    importance,
    is_targeted,
    kind_weight,
)

DERIVED = "derived"
ATTACHED_UNITS = ("", "%", "°", "/s", "°/s")

_HALF_THE_AREA = "blast radius"
_LONGEST_VALUE = 200
_KEPT_BEFORE_DIFFERENCE = 40


class Line(NamedTuple):
    """Reads as `label text (delta); note`."""

    label: str
    text: str = ""
    delta: str = ""
    note: str = ""
    key: str = ""
    place: str = ""
    minor: bool = False
    weight: float = 0

    def place_in(self, home: str) -> str:
        """Its place, for a reader who has not been told that its entry is in `home`."""
        if home and self.place.startswith("line "):
            return f"{home}:{self.place[5:]}"
        return self.place or home

    def __str__(self) -> str:
        words = " ".join(filter(None, (self.label, self.text, self.delta and f"({self.delta})")))
        return f"{words}; {self.note}" if self.note else words


def named(title: str, name: str) -> str:
    title = " ".join(title.split())[:_LONGEST_VALUE]
    return f"{title} ({name})" if title and title != name else name


def unit_named(report: Report, unit: str) -> str:
    return named(report.units[unit].title, unit) if unit in report.units else unit


def place_of(file: str, line: int) -> str:
    return f"{file}:{line}" if line else file


def change_lines(change: Change, fields: Sequence[FieldChange]) -> list[Line]:
    """The lines for these of a change's fields, in a changelog's order, with its notes and figures."""
    kind = change.kind
    lines = [Line("renamed from", change.renamed_from)] if change.renamed_from else []
    lines = [line._replace(weight=MAJOR * kind_weight(kind)) for line in (*lines, *map(Line, change.notes))]
    ordered = sorted(merged_targets(fields), key=changelog_order) if len(fields) > 1 else fields
    written = [field_line(field, change.file, field_weight(kind, field)) for field in ordered]
    figures = {figure.label: _figure_line(kind, figure) for figure in shown_figures(change, fields)}
    for line in written:
        # A figure that has a field's label is that field in other units.
        same = figures.pop(line.label, None) if line.delta else None
        if not line.minor:
            lines.append(line._replace(note=line.note or same.text) if same else line)
    return [*lines, *figures.values(), *(line for line in written if line.minor)]


def shown_figures(change: Change, fields: Sequence[FieldChange]) -> list[FigureChange]:
    """A change's figures, unless their causes were folded away."""
    if not change.figures or not (change.notes or any(importance(field) >= GAMEPLAY for field in fields)):
        return []
    told_elsewhere = {field.label for field in change.fields} - {field.label for field in fields}
    return [figure for figure in change.figures if figure.label not in (*told_elsewhere, _HALF_THE_AREA)]


def field_line(field: FieldChange, home: str = "", weight: float = 0) -> Line:
    """`home` is the file that the reader has already been told of."""
    within = " / ".join(field.path[:-1]) if len(field.path) > 2 or not field.label else ""
    key = field.path[-1] if within else ".".join(field.path)
    label = field.label or field.path[-1]
    if within or (field.group in ("economy", "ai", "meteors") and len(field.path) > 1):
        label = f"{within or field.path[0]}: {label}"
    place = f"line {field.line}" if field.file == home and field.line else place_of(field.file, field.line)
    delta = "" if field.percent is None else percent_text(field.percent)
    note = "; ".join(filter(None, (field.reason or field.note, _lua_note(field))))
    text = _values(field)
    if field.group == "version":
        label, text, note = "", field.note, ""
    shown_key = key if field.label and key.lower() != label.lower() else ""
    return Line(label, text, delta, note, shown_key, place, importance(field) <= COSMETIC, weight)


def percent_text(value: float) -> str:
    return f"{value:+.0f}%" if abs(value) >= 1 else f"{value:+.1f}%"


def spread_text(sweep: Sweep) -> str:
    """For a sweep of several values: its percentage, or its least and its greatest."""
    if sweep.likeness == "key":
        statuses = {status_of(field.old is not None, field.new is not None) for _, field in sweep.members}
        return f"{statuses.pop() if len(statuses) == 1 else 'changed'}, with various values"
    ends = (percent_text(field.percent or 0) for _, field in (sweep.members[0], sweep.members[-1]))
    return " to ".join(dict.fromkeys(ends))


def sweep_weight(sweep: Sweep) -> float:
    """That of its typical member, and more for reaching so many."""
    change, field = sweep.members[len(sweep.members) // 2]
    return min(field_weight(change.kind, field) * (1 if sweep.likeness == "key" else 2), 1)


def merged_targets(fields: Sequence[FieldChange]) -> Iterator[FieldChange]:
    """One field for the same change of damage against several targets."""
    alike = group(((f.old, f.new) if is_targeted(f) else index, f) for index, f in enumerate(fields))
    for first, *others in alike.values():
        targets = "".join(f", {other.label.rpartition(' against ')[2]}" for other in others)
        yield first._replace(label=first.label + targets, path=first.path[:1]) if others else first


def _lua_note(field: FieldChange) -> str:
    if field.written:
        old, new = ("absent" if text is None else text[:_LONGEST_VALUE] for text in field.written)
        return f"written as {old} -> {new}" + (f", then altered by {field.via}" if field.via else "")
    return f"by {field.via}" if field.via else ""


def _values(field: FieldChange) -> str:
    if field.added or field.removed:
        sides = (("added", field.added), ("removed", field.removed))
        return "; ".join(f"{verb} {', '.join(words)}" for verb, words in sides if words)
    if field.section:
        return "added" if field.old is None else "removed" if field.new is None else "changed"
    old, new = _shortened(field.old or "", field.new or "")
    unit = field.unit if field.unit in ATTACHED_UNITS else f" {field.unit}"
    if field.old is None:
        return f"added: {new}{unit}"
    return f"removed, was {old}{unit}" if field.new is None else f"{old} -> {new}{unit}"


def _shortened(old: str, new: str) -> tuple[str, str]:
    """Two values as shown. Long ones are cut around their first difference."""
    start = 0
    if max(len(old), len(new)) > _LONGEST_VALUE:
        same = next(
            (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
        )
        start = max(same - _KEPT_BEFORE_DIFFERENCE, 0)

    def shown(text: str) -> str:
        stop = start + _LONGEST_VALUE
        text = ("..." if start else "") + text[start:stop] + ("..." if text[stop:] else "")
        return text if text.split() == [text] else f'"{text}"'

    return shown(old), shown(new)


def _figure_line(kind: str, figure: FigureChange) -> Line:
    old, new = ("none" if value is None else f"{round(value, 2):.10g}" for value in (figure.old, figure.new))
    delta = percent_text(figure.percent) if figure.percent else ""
    text = f"{old} -> {new} {figure.unit}".rstrip()
    return Line(figure.label, text, delta, place=DERIVED, weight=figure_weight(kind, figure))
