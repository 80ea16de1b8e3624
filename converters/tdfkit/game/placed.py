"""The units and features that a map places. There may be tens of thousands, so they stay nodes until read."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from ..fields.table import FieldTable
from ..syntax.numbers import leading_int
from .definitions import Reason, Record
from .elements import Element

_UNNAMED = Reason("unnamed-item", "it has no name")
_UNPLACED = Reason("unplaced-feature", "its XPos or ZPos is missing or negative")


class PlacedItem(NamedTuple):
    """A feature's position is in cells, a unit's in pixels."""

    name: str
    x: int
    z: int
    node: Element
    texts: dict[str, str]
    ignored: Reason | None


class Placed:
    """The items of one kind, "unit" or "feature", in one schema."""

    def __init__(self, kind: str, section: Element | None, table: FieldTable) -> None:
        self.kind = kind
        self.record_kind = f"placed-{kind}"
        self.name_key = f"{kind}name"
        self.section = section
        self.nodes = section.sections() if section else []
        self._table = table
        self._number = cache(leading_int)  # a map has far fewer coordinates than items

    def __iter__(self) -> Iterator[PlacedItem]:
        return map(self.item, self.nodes)

    def item(self, node: Element) -> PlacedItem:
        texts = node.values()
        is_feature = self.kind == "feature"
        name, absent = texts.get(self.name_key, ""), "-1" if is_feature else "0"
        x, z = self._number(texts.get("xpos", absent)), self._number(texts.get("zpos", absent))
        ignored = _UNPLACED if is_feature and (x < 0 or z < 0) else None if name else _UNNAMED
        return PlacedItem(name, x, z, node, texts, ignored)

    def record(self, item: PlacedItem) -> Record:
        return Record(self.record_kind, item.node, self._table)

    def first_of_each_name(self) -> Iterator[PlacedItem]:
        """Among the items that are not ignored."""
        seen: set[str | None] = set()
        key = self.name_key
        for node in self.nodes:
            if node.get(key) not in seen and not (item := self.item(node)).ignored:
                seen.add(item.name)
                yield item

    def unlike(self, other: "Placed") -> list[Element]:
        """Its nodes, but for those that another version has as often, letter for letter after their headers."""
        own, others = self._counts, other._counts
        differing = {body for body, count in own.items() if others.get(body) != count}
        return [node for node, body in zip(self.nodes, self._bodies, strict=True) if body in differing]

    @cached_property
    def _bodies(self) -> list[bytes]:
        return [node.source.partition(b"]")[2] for node in self.nodes]

    @cached_property
    def _counts(self) -> Counter[bytes]:
        return Counter(self._bodies)
