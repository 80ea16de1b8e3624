# cython: wraparound=False, initializedcheck=False
"""Reads TDF as Spring's Lua parser does: comments only between statements, and each value on one line."""

from .codes import (
    BLANK,
    EQUALS,
    FEED,
    FIELD,
    LINE_FEED,
    NAME_END,
    ODD,
    QUOTE,
    QUOTED,
    RETURN,
    SEMICOLON,
)
from .scanner import Scanner

SPACE = BLANK | LINE_FEED | RETURN | FEED


class SpringScanner(Scanner):
    def __init__(self) -> None:
        Scanner.__init__(self, True, SPACE)

    def statement(self, start: int) -> int:
        kept, byte = self.kept, self.at(start)
        if byte == ord("["):
            return self.section(start, kept)
        if byte == ord("}"):
            return self.close_brace(start, kept)
        if byte >= 0:
            return self.field(start, kept, byte)  # even an unclosed /* begins a key
        self.end_of_text(kept)
        return -1

    def section(self, start: int, kept: int) -> int:
        stop = self.name_until(self.data, start + 1, NAME_END)
        if stop == self.end or stop == start + 1:
            self.fail("unclosed-name" if stop == self.end else "empty-name", start, kept)
            return -1
        brace = self.past_trivia(stop + 1)
        if self.byte != ord("{"):
            self.fail("missing-brace", start, kept)
            return -1
        flags = ODD if self.classes_in(start, stop) & LINE_FEED else 0
        return brace + 1 if self.open(flags, start + 1, stop, brace, kept) else -1

    def field(self, start: int, kept: int, first_byte: int) -> int:
        like_comment = first_byte == ord("/") and self.at(start + 1) == ord("*")
        name_stop = self.name_until(self.data, start, EQUALS | SPACE)
        equals = self.past(name_stop, BLANK)
        if name_stop == start or self.byte != ord("="):
            code = "empty-name" if name_stop == start else "missing-equals"
            self.fail("unclosed-comment" if like_comment else code, start, kept)
            return -1
        kind = FIELD | ODD if like_comment else FIELD
        value_start = self.past(equals + 1, BLANK)
        value_stop = self.closing_quote(value_start)
        if value_stop >= 0:
            kind |= QUOTED
            value_start += 1
            semicolon = self.past(value_stop + 1, BLANK)
            found = 0
        else:
            value_stop = semicolon = self.until(value_start, SEMICOLON | LINE_FEED)
            if self.byte != ord(";"):
                self.fail("missing-semicolon", start, kept)
                return -1
            found = self.classes_in(value_start, value_stop)
        end = semicolon + 1
        while end < self.end and self.data[end] == ord(";"):
            end += 1
        node = self.add(kind, start, name_stop, value_start, value_stop, end)
        if first_byte == ord(";") or first_byte == ord("{"):
            self.note("stray-text", node, start, 0)
        self.note_value(node, value_start, value_stop, found & EQUALS)
        return end

    def closing_quote(self, start: int) -> int:
        """Where the quoted value that starts here closes; -1 when it is not one, and so is read bare."""
        if self.at(start) != ord('"'):
            return -1
        stop = self.until(start + 1, QUOTE | LINE_FEED)
        return stop if self.at(stop) == ord('"') and self.at(self.past(stop + 1, BLANK)) == ord(";") else -1
