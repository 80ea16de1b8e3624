"""Merges three versions of one file's bytes."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...formats.documents import read_outline
from ...formats.header import Choices
from ...syntax.dialects import find_rules
from ...syntax.outliner import newline_of
from ...syntax.parser import parse
from ...text.diagnostics import Diagnostic, excerpt
from ...text.encodings import BOM
from ...text.errors import InputError, LimitError
from .blocks import Block, text_blocks
from .by_line import MARKER_SIZE, markers, merge_lines
from .layout import pick
from .merger import Conflict, Merged, Merger

_HINT = "Keep the lines that you want, and delete the markers around them."


class MergedFile(NamedTuple):
    data: bytes
    conflicts: list[Diagnostic]  # each at its opening marker


class _Unparsed(Exception):
    """A version, or their merge, cannot be taken apart into blocks."""


def merge_file(
    base: bytes,
    ours: bytes,
    theirs: bytes,
    name: str,
    form: str | None,
    dialect: str,
    encoding: str | None = None,
    marker_size: int = MARKER_SIZE,
) -> MergedFile:
    """`form` is "text" for TDF or ACS, or "yaml". Any other file, and one that cannot be parsed, is merged by line."""
    if base == ours or theirs in (base, ours):
        return MergedFile(pick(base, ours, theirs), [])
    if any(b"\0" in data for data in (base, ours, theirs)):
        message = "both sides changed this file, which is not text; ours is kept"
        return MergedFile(ours, [Diagnostic("merge-conflict", "error", message, name)])
    try:
        if form is None or form == "json":
            raise _Unparsed
        data, messages = _merge_by_identity(
            (base, ours, theirs), form == "yaml", dialect, encoding, marker_size
        )
    except _Unparsed:
        data, count = merge_lines(base, ours, theirs, marker_size)
        messages = ["both sides changed these lines"] * count
    opening = markers(marker_size)[0].encode()
    lines = (
        [number for number, line in enumerate(data.split(b"\n"), 1) if line.rstrip() == opening]
        if messages
        else []
    )
    lines += [0] * len(messages)
    return MergedFile(
        data,
        [
            Diagnostic("merge-conflict", "error", f"merge conflict: {message}", name, line, hint=_HINT)
            for message, line in zip(messages, lines, strict=False)
        ],
    )


def _merge_by_identity(
    versions: tuple[bytes, ...], is_yaml: bool, dialect: str, encoding: str | None, marker_size: int
) -> tuple[bytes, list[str]]:
    """What concerns a whole file is merged apart: its BOM, its line ends and whether its last line has one."""
    bom = pick(*(BOM if data.startswith(BOM) else b"" for data in versions))
    bodies = [data.removeprefix(BOM) for data in versions]
    newlines = [newline_of(data) if b"\n" in data else None for data in bodies]
    newline = pick(*newlines) or next(filter(None, newlines), "\n" if is_yaml else "\r\n")
    is_ended = pick(*(data.endswith(b"\n") or not data for data in bodies))
    if len(set(newlines) - {None}) > 1:
        bodies = [re.sub(rb"\r?\n", newline.encode(), data) for data in bodies]
    bodies = [data if data.endswith(b"\n") or not data else data + newline.encode() for data in bodies]

    split, merger = _yaml_tools(dialect) if is_yaml else _text_tools(dialect, encoding)
    base, ours, theirs = map(split, bodies)
    merged = merger.children(base, ours, theirs, (), "")
    data = "".join(_render(merged, newline, marker_size)).encode("utf-8" if is_yaml else "latin-1")
    conflicts = [part for part in merged if isinstance(part, Conflict)]
    if conflicts:
        messages = [
            f"{excerpt('.'.join(each.path)) if each.path else 'the file'} {each.reason}" for each in conflicts
        ]
        return (b"" if data.startswith(b"<") else bom) + data, messages
    meant = Block("", "", "", children=[part for part in merged if isinstance(part, Block)])
    if _game_meaning(split(data)) != _game_meaning(meant):
        raise _Unparsed  # a piece of one side reads otherwise beside a piece of the other
    return bom + (data if is_ended else re.sub(rb"\r?\n\Z", b"", data)), []


def _game_meaning(root: Block) -> list[tuple[str, object]]:
    return [(child.key, child.meaning) for child in root.children or () if child.key not in (None, "$layout")]


def _text_tools(dialect: str, encoding: str | None) -> tuple[Callable[[bytes], Block], Merger]:
    def split(data: bytes) -> Block:
        tree = parse(data, dialect, encoding=encoding)
        if not tree.ok or tree.bom:
            raise _Unparsed
        return text_blocks(tree)

    return split, Merger(False, not find_rules(dialect).one_namespace, {})


def _yaml_tools(dialect: str) -> tuple[Callable[[bytes], Block], Merger]:
    from .yaml_blocks import LAYOUT_KEY, NotInLines, merge_layouts, yaml_blocks  # imports PyYAML

    def split(data: bytes) -> Block:
        try:
            read_outline(data, "yaml", "", Choices(fallback_dialect=dialect))
            return yaml_blocks(data.decode())
        except LimitError:
            raise
        except (InputError, NotInLines):
            raise _Unparsed from None

    return split, Merger(True, not find_rules(dialect).one_namespace, {LAYOUT_KEY: merge_layouts})


def _render(merged: Merged, newline: str, marker_size: int) -> Iterator[str]:
    opening, divider, closing = (marker + newline for marker in markers(marker_size))
    is_ended = True
    for part in merged:
        if not is_ended and (isinstance(part, Conflict) or part.begins_line):
            yield newline
        if isinstance(part, Block):
            yield part.text
            is_ended = part.text.endswith("\n") if part.text else is_ended
            continue
        for marker, side in ((opening, part.ours), (divider, part.theirs)):
            text = "".join(block.text for block in side)
            yield marker + text + (newline if text and not text.endswith("\n") else "")
        yield closing
        is_ended = True
