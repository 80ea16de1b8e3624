"""Compares maps: placed items go by what and where they are, not by their sections' numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game.definitions import Definition, Reason, Record
from ..game.elements import Element
from ..game.maps import GameMap, Schema
from ..game.model import Game
from ..syntax.numbers import leading_int
from ..text.encodings import fold
from .changes import FieldChange
from .entries import Comparer, Path, either, numbered, without_effect
from .matching import Matcher
from .values import RecordComparer

# For each list in a schema: the kind of its records, and the key that names one.
_LISTS = {
    "units": ("placed-unit", "unitname"),
    "features": ("placed-feature", "featurename"),
    "specials": ("start", "specialwhat"),
}


class MapComparer(RecordComparer):
    def __init__(self, games: tuple[Game, Game], old: Definition, new: Definition, plain: Comparer) -> None:
        super().__init__(games, old, new, plain)
        self._maps = games[0].maps[old], games[1].maps[new]
        self._schemas = {schema.node: schema for game_map in self._maps for schema in game_map.schemas}

    def section_in_use(self, repeats: list[Element]) -> Element | None:
        return None  # a schema knows for itself whether it is read, and Spring merges repeats

    def inside(self, old: Element | None, new: Element | None) -> Comparer:
        known = [self._schemas[node] for node in (old, new) if node in self._schemas and node]
        if not known:
            return super().inside(old, new)
        return _SchemaComparer(self.games, self._maps[1], known[0], known[-1], self.plain)


class _SchemaComparer(RecordComparer):
    def __init__(
        self, games: tuple[Game, Game], game_map: GameMap, old: Schema, new: Schema, plain: Comparer
    ) -> None:
        super().__init__(games, old.record, new.record, plain)
        self._map = game_map
        self._versions = old, new
        unread = old.ignored and new.ignored and not (old.ignored.disputed or new.ignored.disputed)
        self._unread = new.ignored.message if unread and new.ignored else ""

    def compare(self, old: Sequence[Element], new: Sequence[Element], path: Path) -> Iterator[FieldChange]:
        changes = super().compare(old, new, path)
        return without_effect(changes, self._unread) if self._unread else changes

    def inside(self, old: Element | None, new: Element | None) -> Comparer:
        key = either(old, new).key
        if key not in _LISTS:
            return self.plain
        if key == "specials":
            slots = {start.node: start.slot for schema in self._versions for start in schema.starts}
            return _ItemsComparer(self, key, slots)
        before, after = (schema.units if key == "units" else schema.features for schema in self._versions)
        if (before.section, after.section) != (old, new):  # a repeat, or it is only on one side
            return _ItemsComparer(self, key, {})
        return _ItemsComparer(self, key, {}, (before.unlike(after), after.unlike(before)))

    def inert_keys(self, side: int) -> dict[str, Reason]:
        return self._map.inert_keys(self._versions[side])


class _Item(NamedTuple):
    record: Record
    name: str
    x: int
    z: int

    @property
    def label(self) -> str:
        return f"{self.name or self.record.node.name} at {self.x}, {self.z}"


class _ItemsComparer(Comparer):
    def __init__(
        self,
        schema: RecordComparer,
        section: str,
        slots: dict[Element, int],
        differing: tuple[list[Element], list[Element]] | None = None,
    ) -> None:
        """`differing` narrows the items of each version to those that are worth comparing."""
        self._games = schema.games
        self._slots = slots
        self._table = schema.new.table
        self._plain = schema.plain
        self._kind, self._name_key = _LISTS[section]
        self._differing = differing

    def compare(self, old: Sequence[Element], new: Sequence[Element], path: Path) -> Iterator[FieldChange]:
        fields = ([node for node in nodes if not node.is_section] for nodes in (old, new))
        yield from self._plain.compare(next(fields), next(fields), path)
        sections = self._differing or ([node for node in nodes if node.is_section] for nodes in (old, new))
        items = Matcher(*map(self._items, sections))
        pairs = items.take(lambda item: frozenset(item.record.texts().items()) | {item.name})
        pairs += items.take(lambda item: (fold(item.name), item.x, item.z))
        pairs += items.take(lambda item: (fold(item.name), item.record.node.key), unique=True)
        pairs += items.take(lambda item: fold(item.name), unique=True)
        for before, after in pairs:
            comparer = RecordComparer(self._games, before.record, after.record, self._plain)
            olds, news = before.record.node.children(), after.record.node.children()
            yield from comparer.compare(olds, news, (*path, before.label))
        for item in items.old:
            yield _whole(item, path)._replace(new=None)
        for item in items.new:
            yield _whole(item, path)._replace(old=None)

    def _items(self, nodes: list[Element]) -> Iterator[_Item]:
        unnumbered = 0
        claims: Counter[int] = Counter()
        for node in nodes:
            record = Record(self._kind, node, self._table)
            texts = record.texts()
            name = texts.get(self._name_key, "")
            if self._kind == "start" and fold(name).startswith("startpos") and not name[8:9].isdigit():
                unnumbered += 1
                name += f" ({unnumbered})"
            if (slot := self._slots.get(node)) is not None:  # between rivals for a slot, order may decide
                claims[slot] += 1
                name = numbered(name, claims[slot])
            yield _Item(record, name, leading_int(texts.get("xpos", "")), leading_int(texts.get("zpos", "")))


def _whole(item: _Item, path: Path) -> FieldChange:
    node = item.record.node
    text = " ".join(f"{field.name}={field.value};" for field in node.fields())
    return FieldChange((*path, item.label), text, text, node.file, node.line, section=True)
