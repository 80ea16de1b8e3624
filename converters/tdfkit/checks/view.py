"""What a rule is given: the game, and lists of the things to check in it."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from ..game.addons import Account, account_of
from ..game.definitions import Definition, Link, Reason
from ..game.elements import Element
from ..game.loading import group
from ..game.maps import GameMap, Schema
from ..game.menus import MenuEntry
from ..game.model import Game
from ..game.placed import PlacedItem
from ..syntax.tree import Node, Tree
from ..text.encodings import fold
from .names import Names

MENU_KINDS = ("buildlist", "menuentry")


class Section(NamedTuple):
    """The keys and texts of one section, as they are written."""

    about: Definition
    node: Element
    texts: dict[str, str]


class SectionType(NamedTuple):
    """What the field table lists keys by."""

    kind: str
    child: str = ""


class View:
    """The lists hold the mod's own files and definitions, never those of its base."""

    def __init__(self, game: Game, paths: Collection[str] | None = None) -> None:
        """`paths` keeps the lists to those files."""
        self._paths = game.mod.paths if paths is None else [path for path in game.mod.paths if path in paths]
        self.needs = cache(lambda definition: list(game.art.needs(definition)))
        self.game = game
        self.mod = game.mod
        self.names = Names(game)
        self._states: dict[str, dict[Definition, Reason | None]] = {}

    @cached_property
    def files(self) -> dict[str, Tree]:
        """The data files by path, whether the game opens them or not."""
        paths = list(filter(self.mod.is_data, self._paths))
        return dict(zip(paths, self.mod.trees(paths), strict=True))

    @cached_property
    def faulty_files(self) -> dict[str, Tree]:
        """Those of which the scanner has something to say."""
        return {path: tree for path, tree in self.files.items() if tree.diagnostics}

    def definitions(self, *kinds: str) -> list[Definition]:
        """The definitions of these kinds, or of all, whether the game loads them or not."""
        return [found for kind in kinds or self.game.index.kinds for found in self._with_reasons(kind)]

    def loaded(self, *kinds: str) -> list[Definition]:
        """The definitions of these kinds that the game loads."""
        return [found for kind in kinds for found, why in self._with_reasons(kind).items() if not why]

    def new_names(self, kind: str) -> list[Definition]:
        """As `loaded`, for a rule that reads only their names."""
        return self.loaded(kind)

    @cached_property
    def account(self) -> Account | None:
        """What the mod adds to its base, overrides and hides; None without a base."""
        return account_of(self.game) if self.mod.base and not self.names.is_blind else None

    def ignored(self, code: str) -> list[tuple[Definition, Reason]]:
        """The definitions that the game does not load for the reason that has this code."""
        return self._ignored.get(code, [])

    def doubted(self, code: str) -> list[tuple[Definition, Reason]]:
        """The definitions that the game may drop or spoil for the reason that has this code."""
        return self._doubted.get(code, [])

    def links(self, kind: str) -> list[tuple[Link, Element]]:
        """The references to one kind of definition, each with the section that holds its key."""
        index, links = self.game.index, self.game.references.links
        sources = [source for source in index.kinds if source not in MENU_KINDS]
        sources = [s for s in sources if any(f.target == kind for f in index.table.keys(s).values())]
        found = [(link, d.node) for d in self.loaded(*sources) for link in links(d) if link.kind == kind]
        return found + [link for about in self.loaded("map") for link in self._map_links(about, kind)]

    @cached_property
    def menu_entries(self) -> list[MenuEntry]:
        """All the entries, the base's too, of each builder to whose menu the mod adds."""
        if not self.mod.base or self.mod.files("guis") or self.game.index.scripts:
            return self.game.menus.entries
        sources = self.definitions(*MENU_KINDS)
        builders = {found.key.rpartition("/")[0] or found.key for found in sources} | {""}
        return self.game.menus.entries_of(builders) if sources else []

    def schemas(self) -> list[tuple[GameMap, Schema]]:
        """The schemas that the game reads, each with its map."""
        maps = [self.game.maps[about] for about in self.loaded("map")]
        return [(game_map, schema) for game_map in maps for schema in game_map.schemas if not schema.ignored]

    @cached_property
    def ignored_items(self) -> list[tuple[Definition, PlacedItem]]:
        """The units and features that the game leaves off those maps."""
        placed = ((game_map.definition, chain(s.units, s.features)) for game_map, s in self.schemas())
        return [(about, item) for about, items in placed for item in items if item.ignored]

    @cached_property
    def sections(self) -> dict[SectionType, list[Section]]:
        """Every section whose keys the field table knows."""
        return self._read_sections()

    @cached_property
    def texts(self) -> dict[SectionType, dict[str, list[str]]]:
        """For each key in those sections, the different texts that it is given."""
        pairs = {
            type_: set().union(*(s.texts.items() for s in found)) for type_, found in self.sections.items()
        }
        return {type_: group(found) for type_, found in pairs.items()}

    def _with_reasons(self, kind: str) -> dict[Definition, Reason | None]:
        if kind not in self._states:
            self._states[kind] = self._read_kind(kind) if kind in self.game.index.kinds else {}
        return self._states[kind]

    def _read_kind(self, kind: str) -> dict[Definition, Reason | None]:
        own = self._own.get(kind, ())
        return {found: None if kind == "menuentry" else self.game.why_ignored(found) for found in own}

    @cached_property
    def _own(self) -> dict[str, list[Definition]]:
        others = (path for path in self._paths if path not in self.files)  # scripts define things too
        return group(
            (d.kind, d) for path in chain(self.files, others) for d in self.game.index.definitions_in(path)
        )

    @cached_property
    def _ignored(self) -> dict[str, list[tuple[Definition, Reason]]]:
        reasons = (pair for kind in self.game.index.kinds for pair in self._with_reasons(kind).items())
        return group((why.code, (found, why)) for found, why in reasons if why and not found.owner)

    @cached_property
    def _doubted(self) -> dict[str, list[tuple[Definition, Reason]]]:
        definitions = self.definitions("unit") + self.loaded("weapon")
        return group((why.code, (d, why)) for d in definitions for why in self.game.index.doubts(d))

    def _map_links(self, about: Definition, kind: str) -> list[tuple[Link, Element]]:
        """Each name once, however often the map places it."""
        game_map, named = self.game.maps[about], []
        for schema in (schema for schema in game_map.schemas if not schema.ignored):
            if kind == "weapon" and "meteorweapon" not in game_map.overrides(schema):
                named.append(("meteorweapon", schema.record.texts().get("meteorweapon"), schema.node))
            for placed in (placed for placed in (schema.units, schema.features) if placed.kind == kind):
                named += [(placed.name_key, item.name, item.node) for item in placed.first_of_each_name()]
        links = {fold(name): (Link(about, key, kind, name), node) for key, name, node in named[::-1] if name}
        return list(links.values())

    def _read_sections(self) -> dict[SectionType, list[Section]]:
        sections = group(self._sections_of_definitions())
        for game_map, schema in self.schemas():
            parts = {"schema": [schema.node], "start": [start.node for start in schema.starts]}
            parts |= {placed.record_kind: list(placed.nodes) for placed in (schema.units, schema.features)}
            for kind, nodes in parts.items():
                found = [Section(game_map.definition, node, node.values()) for node in nodes]
                sections.setdefault(SectionType(kind), []).extend(found)
        return {type_: found for type_, found in sections.items() if self.game.index.table.keys(*type_)}

    def _sections_of_definitions(self) -> Iterator[tuple[SectionType, Section]]:
        parents = {field.kind for field in self.game.index.table.fields if "." in field.key}
        for kind in self.game.index.kinds:
            type_ = SectionType(kind)
            for about in self.definitions(kind):
                record = about.written
                if not isinstance(record.node, Node):
                    continue  # a script's table has no text to misread, and may hold keys for other scripts
                yield type_, Section(about, record.node, record.texts())
                for child in record.node.sections() if kind in parents else ():
                    if child.key:
                        yield SectionType(kind, child.key), Section(about, child, child.values())
