"""Reads YAML that has one `key: value` to a line, without libyaml, whose objects cost more than all the rest.

It raises NotSimple at anything else, such as a list, an alias or a value that goes on in the next line.
"""

import re

from yaml import CBaseLoader, MappingEndEvent, YAMLError

from ..syntax.codes import DIRECTIVE, FIELD, MAX_DEPTH, RAW, SECTION
from ..syntax.entries import Entry
from ..text.origins import DecodedOrigin
from .authored import NotSimple
from .header import Choices, make_outline
from .yaml_events import EventReader
from .yaml_layout import apply_exceptions
from .yaml_scalars import LONGEST_SIMPLE_KEY

_ESCAPED = {"t": "\t", "n": "\n", "r": "\r", '"': '"', "\\": "\\"}


class LineReader(EventReader):
    """`$layout` is read first, so that the entries can be taken in batches."""

    def __init__(self, origin: DecodedOrigin, choices: Choices) -> None:
        EventReader.__init__(self, origin)
        if not _has_only_ordinary(self.text):
            raise NotSimple
        self.lines = self.text if self.text.endswith("\n") else self.text + "\n"
        self.stop = self.text.rfind("\n$layout: {") + 1 or len(self.lines)
        if self.stop < len(self.lines):
            self.take_layout()
        self.exceptions = self.layout.pop("except", None)
        self.outline = make_outline([], self.layout, self.layout_entry, choices)
        self.outline.warnings, self.outline.layout = self.warnings, self.layout_entry
        self.top_keys: dict[str, Entry] = {}
        self.top_trivia: dict[str, int] = {}
        self.start = self.column = 0  # of the next key; the column is -1 after the last
        self.scalar_text = ""
        self.find_key(0)

    def take_layout(self) -> None:
        self.next_event = CBaseLoader(self.text[self.stop :]).get_event
        try:
            for _ in range(4):  # the starts of the stream, the document and its mapping, and the key
                self.next_event()
            self.layout = self.plain_data(self.next_event(), 0)
            stop = self.stop + self.comments.position
            if type(self.next_event()) is not MappingEndEvent or self.text[stop:].strip("\n"):
                raise NotSimple
        except YAMLError:
            raise NotSimple from None
        entry = self.layout_entry
        entry.origin, entry.offset, entry.stop = self.origin, self.stop, stop
        entry.key_stop = self.stop + len(entry.name)
        self.comments.position = 0

    def batch(self, size: int) -> list[Entry]:
        """The next top-level entries, from about this many characters. Empty at the end."""
        entries = self.block(0, 0, self.top_keys, self.start + size)
        if self.column >= 0 or self.stop < len(self.lines):
            self.comments.before_key(self.start, entries)
        else:
            self.comments.read_gap(len(self.text), entries)
        if isinstance(self.exceptions, dict):
            entries = apply_exceptions(entries, self.exceptions, self.top_trivia)
        self.settle(self.outline)
        return entries

    def block(self, depth: int, indent: int, seen: dict[str, Entry], until: int) -> list[Entry]:
        entries: list[Entry] = []
        lines = self.lines
        while self.column >= indent and self.start < until:
            start = self.start
            stop = self.scalar_stop(start)
            key = self.scalar_text
            if (
                self.column > indent
                or lines[stop] != ":"
                or lines[stop + 1] > " "
                or stop - start > LONGEST_SIMPLE_KEY
            ):
                raise NotSimple
            entry = self.key(key, start, stop, lines[start] != '"', entries)
            if entry.kind == DIRECTIVE and key == "$layout":
                raise NotSimple
            entries.append(entry)
            self.line_value(entry, stop + 1, depth, indent)
            self.last_stop = entry.stop
            self.note_key(key, entry, seen)
        return entries

    def line_value(self, entry: Entry, colon_end: int, depth: int, indent: int) -> None:
        lines = self.lines
        start = colon_end
        while lines[start] == " ":
            start += 1
        is_empty = lines[start] == "\n" or lines[start] == "#"
        is_braces = lines[start] == "{" and lines[start + 1] == "}"
        if is_empty:
            start = stop = colon_end
            self.scalar_text = ""
        else:
            stop = start + 2 if is_braces else self.scalar_stop(start)
        entry.value_start, entry.stop = start, stop
        self.find_key(self.line_end(stop) + 1)
        if is_braces or (is_empty and self.column > indent):
            if depth >= MAX_DEPTH or entry.kind == RAW:
                raise NotSimple
            if is_braces:
                entry.children = []
            else:
                entry.value_start = self.start
                entry.children = self.block(depth + 1, self.column, {}, len(lines))
                entry.stop = self.last_stop
            entry.kind = SECTION if entry.kind == FIELD else entry.kind
            self.comments.ended.append((indent, entry.children))
            return
        entry.value, self.comments.position = self.scalar_text, stop
        if lines[start] == '"':
            entry.quoted = True
        else:
            self.check_plain(entry, stop)

    def scalar_stop(self, start: int) -> int:
        """Where the scalar that begins here ends. Sets `scalar_text`."""
        lines = self.lines
        char = lines[start]
        if char == '"':
            return self.quoted_stop(start)
        is_word = "a" <= char <= "z" or "A" <= char <= "Z" or "0" <= char <= "9" or char in "_$/(+"
        is_number = (char == "-" or char == ".") and "0" <= lines[start + 1] <= "9"
        if not (is_word or is_number or char >= "\xc0" or (char == "<" and lines[start + 1] != "<")):
            raise NotSimple
        position = stop = start
        while char != "\n" and not (char == ":" and lines[position + 1] <= " "):
            if char == "\t":
                raise NotSimple
            if char != " ":
                stop = position + 1
            elif lines[position + 1] == "#":
                break
            position += 1
            char = lines[position]
        self.scalar_text = lines[start:stop]
        return stop

    def quoted_stop(self, start: int) -> int:
        lines = self.lines
        position, has_escape = start + 1, False
        while lines[position] != '"':
            if lines[position] == "\\":
                position, has_escape = position + 1, True
                if lines[position] not in _ESCAPED:
                    raise NotSimple
            elif lines[position] == "\n":
                raise NotSimple
            position += 1
        text = lines[start + 1 : position]
        self.scalar_text = re.sub(r"\\(.)", _unescape, text) if has_escape else text
        return position + 1

    def line_end(self, stop: int) -> int:
        """The line feed after a value, before which only blanks and a comment may stand."""
        lines, position = self.lines, stop
        while lines[position] == " ":
            position += 1
        if lines[position] == "#" and position > stop:
            return lines.find("\n", position)
        if lines[position] != "\n":
            raise NotSimple
        return position

    def find_key(self, line_start: int) -> None:
        """Pass the empty lines and comments from here on."""
        lines = self.lines
        while line_start < self.stop:
            position = line_start
            while lines[position] == " ":
                position += 1
            if lines[position] == "#":
                position = lines.find("\n", position)
            elif lines[position] != "\n":
                self.start, self.column = position, position - line_start
                return
            line_start = position + 1
        self.start, self.column = self.stop, -1


def _has_only_ordinary(text: str) -> bool:
    """Whether libyaml takes each character for text, or for a line feed."""
    for char in text:
        if not (
            " " <= char <= "~"
            or char in "\n\t"
            or ("\xa0" <= char <= "\ud7ff" and char not in "\u2028\u2029")
        ):
            return False
    return True


def _unescape(match: re.Match[str]) -> str:
    return _ESCAPED[match[1]]
