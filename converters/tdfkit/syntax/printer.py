"""An outline as a tree: writes the text, parses it, and checks that the engine reads what was given."""

from array import array
from collections.abc import Iterable, Sequence
from io import BytesIO
from operator import attrgetter
from typing import Any

from ..text.diagnostics import excerpt
from ..text.encodings import BOM
from ..text.errors import InputError
from ..text.origins import Origin
from .codes import FIELD
from .entries import Entry
from .outline import Outline
from .parser import parse
from .style import Style
from .text_writer import TextWriter
from .tree import Tree


def print_outline(outline: Outline, name: str = "") -> Tree:
    """The text, parsed again. Its nodes report the places of the entries that they were made from.

    InputError lists every name and value that cannot be written.
    """
    writer = TextWriter(outline, True)
    tree = _print(writer, outline, name)
    if writer.needs_check and writer.first_misread(tree) is not None:
        # A stale layout may change spacing but never meaning, so the tidy one takes its place.
        writer = TextWriter(outline, False)
        writer.style = Style(outline.rules)
        writer.style.newline, writer.style.bom = outline.style.newline, outline.style.bom
        tree = _print(writer, outline, name)
        misread = writer.first_misread(tree)
        if misread is not None:
            message = f"{excerpt(misread.name or '$raw')} cannot be written so that it is read back as it is"
            raise InputError(misread.error("unwritable", message))
    if outline.warnings:
        tree.diagnostics[:0] = outline.warnings
    return tree


def _print(writer: TextWriter, outline: Outline, name: str) -> Tree:
    tree = _parse(BOM * outline.style.bom + writer.batch(outline.entries) + writer.ending(), outline, name)
    writer.printed += [writer.raw] * (tree.node_count - len(writer.printed))
    tree.made_from = writer.printed
    return tree


def print_batches(outline: Outline, batches: Iterable[list[Entry]], name: str) -> Tree | None:
    """As `print_outline`, without holding all entries at once. None for a document that needs that function."""
    writer, places, text = TextWriter(outline, True), _Places(), BytesIO()
    text.write(BOM * outline.style.bom)
    for batch in batches:
        piece = writer.batch(batch)
        if writer.raw or (writer.needs_check and writer.first_misread(_parse(piece, outline, name))):
            return None
        text.write(piece)
        places.extend(writer.printed[1:])
        for entry in batch:
            entry.children = None  # the reader keeps the entry, to find a second of its name
    text.write(writer.ending())
    tree = _parse(text.getvalue(), outline, name)
    if tree.node_count != len(places):
        return None
    tree.made_from = places
    tree.diagnostics[:0] = outline.warnings
    return tree


def _parse(data: bytes, outline: Outline, name: str) -> Tree:
    return parse(data, outline.rules.name, encoding=outline.codec.name, name=name)


class _Places(Sequence[Entry | None]):
    """By node, an entry that holds only where it was written."""

    def __init__(self) -> None:
        self._origin = Origin("")
        self._offsets, self._stops = array("i", [0]), array("i", [0])

    def extend(self, entries: list[Any]) -> None:
        self._origin = entries[0].origin if entries else self._origin
        self._offsets.extend(map(attrgetter("offset"), entries))
        self._stops.extend(map(attrgetter("stop"), entries))

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, index: Any) -> Any:
        entry = Entry(FIELD, "", "")
        entry.origin, entry.offset, entry.stop = self._origin, self._offsets[index], self._stops[index]
        return entry if index else None
