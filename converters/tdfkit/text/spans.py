"""Ranges of a file's bytes, and edits to them."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple


class Span(NamedTuple):
    """The bytes `data[start:stop]` of a file."""

    start: int
    stop: int


class TextEdit(NamedTuple):
    """Replaces a span. An empty span inserts, and an empty text deletes."""

    span: Span
    text: bytes


def apply_edits(data: bytes, edits: Iterable[TextEdit]) -> bytes:
    """Splice all the edits at once. Insertions at one offset keep their order. ValueError if two edits overlap."""
    pieces: list[bytes] = []
    done = 0
    for (start, stop), text in sorted(edits, key=itemgetter(0)):
        if start < done:
            raise ValueError(f"two edits change the byte at offset {start}")
        pieces += (data[done:start], text)
        done = stop
    pieces.append(data[done:])
    return b"".join(pieces)


def without_overlaps(edits: Iterable[TextEdit]) -> Iterator[TextEdit]:
    """The edits in order, leaving out each that overlaps an earlier one."""
    stop = 0
    for edit in sorted(edits):
        if edit.span.start >= stop:
            stop = edit.span.stop
            yield edit
