# cython: wraparound=False
"""The plain form: nested mappings of what the engine reads. Names are in lower case, and values are strings."""

import json
from typing import Any

from ..syntax.codes import (
    FIELD,
    NAME_START,
    NAME_STOP,
    NAMESAKES,
    ODD,
    QUOTED,
    RAW,
    SECTION,
    TAG,
    VALUE_START,
    VALUE_STOP,
)
from ..syntax.names import mapping_key
from ..syntax.nodes import NodeTable
from ..text.buffer import Buffer
from .json_writer import add_escaped, add_string

# For each byte that can stand in a key as it is, its lower case; otherwise 0.
_KEY_BYTES = bytes(
    ord(chr(byte).lower()) if ord(" ") <= byte < ord("~") and chr(byte) not in '"\\$' else 0
    for byte in range(256)
)


def plain(tree: NodeTable) -> dict[str, Any]:
    """In ACS text null is None."""
    return dict(json.loads(write_plain_json(tree)))


def write_plain_json(tree: NodeTable) -> bytes:
    writer = _Writer(tree)
    writer.section(0, b"\n")
    writer.out.add(b"\n")
    return writer.out.finish()


class _Writer:
    def __init__(self, tree: NodeTable) -> None:
        self.tree = tree
        self.tree.attach()
        self.lower = self.tree.data.translate(_KEY_BYTES)
        self.is_acs = tree.rules.is_acs
        self.is_ascii = self.tree.data.isascii()
        self.out = Buffer(True)

    def section(self, section: int, line: bytes) -> None:
        """`line` begins the line of the closing brace."""
        tree, out = self.tree, self.out
        inner = line + b"  "
        opening, later = b"{" + inner + b'"', b"," + inner + b'"'
        if tree.slot(section, TAG) & NAMESAKES:
            for key, index in _members(tree, section).items():
                out.add(opening)
                add_string(out, key)
                self.value(index, inner)
                opening = later
        else:
            index, stop = section + 1, tree.after(section)
            while index < stop and tree.kind_at(index) != RAW:
                out.add(opening)
                self.key(index)
                self.value(index, inner)
                opening, index = later, tree.after(index)
        if opening is later:
            out.add(line)
            out.add(b"}")
        else:
            out.add(b"{}")

    def key(self, index: int) -> None:
        tree, lower = self.tree, self.lower
        start, stop = tree.slot(index, NAME_START), tree.slot(index, NAME_STOP)
        position = start
        while position < stop and lower[position]:
            position += 1
        if position == stop and not tree.slot(index, TAG) & ODD:
            self.out.copy(lower, start, stop)
        else:
            add_string(self.out, mapping_key(tree.key_at(index), 1))

    def value(self, index: int, line: bytes) -> None:
        tree, out = self.tree, self.out
        if tree.kind_at(index) == SECTION:
            out.add(b'": ')
            self.section(index, line)
            return
        start, stop = tree.slot(index, VALUE_START), tree.slot(index, VALUE_STOP)
        if self.is_acs and start == stop and not tree.slot(index, TAG) & QUOTED:
            out.add(b'": null')
            return
        out.add(b'": "')
        if self.is_acs:
            add_string(out, _acs_value(tree, index))
        elif tree.slot(index, TAG) & ODD or not (self.is_ascii or tree.data[start:stop].isascii()):
            add_string(out, tree.value_at(index))
        else:
            add_escaped(out, tree.data, start, stop)
        out.add_byte(ord('"'))


def _members(tree: NodeTable, section: int) -> dict[str, int]:
    """The nodes that count in a section with repeated names, by their keys."""
    rules = tree.rules
    last_wins, is_acs = rules.one_namespace and not rules.keeps_repeats, rules.is_acs
    found: dict[str, int] = {}
    uses: dict[str, int] = {}
    index, stop = section + 1, tree.after(section)
    while index < stop and tree.kind_at(index) != RAW:
        name = tree.key_at(index)
        key = mapping_key(name, 1)
        if not last_wins and key in found:
            if is_acs or tree.kind_at(index) != FIELD:
                uses[name] = uses.get(name, 1) + 1
                key = mapping_key(name, uses[name])
            elif tree.kind_at(found[key]) == SECTION:
                _renumber_sections(found, name, uses)
        found[key] = index
        index = tree.after(index)
    return found


def _renumber_sections(found: dict[str, int], name: str, uses: dict[str, int]) -> None:
    """A key takes the bare name from the sections before it, which each move up by one."""
    uses[name] = uses.get(name, 1) + 1
    sections = [found.pop(mapping_key(name, number)) for number in range(1, uses[name])]
    found[mapping_key(name, 1)] = 0
    for number, section in enumerate(sections, 2):
        found[mapping_key(name, number)] = section


def _acs_value(tree: NodeTable, index: int) -> str:
    """A string keeps its quotes only where it would pass for a number or a KUID without them."""
    value = tree.value_at(index)
    is_ambiguous = tree.slot(index, TAG) & QUOTED and tree.rules.bare_kind(value) not in ("string", "null")
    return f'"{value}"' if is_ambiguous else value


def read_acs_value(text: str, bare_kind: str) -> tuple[str, bool]:
    """The inverse, for a value that is not null: its text, and whether it is a string."""
    if len(text) > 1 and text.startswith('"') and text.endswith('"'):
        return text[1 : len(text) - 1], True
    return text, bare_kind in ("string", "null")
