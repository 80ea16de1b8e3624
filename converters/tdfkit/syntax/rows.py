# cython: wraparound=False, initializedcheck=False
"""An outline as a flat array, which is what JSON and YAML are written from: a row of integers for each entry."""

from array import array

from ..text.buffer import Buffer
from .codes import (
    COMMENT,
    EMPTY_LINE,
    KIND_BITS,
    MAY_REPEAT,
    NONE,
    PIECE_SHIFT,
    ROLES,
    ROW,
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
from .entries import Entry, new_entry

_EMPTY_ROW = array("i", [0, 0, 0, 0, 0, NONE, NONE, NONE])


class Rows:
    """The entries in file order; a section's children follow it, one level deeper. codes.py lists a row's slots.

    A name, a value or a comment is a range of `text`, which is UTF-8: the file's own bytes, and after them whatever
    had to be spelt otherwise. A shape is an offset in `shapes`, where a NUL ends it.
    """

    def __init__(self, data: bytes, capacity: int) -> None:
        self.text = data
        self.respelt: list[bytes] = [data]
        self.text_size = len(data)
        self.shapes = Buffer(False)
        self.storage = _EMPTY_ROW * (capacity + 1)
        self.slots = self.storage
        self.count = 0
        self.sources: dict[int, str] = {}  # by row; see `Entry.source`
        self.may_repeat = True  # whether two top-level entries may have one name

    def add(self, kind: int, piece: int) -> int:
        row = self.count
        if row * ROW == len(self.slots):
            self.storage = self.storage + _EMPTY_ROW * (row // 2 + 1)
            self.slots = self.storage
        self.slots[row * ROW + ROW_TAG] = piece << PIECE_SHIFT | kind
        self.count = row + 1
        return row

    def put(self, row: int, slot: int, number: int) -> None:
        self.slots[row * ROW + slot] = number

    def get(self, row: int, slot: int) -> int:
        return self.slots[row * ROW + slot]

    def put_range(self, row: int, slot: int, start: int, stop: int) -> None:
        self.slots[row * ROW + slot] = start
        self.slots[row * ROW + slot + 1] = stop

    def put_text(self, row: int, slot: int, text: str) -> None:
        data = text.encode()
        self.respelt.append(data)
        self.put_range(row, slot, self.text_size, self.text_size + len(data))
        self.text_size += len(data)

    def put_shape(self, row: int, slot: int, shape: str | None) -> None:
        self.put(row, slot, NONE if shape is None else self.shapes.size)
        if shape is not None:
            self.shapes.add(shape.replace("\0", "?").encode() + b"\0")

    def finish(self) -> None:
        self.text = b"".join(self.respelt)
        self.respelt = []

    def kind(self, row: int) -> int:
        return self.get(row, ROW_TAG) & KIND_BITS

    def piece(self, row: int) -> int:
        return self.get(row, ROW_TAG) >> PIECE_SHIFT

    def is_at(self, row: int, depth: int) -> bool:
        """Whether there is such a row, at this depth."""
        return row < self.count and depth * ROLES <= self.piece(row) < (depth + 1) * ROLES

    def is_trivia(self, row: int) -> bool:
        return self.kind(row) == COMMENT or self.kind(row) == EMPTY_LINE

    def has_repeats(self, section: int) -> bool:
        """False if no two children have one name. NONE stands for the top level."""
        return self.may_repeat if section == NONE else self.get(section, ROW_TAG) & MAY_REPEAT != 0

    def string(self, row: int, slot: int) -> str:
        return self.text[self.get(row, slot) : self.get(row, slot + 1)].decode()

    def shape(self, row: int, slot: int) -> str | None:
        start = self.get(row, slot)
        return None if start == NONE else self.shape_at(start)

    def shape_at(self, start: int) -> str:
        data, stop = self.shapes.data, start
        while data[stop]:
            stop += 1
        return data[start:stop].decode()

    def same_shape(self, one: int, other: int) -> bool:
        data = self.shapes.data
        while one != other and data[one] == data[other] and data[one]:
            one += 1
            other += 1
        return data[one] == data[other]

    def entries(self) -> list[Entry]:
        """The same outline as objects, which can be edited."""
        levels: list[list[Entry]] = [[]]
        for row in range(self.count):
            kind, depth = self.kind(row), self.piece(row) // ROLES
            entry = new_entry(
                kind, self.string(row, ROW_NAME), "" if kind == SECTION else self.string(row, ROW_VALUE)
            )
            entry.quoted = self.get(row, ROW_TAG) & ROW_QUOTED != 0
            entry.comment = None if self.get(row, ROW_COMMENT) == NONE else self.string(row, ROW_COMMENT)
            entry.shape, entry.source = self.shape(row, ROW_SHAPE), self.sources.get(row)
            levels[depth].append(entry)
            if kind == SECTION:
                entry.open_shape, entry.close_shape = self.shape(row, ROW_OPEN), self.shape(row, ROW_CLOSE)
                entry.children = []
                levels[depth + 1 :] = [entry.children]
        return levels[0]

    def add_entries(self, entries: list[Entry], depth: int) -> None:
        """The inverse of `entries`."""
        for entry in entries:
            row = self.add(entry.kind | MAY_REPEAT | ROW_QUOTED * entry.quoted, depth * ROLES)
            self.put_text(row, ROW_NAME, entry.name)
            self.put_shape(row, ROW_SHAPE, entry.shape)
            if entry.comment is not None:
                self.put_text(row, ROW_COMMENT, entry.comment)
            if entry.source is not None:
                self.sources[row] = entry.source
            if entry.kind == SECTION:
                self.put_shape(row, ROW_OPEN, entry.open_shape)
                self.put_shape(row, ROW_CLOSE, entry.close_shape)
                self.add_entries(entry.children or [], depth + 1)
            else:
                self.put_text(row, ROW_VALUE, entry.value)


def rows_of(entries: list[Entry]) -> Rows:
    rows = Rows(b"", 64)
    rows.add_entries(entries, 0)
    rows.finish()
    return rows
