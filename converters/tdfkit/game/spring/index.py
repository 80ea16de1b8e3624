"""Which definitions Spring ends up with, once its scripts and the game's have run."""

from collections.abc import Iterable
from functools import cached_property

from ...text.diagnostics import Diagnostic, excerpt
from ...text.encodings import fold
from ..definitions import Definition, Reason
from ..elements import Element
from ..files import DataFile, DataFiles, parse_all
from ..index import ROLES, Index
from ..loading import numbered_run, read_common, sections_named
from ..scripts import Scripts
from .definitions import Joiner, SpringDefinition
from .defs.listing import normal
from .defs.loader import STEPS
from .faults import LUA_OFF, describe_faults, describe_missing_games
from .fbi_keys import loaded_keys
from .loads import Loads
from .on_demand import OnDemandLoad
from .rejection import refusal
from .results import Load
from .vfs import Vfs

_LOADED_KINDS = (*STEPS, "side")
_DEPEND_ON_EACH_OTHER = ("unit", "moveclass")
_SECTION_OF_ROLE = {"units": ("unit", "unitinfo"), "maps": ("map", "map")}
_SECTION_PREFIXES = {"moveclass": "class", "side": "side"}


class SpringIndex(Index):
    roles = ROLES | {"armor": "gamedata"}
    interdependent = ("moveclass", "side")

    def __init__(self, files: DataFiles, twin: Index | None = None) -> None:
        super().__init__(files, twin)
        self._loads: Loads = twin._loads if isinstance(twin, SpringIndex) else Loads()
        self._as_written: dict[str, list[Definition]] = {}
        self._joined: dict[str, tuple[dict[Definition, Definition], list[Definition]]] = {}
        self._refusals: dict[Definition, Reason | None] = {}

    # The load

    @cached_property
    def vfs(self) -> Vfs:
        return Vfs(self.files)

    @cached_property
    def load(self) -> Load:
        return self._loads.of(self.vfs, self._written)

    @cached_property
    def scripts(self) -> Scripts:
        load, vfs = self.load, self.vfs
        failing = {path for f in load.faults if f.code in ("error", "missing") for path in (f.path, f.script)}
        return Scripts(
            load.lua_ran,
            load.failed,
            frozenset(map(vfs.spelling, failing - {""} if load.lua_ran else vfs.scripts)),
            frozenset(vfs.spelling(path) for path in load.read if vfs.file(path).role == "script"),
            {vfs.spelling(name): sorted(map(vfs.spelling, paths)) for name, paths in load.included.items()},
        )

    def may_differ(self, other: Index, kind: str) -> bool:
        if kind not in _LOADED_KINDS or not isinstance(other, SpringIndex) or self.load is other.load:
            return super().may_differ(other, kind)
        if not all(isinstance(index.load, OnDemandLoad) for index in (self, other)):
            return True
        mine, theirs = ((i.vfs.models, i.vfs.scripts, i.is_whole, i.load.failed) for i in (self, other))
        inputs = _DEPEND_ON_EACH_OTHER if kind in _DEPEND_ON_EACH_OTHER else (kind,)
        return mine != theirs or any(self.files_of(used) != other.files_of(used) for used in inputs)

    def spelt_out(self, definition: Definition) -> Element:
        if definition.kind != "unit" or not isinstance(definition, SpringDefinition):
            return definition.loaded
        category = self.find("sound", definition.texts().get("soundcategory", ""))
        return definition.with_sounds(category if definition.lua is None else None)

    def loaded_keys(self, kind: str, key: str) -> tuple[str, ...]:
        return loaded_keys(kind, key)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        notes = [] if self.mod.config.lua else [LUA_OFF]
        notes += describe_missing_games(self.vfs)
        return super().diagnostics + notes + describe_faults(self.load, self.vfs)

    @cached_property
    def is_whole(self) -> bool:
        """Whether a name that is missing here is missing in the game. A source without models is a part."""
        everything_ran = not self.load.failed and (self.load.lua_ran or not self.vfs.scripts)
        return everything_ran and self.vfs.has_all_models

    @cached_property
    def is_for_recoil(self) -> bool:
        """Whether most units use keys that Spring 106 does not know. The two differ in a few least values."""
        units = [unit.top for unit in self.load.loaded["unit"].values()]
        return 2 * sum("health" in unit or "metalcost" in unit for unit in units) > len(units)

    def may_define(self, kind: str, name: str) -> bool:
        if kind in _LOADED_KINDS and (self.load.failed or self._unknown_files_name(fold(name))):
            return True
        return super().may_define(kind, name)

    def _unknown_files_name(self, key: str) -> bool:
        """A unit's own weapon or feature is written as two words."""
        words = self._unknown_words
        splits = (end for end, mark in enumerate(key) if mark == "_")
        return key in words or any(key[:end] in words and key[end + 1 :] in words for end in splits)

    @cached_property
    def _unknown_words(self) -> frozenset[str]:
        paths = [path for path in map(normal, sorted(self.scripts.unknown)) if path in self.vfs]
        self.vfs.read(paths)
        stems = frozenset(fold(self.vfs.file(path).stem) for path in paths)
        return stems.union(*(self.vfs.text(path).words for path in paths))

    # Definitions

    def definitions_in(self, path: str) -> list[Definition]:
        if fold(path).endswith(".lua") and not self.files.file(path):
            return self._by_script.get(path, [])
        return super().definitions_in(path)

    def definitions_of(self, file: DataFile) -> list[Definition]:
        if file.role == "script":
            return self._by_script.get(file.path, [])
        return [
            self._join(found.kind)[0].get(found, found) if found.kind in _LOADED_KINDS else found
            for found in super().definitions_of(file)
        ]

    def _read(self, file: DataFile) -> Iterable[Definition]:
        if file.role in _SECTION_OF_ROLE:
            kind, section = _SECTION_OF_ROLE[file.role]
            name = fold(file.stem) if kind == "unit" else file.stem
            return [Definition(kind, name, node, file) for node in sections_named(file, section)]
        return read_common(file, self.kinds, last_wins=True)

    def _read_kind(self, kind: str) -> list[Definition]:
        replaced, scripted = self._join(kind) if kind in _LOADED_KINDS else ({}, [])
        return [replaced.get(found, found) for found in self._written(kind)] + scripted

    def _join(self, kind: str) -> tuple[dict[Definition, Definition], list[Definition]]:
        if kind not in self._joined:
            joiner = self._joiner
            written = self._written(kind)
            if kind in _SECTION_PREFIXES:
                written = [found for found in written if not self._why_skipped(found)]
            self._joined[kind] = joiner.join(kind, written)
            self._loads.definitions |= joiner.taken
        return self._joined[kind]

    def _written(self, kind: str) -> list[Definition]:
        if kind not in self._as_written:
            files, read = self.files_of(kind), super().definitions_of
            parse_all(files)
            self._as_written[kind] = [found for file in files for found in read(file) if found.kind == kind]
        return self._as_written[kind]

    @cached_property
    def _joiner(self) -> Joiner:
        return Joiner(self.vfs, self.load, self._loads.definitions)

    @cached_property
    def _by_script(self) -> dict[str, list[Definition]]:
        by_script: dict[str, list[Definition]] = {}
        for found in (found for kind in _LOADED_KINDS for found in self._join(kind)[1]):
            if not found.from_base:
                by_script.setdefault(found.path, []).append(found)
        return by_script

    # Which of them count

    def _pick(self, rivals: list[Definition]) -> Definition:
        return self._joiner.taken.get((rivals[0].kind, rivals[0].key)) or rivals[-1]

    def _choice_is_disputed(self, loser: Definition, winner: Definition) -> bool:
        # The older parser, which still reads maps, merges sections of one name within a file.
        if loser.kind == "map" or (loser.kind == "moveclass" and loser.file is winner.file):
            return True
        # Recoil sorts whole paths, where Spring reads a folder's files before the folders within it.
        reordered = loser.file.role == winner.file.role and fold(loser.path) > fold(winner.path)
        return reordered or self.load.failed or super()._choice_is_disputed(loser, winner)

    def _why_unread(self, definition: Definition) -> Reason | None:
        kind = definition.kind
        if kind not in _LOADED_KINDS:
            return None
        if kind in _SECTION_PREFIXES and (reason := self._why_skipped(definition)):
            return reason
        if kind not in self._joined:
            self._join(kind)
        if taken := self._joiner.taken.get((kind, definition.key)):
            return self._refusal(taken) if kind == "unit" else None
        return None if kind == "moveclass" and not self.is_whole else self._why_removed(definition)

    def _why_skipped(self, definition: Definition) -> Reason | None:
        """Why a numbered section is not even read."""
        if definition.file.role == "script":
            return None
        sections, node = self._numbered_sections[definition.kind], definition.node
        if node.key not in sections:
            message = f"[{node.name}] is not read: sections count from 0 up to the first gap"
            return Reason(
                "unread-class" if definition.kind == "moveclass" else "unread-side", message, None, True
            )
        if (last := sections[node.key]).node is not node:
            return Reason("repeated-section", f"only the last [{node.name}] is read", last)
        return None

    def _why_removed(self, definition: Definition) -> Reason:
        kind, failed = definition.kind, self.load.failed
        model = self._dropped(kind).get(definition.key)
        if model is None:
            return Reason(
                "removed-by-lua", "the game's Lua leaves it out", None, failed or bool(self.scripts.unknown)
            )
        if kind == "moveclass":
            message = "no unit names it in the same letter case, so it is dropped"
            return Reason("unused-class", message, None, failed or bool(self.scripts.unknown))
        message = f"its model {excerpt(model)} is not in objects3d/" if model else "it has no ObjectName"
        return Reason("missing-model", f"{message}, so it is removed", None, failed)

    def doubts(self, definition: Definition) -> list[Reason]:
        if definition.kind not in _LOADED_KINDS:
            return []
        doubts = {}
        if definition.kind == "unit" and "objectname" not in definition.texts() and not self.is_whole:
            doubts["no-model"] = "it has no ObjectName, so it is removed unless Lua adds one"
        if self.load.lua_ran and definition.file.role != "script" and self._stem_failed(definition):
            doubts["lua-error"] = "a Lua file of its name fails, and may be meant to replace it"
        return [Reason(code, message, None, True) for code, message in doubts.items()]

    def _stem_failed(self, definition: Definition) -> bool:
        return any(fold(path).endswith(f"/{definition.key}.lua") for path in self.scripts.unknown)

    def _refusal(self, unit: SpringDefinition) -> Reason | None:
        if unit not in self._refusals:
            self._refusals[unit] = refusal(unit.raw, self.is_for_recoil, self._class_fault)
        return self._refusals[unit]

    def _class_fault(self, name: str) -> str:
        if not self.is_whole or self.find("moveclass", name) or self.may_define("moveclass", name):
            return ""
        if fold(name) in self._dropped("moveclass"):
            return f"its class is dropped as unused, since {excerpt(name)} differs from it in letter case"
        return f"there is no movement class {excerpt(name)}" if name else "has no MovementClass"

    def _dropped(self, kind: str) -> dict[str, str]:
        dropped = self.load.dropped[kind] if kind in STEPS else {}
        return {fold(name): why for name, why in dropped.items()} if kind == "moveclass" else dropped

    @cached_property
    def _numbered_sections(self) -> dict[str, dict[str, Definition]]:
        numbered = {}
        for kind, prefix in _SECTION_PREFIXES.items():
            last = {found.node.key: found for found in self._written(kind)}
            numbered[kind] = {key: last[key] for key in numbered_run(prefix, last)}
        return numbered
