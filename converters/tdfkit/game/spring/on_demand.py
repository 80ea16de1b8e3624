"""Loads a mod without Lua one definition at a time, so that a small diff does not pay for a whole game.

Without Lua, a definition's table follows from its own section. This takes the `Loader`'s rules in that order,
and a property test holds the result against the interpreter's.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from ...syntax.tree import Node
from ..definitions import Definition
from ..files import parse_all
from .defs import fbi
from .defs.downloads import add_downloads
from .defs.listing import folder_order
from .defs.loader import FOLDERS, STOP, Loader
from .lua_tables import LuaTable, lua_table
from .results import Fault, Load, Loaded, RawTable
from .vfs import Vfs, section_table
from .without_lua import PythonHost

T = TypeVar("T")

_MODEL_KEYS = {"unit": "objectname", "weapon": "model"}
_SCRIPTS = {"armor": "armordefs", "moveclass": "movedefs", "side": "sidedata"}


def can_load_on_demand(vfs: Vfs) -> bool:
    """An FBI file with [WEAPONDEFS] or [FEATUREDEFS] defines more than its unit."""
    files = [
        vfs.file(path) for path in vfs.paths if path.startswith(FOLDERS["unit"]) and path.endswith(".fbi")
    ]
    parse_all(files)
    for file in files:
        if "holds others" not in file.cache:
            file.cache["holds others"] = b"defs]" in file.tree.data.lower()
    return not any(file.cache["holds others"] for file in files)


class OnDemandLoad(Load):
    def __init__(self, vfs: Vfs, written: Callable[[str], list[Definition]]) -> None:
        """`written` gives the definitions of a kind as they stand in the files."""
        self.scripts = vfs.scripts
        self._written = written
        self._host = PythonHost(vfs)
        self._loader = Loader(self._host)
        faulty = add_downloads(self._host, LuaTable(), self._parse)
        faults = [Fault("menu-without-builder", path, 0, section) for path, section in faulty]
        faults += [Fault(STOP)] if faulty else []
        self._last = _ByKind(self._last_of_each_name)
        super().__init__(_ByKind(self._load), {}, _ByKind(self._drop), bool(faulty), faults)

    @cached_property
    def build_options(self) -> dict[str, RawTable]:
        lists = fbi.build_lists(self._host, self._parse("gamedata/sidedata.tdf"))
        units = LuaTable({name: LuaTable(buildoptions=lists.get(name)) for name in self._last["unit"]})
        add_downloads(self._host, units, self._parse)
        return {name: unit["buildoptions"] for name, unit in units.items() if unit["buildoptions"]}

    def finish(self, written: Definition) -> RawTable:
        assert isinstance(written.node, Node)
        texts = written.texts()
        table = LuaTable(texts)
        for section in written.node.sections():
            if section.key not in texts:
                table[section.key] = lua_table(section_table(section))
        if written.kind == "unit":
            fbi.convert_unit(self._host, table, f"{written.key}.fbi", LuaTable(), {})
        if written.kind != "feature":
            scope = LuaTable({f"{written.kind.title()}Defs": LuaTable({written.key: table})})
            self._loader.include(f"{written.kind}defs_post", scope)
        return table

    def _load(self, kind: str) -> dict[Any, Loaded]:
        if kind in _SCRIPTS:
            return {name: Loaded(table) for name, table in self._small_tables[kind].items()}
        dropped = self.dropped[kind]
        return {key: _Deferred(found, self) for key, found in self._last[kind].items() if key not in dropped}

    def _last_of_each_name(self, kind: str) -> dict[str, Definition]:
        written = self._written(kind) if kind in FOLDERS else []
        folders = {file: folder_order(file.subpath) for file in {found.file for found in written}}
        return {found.key: found for found in sorted(written, key=lambda found: folders[found.file])}

    def _drop(self, kind: str) -> dict[str, str]:
        if kind == "moveclass" and self._small_tables:
            return self._loader.dropped[kind]
        if kind not in _MODEL_KEYS or not (self._host.runs_all and self._host.listing.has_all_models):
            return {}
        models = {key: found.texts().get(_MODEL_KEYS[kind], "") for key, found in self._last[kind].items()}
        needed = {
            key: model for key, model in models.items() if (model if kind == "weapon" else not self.failed)
        }
        return {key: model for key, model in needed.items() if not self._loader.has_model(model)}

    @cached_property
    def _small_tables(self) -> dict[str, RawTable]:
        scope = self._host.globals
        tables = {kind: self._loader.include(script, scope) for kind, script in _SCRIPTS.items()}
        if tables["moveclass"]:
            units = {key: LuaTable(unit.top) for key, unit in self.loaded["unit"].items()}
            scope["DEFS"] = LuaTable(unitDefs=LuaTable(units), moveDefs=tables["moveclass"])
            self._loader.include("defs_post", scope)
        return tables

    def _parse(self, path: str) -> RawTable | None:
        parsed = self._host.parse_file(path, False)
        return None if isinstance(parsed, str) else lua_table(parsed)


class _Deferred(Loaded):
    """A table that is made when it is first read."""

    source: Definition

    def __init__(self, written: Definition, load: OnDemandLoad) -> None:
        self.source = written
        self._load = load

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Deferred) and (self.source, self._load.scripts) == (
            other.source,
            other._load.scripts,
        )

    @cached_property
    def table(self) -> RawTable:  # type: ignore[override]
        return self._load.finish(self.source)

    @property
    def top(self) -> RawTable:
        return self.source.texts()


class _ByKind(dict[str, T]):
    def __init__(self, make: Callable[[str], T]) -> None:
        self._make = make

    def __missing__(self, kind: str) -> T:
        made = self[kind] = self._make(kind)
        return made
