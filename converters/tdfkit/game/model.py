"""A mod as its engine loads it.

    game = load_game(mod)                  # reads nothing yet
    game.definitions_in("weapons/a.tdf")   # parses one file
    game.find("unit", "ARMCOM")            # searches bytes, and parses only the files that match
    game.units_reached("weapon", "EMG")    # likewise
    game.loaded("unit")                    # parses every unit

Everything is worked out on first use and kept, so the mod must stay open.

Kinds of definition: unit, weapon, feature, moveclass, sound, armor (a Spring class), side, buildlist (a
child of [CANBUILD]), menuentry (a download entry or a canbuild/ file), map and asset. The types are in
`definitions`, `maps` and `trainz`; the rules of each dialect are in the subclass that `load_game` picks.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import ClassVar

from ..mods.mod import Mod
from ..text.encodings import fold
from .definitions import Definition, Figure, Link, MenuEntry, Reason
from .files import Files, needle_for
from .loading import group
from .lookup import SEARCHES_BEFORE_INDEX, Lookup
from .maps import GameMap
from .references import ReferenceKeys
from .values import Value, cut

_LINKING_KINDS = ("feature", "unit")
_FEW_NAMES = 8


def load_game(
    mod: Mod,
    *,
    contents: Mapping[str, bytes] | None = None,
    twin: "Game | None" = None,
    identical: Collection[str] = (),
) -> "Game":
    """The model of an open mod, over its base.

    `contents` holds the bytes of any of the mod's files that the caller has read already, by path.
    `twin` is another version of the mod, and `identical` the set of paths whose bytes are the same in both.
    Those files are then read and parsed once for the two.
    """
    engine: type[Game] = import_module(f".{mod.dialect}", __package__).Engine
    shared = twin.files if twin and (twin.dialect, twin.mod.encoding) == (mod.dialect, mod.encoding) else None
    return engine(mod, Files(mod, contents or {}, shared, identical))


class Game(Lookup):
    """How definitions join up, and what follows from them. This is what the dialects share."""

    figure_keys: ClassVar[Mapping[str, frozenset[str]]] = {}
    """For some kinds, all the keys and child sections that bear on its own `figures` or on its carrier's."""

    def __init__(self, mod: Mod, files: Files) -> None:
        super().__init__(mod, files)
        self._figures: dict[Definition, dict[str, Figure]] = {}
        self._maps: dict[Definition, GameMap] = {}
        self._links: dict[Definition, Sequence[Link]] = {}
        self._reference_keys = {kind: ReferenceKeys(self.table, kind, self.kinds) for kind in self.kinds}

    # References

    def links(self, definition: Definition) -> Sequence[Link]:
        """The other definitions that this one names, whether they exist or not."""
        links = self._links.get(definition)
        if links is None:
            links = self._links[definition] = tuple(self._read_links(definition))
        return links

    def resolve(self, link: Link) -> Definition | None:
        """What a link names, or None if there is no such thing."""
        return self.find(link.kind, link.name)

    def linked(self, definition: Definition, key: str) -> Definition | None:
        """What the engine uses for one key of a definition, such as "corpse"."""
        field, text = definition.field(key), definition.text(key)
        return self.find(field.target, cut(field, text)) if field and field.target and text else None

    def referrers(self, kind: str, name: str) -> list[Link]:
        """The links to a name from loaded units and features. The name need not be defined."""
        key = fold(name)
        self._searches["links"] += 1
        if self._searches["links"] > SEARCHES_BEFORE_INDEX:
            links = self._link_index.get((kind, key), [])
        else:
            links = [
                link for source in self._kinds_linking_to(kind) for link in self._links_to(kind, key, source)
            ]
        return [link for link in links if not link.source.ignored]

    def expect_referrers(self, names: Collection[tuple[str, str]]) -> None:
        """Prepare `units_reached` for these kinds and keys, which is quicker for all at once."""
        if len(names) > SEARCHES_BEFORE_INDEX:
            self._searches["links"] += len(names)
            return
        names = list(names)
        for source in _LINKING_KINDS:
            wanted = [(kind, key) for kind, key in names if source in self._kinds_linking_to(kind)]
            self.files.expect(self.roles[source], [key for _, key in wanted])
            if source == "feature":  # units name the wrecks that lead to a heap
                names += [
                    (source, link.source.key) for name in wanted for link in self._links_to(*name, source)
                ]

    def units_reached(self, kind: str, name: str) -> list[Definition]:
        """The units that change with a weapon, feature, movement class, sound category or armour class."""
        units: dict[str, Definition] = {}
        pending = [(kind, fold(name))]
        seen = set(pending)
        while pending:
            for link in self.referrers(*pending.pop()):
                source = link.source
                if source.kind == "unit":
                    units[source.key] = source
                elif (source.kind, source.key) not in seen:
                    seen.add((source.kind, source.key))
                    pending.append((source.kind, source.key))
        return [units[key] for key in sorted(units)]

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

    # Menus

    @cached_property
    def menu_entries(self) -> list[MenuEntry]:
        """Every entry of every build list and menu file in the engine's order, the ignored ones included."""
        return list(self._read_menus(None))

    def why_ignored(self, definition: Definition) -> Reason | None:
        if definition.kind == "menuentry":  # these do not compete for their name
            return self._entry_reasons[definition]
        return super().why_ignored(definition)

    def entries_of(self, builders: Collection[str]) -> list[MenuEntry]:
        """The `menu_entries` of the builders with these keys, without working out the others."""
        entries = self.__dict__.get("menu_entries") or self._read_menus(builders)
        return [entry for entry in entries if fold(entry.builder) in builders]

    def builders_naming(self, units: set[str]) -> set[str]:
        """The keys of the builders whose lists or entries name one of these keys, whether read or not."""
        lists = self.definitions("buildlist")
        entries = (entry.key.rpartition("/") for entry in self.definitions("menuentry"))
        if len(units) <= _FEW_NAMES:
            needles = list(map(needle_for, units))
            lists = [found for found in lists if any(map(found.mentions, needles))]
        listing = {found.key for found in lists if not units.isdisjoint(map(fold, found.texts().values()))}
        return listing | {builder for builder, _, unit in entries if unit in units}

    @cached_property
    def menus(self) -> dict[str, list[MenuEntry]]:
        """The entries that count, by the builder's key."""
        return group((fold(e.builder), e) for e in self.menu_entries if not e.ignored)

    @cached_property
    def builders(self) -> dict[str, list[str]]:
        """The keys of the units that can build a unit, by that unit's key."""
        pairs = ((fold(entry.unit), builder) for builder, menu in self.menus.items() for entry in menu)
        return group(dict.fromkeys(pairs))

    # What each dialect may answer in its own way

    def has_unit(self, name: str) -> bool:
        """Whether this name in a menu stands for a unit that is loaded."""
        return self.find("unit", name) is not None

    def title(self, definition: Definition) -> str:
        return definition.texts().get("description" if definition.kind == "feature" else "name", "")

    def doubts(self, definition: Definition) -> list[Reason]:
        return []

    def harm(self, path: str) -> str:
        """What one of the mod's readable files does to others, beyond what it defines; "" for nothing."""
        return ""

    def order_effect(self, path: str) -> str:
        """What the order of a file's definitions does that no comparison of them shows; "" for nothing."""
        return ""

    def borrowers(self, path: str) -> list[Definition]:
        """The definitions that take values from one of the mod's files that defines nothing itself."""
        return []

    def overrides(self, definition: Definition) -> dict[str, Value]:
        """Values that differ from `definition.value` through a rule across keys, such as a movement class."""
        return {}

    def inert_keys(self, definition: Definition) -> dict[str, Reason]:
        """The written keys that the engine reads in general, but not in this definition."""
        return {}

    def damage(self, weapon: Definition) -> dict[str, float]:
        """Damage per hit: "default", then each unit, category or armour class that is named."""
        return {key: weapon.number(key, "damage") for key in ("default", *weapon.texts("damage"))}

    def legacy(self, definition: Definition) -> dict[str, float]:
        """The part of `damage` that the definitions which this one replaced leave behind."""
        return {}

    def armor_class(self, unit: Definition) -> str | None:
        """The key besides the unit's own name under which `damage` may list it."""
        return None

    def figures(self, definition: Definition) -> Mapping[str, Figure]:
        """Derived figures by name: dps, speed and others, where the sources give a formula."""
        if definition not in self._figures:
            self._figures[definition] = self._derive(definition)
        return self._figures[definition]

    def build_seconds(self, unit: Definition, builder: Definition) -> Figure | None:
        """How long one builder takes; None if it never finishes, or if no formula is known."""
        return None

    def map(self, definition: Definition) -> GameMap:
        """The schemas and start positions of a definition of kind "map"."""
        if definition not in self._maps:
            self._maps[definition] = self._read_map(definition)
        return self._maps[definition]

    def _read_map(self, definition: Definition) -> GameMap:
        return GameMap(definition, [])

    def _read_links(self, definition: Definition) -> list[Link]:
        return self._reference_keys[definition.kind].links(definition)

    def _derive(self, definition: Definition) -> dict[str, Figure]:
        return {}

    def _read_menus(self, builders: Collection[str] | None) -> Iterable[MenuEntry]:
        """The entries of all builders, or at least of those given."""
        return ()

    # Caches

    @cached_property
    def _entry_reasons(self) -> dict[Definition, Reason | None]:
        return {entry.source: entry.ignored for entry in self.menu_entries}

    def _links_to(self, kind: str, key: str, source: str) -> list[Link]:
        links = (link for found in self.definitions_naming(source, key) for link in self.links(found))
        return [link for link in links if link.kind == kind and fold(link.name) == key]

    def _kinds_linking_to(self, kind: str) -> list[str]:
        return [s for s in _LINKING_KINDS if s in self.roles and kind in self._reference_keys[s].targets]

    @cached_property
    def _link_index(self) -> dict[tuple[str, str], list[Link]]:
        sources = (found for kind in _LINKING_KINDS for found in self.definitions(kind))
        return group(((link.kind, fold(link.name)), link) for found in sources for link in self.links(found))
