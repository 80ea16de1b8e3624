"""Turns a place in an input into a file, a line and a column."""

import re

from .diagnostics import Diagnostic, Severity
from .encodings import BOM, Codec
from .spans import Span

STRIDE = 8192
SHOWN_BYTES = 240


def _line_feeds(data: bytes) -> int:
    """For at most STRIDE bytes. Compiled, several times as fast as bytes.count, which branches at each match."""
    count = 0
    for byte in data:
        count += byte == ord("\n")
    return count


class Origin:
    """An input that diagnostics can point into. What an offset counts is up to the kind of input."""

    def __init__(self, name: str) -> None:
        self.name = name

    def line(self, offset: int) -> int:
        return 0

    def locate(self, offset: int) -> tuple[int, int, str]:
        """The line, the column and the line's text."""
        return 0, 0, ""

    def span(self, start: int, stop: int) -> Span | None:
        """The file's bytes between two offsets."""
        return None

    def diagnostic(
        self, offset: int, code: str, severity: Severity, message: str, hint: str = "", stop: int = 0
    ) -> Diagnostic:
        line, column, text = self.locate(offset)
        span = self.span(offset, max(offset, stop))
        return tuple.__new__(Diagnostic, (code, severity, message, self.name, line, column, text, hint, span))


class TextOrigin(Origin):
    """Offsets count characters of a text, or bytes when a codec is given."""

    def __init__(self, name: str, text: str | bytes, codec: Codec | None = None) -> None:
        self.name = name
        self.text = text
        self.codec = codec
        # One byte for each offset, so that lines are counted one way for both.
        self.data = text if isinstance(text, bytes) else b""
        # Lines are counted from the last look-up, or from the nearest mark: the line at every STRIDE.
        self.last_offset, self.last_line = 0, 1
        self.marks = [1]
        self.starts: dict[int, int] = {}

    def line(self, offset: int) -> int:
        if not self.data and isinstance(self.text, str):
            self.data = self.text.encode("latin-1", "replace")
        data, marks = self.data, self.marks
        known, line = self.last_offset, self.last_line
        if abs(offset - known) > STRIDE:
            while len(marks) <= offset // STRIDE:
                marks.append(marks[-1] + _line_feeds(data[(len(marks) - 1) * STRIDE : len(marks) * STRIDE]))
            known, line = offset // STRIDE * STRIDE, marks[offset // STRIDE]
        line += _line_feeds(data[known:offset]) if known <= offset else -_line_feeds(data[offset:known])
        self.last_offset, self.last_line = offset, line
        return line

    def span(self, start: int, stop: int) -> Span | None:
        return tuple.__new__(Span, (start, stop)) if self.codec is not None else None

    def line_start(self, line: int, offset: int) -> int:
        """The start of a long line is remembered: searching back from each offset would take quadratic time."""
        start = self.data.rfind(b"\n", max(0, offset - STRIDE), offset) + 1
        if start:
            return start
        if line not in self.starts:
            after_bom = len(BOM) if self.data.startswith(BOM) else 0
            self.starts[line] = self.data.rfind(b"\n", 0, offset) + 1 or after_bom
        return self.starts[line]

    def excerpt(self, start: int, stop: int) -> str:
        piece = self.text[start:stop]
        if isinstance(piece, str):
            return piece
        return (
            piece.decode() if piece.isascii() or self.codec is None else self.codec.decode(piece, "replace")
        )

    def locate(self, offset: int) -> tuple[int, int, str]:
        line = self.line(offset)
        start = self.line_start(line, offset)
        stop = self.data.find(b"\n", start, start + SHOWN_BYTES)
        text = self.excerpt(start, start + SHOWN_BYTES if stop < 0 else stop)
        width = max(0, offset - start)
        if width <= SHOWN_BYTES and not text.isascii():
            width = len(self.excerpt(start, offset))
        return line, width + 1, text.rstrip("\r")


class DecodedOrigin(TextOrigin):
    """A UTF-8 file whose offsets count the characters of `text`, which has no BOM and only LF line ends."""

    def __init__(self, name: str, text: str, raw: bytes) -> None:
        TextOrigin.__init__(self, name, text)
        self.raw = raw
        self.raw_starts: list[int] = []  # of each line

    def span(self, start: int, stop: int) -> Span | None:
        return Span(self.byte_offset(start), self.byte_offset(stop))

    def byte_offset(self, offset: int) -> int:
        if len(self.raw) == len(self.text):
            return offset
        if not self.raw_starts:
            self.raw_starts = [len(BOM) if self.raw.startswith(BOM) else 0]
            self.raw_starts += [line_end.end() for line_end in re.finditer(rb"\r\n?|\n", self.raw)]
        line = self.line(offset)
        start = self.line_start(line, offset)
        width = offset - start if self.text.isascii() else len(self.excerpt(start, offset).encode())
        return self.raw_starts[line - 1] + width
