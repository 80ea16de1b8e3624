"""The `except` part of `$layout`: the shapes that depart from a document's style.

Each is filed under something that other edits leave alone: a field or a section under its key, a comment under a
checksum of its text, an empty line under its number within its section.
"""

from typing import Any
from zlib import crc32

from ..syntax.codes import (
    COMMENT,
    EMPTY_LINE,
    NONE,
    ROW_CLOSE,
    ROW_NAME,
    ROW_OPEN,
    ROW_SHAPE,
    ROW_VALUE,
    SECTION,
)
from ..syntax.entries import Entry
from ..syntax.names import mapping_key
from ..syntax.rows import Rows

Exceptions = dict[str, Any]

_HEX = [f"{byte:02x}" for byte in range(256)]


def _trivia_label(comment: str | None, seen: dict[str, int]) -> str:
    """For a comment, or with None for an empty line."""
    label = "$blank"
    if comment is not None:
        checksum = crc32(comment.rstrip().encode())
        label = f"$c{_HEX[checksum >> 8 & 0xFF]}{_HEX[checksum & 0xFF]}"
    number = seen[label] = seen.get(label, 0) + 1
    return label if number == 1 else f"{label}~{number}"


def _empty_lines_from(entries: list[Entry], start: int) -> int:
    index = start
    while index < len(entries):
        entry = entries[index]
        if entry.kind != EMPTY_LINE:
            break
        index += 1
    return index - start


def collect_exceptions(rows: Rows, repeats: dict[int, int]) -> Exceptions:
    """`repeats` has N for each row whose key is name~N."""
    found: Exceptions = {}
    _Collector(rows, repeats).children(0, 0, found)
    return found


class _Collector:
    def __init__(self, rows: Rows, repeats: dict[int, int]) -> None:
        self.rows = rows
        self.repeats = repeats
        # Of the section that was collected last: whether an empty line stands before its brace, or would with its
        # last line removed. YAML does not show which side of the brace that is, so `$after` counts those outside.
        self.may_end_empty = False

    def children(self, row: int, depth: int, found: Exceptions) -> int:
        """Collect for the rows of this depth from here on, and return the row after them."""
        rows = self.rows
        seen: dict[str, int] = {}
        comments = blanks = row  # the rows up to which each kind has been numbered
        since_empty, ends_empty = 2, False
        while rows.is_at(row, depth):
            kind, following = rows.kind(row), row + 1
            since_empty = 0 if kind == EMPTY_LINE else since_empty + 1
            ends_empty = False
            if kind == SECTION:
                following = self.section(row, depth, found)
                ends_empty = self.may_end_empty
            elif kind == COMMENT and rows.get(row, ROW_SHAPE) != NONE:
                found[self.number(comments, row, depth, seen)] = self.spelling(row)
                comments = following
            elif kind == EMPTY_LINE and rows.get(row, ROW_SHAPE) != NONE:
                found[self.number(blanks, row, depth, seen)] = self.spelling(row)
                blanks = following
            elif rows.get(row, ROW_SHAPE) != NONE or (rows.sources and row in rows.sources):
                found[self.key(row)] = self.spelling(row)
            row = following
        self.may_end_empty = since_empty < 2 or ends_empty
        return row

    def section(self, row: int, depth: int, found: Exceptions) -> int:
        rows = self.rows
        inner: Exceptions = {}
        following = self.children(row + 1, depth + 1, inner)
        if rows.get(row, ROW_SHAPE) != NONE or (rows.sources and row in rows.sources):
            inner["$head"] = self.spelling(row)
        if rows.get(row, ROW_OPEN) != NONE:
            inner["$open"] = rows.shape(row, ROW_OPEN)
        if rows.get(row, ROW_CLOSE) != NONE:
            inner["$close"] = rows.shape(row, ROW_CLOSE)
        if self.may_end_empty:
            after = following
            while rows.is_at(after, depth) and rows.kind(after) == EMPTY_LINE:
                after += 1
            inner["$after"] = after - following
        if inner:
            found[self.key(row)] = inner
        return following

    def number(self, first: int, last: int, depth: int, seen: dict[str, int]) -> str:
        """The label of the last row, a comment or an empty line, which counts those of its kind from the first on."""
        rows, label = self.rows, ""
        kind = rows.kind(last)
        for row in range(first, last + 1):
            if rows.kind(row) == kind and rows.is_at(row, depth):
                label = _trivia_label(rows.string(row, ROW_VALUE) if kind == COMMENT else None, seen)
        return label

    def key(self, row: int) -> str:
        return mapping_key(self.rows.string(row, ROW_NAME), self.repeats.get(row, 1))

    def spelling(self, row: int) -> str | list[str] | None:
        shape, source = self.rows.shape(row, ROW_SHAPE), self.rows.sources.get(row)
        return shape if source is None else [shape or "", source]


def apply_exceptions(entries: list[Entry], exceptions: Exceptions, seen: dict[str, int]) -> list[Entry]:
    """The entries with their shapes. Whatever no longer fits an entry is passed over.

    `seen` counts the comments and empty lines of the same section that came before.
    """
    applied = []
    index = 0
    while index < len(entries):
        entry = entries[index]
        index += 1
        applied.append(entry)
        if entry.kind == COMMENT or entry.kind == EMPTY_LINE:
            exception = exceptions.get(_trivia_label(entry.value if entry.kind == COMMENT else None, seen))
        else:
            exception = exceptions.get(mapping_key(entry.name, entry.repeat))
        if exception is None:
            continue
        if entry.kind != SECTION:
            _set_spelling(entry, exception)
        elif isinstance(exception, dict):
            children = entry.children or []
            after = str(exception.get("$after"))
            if after.isascii() and after.isdigit() and len(after) < 10:
                inside = max(0, _empty_lines_from(entries, index) - int(after))
                children = children + entries[index : index + inside]
                index += inside
            _set_spelling(entry, exception.get("$head"))
            entry.open_shape = _text(exception.get("$open"))
            entry.close_shape = _text(exception.get("$close"))
            entry.children = apply_exceptions(children, exception, {})
    return applied


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def _set_spelling(entry: Entry, spelling: object) -> None:
    if isinstance(spelling, list) and len(spelling) == 2:
        entry.shape, entry.source = _text(spelling[0]) or None, _text(spelling[1])
    else:
        entry.shape = _text(spelling)
