# cython: wraparound=False
"""Writes lossless JSON, with one node to a line. lossless.schema.json describes it."""

from ..syntax.codes import (
    COMMENT,
    EMPTY_LINE,
    FIELD,
    NONE,
    ROW_CLOSE,
    ROW_COMMENT,
    ROW_NAME,
    ROW_OPEN,
    ROW_QUOTED,
    ROW_SHAPE,
    ROW_TAG,
    ROW_VALUE,
    SECTION,
)
from ..syntax.nodes import NodeTable
from ..syntax.outliner import flat_outline
from ..syntax.rows import Rows
from ..text.buffer import Buffer
from .header import FORMAT_VERSION

_SHORT_ESCAPES = {
    ord(char): f"\\{letter}".encode() for char, letter in zip('\b\f\n\r\t"\\', 'bfnrt"\\', strict=True)
}
_ESCAPES = [_SHORT_ESCAPES.get(byte, b"\\u%04x" % byte) for byte in range(128)]


def write_json(tree: NodeTable) -> bytes:
    rows, style = flat_outline(tree)
    writer = _Writer(rows, tree)
    header = f'"version":{FORMAT_VERSION},"dialect":"{tree.rules.name}","encoding":"{tree.codec.name}"'
    writer.out.add(f'{{"format":"tdfkit",{header},"style":'.encode())
    writer.settings(style.settings())
    writer.nodes(0, 0)
    writer.out.add(b"}\n")
    return writer.out.finish()


def add_escaped(out: Buffer, text: bytes, start: int, stop: int) -> None:
    """UTF-8 as the inside of a JSON string."""
    for position in range(start, stop):
        byte = text[position]
        if byte < ord(" ") or byte == ord('"') or byte == ord("\\"):
            out.copy(text, start, position)
            out.add(_ESCAPES[byte])
            start = position + 1
    out.copy(text, start, stop)


def add_string(out: Buffer, text: str) -> None:
    data = text.encode()
    add_escaped(out, data, 0, len(data))


class _Writer:
    """A string is left open: what follows it begins with its closing quote."""

    def __init__(self, rows: Rows, tree: NodeTable) -> None:
        self.rows = rows
        self.rules = tree.rules
        self.is_acs = tree.rules.is_acs
        self.out = Buffer(True)

    def settings(self, value: object) -> None:
        out = self.out
        if isinstance(value, dict):
            before = b'{"'
            for key, inner in value.items():
                out.add(before + key.encode() + b'":')
                self.settings(inner)
                before = b',"'
            out.add(b"}")
        elif isinstance(value, str):
            out.add(b'"')
            add_string(out, value)
            out.add(b'"')
        else:
            out.add(b"true" if value else b"false")

    def member(self, opening: bytes, row: int, slot: int) -> None:
        self.out.add(opening)
        add_escaped(self.out, self.rows.text, self.rows.get(row, slot), self.rows.get(row, slot + 1))

    def optional(self, opening: bytes, text: str | None) -> None:
        if text is not None:
            self.out.add(opening)
            add_string(self.out, text)

    def nodes(self, row: int, depth: int) -> int:
        """Write the rows of this depth from here on, and return the row after them."""
        rows, out = self.rows, self.out
        out.add(b',"nodes":[')
        line = b"\n" + b" " * (depth + 1) + b'{"type":"'
        while rows.is_at(row, depth):
            out.add(line)
            kind = rows.kind(row)
            if kind == FIELD:
                self.member(b'field","name":"', row, ROW_NAME)
                self.member(b'","value":"', row, ROW_VALUE)
                if self.is_acs:
                    is_string = rows.get(row, ROW_TAG) & ROW_QUOTED
                    self.optional(
                        b'","kind":"',
                        "string" if is_string else self.rules.bare_kind(rows.string(row, ROW_VALUE)),
                    )
            elif kind == SECTION:
                self.member(b'section","name":"', row, ROW_NAME)
            elif kind == EMPTY_LINE:
                out.add(b"blank")
            else:
                self.member(b'comment","text":"' if kind == COMMENT else b'raw","text":"', row, ROW_VALUE)
            if rows.get(row, ROW_COMMENT) != NONE:
                self.member(b'","comment":"', row, ROW_COMMENT)
            self.optional(b'","shape":"', rows.shape(row, ROW_SHAPE))
            if rows.sources:
                self.optional(b'","source":"', rows.sources.get(row))
            if kind == SECTION:
                self.optional(b'","open":"', rows.shape(row, ROW_OPEN))
                self.optional(b'","close":"', rows.shape(row, ROW_CLOSE))
                out.add(b'"')
                row = self.nodes(row + 1, depth + 1)
                out.add(b"}," if rows.is_at(row, depth) else b"}")
            else:
                row += 1
                out.add(b'"},' if rows.is_at(row, depth) else b'"}')
        out.add(b"]")
        return row
