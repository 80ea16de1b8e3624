"""Tells from a commit's files whether it changed what a log asks for, so that few commits need loading."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import partial

from ..game.definitions import Definition
from ..game.model import Game
from ..storage.names import DOCUMENT_FORMS, HPI_SUFFIXES
from ..syntax.parser import parse
from ..syntax.tree import Node
from .filters import Names
from .scripted import TABLE_FOLDERS

_LOADER = re.compile(r"gamedata/.*(defs|_pre|_post|sidedata)\.lua")


class Watch:
    """What one version reads, and where it defines the units that match `units`, if any are asked for."""

    def __init__(self, game: Game, units: Names) -> None:
        mod, scripts = game.mod, game.index.scripts
        self._root, self._layout, self._dialect = mod.root.lower(), mod.layout, mod.dialect
        self._scripts = {path.lower() for path in scripts.read} if scripts else set()
        written = game.index.definitions("unit") if units else []
        all_ids = all(
            map(partial(game.index.named, "unit"), units.patterns)
        )  # which spares reading each title
        named = [unit for unit in written if units.match(unit.name, unit.name if all_ids else unit.title)]
        chosen = list(filter(None, {game.index.find("unit", unit.key) for unit in named}))
        parts = {part for unit in chosen for part in _parts(game, unit)}
        self.has_units = bool(chosen)
        self.state: Hashable = (
            frozenset((part.kind, part.key, _values(part)) for part in parts),
            frozenset((unit.key, game.stats.armor_class(unit), _menu(game, unit)) for unit in chosen),
        )
        """Equal for two versions only if those units are the same in both."""
        self._sections = {part.node.key for part in parts if part.kind != "unit"}
        self._own_files = {self._root + part.path.lower() for part in parts if part.kind == "unit"}
        self._own_files |= {self._root + p.path.lower() for p in parts if p.path.lower().endswith(".lua")}
        words = [re.escape(name).replace(r"\*", ".*").replace(r"\?", ".") for name in units.patterns]
        words = [*(() if chosen else words), *(re.escape(unit.key) for unit in chosen)]
        self._mention = re.compile(
            rf"(?<![a-z0-9_])(?:{'|'.join(words)})(?![a-z0-9_])".encode(), re.IGNORECASE
        )

    def reads(self, path: str) -> bool:
        """Whether a file of the repository can bear on any definition."""
        own = path.lower().removeprefix(self._root)
        if own in self._scripts or self._is_table(path) or _LOADER.fullmatch(own):
            return True
        return self._layout.is_data(path) or own.endswith((*DOCUMENT_FORMS, *HPI_SUFFIXES))

    def is_opaque(self, path: str) -> bool:
        """Whether a file that is read can change a unit without naming it: a script, a template or an archive."""
        return not (self._layout.is_data(path) or self._is_table(path))

    def is_sweeping(self, path: str) -> bool:
        """Whether such a file is likely to: not so the list of mod options, nor a file that a script includes."""
        own = path.lower().removeprefix(self._root)
        return self.is_opaque(path) and (own.startswith("gamedata/") or not own.endswith(".lua"))

    def excerpts(self, files: Iterable[tuple[str, bytes | None]]) -> list[Hashable]:
        """Of these files: the text that defines the units and their parts, and the places that name the units."""
        excerpts: list[Hashable] = []
        for path, data in files:
            if data is None:
                continue
            is_named = self._mention.search(data) or self._mention.search(path.encode(errors="replace"))
            is_unit = is_named and not self.has_units  # it may be the one that is asked for
            if is_unit or path.lower() in self._own_files:
                excerpts.append((path, data))
            elif self.is_opaque(path):
                excerpts += (line for line in data.splitlines() if is_named and self._mention.search(line))
            elif self._is_table(path):
                excerpts += [path] if is_named else []
            elif is_named or any(map(data.lower().__contains__, map(str.encode, self._sections))):
                tree = parse(data, self._dialect)
                excerpts += self._within(tree.root, (path,)) if tree.ok else [(path, data)]
        return excerpts

    def _within(self, parent: Node, place: tuple[str, ...]) -> Iterator[Hashable]:
        for section in parent.sections():
            if section.key in self._sections or self._mention.fullmatch(section.key.encode()):
                yield section.source
            elif self._mention.search(section.source):
                yield (*place, section.key)
                yield from self._within(section, (*place, section.key))

    def _is_table(self, path: str) -> bool:
        own = path.lower().removeprefix(self._root)
        return own.endswith(".lua") and own.startswith(TABLE_FOLDERS)


def _parts(game: Game, unit: Definition) -> Iterator[Definition]:
    """A unit, with all that it names."""
    yield unit
    yield from filter(None, map(game.references.resolve, game.references.links(unit)))
    yield from game.references.wrecks(unit)


def _values(part: Definition) -> Hashable:
    """A table's keys come in any order."""
    sections = (section.key for section in part.loaded.sections())
    return frozenset((key, frozenset(part.texts(key).items())) for key in ("", *sections))


def _menu(game: Game, unit: Definition) -> Hashable:
    return tuple(entry.unit.lower() for entry in game.menus.entries_of({unit.key}) if not entry.ignored)
