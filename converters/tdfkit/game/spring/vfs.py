"""The files of a mod and its base under the names by which the engine knows them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ...mods.mod import Mod
from ...syntax.tree import Node, Tree
from ...text.errors import InputError
from ..files import DataFile, DataFiles, parse_all
from ..loading import group
from .defs.host import Parsed
from .defs.listing import MODELS, normal
from .defs.loader import FOLDERS, SCRIPTS
from .lua_text import LuaText
from .modinfo import games_needed
from .results import Load

_SUFFIX_OF_ROLE = {"units": ".fbi", "weapons": ".tdf", "features": ".tdf", "download": ".tdf", "gamedata": ""}
_DEFINITION_FOLDERS = tuple(FOLDERS.values())


class Vfs:
    """Paths are as `listing.normal` spells them."""

    def __init__(self, files: DataFiles) -> None:
        self.mod = files.mod
        self._places: dict[str, tuple[Mod, str]] = {}
        mod: Mod | None = self.mod
        while mod:
            paths = () if mod.loose else reversed(mod.paths)
            self._places = {normal(path): (mod, path) for path in paths} | self._places
            mod = mod.base
        self._files = {_engine_path(file): file for role in _SUFFIX_OF_ROLE for file in files.listing(role)}
        self._places |= {path: (file.mod, file.path) for path, file in self._files.items()}
        self._data: dict[str, bytes | None] = {}
        self._texts: dict[str, LuaText] = {}
        self.paths = sorted(self._places)
        self.scripts = [
            path
            for path in self.paths
            if path.endswith(".lua") and (path in SCRIPTS or path.startswith(_DEFINITION_FOLDERS))
        ]
        """The Lua files that the engine runs to load definitions, without those that they include."""

    @cached_property
    def missing_games(self) -> list[str]:
        """The games that the mod says it builds on, if no base was given."""
        if self.mod.base:
            return []
        return games_needed(self.text("modinfo.lua"), self.text("modinfo.tdf").data)

    @cached_property
    def has_all_models(self) -> bool:
        """A source without any models has left them out, and a mod has its game's as well."""
        return bool(self.models) and not (self.mod.loose or self.missing_games)

    @cached_property
    def models(self) -> list[str]:
        return [path for path in self.paths if path.startswith(MODELS)]

    def __contains__(self, path: str) -> bool:
        return path in self._places

    def file(self, path: str) -> DataFile:
        if path not in self._files:
            mod, spelt = self._places.get(path, (self.mod, path))
            self._files[path] = DataFile(mod, spelt, "script", mod is not self.mod)
        return self._files[path]

    def spelling(self, path: str) -> str:
        """The path as the mod has it."""
        return self._places[path][1] if path in self._places else path

    def read(self, paths: list[str]) -> list[bytes | None]:
        """None for a file that is damaged."""
        for mod, batch in self._by_mod(path for path in paths if path not in self._data):
            try:
                read = mod.read_many(list(map(self.spelling, batch)))
                self._data |= {path: data for path, (_, data) in zip(batch, read, strict=True)}
            except InputError:
                for path in batch:
                    self._data[path] = self.read([path])[0] if batch[1:] else None
        return [self._data[path] for path in paths]

    def text(self, path: str) -> LuaText:
        """Empty if there is no such file."""
        if path not in self._texts:
            self._texts[path] = LuaText((path in self and self.read([path])[0]) or b"")
        return self._texts[path]

    def parse(self, paths: list[str], keep_case: bool = False) -> list[Parsed]:
        files = list(map(self.file, paths))
        parse_all(files)
        form = "spelt table" if keep_case else "table"
        for file in files:
            if form not in file.cache:
                file.cache[form] = as_table(file.tree, keep_case, file.is_readable)
        return [file.cache[form] for file in files]

    def gives(self, load: Load, other: "Vfs") -> bool:
        """Whether these files would give the load that another version's gave."""
        if self._setting != other._setting:
            return False
        folders = tuple(load.listed)
        if any(
            path in load.probed or path.startswith(folders) for path in self._places.keys() ^ other._places
        ):
            return False
        scripts = [path for path in load.read if self.file(path).role == "script"]
        tdf = [(self.file(path), other.file(path)) for path in load.read.difference(scripts)]
        parse_all(mine for mine, theirs in tdf if mine is not theirs)
        return all(mine is theirs or _content(mine) == _content(theirs) for mine, theirs in tdf) and (
            self.read(scripts) == other.read(scripts)
        )

    @property
    def _setting(self) -> object:
        return self.scripts, self.has_all_models, self.mod.config.lua, self.mod.config.mod_options

    def _by_mod(self, paths: Iterable[str]) -> list[tuple[Mod, list[str]]]:
        batches = group((id(self._places[path][0]), path) for path in paths).values()
        return [(self._places[batch[0]][0], batch) for batch in batches]


def as_table(tree: Tree, keep_case: bool, readable: bool) -> Parsed:
    """What the engine's TDF parser hands to Lua."""
    if not readable:
        return str(next(fault for fault in tree.diagnostics if fault.severity == "error"))
    return _spelt_table(tree.root) if keep_case else section_table(tree.root)


def _content(file: DataFile) -> tuple[bool, str, bytes]:
    return file.is_readable, file.tree.encoding, file.tree.data


def section_table(node: Node) -> dict[str, Any]:
    table: dict[str, Any] = node.values()
    if sections := node.sections():
        table |= {
            section.key: section_table(section)
            for section in sections
            if not isinstance(table.get(section.key), str)
        }
    return table


def _spelt_table(node: Node) -> dict[str, Any]:
    return {child.name: _spelt_table(child) if child.is_section else child.value for child in node.children()}


def _engine_path(file: DataFile) -> str:
    """Loose files, and those of a renamed folder, are put where the engine would look for them."""
    if file.subpath == "armor.txt":
        return file.subpath
    suffix = _SUFFIX_OF_ROLE[file.role]
    if not (file.mod.loose and suffix):
        return f"{file.role}/{normal(file.subpath)}"
    folder = "" if file.role == "download" else file.path[: -len(file.name)]
    return normal(f"{file.role}/{folder}{file.stem}{suffix}")
