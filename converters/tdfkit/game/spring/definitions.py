"""Joins each table of a load to the place where it is written."""

from collections.abc import Iterable, Mapping
from functools import partial

from ...text.encodings import fold
from ..definitions import Definition, Record
from ..elements import Element, Table, TableNode
from ..files import DataFile
from .defs.fbi import sound_table
from .defs.listing import normal
from .defs.loader import MAIN_SCRIPT
from .fbi_keys import fbi_keys, lua_paths
from .lua_text import LuaText, Path
from .results import Load, Loaded, RawTable, Written
from .vfs import Vfs

_LISTED_KINDS = ("moveclass", "side")


class SpringDefinition(Definition):
    """A definition that the load produced, or one that a Lua file wrote in vain."""

    __slots__ = ("_spellings", "_written", "as_returned", "lua", "result")

    def __init__(
        self,
        kind: str,
        name: str,
        node: Element,
        file: DataFile,
        result: Loaded | None,
        spellings: Mapping[str, str],
        written: Record | None = None,
    ) -> None:
        """`spellings` gives the mod's own spelling of each script's path."""
        loaded = (
            TableNode(name, self._loaded_keys, node.file, partial(_line_within, node)) if result else None
        )
        super().__init__(kind, name, node, file, loaded=loaded)
        self.result = result
        self.as_returned: RawTable | None = None
        """The table that its Lua file returned, if it comes from one."""
        self.lua: LuaText | None = None
        self._spellings = spellings
        self._written = written

    @property
    def written(self) -> Record:
        if self._written is None:
            self._written = super().written
        return self._written

    def via(self, path: Path) -> str:
        if not self.result or not self.result.scripts or not path:
            return ""
        if "" not in self.result.scripts and _content(self.node, path) == _content(self.loaded, path):
            return ""
        return next(filter(None, map(self.script_at, lua_paths(self.kind, path))), "") or self.maker

    @property
    def raw(self) -> RawTable:
        """The top of the Lua table that the engine reads, or else of the one that was written."""
        return self.result.top if self.result else self.as_returned or {}

    @property
    def maker(self) -> str:
        """The script that made it, or put a copy in its place; "" if none did."""
        return self._spellings.get(self.result.scripts.get("", ""), "") if self.result else ""

    def script_at(self, path: Path) -> str:
        """The script that last changed anything at a path of the Lua table; "" if none did."""
        scripts = self.result.scripts if self.result else {}
        within = ".".join(path) + "."
        nearest_first = (scripts.get(".".join(path[:length])) for length in range(len(path), 0, -1))
        inner = (script for changed, script in scripts.items() if changed.startswith(within))
        return self._spellings.get(next(filter(None, nearest_first), "") or next(inner, ""), "")

    def with_sounds(self, category: Definition | None) -> Element:
        """A loaded unit with the sounds of its category in place of the category's name."""
        if not self.result:
            return self.loaded
        sounds = fbi_keys("sound", "", sound_table(category.texts())) if category else {}
        keys = {"sounds": sounds, **self._loaded_keys()} if sounds else dict(self._loaded_keys())
        keys.pop("soundcategory", None)
        return TableNode(self.name, keys, self.node.file, partial(_line_within, self.node))

    def _loaded_keys(self) -> Table:
        assert self.result
        table = self.result.table
        if (
            self.kind == "unit"
            and self.lua is None
            and (category := self.node.get("soundcategory")) is not None
        ):
            # The category stands for its sounds, so that a change to them is told once and not for each unit.
            table = {"soundcategory": category, **table}
            if not self.script_at(("sounds",)) and not self.node.section("sounds"):
                table.pop("sounds", None)
        keys = fbi_keys(self.kind, self.key, table)
        if self.kind == "armor" and self.lua is None:  # only the keys count; keep the idle values as written
            return {member: self.node.get(member) or "" for member in keys}
        return keys


class Joiner:
    """Makes the definitions of one load. Those that equal an earlier version's are the very same objects."""

    def __init__(self, vfs: Vfs, load: Load, earlier: Mapping[tuple[str, str], SpringDefinition]) -> None:
        self.taken: dict[tuple[str, str], SpringDefinition] = {}
        """By kind and key, the definitions that the load produced."""
        self._vfs = vfs
        self._load = load
        self._earlier = earlier
        self._spellings = {path: vfs.spelling(path) for path in load.read if path.endswith(".lua")}

    def join(
        self, kind: str, in_tdf: Iterable[Definition]
    ) -> tuple[dict[Definition, Definition], list[Definition]]:
        """The loaded version of each TDF definition that has one, and all the definitions from Lua."""
        load = self._load
        in_lua = {place: found for place, found in enumerate(load.written) if found.kind == kind}
        places = {_full_name(found): place for place, found in in_lua.items()}
        candidates = self._last_of_each_name(kind, in_tdf)
        replaced: dict[Definition, Definition] = {}
        scripted: list[Definition] = []
        unused = dict(in_lua)
        results = load.loaded[kind]
        if kind in _LISTED_KINDS:
            results = {_name(kind, place, result.table): result for place, result in results.items()}
        for key, result in results.items():
            place = result.written if result.written in in_lua else places.get(key)
            if place is not None:
                unused.pop(place, None)
                scripted.append(found := self._from_lua(key, in_lua[place], result))
            elif written := result.source or candidates.get(key):
                found = replaced[written] = self._from_tdf(written, result)
            else:
                path = result.scripts.get("") or self._holder(kind, key)
                scripted.append(
                    found := self._from_lua(key, Written(kind, key, path, "", result.table), result)
                )
            self.taken[kind, key] = found
        return replaced, [*(self._from_lua(_full_name(w), w, None) for w in unused.values()), *scripted]

    def _last_of_each_name(self, kind: str, definitions: Iterable[Definition]) -> dict[str, Definition]:
        sources = self._load.sources.get(kind, {})
        return {
            found.key: found
            for found in definitions
            if found.key not in sources or self._vfs.file(sources[found.key]) is found.file
        }

    def _holder(self, kind: str, key: str) -> str:
        """The best guess at the file of a definition that no file is known to have written."""
        owners = self._load.sources.get("unit", {})
        owner = next((key[:end] for end, mark in enumerate(key) if mark == "_" and key[:end] in owners), "")
        return self._load.sources.get(kind, {}).get(key) or owners.get(owner, MAIN_SCRIPT)

    def _from_tdf(self, written: Definition, result: Loaded) -> SpringDefinition:
        earlier = self._earlier.get((written.kind, written.key))
        if earlier and earlier.node is written.node and earlier.result == result:
            return earlier
        return SpringDefinition(
            written.kind, written.name, written.node, written.file, result, self._spellings, written
        )

    def _from_lua(self, key: str, written: Written, result: Loaded | None) -> SpringDefinition:
        kind, path = written.kind, normal(written.path)
        file, text = self._vfs.file(path), self._vfs.text(path)
        earlier = self._earlier.get((kind, key))
        if (
            earlier
            and earlier.lua
            and (earlier.path, earlier.from_base, earlier.lua.data) == (file.path, file.from_base, text.data)
            and (earlier.result, earlier.as_returned) == (result, written.table)
        ):
            return earlier
        label = _name(kind, written.name, written.table) if kind == "moveclass" else written.name
        locate = partial(_line_in_lua, text, kind, label)
        node = TableNode(key, partial(fbi_keys, kind, key, written.table), file.path, locate)
        found = SpringDefinition(kind, key, node, file, result, self._spellings)
        found.as_returned, found.lua = written.table, text
        return found


def _name(kind: str, key: object, table: RawTable) -> str:
    """Movement classes and sides come as lists."""
    if kind == "moveclass":
        return fold(str(table.get("name", "")))
    return f"side{int(str(key)) - 1}" if kind == "side" and str(key).isdecimal() else str(key)


def _full_name(written: Written) -> str:
    name = _name(written.kind, written.name, written.table)
    return f"{written.owner}_{name}" if written.owner else name


def _line_in_lua(text: LuaText, kind: str, name: str, path: Path) -> int:
    if not path:
        return text.table_line(name)
    # A script that builds the table may set the key anywhere, so a mention of the name says nothing.
    return text.key_line(name, lua_paths(kind, path)) or (
        text.table_line(name) if text.has_table(name) else 0
    )


def _line_within(node: Element, path: Path) -> int:
    return (_element(node, path) or node).line


def _element(node: Element, path: Path) -> Element | None:
    found: Element | None = node
    for key in path:
        found = found and (found.field(key) or found.section(key))
    return found


def _content(node: Element, path: Path) -> object:
    found = _element(node, path)
    return found and (found.values() if found.is_section else found.value)
