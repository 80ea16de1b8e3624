# cython: wraparound=False, initializedcheck=False
"""Reads ACS text: a key and its value on each line, strings in quotes, containers in braces."""

from .codes import (
    BLANK,
    CLOSE_BRACE,
    FIELD,
    LINE_FEED,
    ODD,
    OPEN_BRACE,
    QUOTE,
    QUOTED,
    RETURN,
    SEMICOLON,
)
from .scanner import Scanner

SPACE = BLANK | LINE_FEED | RETURN
LINE_END = LINE_FEED | RETURN
LONGEST_KEY = 511


class TrainzScanner(Scanner):
    def __init__(self) -> None:
        Scanner.__init__(self, True, SPACE)

    def scan(self, position: int) -> None:
        if self.data.startswith(b"ACS$", position) or b"\0" in self.data:
            self.fail(
                "binary-config" if self.data.startswith(b"ACS$", position) else "not-text", position, position
            )
        else:
            Scanner.scan(self, position)

    def next_statement(self, position: int) -> int:
        self.kept = position
        return self.past_comments(position, True)

    def statement(self, start: int) -> int:
        byte = self.at(start)
        if byte == ord("}"):
            return self.close_brace(start, self.kept)
        if byte >= 0:
            return self.entry(start, self.kept)
        self.end_of_text(self.kept)
        return -1

    def past_comments(self, position: int, noting: bool) -> int:
        position = self.past(position, SPACE)
        while self.byte == ord(";"):
            if noting:
                self.note("acs-comment", 0, position, 0)
            position = self.past(self.until(position, LINE_FEED), SPACE)
        return position

    def entry(self, start: int, kept: int) -> int:
        name_stop = self.name_until(self.data, start, SPACE | OPEN_BRACE | CLOSE_BRACE | QUOTE)
        if name_stop == start:
            self.fail("missing-key", start, kept)
            return -1
        flags = 0 if self.is_valid_key(start, name_stop) else ODD
        if flags:
            self.note("bad-key", self.count, start, 0)
        value_start = self.past(name_stop, SPACE)
        if self.byte == ord('"'):
            return self.string(flags, start, name_stop, value_start, kept)
        brace = self.past_comments(value_start, False)
        if self.byte == ord("{"):
            self.past_comments(value_start, True)
            return brace + 1 if self.open(flags, start, name_stop, brace, kept) else -1
        return self.bare_value(flags, start, name_stop)

    def is_valid_key(self, start: int, stop: int) -> bool:
        for position in range(start, stop):
            byte = self.data[position]
            if byte < ord(" ") or ord("A") <= byte <= ord("Z"):
                return False
        return stop - start <= LONGEST_KEY

    def string(self, flags: int, start: int, name_stop: int, quote: int, kept: int) -> int:
        stop = self.until(quote + 1, QUOTE | LINE_FEED)
        many_lines = self.byte == ord("\n")
        if many_lines:
            stop = self.until(stop, QUOTE)
            flags |= ODD
        after = self.past(stop + 1, BLANK)
        if stop == self.end or (
            after < self.end and self.until(after, LINE_END | CLOSE_BRACE | SEMICOLON) > after
        ):
            # Without its closing quote a string runs to the next one's opening quote, and text follows that.
            self.fail(
                "unclosed-quote" if many_lines or stop == self.end else "text-after-string", quote, kept
            )
            return -1
        self.add(FIELD | QUOTED | flags, start, name_stop, quote + 1, stop, stop + 1)
        return stop + 1

    def bare_value(self, flags: int, start: int, name_stop: int) -> int:
        """To the end of the line, a closing brace, or a comment."""
        value_start = self.past(name_stop, BLANK)
        stop = self.until(value_start, LINE_END | CLOSE_BRACE | SEMICOLON)
        while self.at(stop) == ord(";") and self.back(start, stop, BLANK) == stop:
            stop = self.until(stop + 1, LINE_END | CLOSE_BRACE | SEMICOLON)
        stop = self.back(value_start, stop, BLANK)
        if stop == value_start:
            value_start = stop = name_stop
        elif not self.is_digits(value_start, stop):
            flags |= ODD
            if chr(self.data[value_start]) not in "<+-.0123456789":
                self.note("bare-value", self.count, value_start, 0)
        self.add(FIELD | flags, start, name_stop, value_start, stop, stop)
        return stop

    def is_digits(self, start: int, stop: int) -> bool:
        while start < stop and ord("0") <= self.data[start] <= ord("9"):
            start += 1
        return start == stop
