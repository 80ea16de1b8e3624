"""Which definitions Total Annihilation takes."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from ...text.encodings import fold
from ..definitions import Definition, Reason
from ..files import DataFile
from ..index import Index
from ..loading import group, numbered_run, read_common, sections_named
from . import units
from .weapon_table import WeaponTable

NAME_LENGTH = 31
_MAX_MOVE_CLASSES = 32
_MOVE_CLASS_SECTION = re.compile(r"class(0|[1-9][0-9]{0,8})")
_MAX_SIDES = 5
_SECTION_OF_KIND = {"unit": "unitinfo", "map": "globalheader"}


class TaIndex(Index):
    interdependent = ("weapon", "moveclass", "side")

    @cached_property
    def weapon_table(self) -> WeaponTable:
        return WeaponTable(self.definitions("weapon"), self.files.patched)

    def free_weapon_ids(self) -> Iterator[int]:
        return self.weapon_table.free_ids()

    def _read(self, file: DataFile) -> Iterable[Definition]:
        if file.role == "units":
            return [
                Definition("unit", (node.get("unitname") or file.stem)[:NAME_LENGTH], node, file)
                for node in sections_named(file, "unitinfo")
            ]
        if file.role == "maps":
            return [Definition("map", file.stem, n, file) for n in sections_named(file, "globalheader")]
        return read_common(file, self.kinds)

    def _why_unread(self, definition: Definition) -> Reason | None:
        kind, node = definition.kind, definition.node
        if kind == "weapon":
            return self.weapon_table.unread.get(definition)
        if kind in _SECTION_OF_KIND:
            first = self.definitions_of(definition.file)[0]
            if first is not definition:
                return Reason("repeated-section", f"only the first [{node.name}] of a file is read", first)
        elif kind == "moveclass":
            match = _MOVE_CLASS_SECTION.fullmatch(node.key)
            if not match or (int(match[1]) >= _MAX_MOVE_CLASSES and not self.files.patched):
                return Reason("unread-class", "only [CLASS0] to [CLASS31] are read", disputed=True)
            if (first := self._move_class_sections[node.key][0]) is not definition:
                return Reason("repeated-section", f"only the first [{node.name}] is read", first, True)
        elif kind == "side" and definition.key not in self._sides:
            return Reason(
                "unread-side", "only [SIDE0] to [SIDE4] are read, up to the first gap", disputed=True
            )
        return None

    def _pick(self, rivals: list[Definition]) -> Definition:
        kind = rivals[0].kind
        if kind == "weapon":
            return min(rivals, key=self.weapon_table.slot)
        if kind == "moveclass":
            return min(rivals, key=lambda rival: int(rival.node.key.removeprefix("class")))
        if kind == "unit":  # the stats of every unit of a name come from the file of that name
            return next((rival for rival in rivals if fold(rival.file.stem) == rival.key), rivals[0])
        return rivals[0]

    def _choice_is_disputed(self, loser: Definition, winner: Definition) -> bool:
        # Units of one name are both kept, and a sound category can also be reached by its position.
        return loser.kind in ("unit", "sound") or super()._choice_is_disputed(loser, winner)

    def doubts(self, definition: Definition) -> list[Reason]:
        if definition.kind == "weapon":
            return self.weapon_table.doubts(definition)
        return list(units.doubts(definition)) if definition.kind == "unit" else []

    def blocking_effect(self, path: str) -> str:
        file = self.files.file(path)
        stops = file and file.role == "units" and file.tree.data and not self.definitions_of(file)
        return "it has no [UNITINFO], so the game loads no unit listed after it" if stops else ""

    def order_effect(self, path: str) -> str:
        entries = [found for found in self.definitions_in(path) if found.kind == "menuentry"]
        unit = self.find("unit", str(entries[0].value("unitname"))) if entries else None
        if unit is None or unit.value("downloadable"):
            return ""
        return f"{unit.name} comes first, and by one reading only that entry makes its unit Downloadable"

    @cached_property
    def _move_class_sections(self) -> dict[str, list[Definition]]:
        return group((found.node.key, found) for found in self.definitions("moveclass"))

    @cached_property
    def _sides(self) -> list[str]:
        keys = list(numbered_run("side", (side.key for side in self.definitions("side"))))
        return keys if self.files.patched else keys[:_MAX_SIDES]
