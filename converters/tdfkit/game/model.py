"""A mod as its engine loads it.

    game = load_game(mod)                  # reads nothing yet
    game.definitions_in("weapons/a.tdf")   # parses one file
    game.find("unit", "ARMCOM")            # searches bytes, and parses only the files that match
    game.units_reached("weapon", "EMG")    # likewise
    game.loaded("unit")                    # parses every unit

Everything is worked out on first use and kept, so the mod must stay open. After a few searches of one
kind, an index takes over, which keeps any number of look-ups linear.

Kinds of definition: unit, weapon, feature, moveclass, sound, armor (a Spring class), side, buildlist (a
child of [CANBUILD]), menuentry (a download entry or a canbuild/ file), map and asset. The types are in
`definitions`, `maps` and `trainz`; the rules of each dialect are in the subclass that `load_game` picks.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from importlib import import_module
from typing import ClassVar

from ..fields.table import field_table
from ..sources.mod import Mod
from ..syntax.text import fold
from ..syntax.tree import Node
from .definitions import Definition, Figure, Link, MenuEntry, Reason
from .files import DataFile, Files, needle_for, parse_all
from .loading import GAMEDATA_FILES, group
from .maps import GameMap
from .references import ReferenceKeys
from .values import Value, cut

ROLES = {
    "unit": "units",
    "weapon": "weapons",
    "feature": "features",
    "moveclass": "gamedata",
    "sound": "gamedata",
    "side": "gamedata",
    "buildlist": "gamedata",
    "menuentry": "download",
    "map": "maps",
}
_LINKING_KINDS = ("unit", "feature")
_SEARCHES_BEFORE_INDEX = 64
_DEFINITIONS_PER_SEARCH = 500  # going through a very large file counts as several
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


class Game:
    """What the dialects share. Names may be given in any case."""

    roles: ClassVar[Mapping[str, str]] = ROLES
    """Each kind of definition that the dialect has, with the role of the files that hold it."""
    searchable: ClassVar[Collection[str]] = ("unit", "weapon", "feature")
    """The kinds whose names stand in their files' bytes."""
    interdependent: ClassVar[Collection[str]] = ()
    """The kinds of which a definition can go unread because of one with another name."""
    weapon_figure_keys: ClassVar[frozenset[str]] = frozenset()
    """The keys of a weapon, besides its [DAMAGE], that its `figures` follow from."""

    def __init__(self, mod: Mod, files: Files) -> None:
        self.mod = mod
        self.dialect = mod.dialect
        self.kinds = tuple(self.roles)
        self.table = field_table(mod.dialect)
        self.files = files
        self._by_file: dict[DataFile, list[Definition]] = {}
        self._by_kind: dict[str, list[Definition]] = {}
        self._by_name: dict[str, dict[str, list[Definition]]] = {}
        self._named: dict[tuple[str, str], list[Definition]] = {}
        self._winners: dict[tuple[str, str], Definition | None] = {}
        self._figures: dict[Definition, dict[str, Figure]] = {}
        self._maps: dict[Definition, GameMap] = {}
        self._searches: Counter[str] = Counter()
        self._reference_keys: dict[str, ReferenceKeys] = {}

    # Definitions

    def definitions_in(self, path: str) -> list[Definition]:
        """What one of the mod's own files defines, ignored or not; nothing if it is unreadable."""
        file = self.files.file(path)
        return self._read_once(file) if file else []

    def definitions_of(self, file: DataFile) -> list[Definition]:
        """The same for any file of `files.listing`, which may be the base's."""
        return self._read_once(file)

    def assuming(self, stand_ins: Mapping[DataFile, tuple[DataFile, Collection[str]]]) -> "Game":
        """This game, if each unreadable file held these sections of another version of it."""
        game = type(self)(self.mod, self.files)
        for file, (other, sections) in stand_ins.items():
            definitions = [found for found in game._read(other) if found.node.key in sections]
            game._by_file[file] = game._by_file[other] = definitions
        return game

    def leftovers(self, path: str) -> list[Node]:
        """The nodes of a readable file that no definition covers, for comparing entry by entry."""
        file, definitions = self.files.file(path), self.definitions_in(path)
        if file is None or not definitions:
            return self.mod.tree(path).root.children()
        root = file.tree.root
        if [definition.node for definition in definitions] == file.sections:
            return root.fields()
        covered = {definition.node for definition in definitions}
        if root in covered:
            return []
        parents = {definition.parent for definition in definitions}
        nodes = root.fields()
        for section in file.sections:
            if section not in covered:
                nodes += section.fields() if section in parents else [section]
        return nodes

    def definitions(self, kind: str) -> list[Definition]:
        """Every definition of a kind in the engine's order, the base's and the ignored ones included."""
        if kind not in self._by_kind:
            self._by_kind[kind] = self._read_files(kind, self._files_of(kind))
        return self._by_kind[kind]

    def loaded(self, kind: str) -> dict[str, Definition]:
        """The definitions of a kind that the engine uses, by key."""
        return {key: found for key in self._index(kind) if (found := self._winner(kind, key))}

    def named(self, kind: str, name: str) -> list[Definition]:
        """Every definition that has this name, in the engine's order."""
        key = fold(name)
        if kind in self._by_name:
            return self._by_name[kind].get(key, [])
        if (kind, key) not in self._named:
            files = self._candidates(kind, key)
            if files is None:
                return self._index(kind).get(key, [])
            candidates = self._read_files(kind, files)
            self._searches[kind] += len(candidates) // _DEFINITIONS_PER_SEARCH
            self._named[kind, key] = [found for found in candidates if found.key == key]
        return self._named[kind, key]

    def find(self, kind: str, name: str) -> Definition | None:
        """The definition that the engine takes for a name."""
        try:
            return self._winners[kind, name]  # kept under each spelling too: folding is most of the cost
        except KeyError:
            found = self._winners[kind, name] = self._winner(kind, fold(name))
            return found

    def files_of(self, kind: str) -> list[DataFile]:
        """The files, the base's included, in which the engine looks for a kind of definition."""
        return self._files_of(kind)

    def unreadable(self, kinds: Iterable[str] = ()) -> list[DataFile]:
        """The files, the base's included, that should hold definitions and that the engine cannot parse."""
        files = list(dict.fromkeys(file for kind in kinds or self.kinds for file in self._files_of(kind)))
        parse_all(files)
        return [file for file in files if not file.tree.ok]

    def why_ignored(self, definition: Definition) -> Reason | None:
        if definition.kind == "menuentry":
            return self._entry_reasons[definition]
        if reason := self._why_unread(definition):
            return reason
        rivals = self._by_name.get(definition.kind)
        if rivals and len(rivals[definition.key]) == 1:
            return None
        winner = self._winner(definition.kind, definition.key)
        if winner is None or winner is definition:
            return None
        message = f"the {winner.kind} of that name in {winner.path}, line {winner.node.line}, is used instead"
        return Reason("duplicate-name", message, winner, self._choice_is_disputed(definition, winner))

    # References

    def links(self, definition: Definition) -> list[Link]:
        """The other definitions that this one names, whether they exist or not."""
        keys = self._reference_keys.get(definition.kind)
        if keys is None:
            keys = self._reference_keys[definition.kind] = ReferenceKeys(
                self.table, definition.kind, self.kinds
            )
        return keys.links(definition)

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
        if self._searches["links"] > _SEARCHES_BEFORE_INDEX:
            links = self._link_index.get((kind, key), [])
        else:
            links = [
                link
                for source in self._kinds_linking_to(kind)
                for definition in self.definitions_naming(source, key)
                for link in self.links(definition)
                if link.kind == kind and fold(link.name) == key
            ]
        return [link for link in links if not link.source.ignored]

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
            lists = [found for found in lists if max(map(found.node.source.lower().find, needles)) >= 0]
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

    def title(self, definition: Definition) -> str:
        return definition.texts().get("description" if definition.kind == "feature" else "name", "")

    def doubts(self, definition: Definition) -> list[Reason]:
        return []

    def harm(self, path: str) -> str:
        """What one of the mod's readable files does to others, beyond what it defines; "" for nothing."""
        return ""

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

    def figures(self, definition: Definition) -> dict[str, Figure]:
        """Derived figures by name: dps, speed and others, where the sources give a formula."""
        if definition not in self._figures:
            self._figures[definition] = self._derive(definition)
        return dict(self._figures[definition])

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

    def _read(self, file: DataFile) -> Iterable[Definition]:
        """The definitions in a file that could be parsed, without regard to any other file."""
        raise NotImplementedError

    def _derive(self, definition: Definition) -> dict[str, Figure]:
        return {}

    def _read_menus(self, builders: Collection[str] | None) -> Iterable[MenuEntry]:
        """The entries of all builders, or at least of those given."""
        return ()

    def _why_unread(self, definition: Definition) -> Reason | None:
        """Why a definition does not even compete for its name."""
        return None

    def _pick(self, rivals: list[Definition]) -> Definition:
        """Which of several definitions of one name the engine takes."""
        return rivals[0]

    def _choice_is_disputed(self, loser: Definition, winner: Definition) -> bool:
        # Which of a mod and its base is listed first depends on how the mod is installed.
        return loser.from_base != winner.from_base

    def _files_of(self, kind: str) -> list[DataFile]:
        files = self.files.listing(self.roles[kind]) if kind in self.roles else []
        name = GAMEDATA_FILES.get(kind)
        return [file for file in files if file.place == name] if name else files

    def _candidates(self, kind: str, key: str) -> list[DataFile] | None:
        """The files that may define a name, or None when it is better to read them all."""
        self._searches[kind] += 1
        if (
            kind not in self.searchable
            or kind in self._by_kind
            or self._searches[kind] > _SEARCHES_BEFORE_INDEX
        ):
            return None
        return self.files.naming(self.roles[kind], key)

    def definitions_naming(self, kind: str, key: str) -> list[Definition]:
        """The definitions of a kind whose text may hold a folded name."""
        files = self.files.naming(self.roles[kind], key) if kind in self.roles else []
        parse_all(files)
        needle = needle_for(key)
        return [
            found
            for file in files
            for found in self._read_once(file)
            if found.kind == kind and found.node.source.lower().find(needle) >= 0
        ]

    # Caches

    def _read_once(self, file: DataFile) -> list[Definition]:
        definitions = self._by_file.get(file)
        if definitions is None:
            definitions = self._by_file[file] = list(self._read(file)) if file.tree.ok else []
        return definitions

    def _read_files(self, kind: str, files: list[DataFile]) -> list[Definition]:
        parse_all(files)
        return [found for file in files for found in self._read_once(file) if found.kind == kind]

    def _index(self, kind: str) -> dict[str, list[Definition]]:
        if kind not in self._by_name:
            self._by_name[kind] = group((found.key, found) for found in self.definitions(kind))
        return self._by_name[kind]

    def _winner(self, kind: str, key: str) -> Definition | None:
        winner = self._winners.get((kind, key))
        if winner is None:
            rivals = [rival for rival in self.named(kind, key) if not self._why_unread(rival)]
            if rivals:
                winner = self._winners[kind, key] = self._pick(rivals) if rivals[1:] else rivals[0]
        return winner

    @cached_property
    def _entry_reasons(self) -> dict[Definition, Reason | None]:
        return {entry.source: entry.ignored for entry in self.menu_entries}

    def _kinds_linking_to(self, kind: str) -> list[str]:
        return [s for s in _LINKING_KINDS if any(f.target == kind for f in self.table.keys(s).values())]

    @cached_property
    def _link_index(self) -> dict[tuple[str, str], list[Link]]:
        sources = (found for kind in _LINKING_KINDS for found in self.definitions(kind))
        return group(((link.kind, fold(link.name)), link) for found in sources for link in self.links(found))
