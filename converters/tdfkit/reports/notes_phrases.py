"""Puts single changes into players' words, for release notes. Each text is Markdown."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..compare.changes import Change, FieldChange, FigureChange
from .diff_ranking import (
    COSMETIC,
    GAMEPLAY,
    MAJOR,
    changelog_order,
    field_weight,
    figure_weight,
    importance,
    is_targeted,
    main_fields,
    relative_change,
    swap_weight,
)
from .diff_wording import merged_targets, percent_text, shown_figures
from .markdown import escape

_PLAYERS_UNITS = {"s": " s", "%": "%", "°": "°", "/s": "/s"}
_WORD_BREAK = re.compile("(?<=[a-z])(?=[A-Z])|_")
_LONGEST_VALUE = 80
_LAST_COLUMN = 99, 0
_FIGURES = ("damage per second",)
_UNSEEN_GROUPS = ("translation", "identity", "gate", "custom", "shipped", "inert", "ai")


class Phrase(NamedTuple):
    label: str
    text: str
    weight: float
    column: tuple[int, int] | None = None
    """For a figure that can be a cell of a table, the place of its column."""
    changes: int = 1
    """How many to count if it is left out."""

    def __str__(self) -> str:
        return f"{self.label} {self.text}".strip()


def change_phrases(change: Change, fields: Sequence[FieldChange]) -> tuple[tuple[Phrase, ...], int]:
    """What to say of these of a change's fields, and for how many of them there are no players' words."""
    said = [field_phrase(change.kind, field) for field in sorted(merged_targets(fields), key=changelog_order)]
    phrases = [phrase for phrase in said if phrase]
    phrases += (_figure_phrase(change.kind, f) for f in shown_figures(change, fields) if f.label in _FIGURES)
    if change.kind == "map":
        phrases += (Phrase("", escape(note), MAJOR) for note in change.notes)
    untold = said.count(None) + (len(change.notes) if change.kind != "map" else 0)
    return tuple(dict.fromkeys(phrases)), untold


def swap_phrases(field: FieldChange) -> tuple[Phrase, ...]:
    """The main figures of a new weapon against those of the one that it replaces."""
    phrases = change_phrases(field.swap, main_fields(field.swap))[0] if field.swap else ()
    return tuple(p._replace(weight=p.weight * swap_weight(field), column=None, changes=0) for p in phrases)


def field_phrase(kind: str, field: FieldChange) -> Phrase | None:
    weight = field_weight(kind, field)
    label = escape(field.label.replace("group_", "").replace("_", " ") if is_targeted(field) else field.label)
    if field.type == "file":
        return Phrase("", f"new {label}", weight) if field.group == "art" and field.new is not None else None
    if kind == "map" and field.section:
        return Phrase("", escape(f"{field.path[-1]} {'added' if field.old is None else 'removed'}"), weight)
    if kind == "unit" and field.group == "text" and field.old and field.new:
        is_name = field.label == "name"
        return Phrase("", f"renamed from {_quoted(field.old)}", MAJOR) if is_name else None
    if _is_own_figure(kind, field):
        label = escape(_WORD_BREAK.sub(" ", field.path[-1]).lower())
    elif not field.label or field.group in _UNSEEN_GROUPS or importance(field) <= COSMETIC:
        return None
    old, new = field.numbers
    if field.type == "flag":
        return Phrase(f"{label}:", "yes" if new else "no", weight) if new is not None else None
    if field.type == "ref:weapon" and not field.swap:
        verb = "removed" if not field.new else "added" if not field.old else "replaced"
        return Phrase(label, verb, weight)
    if field.type.startswith("ref:"):
        return Phrase(label, "changed", weight)
    if old is not None and new is not None:
        unit = f" {field.unit}".rstrip() if field.label == "speed" else _PLAYERS_UNITS.get(field.unit, "")
        text = _figures(old, new, unit, relative_change(field))
        column = changelog_order(field) if importance(field) > GAMEPLAY else None
        return Phrase(label, text, weight, column) if old != new else None
    if field.old is None and new is not None:
        return Phrase(label, f"now {_number(new)}{_PLAYERS_UNITS.get(field.unit, '')}", weight)
    if field.new is None and old is not None:
        return Phrase(label, f"back to normal, from {_number(old)}", weight)
    return Phrase(label, "changed", weight / 2) if importance(field) >= GAMEPLAY else None


def _is_own_figure(kind: str, field: FieldChange) -> bool:
    """Whether it is a number under a key of the mod's own that reads as words, such as cloakTimeout."""
    old, new = field.numbers
    is_own = not field.label or (field.group == "custom" and old is not None)
    return bool(
        is_own and new is not None and kind in ("unit", "weapon") and _WORD_BREAK.search(field.path[-1])
    )


def listed(names: list[str], most: int) -> str:
    """As in "A, B and C", or "A, B and 7 more"."""
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _figure_phrase(kind: str, figure: FigureChange) -> Phrase:
    text = _figures(figure.old or 0, figure.new or 0, "", figure.percent)
    return Phrase(figure.label, text, figure_weight(kind, figure), _LAST_COLUMN, changes=0)


def _figures(old: float, new: float, unit: str, change: float | None) -> str:
    digits = next((n for n in range(4, 10) if _number(old, n) != _number(new, n)), 4)
    text = f"{_number(old, digits)} → {_number(new, digits)}{unit}"
    return f"{text} ({percent_text(change)})" if change else text


def _number(value: float, digits: int = 4) -> str:
    """Rounded to so many significant digits, but never within its whole part."""
    return f"{value:.0f}" if abs(value) >= 10 ** (digits - 1) else f"{float(f'{value:.{digits}g}'):.10g}"


def _quoted(text: str) -> str:
    return escape(f'"{" ".join(text.split())[:_LONGEST_VALUE]}"')
