"""Turns a place in an input into a file, a line and a column."""

from .diagnostics import Diagnostic, Severity
from .text import BOM, Codec

_STRIDE = 4096
_SHOWN_BYTES = 240


class Origin:
    """An input that diagnostics can point into. What an offset counts is up to the kind of input."""

    def __init__(self, name: str) -> None:
        self.name = name

    def line(self, offset: int) -> int:
        return 0

    def locate(self, offset: int) -> tuple[int, int, str]:
        """The line, the column and the line's text."""
        return 0, 0, ""

    def diagnostic(self, offset: int, code: str, severity: Severity, message: str, hint: str = "") -> Diagnostic:
        line, column, text = self.locate(offset)
        return Diagnostic(code, severity, message, self.name, line, column, text, hint)


class TextOrigin(Origin):
    """Offsets count characters of a text, or bytes when a codec is given."""

    def __init__(self, name: str, text: str | bytes, codec: Codec | None = None) -> None:
        self.name = name
        self._text = text
        self._codec = codec
        self._newline = "\n" if codec is None else b"\n"
        # The line and its start at every _STRIDE, so that many look-ups in a large file stay cheap.
        self._marks = [(1, 3 if codec is not None and text[:3] == BOM else 0)]

    def _line_at(self, offset: int) -> tuple[int, int]:
        while len(self._marks) <= offset // _STRIDE:
            self._marks.append(self._line_from(len(self._marks) - 1, len(self._marks) * _STRIDE))
        return self._line_from(offset // _STRIDE, offset)

    def _line_from(self, mark: int, offset: int) -> tuple[int, int]:
        line, start = self._marks[mark]
        line += self._text.count(self._newline, mark * _STRIDE, offset)  # type: ignore[arg-type]
        return line, max(start, self._text.rfind(self._newline, mark * _STRIDE, offset) + 1)  # type: ignore[arg-type]

    def _slice(self, start: int, stop: int) -> str:
        piece = self._text[start:stop]
        if isinstance(piece, str):
            return piece
        return piece.decode() if piece.isascii() or self._codec is None else self._codec.decode(piece, "replace")

    def line(self, offset: int) -> int:
        return self._line_at(offset)[0]

    def locate(self, offset: int) -> tuple[int, int, str]:
        line, start = self._line_at(offset)
        width = offset - start
        column = 1 + (len(self._slice(start, offset)) if width <= _STRIDE else width)
        stop = self._text.find(self._newline, start, start + _SHOWN_BYTES)  # type: ignore[arg-type]
        return line, column, self._slice(start, start + _SHOWN_BYTES if stop < 0 else stop).rstrip("\r")
