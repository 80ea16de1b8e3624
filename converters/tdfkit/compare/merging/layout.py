"""Merges and adjusts the spacing and the comments around blocks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from ...formats.yaml_scalars import text_scalar
from ...syntax.names import mapping_key
from ...text.encodings import fold
from .blocks import ABSENT, Block

Piece = TypeVar("Piece")

_COMMENT = re.compile(r"(?://|#|;)[^\r\n]*|/\*[^\n]*?\*/")


def pick(base: Piece, ours: Piece, theirs: Piece) -> Piece:
    """The side that changed, or ours if both did."""
    return theirs if ours == base else ours


def merge_tail(base: str, ours: str, theirs: str) -> str:
    """The rest of a line. If both sides wrote a comment there, it has both."""
    old, mine, other = ("".join(text.split()) for text in (base, ours, theirs))
    if mine == other:
        return pick(base, ours, theirs)
    if old in (mine, other):
        return theirs if mine == old else ours
    return f"{ours.rstrip()} {theirs.lstrip()}" if mine and other else ours if mine else theirs


def merge_opening(base: str, ours: str, theirs: str) -> str:
    """The text between a section's name and its first child, in which comments may stand."""
    old, mine, other = ("".join(text.split()).replace("{", "", 1) for text in (base, ours, theirs))
    if mine == other:
        return pick(base, ours, theirs)
    if old in (mine, other) or not ours.endswith("\n"):
        return ours if other == old else theirs
    added = [comment for comment in _COMMENT.findall(theirs) if comment not in ours]
    return " ".join([ours.rstrip(), *added]) + ours[len(ours.rstrip()) :]


def inner_indent(section: Block) -> str | None:
    entries = (child for child in section.children or () if child.key is not None and child.begins_line)
    return next((child.lead for child in entries), None)


def reindented(block: Block, old: str | None, new: str | None, is_yaml: bool) -> Block:
    """The block with the start of each line changed from one indent to another. A TDF value stays as it is."""
    if old is None or new is None or old == new or block is ABSENT:
        return block

    def first_line(text: str) -> str:
        return new + text[len(old) :] if text.startswith(old) else text

    def later_lines(text: str) -> str:
        return re.sub(rf"\n{re.escape(old)}(?=[ \t]*\S)", "\n" + new, text)

    twin = replace(
        block, children=block.children and [reindented(c, old, new, is_yaml) for c in block.children]
    )
    if block.begins_line and block.head:
        twin.lead = first_line(block.lead)
    if block.children is not None:
        twin.between = later_lines(block.between)
        if block.close and (block.children[-1].text if block.children else block.between).endswith("\n"):
            twin.close = first_line(block.close)
    elif is_yaml and block.value:
        twin.between = later_lines(block.between + block.value[0])[:-1]
        twin.value = later_lines(block.value)
    return twin


def unfolded(block: Block) -> Block:
    """A YAML `{...}` with each member on a line of its own."""
    if block.flow is None:
        return block
    members = [replace(member, lead=block.lead + "  ", tail=_line_end(block)) for member in block.flow]
    return replace(block, between=":" + block.tail, value="", tail="", flow=None, children=members)


def renumbered(blocks: list[Block]) -> Iterator[Block]:
    """The blocks of a YAML section, with ~N counted anew for each name of which two now have one key."""
    spellings = Counter(
        (block.key, fold(block.head).strip("'\"")) for block in blocks if block.key is not None
    )
    counts = Counter({key: 0 for (key, _), count in spellings.items() if count > 1})
    for block in blocks:
        if block.key is not None and block.key in counts:
            counts[block.key] += 1
            block = replace(block, head=text_scalar(mapping_key(block.name, counts[block.key])))
        yield block


def on_their_lines(blocks: list[Block]) -> Iterator[Block]:
    """A block that began a line still does, after a new neighbour that ended none."""
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if following and following.begins_line and not block.text.endswith("\n"):
            yield replace(block, tail=block.tail + _line_end(following))
        else:
            yield block


def _line_end(block: Block) -> str:
    return "\r\n" if "\r\n" in block.text else "\n"
