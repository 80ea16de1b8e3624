"""Puts single changes into a player's words."""

from collections.abc import Iterator
from typing import NamedTuple

from ..compare.values import percent
from ..compare.model import Change, FieldChange, FigureChange, Report
from ..game.loading import group

DERIVED = "derived"
RAW_MENU_KINDS = ("buildlist", "menuentry")

_LONGEST_VALUE = 200
_KEPT_BEFORE_DIFFERENCE = 40
_ATTACHED_UNITS = ("", "%", "°", "/s", "°/s")
# Subjects in the order of a changelog. Others follow, and then those that do not touch the balance.
_FIRST = (
    "version",
    "cost",
    "combat",
    "durability",
    "damage",
    "firing",
    "movement",
    "economy",
    "construction",
)
_MINOR = ("text", "translation", "art", "sound", "caption", "briefing", "interface", "identity", "gate")
_RANKS = {name: rank for rank, name in enumerate((*_FIRST, "", *_MINOR))}
KIND_WORDS = {
    "unit": "unit",
    "weapon": "weapon",
    "feature": "feature",
    "menu": "build menu",
    "map": "map",
    "asset": "asset",
    "moveclass": "movement class",
    "armor": "armour class",
    "sound": "sound category",
    "side": "side",
    "buildlist": "build list",
    "menuentry": "menu entry",
    "file": "other data file",
}


class Line(NamedTuple):
    """Reads as `label text (delta); note`."""

    label: str
    text: str = ""
    delta: str = ""
    note: str = ""
    key: str = ""
    place: str = ""
    minor: bool = False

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


def change_lines(change: Change, fields: list[FieldChange]) -> list[Line]:
    """The lines for these of a change's fields, the weightiest first, with its notes and figures."""
    lines = [Line("renamed from", change.renamed_from)] if change.renamed_from else []
    lines += [Line(note) for note in change.notes]
    ranked = [field_line(field, change.file) for field in sorted(_merged(fields), key=_rank)]
    figures = (
        {figure.label: _figure_line(figure) for figure in change.figures} if fields or change.notes else {}
    )
    for line in ranked:
        # A figure that has a field's label is that field in other units.
        same = figures.pop(line.label, None) if line.delta and not line.note else None
        if not line.minor:
            lines.append(line._replace(note=same.text) if same else line)
    return [*lines, *figures.values(), *(line for line in ranked if line.minor)]


def field_line(field: FieldChange, home: str = "") -> Line:
    """`home` is the file that the reader has already been told of."""
    within = " / ".join(field.path[:-1]) if len(field.path) > 2 or not field.label else ""
    key = field.path[-1] if within else ".".join(field.path)
    label = field.label or field.path[-1]
    if within or (field.group in ("economy", "ai", "meteors") and len(field.path) > 1):
        label = f"{within or field.path[0]}: {label}"
    place = f"line {field.line}" if field.file == home else place_of(field.file, field.line)
    delta = "" if field.percent is None else percent_text(field.percent)
    note = field.reason or field.note
    text = _values(field)
    if field.group == "version":
        label, text, note = "", field.note, ""
    shown_key = key if field.label and key.lower() != label.lower() else ""
    return Line(label, text, delta, note, shown_key, place, field.group in _MINOR)


def percent_text(value: float) -> str:
    return f"{value:+.0f}%" if abs(value) >= 1 else f"{value:+.1f}%"


def _merged(fields: list[FieldChange]) -> Iterator[FieldChange]:
    """One line for the same change of damage against several targets."""
    alike = group(((f.old, f.new) if " against " in f.label else index, f) for index, f in enumerate(fields))
    for first, *others in alike.values():
        targets = "".join(f", {other.label.rpartition(' against ')[2]}" for other in others)
        yield first._replace(label=first.label + targets, path=first.path[:1]) if others else first


def _rank(field: FieldChange) -> int:
    return _RANKS.get(field.group, len(_FIRST))


def _values(field: FieldChange) -> str:
    if field.added or field.removed:
        sides = (("added", field.added), ("removed", field.removed))
        return "; ".join(f"{verb} {', '.join(words)}" for verb, words in sides if words)
    if field.section:
        return "added" if field.old is None else "removed"
    old, new = _shortened(field.old or "", field.new or "")
    unit = field.unit if field.unit in _ATTACHED_UNITS else f" {field.unit}"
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


def _figure_line(figure: FigureChange) -> Line:
    old, new = ("none" if value is None else f"{round(value, 2):.10g}" for value in (figure.old, figure.new))
    change = None if figure.old is None or figure.new is None else percent(figure.old, figure.new)
    text = f"{old} -> {new} {figure.unit}".rstrip()
    return Line(figure.label, text, "" if change is None else percent_text(change), place=DERIVED)
