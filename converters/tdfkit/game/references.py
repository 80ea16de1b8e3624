"""How definitions name one another."""

from collections.abc import Sequence
from functools import cached_property

from ..fields.table import Field
from ..text.encodings import fold
from .definitions import Definition, Link
from .index import Index
from .loading import group
from .values import cut


class References:
    def __init__(self, index: Index) -> None:
        self.index = index
        self._links: dict[Definition, Sequence[Link]] = {}
        self._feature_targets = {field.target for field in index.table.keys("feature").values()}
        self._keys = {kind: _ReferenceKeys(index, kind) for kind in index.kinds}

    def links(self, definition: Definition) -> Sequence[Link]:
        """The other definitions that this one names, whether they exist or not."""
        links = self._links.get(definition)
        if links is None:
            links = self._links[definition] = tuple(self._read_links(definition))
        return links

    def resolve(self, link: Link) -> Definition | None:
        """What a link names, or None if there is no such thing."""
        return self.index.find(link.kind, link.name)

    def linked(self, definition: Definition, key: str) -> Definition | None:
        """What the engine uses for one key of a definition, such as "corpse"."""
        field, text = definition.field(key), definition.text(key)
        return self.index.find(field.target, cut(field, text)) if field and field.target and text else None

    def unit_links(self, kind: str, name: str) -> list[Link]:
        """The links to a name from loaded units. The name need not be defined."""
        return self._unit_links.get((kind, fold(name)), [])

    def units_reached(self, kind: str, name: str) -> list[Definition]:
        """The units that change with a weapon, feature, movement class, sound category or armour class."""
        through_wrecks = kind in self._feature_targets
        groups = (
            self._links_leading_to.get((kind, fold(name)), [])
            if through_wrecks
            else [self.unit_links(kind, name)]
        )
        units = {link.source for links in groups for link in links}
        return sorted(units, key=lambda unit: unit.key)

    def weapons(self, unit: Definition) -> dict[int, Definition]:
        """The weapons that a unit fires, by slot from 1."""
        links = [link for link in self.links(unit) if link.key.startswith("weapon")]
        slots = {int(link.key[6:]): found for link in links if (found := self.resolve(link))}
        return {slot: slots[slot] for slot in sorted(slots)}

    def wrecks(self, unit: Definition, most: int = 16) -> list[Definition]:
        """A unit's wreck, what is left when that is destroyed, and so on. A loop is followed once."""
        chain: dict[Definition, None] = {}
        feature = self.linked(unit, "corpse")
        while feature and feature not in chain and len(chain) < most:
            chain[feature] = None
            feature = self.linked(feature, "featuredead")
        return list(chain)

    def _read_links(self, definition: Definition) -> list[Link]:
        return self._keys[definition.kind].links(definition)

    @cached_property
    def _unit_links(self) -> dict[tuple[str, str], list[Link]]:
        units = self.index.loaded("unit").values()
        return group((_target(link), link) for unit in units for link in self.links(unit))

    @cached_property
    def _links_leading_to(self) -> dict[tuple[str, str], list[list[Link]]]:
        """For each name, the groups of units' links to it, or to a wreck that leads to it."""
        reached: dict[tuple[str, str], list[list[Link]]] = {}
        for first, links in self._unit_links.items():
            pending, seen = [first], {first}
            while pending:
                kind, key = target = pending.pop()
                reached.setdefault(target, []).append(links)
                if kind == "feature" and (feature := self.index.find(kind, key)):
                    further = set(map(_target, self.links(feature))) - seen
                    seen |= further
                    pending += further
        return reached


def _target(link: Link) -> tuple[str, str]:
    return link.kind, fold(link.name)


class _ReferenceKeys:
    """Which keys of one kind are references. Each key is looked up once, not once a definition."""

    def __init__(self, index: Index, kind: str) -> None:
        self._index = index
        self._kind = kind
        self._met: set[str] = set()
        self._references: dict[str, tuple[Field, str]] = {}

    def links(self, definition: Definition) -> list[Link]:
        texts = definition.texts()
        if not self._met.issuperset(texts):
            self._learn(texts.keys() - self._met)
        links = []
        for key in sorted(texts.keys() & self._references.keys()):
            if text := texts[key]:
                field, target = self._references[key]
                links.append(Link(definition, key, target, cut(field, text) if field.width else text))
        return links

    def _learn(self, keys: set[str]) -> None:
        self._met |= keys
        for key in keys:
            field = self._index.table.field(self._kind, key)
            if field and field.target and field.target in self._index.kinds:
                self._references[key] = field, field.target
