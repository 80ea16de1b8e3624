"""The table of known keys: one TSV file per dialect, whose columns `Field` describes."""

import os
import re
from collections.abc import Mapping
from functools import cache

NUMERIC_TYPES = frozenset(("int", "float", "fixed", "flag"))

_DIGITS = re.compile(r"[0-9]+")
_COMMA_LISTS = {
    "initialmission",
    "killunittype",
    "moveunittoradius",
    "numplayers",
    "unittypekilled",
    "unittypepassesx",
    "unittypepassesz",
}


class Field:
    """What an engine does with one key: a row of the table. `tdfkit.game.values` applies it to a text."""

    def __init__(self, row: str) -> None:
        kind, key, type_, parse, width, scale, default, group, label, unit, read, disputed = row.split("\t")
        self.kind = kind
        """The record that holds the key: a kind of definition, or schema, start, placed-unit, placed-feature."""
        self.key = key
        """As usually spelt. `A.b` is key b of child section A; `*` is any name and `<n>` any number."""
        self.type = type_
        """int, float, fixed, flag, string, name (ignores case), set (of words), list, yardmap, or ref:KIND."""
        self.target = type_[4:] if type_.startswith("ref:") else None
        """What a reference names: a kind of definition, or model, gaf, wav, font or category."""
        self.parse = parse
        """How a number is read: "prefix" (leading digits), "whole" (all of the text), "unknown" (not traced)."""
        self.width = width
        """What is kept: u8, i16, i32, f32, bits:N, chars:N and so on; empty for all of it."""
        self.scale = _ratio(scale) if scale else 1.0
        """The factor applied before truncation: 30 turns seconds into ticks."""
        self.default = default.strip('"') if default else None
        """The text that an absent key stands for; `=Key` or `=Key*2` follows another key; None is not known."""
        self.follows = _source_of(default[1:]) if default.startswith("=") else None
        """For a default that follows another key: that key, its section and the factor."""
        self.group = group
        """The key's subject: cost, combat, movement, text, art, sound and so on."""
        self.label = label
        """Words for players, such as "hit points". `label_for` fills in its placeholders."""
        self.unit = unit
        self.read = read
        """One of "yes", "no" (never looked up) and "inert" (stored, but without effect)."""
        self.disputed = disputed == "yes"
        """Sources or engines disagree on `read` or `default`, so neither shows that a change has no effect."""

    def __repr__(self) -> str:
        return f"<Field {self.kind} {self.key}>"

    @property
    def has_no_effect(self) -> bool:
        """True when no source says that the key does anything."""
        return self.read != "yes" and not self.disputed

    def label_for(self, key: str) -> str:
        """The label for one key that this row matched: "weapon 4", "damage against armcom"."""
        if "<" not in self.label:
            return self.label
        number = _DIGITS.search(key)
        return self.label.replace("<n>", number[0] if number else "").replace("<name>", key)


class FieldTable:
    """One dialect's fields. Keys and section names are given folded."""

    def __init__(self, fields: list[Field]) -> None:
        self.fields = fields
        self._sections: dict[tuple[str, str], dict[str, Field]] = {}
        self._exact: dict[tuple[str, str, str], Field] = {}
        for field in fields:
            section, _, key = field.key.lower().rpartition(".")
            self._sections.setdefault((field.kind, section), {})[key] = field
            self._exact[field.kind, section, key] = field

    def keys(self, kind: str, section: str = "") -> Mapping[str, Field]:
        """The fields of a record, or of one of its child sections, by folded key; patterns included."""
        return self._sections.get((kind, section)) or (section and self._sections.get((kind, "*"))) or {}

    def field(self, kind: str, key: str, section: str = "") -> Field | None:
        """The row for a key, or None for a key that is not known."""
        if field := self._exact.get((kind, section, key)):
            return field
        known = self.keys(kind, section)
        return known.get(key) or known.get(_DIGITS.sub("<n>", key)) or known.get("*")


@cache
def field_table(dialect: str) -> FieldTable:
    """A dialect's table. It is empty for Trainz, whose keys depend on the kind of asset."""
    path = os.path.join(os.path.dirname(__file__), f"{dialect}.tsv")
    with open(path, encoding="utf-8") as file:
        return FieldTable(list(map(Field, file.read().splitlines()[1:])))


def _ratio(text: str) -> float:
    times, _, over = text.partition("/")
    return int(times) / int(over or 1)


def _source_of(formula: str) -> tuple[str, str, float]:
    source, _, factor = formula.lower().partition("*")
    section, _, key = source.rpartition(".")
    return key, section, float(factor or 1)


@cache
def _flag_keys(dialect: str) -> frozenset[str]:
    fields = field_table(dialect).fields
    return frozenset(field.key.lower() for field in fields if field.type == "flag" and field.parse != "whole")


def is_flag(dialect: str, key: str) -> bool:
    """Is this folded key a switch that must be written as 1 or 0, since the engine would misread `true`?"""
    return key in _flag_keys(dialect)


def list_separator(dialect: str, key: str) -> str:
    """What joins the items of a list under this folded key."""
    if dialect == "trainz":
        return ";" if key.startswith("category-") else ","
    return ", " if key in _COMMA_LISTS else " "
