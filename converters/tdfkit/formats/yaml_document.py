"""A YAML file as it is written: its entries, and the bytes and lines that each takes up."""

import re
from functools import cached_property

from ..syntax.codes import (
    COMMENT,
    COMMENT_ROLE,
    DIRECTIVE,
    RAW,
    ROLES,
    SECTION,
)
from ..syntax.dialects import DEFAULT_DIALECT
from ..syntax.entries import Entry
from ..syntax.names import mapping_key
from ..text.encodings import fold
from ..text.spans import Span
from .header import Choices
from .yaml_reader import read_yaml
from .yaml_text import (
    TRIVIA,
    before_trivia,
    line_start,
    next_line,
    past_trivia,
    trailing_trivia,
)

_PROPERTIES = re.compile(rb"(?:[&!]\S*[ \t]*)*")  # an anchor or a tag before a value
_PROLOGUE = re.compile(rb"(?:\xef\xbb\xbf|\s|---|[#%][^\n]*)*+")


class YamlDocument:
    def __init__(self, data: bytes, name: str = "", dialect: str | None = None) -> None:
        self.data, self.name = data, name
        self._choices = Choices(dialect, None, dialect or DEFAULT_DIALECT)
        self._outline = read_yaml(data, name, self._choices)
        self.rules = self._outline.rules
        self.newline = b"\r\n" if data.count(b"\r\n") * 2 > data.count(b"\n") else b"\n"
        self.root = Entry(SECTION, "", "")
        self.root.children = self._outline.entries
        self._parents: dict[Entry, Entry] = {}
        self._adopt(self.root)
        self._keys: dict[Entry, dict[str, Entry]] = {}  # a section's children by folded key, as written
        self._positions: dict[Entry, int] = {}  # among its siblings

    def _adopt(self, section: Entry) -> None:
        """An entry that aliases repeat belongs where it is written, which is where it first occurs."""
        for child in section.children or ():
            if child.kind not in TRIVIA and self._parents.setdefault(child, section) is section:
                self._adopt(child)

    def find(self, *path: str, parent: Entry | None = None) -> Entry | None:
        """The entry written under these keys, in any letter case. One that `<<` or an alias brings is not."""
        entry: Entry | None = parent or self.root
        for key in path:
            entry = entry and self._children(entry).get(fold(key))
        return entry

    def at(self, offset: int) -> Entry | None:
        """The entry whose key begins at this byte."""
        return self._by_offset.get(offset)

    def parent_of(self, entry: Entry) -> Entry:
        return self._parents[entry]

    @cached_property
    def _by_offset(self) -> dict[int, Entry]:
        return {entry.key_span.start: entry for entry in self._parents}

    @cached_property
    def _step(self) -> str:
        """One level of the file's indent."""
        first = re.search(rb"(?m)^( +)[^\s#]", self.data)
        return first[1].decode() if first else "  "

    def _children(self, section: Entry) -> dict[str, Entry]:
        if section not in self._keys:
            own = (child for child in section.children or () if self._parents.get(child) is section)
            self._keys[section] = {fold(written_key(child)): child for child in own if child.kind != RAW}
        return self._keys[section]

    def value_start(self, entry: Entry) -> int:
        pattern, start = (_PROLOGUE, 0) if entry is self.root else (_PROPERTIES, entry.value_span.start)
        match = pattern.match(self.data, start)
        return match.end() if match else start

    def is_flow(self, section: Entry) -> bool:
        return self.data.startswith(b"{", self.value_start(section))

    def _indent(self, entry: Entry) -> bytes:
        start = entry.key_span.start
        return b" " * (start - line_start(self.data, start))

    def _neighbours(self, entry: Entry) -> tuple[list[Entry], int, int]:
        """An entry's siblings, and the range of them that it makes with the comments above it and beside it."""
        parent = self._parents[entry]
        siblings = parent.children or []
        if entry not in self._positions:
            self._positions.update({sibling: place for place, sibling in enumerate(siblings)})
        first, last = self._positions[entry], self._positions[entry] + 1
        while (
            first
            and siblings[first - 1].kind == COMMENT
            and not self._shares_line(siblings[first - 1], parent)
        ):
            first -= 1
        while (
            last < len(siblings)
            and siblings[last].kind == COMMENT
            and self._shares_line(siblings[last], parent)
        ):
            last += 1
        return siblings, first, last

    def _shares_line(self, comment: Entry, parent: Entry) -> bool:
        """Whether this comment follows another piece on its line of the game's text, as in `} // end`."""
        depth = 0
        while parent is not self.root:
            depth, parent = depth + 1, self._parents[parent]
        shape = comment.shape or self._outline.style.usual.get(depth * ROLES + COMMENT_ROLE, "")
        return shape.startswith("+")

    def _lines(self, entry: Entry, with_comments_above: bool) -> Span:
        _, first, last = self._neighbours(entry)
        place, (start, stop) = self._positions[entry], entry.span
        above = (place - first) * with_comments_above
        below = trailing_trivia(entry) + last - place - 1
        return Span(
            before_trivia(self.data, line_start(self.data, start), above),
            past_trivia(self.data, next_line(self.data, stop - 1), below),
        )


def written_key(entry: Entry) -> str:
    return entry.name if entry.kind in (DIRECTIVE, RAW) else mapping_key(entry.name, entry.repeat)
