"""Loads a mod by the engine's rules alone, in this process."""

from collections.abc import Callable
from typing import Any

from ...syntax.numbers import whole_float
from .defs.host import Parsed, Table
from .defs.listing import Listing
from .defs.loader import Loader
from .lua_tables import ListLayout, LuaTable, key_order, lua_table
from .results import Fault, Load, Loaded
from .vfs import Vfs


def load_without_lua(vfs: Vfs) -> Load:
    host = PythonHost(vfs)
    loader = Loader(host)
    tables = loader.load() | {"side": loader.include("sidedata", host.globals)}
    loaded = {kind: {name: Loaded(table) for name, table in root.items()} for kind, root in tables.items()}
    listing = host.listing
    return Load(
        loaded,
        loader.sources,
        loader.dropped,
        loader.failed,
        host.faults,
        listing.probed,
        listing.listed,
        host.read,
    )


class PythonHost:
    """A `Host` that runs none of the game's scripts."""

    table = staticmethod(lua_table)

    def __init__(self, vfs: Vfs) -> None:
        self.listing = Listing(vfs.paths, vfs.has_all_models)
        self.globals = LuaTable()
        self.runs_all = not vfs.scripts
        self.faults: list[Fault] = []
        self.read: set[str] = set()
        self._vfs = vfs
        self._parsed: dict[str, Parsed] = {}

    def is_table(self, value: object) -> bool:
        return type(value) is LuaTable

    def number(self, value: object) -> float | None:
        if isinstance(value, str):
            return whole_float(value)
        return value if isinstance(value, int | float) else None

    def pairs(self, table: Table) -> list[tuple[Any, Any]]:
        return [(key, table[key]) for key in key_order(table)]

    def insert(self, table: Table, position: int | None, value: object) -> None:
        if not hasattr(table, "layout"):
            table.layout = ListLayout(table)
        table.layout.insert(position, value)

    def function(self, call: Callable[..., Any]) -> Any:
        return call

    def call(self, function: Any, *arguments: object) -> tuple[Any, Any]:
        result = function(*arguments)
        return result if isinstance(result, tuple) else (result, None)

    def parse_file(self, path: str, keep_case: bool) -> Parsed:
        if not self.listing.holds(path):
            return "missing file"
        if path not in self._parsed:
            batch = self.listing.batch_with(path)
            self._parsed |= zip(batch, self._vfs.parse(batch), strict=True)
            self.read.update(batch)
        return self._parsed[path]

    def parse_text(self, text: str, keep_case: bool) -> Parsed:
        raise AssertionError("only a script can ask for this")

    def has_script(self, path: str) -> bool:
        """A `_post` script replaces the engine's own, so that one stays out too."""
        return self.listing.holds(path) and path.endswith("_post.lua")

    def run(self, path: str, environment: Table) -> None:
        pass

    def prepare_definitions(self, environment: Table) -> None:
        pass

    def run_definitions(self, paths: list[str], environment: Table, shared: Table) -> list[Table]:
        return []

    def fault(self, path: str, code: str, subject: str) -> None:
        self.faults.append(Fault(code, path, 0, subject))
