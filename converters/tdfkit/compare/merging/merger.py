"""Merges three versions of a section. Meaning may conflict; comments add up; for layout, ours stands."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ...text.diagnostics import excerpt
from .blocks import ABSENT, Block
from .layout import (
    inner_indent,
    merge_opening,
    merge_tail,
    on_their_lines,
    pick,
    reindented,
    renumbered,
    unfolded,
)
from .matching import Identity, identify
from .order import merge_order

Path = tuple[str, ...]
Side = dict[Identity, Block]


class Conflict(NamedTuple):
    path: Path
    reason: str  # ends the sentence that begins with the path
    ours: list[Block]
    theirs: list[Block]


Merged = list[
    Block | Conflict
]  # a section that holds a conflict is in three parts: opening, children, closing


class Merger(NamedTuple):
    is_yaml: bool
    first_wins: bool  # whether repeated sections all count, as in TA
    special: Mapping[
        str | None, Callable[[Block, Block, Block], str]
    ]  # top-level keys with a merge of their own

    def children(self, base: Block, ours: Block, theirs: Block, path: Path, lead: str) -> Merged:
        """The merged children of a section, which is indented by `lead`."""
        old, mine, other = (block.children or [] for block in (base, ours, theirs))
        our_side = identify(old, mine, other, self.first_wins)
        their_side = identify(old, other, mine, self.first_wins)
        order, disputed = merge_order(old, list(our_side), list(their_side))
        if self._is_order_in_conflict(order, disputed, our_side, their_side):
            return [Conflict(path, "was reordered by both sides", mine, other)]
        indents = [inner_indent(block) for block in (base, ours, theirs)]
        indent = self._indent(indents, (base, ours, theirs), lead, bool(path))
        merged: Merged = []
        for identity in order:
            before = identity if isinstance(identity, Block) else ABSENT
            one, two = our_side.get(identity), their_side.get(identity)
            if one and two:
                three = [before, one, two]
                if self.is_yaml:
                    three = [reindented(*pair, indent, True) for pair in zip(three, indents, strict=True)]
                merged += self._both(three[0], three[1], three[2], path)
            elif only := one or two:
                only = reindented(only, indents[1 if one else 2], indent, self.is_yaml)
                merged += _one_sided(before, only, one is not None, path)
        if self.is_yaml:
            blocks = renumbered([part for part in merged if isinstance(part, Block)])
            merged = [next(blocks) if isinstance(part, Block) else part for part in merged]
        return merged

    def _is_order_in_conflict(
        self, order: list[Identity], disputed: set[Identity], ours: Side, theirs: Side
    ) -> bool:
        """Order counts among TA's sections, which some loaders take by position, and among repeats of a name."""
        if self.first_wins and any(ours[identity].children is not None for identity in disputed):
            return True
        blocks = theirs | ours
        kept = [each for each in order if (each in ours and each in theirs) or not isinstance(each, Block)]
        last = {blocks[identity].key: identity for identity in kept}
        our_last, their_last = ({block.key: each for each, block in side.items()} for side in (ours, theirs))
        return any(
            identity not in (our_last.get(key), their_last.get(key))
            for key, identity in last.items()
            if key is not None and not (self.first_wins and blocks[identity].children is not None)
        )

    def _indent(
        self, indents: list[str | None], sections: tuple[Block, ...], lead: str, is_nested: bool
    ) -> str | None:
        """What the merged section's children are indented by. In YAML that must be more than `lead`."""
        if self.is_yaml:
            steps = [inner and inner[len(each.lead) :] for inner, each in zip(indents, sections, strict=True)]
            return lead + (pick(*steps) or steps[1] or steps[2] or "  " * is_nested)
        return next((indent for indent in (pick(*indents), *indents[1:]) if indent is not None), None)

    def _both(self, base: Block, ours: Block, theirs: Block, parents: Path) -> Merged:
        if theirs.text in (base.text, ours.text):
            return [ours]
        if ours.text == base.text:
            return [theirs]
        if not parents and ours.key in self.special:
            return [Block(ours.key, "", self.special[ours.key](base, ours, theirs))]
        path = (*parents, (ours if base is ABSENT else base).name)
        if len({base.key, ours.key, theirs.key}) == 3:
            return [Conflict(path, "was renamed by both sides", [ours], [theirs])]
        is_their_name = ours.head == base.head or theirs.key not in (base.key, ours.key)
        shell = replace(
            theirs if is_their_name else ours,
            lead=pick(base.lead, ours.lead, theirs.lead),
            tail=merge_tail(base.tail, ours.tail, theirs.tail),
            begins_line=pick(base.begins_line, ours.begins_line, theirs.begins_line),
        )
        if ours.children is not None and theirs.children is not None:
            return self._section(base, ours, theirs, path, shell)
        is_disputed = len({base.meaning, ours.meaning, theirs.meaning}) == 3
        if (
            ours.members is not None
            and theirs.members is not None
            and (is_disputed or ours.children or theirs.children)
        ):
            return self._flow_section(base, ours, theirs, path, shell)
        if is_disputed:
            return [Conflict(path, _two_values(base, ours, theirs), [ours], [theirs])]
        return [self._field(base, ours, theirs, shell)]

    def _field(self, base: Block, ours: Block, theirs: Block, shell: Block) -> Block:
        """One side's value, in the merged spacing."""
        is_theirs = (
            ours.value == base.value if ours.meaning == theirs.meaning else ours.meaning == base.meaning
        )
        field = replace(theirs if is_theirs else ours, key=shell.key, lead=shell.lead, head=shell.head)
        field.begins_line = shell.begins_line
        # An empty value, one below its key and a section each need the spacing that they have.
        if all(block.value and "\n" not in block.between for block in (base, ours, theirs)):
            field.between = pick(base.between, ours.between, theirs.between)
        if not self.is_yaml or (shell.tail and field.children is None and "\n" not in field.value):
            field.tail = shell.tail
        return field

    def _section(self, base: Block, ours: Block, theirs: Block, path: Path, shell: Block) -> Merged:
        merged = self.children(unfolded(base), ours, theirs, path, shell.lead)
        opening = merge_opening(
            base.between if base.children is not None else ours.between, ours.between, theirs.between
        )
        close = pick(base.close, ours.close, theirs.close)
        blocks = [block for block in merged if isinstance(block, Block)]
        # Two new definitions of one name are never fused. Sections that share no key are not definitions.
        is_twice_defined = len(path) == 1 and ours.meaning != theirs.meaning and _keys(ours) & _keys(theirs)
        if base is ABSENT and (len(blocks) < len(merged) or is_twice_defined):
            return [Conflict(path, "was added by both sides, with different values", [ours], [theirs])]
        if len(blocks) == len(merged):
            if self.is_yaml and all(block.key is None for block in blocks):
                opening = re.sub(r"^\s*:(?:[ \t]+&\S+)?", r"\g<0> {}", opening, count=1)
            return [replace(shell, between=opening, children=list(on_their_lines(blocks)), close=close)]
        first = Block(None, shell.lead, shell.head + opening, begins_line=shell.begins_line)
        return [first, *merged, Block(None, "", close, tail=shell.tail, begins_line=False)]

    def _flow_section(self, base: Block, ours: Block, theirs: Block, path: Path, shell: Block) -> Merged:
        """At least one side is a YAML `{...}`. It stays one if both are, and nothing conflicts."""
        as_lines = replace(shell, value="", flow=None, tail="")
        merged = self._section(unfolded(base), unfolded(ours), unfolded(theirs), path, as_lines)
        if ours.children or theirs.children or len(merged) > 1 or not isinstance(merged[0], Block):
            return merged
        members = [member for member in merged[0].children or () if member.key is not None]
        if any(member.children is not None for member in members):
            return merged
        value = "{" + ", ".join(member.text.strip() for member in members) + "}"
        return [replace(shell, value=value, flow=members)]


def _one_sided(base: Block, block: Block, is_ours: bool, parents: Path) -> Iterator[Block | Conflict]:
    """A block that one side added, or that the other removed."""
    if base is ABSENT:
        yield block
    elif (block.key, block.meaning) != (base.key, base.meaning) or {*block.comments()} - {*base.comments()}:
        reason = (
            "was removed by them and changed by us" if is_ours else "was removed by us and changed by them"
        )
        yield Conflict((*parents, base.name), reason, [block] * is_ours, [block] * (not is_ours))


def _keys(section: Block) -> set[str]:
    return {child.key for child in section.children or () if child.key and child.members is None}


def _two_values(base: Block, ours: Block, theirs: Block) -> str:
    old, mine, other = (
        excerpt(block.meaning.partition("\0")[0]) if isinstance(block.meaning, str) else "a section"
        for block in (base, ours, theirs)
    )
    return f"is {mine} on our side and {other} on theirs" + ("" if base is ABSENT else f"; it was {old}")
