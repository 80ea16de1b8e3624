# cython: wraparound=False, initializedcheck=False
"""Reads TDF as Total Annihilation does: comments count as blanks anywhere, and only `=`, `;` or `]` ends a token."""

from .codes import (
    BLANK,
    CLOSE_BRACE,
    EQUALS,
    FIELD,
    HIGH,
    LINE_FEED,
    NAME_END,
    ODD,
    OPEN_BRACE,
    QUOTE,
    RETURN,
    SEMICOLON,
    SLASH,
)
from .scanner import Scanner

SPACE = BLANK | LINE_FEED | RETURN
STRAY = SPACE | SEMICOLON | NAME_END | OPEN_BRACE | CLOSE_BRACE
UNUSUAL_IN_VALUE = SLASH | LINE_FEED | EQUALS | HIGH | QUOTE


class TaScanner(Scanner):
    def __init__(self) -> None:
        Scanner.__init__(self, False, SPACE)
        self.met_comment = False

    def scan(self, position: int) -> None:
        nul = self.data.find(b"\0", position)
        if nul >= 0:
            self.stop_at(nul)
        Scanner.scan(self, position)

    def statement(self, start: int) -> int:
        kept, byte = self.kept, self.at(start)
        if byte == ord("["):
            return self.section(start, kept)
        if byte == ord("}") and self.depth:
            return self.close_brace(start, kept)
        if byte == ord("}"):
            self.note("stray-brace", self.give_up(kept), start, 0)
        elif byte < 0 or (byte == ord("/") and self.at(start + 1) == ord("*")):
            self.stop_reading(start, kept)
        else:
            return self.field(start, kept)
        return -1

    def stop_reading(self, position: int, kept: int) -> None:
        if self.depth:
            self.fail("unclosed-comment" if position < self.end else "unclosed-section", position, kept)
        elif position < self.end:
            self.note("unclosed-comment", self.give_up(kept), position, 0)
        elif position < self.size and self.count == 1:
            self.fail("not-text", position, kept)
        elif position < self.size:
            self.note("nul-byte", self.give_up(kept), position, 0)

    def delimiter(self, position: int, wanted: int) -> int:
        """The next byte of this class outside comments, or -1."""
        while True:
            position = self.until(position, wanted | SLASH)
            if position == self.end:
                return -1
            if self.data[position] != ord("/"):
                return position
            after = self.comment_end(position)
            if after < 0:
                return -1
            self.met_comment |= after > position
            position = max(after, position + 1)

    def section(self, start: int, kept: int) -> int:
        self.met_comment = False
        hashed = self.name_until(self.data, start + 1, NAME_END | SLASH)
        stop = self.delimiter(hashed, NAME_END)
        if stop < 0:
            self.fail("unclosed-name", start, kept)
            return -1
        brace = self.past_trivia(stop + 1)
        if self.byte != ord("{"):
            self.fail("missing-brace", start, kept)
            return -1
        first = self.past(start + 1, SPACE)
        last = self.back(first, stop, SPACE)
        if first != start + 1 or last != hashed:
            self.name_until(self.data[first:last], 0, 0)
        odd = self.met_comment or last - first != stop - start - 1 or self.classes_in(first, last) & LINE_FEED
        return brace + 1 if self.open(ODD if odd else 0, start + 1, stop, brace, kept) else -1

    def name_of(self, node: int) -> bytes:
        return Scanner.name_of(self, node).strip(b" \t\r\n")

    def field(self, start: int, kept: int) -> int:
        self.met_comment = False
        equals = self.delimiter(start, EQUALS)
        if equals < 0:
            self.fail("missing-equals", start, kept)
            return -1
        value_start = self.past(equals + 1, SPACE)
        semicolon = self.delimiter(value_start, SEMICOLON)
        if semicolon < 0:
            self.fail("missing-semicolon", start, kept)
            return -1
        name_stop, value_stop = self.back(start, equals, SPACE), self.back(value_start, semicolon, SPACE)
        in_name, in_value = self.classes_in(start, name_stop), self.classes_in(value_start, semicolon)
        self.name_until(self.data[start:name_stop], 0, 0)
        odd = self.met_comment or (in_name | in_value) & LINE_FEED
        node = self.add(
            FIELD | ODD if odd else FIELD, start, name_stop, value_start, value_stop, semicolon + 1
        )
        if in_name & STRAY:
            self.note("stray-text", node, start, 0)
        if in_value & UNUSUAL_IN_VALUE:
            self.note_value(
                node, value_start, value_stop, in_value | EQUALS if self.met_comment else in_value
            )
            if self.data[value_start] == ord('"'):
                self.note("quoted-value", node, value_start, 0)
        return semicolon + 1
