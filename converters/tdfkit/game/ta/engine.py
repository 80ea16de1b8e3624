"""How Total Annihilation picks among definitions and joins them up."""

from collections.abc import Collection, Iterable
from functools import cached_property

from ...syntax.numbers import leading_int
from ...text.encodings import fold
from ..definitions import Definition, Figure, Link, MenuEntry, Reason
from ..files import DataFile
from ..loading import group, numbered_run, read_common, sections_named
from ..maps import GameMap
from ..model import Game
from ..values import Value
from . import figures, meteors, units
from .menus import read_menus
from .ota import OtaMap
from .weapon_table import WeaponTable

_NAME_LENGTH = 31
_MOVE_CLASS_SECTIONS = {f"class{number}": number for number in range(32)}
_MAX_SIDES = 5
_SECTION_OF_KIND = {"unit": "unitinfo", "map": "globalheader"}


class Engine(Game):
    searchable = ("unit", "feature")  # a weapon's fate depends on every other weapon's ID
    interdependent = ("weapon", "moveclass", "side")
    figure_keys = figures.KEYS

    @cached_property
    def weapon_table(self) -> WeaponTable:
        return WeaponTable(self.definitions("weapon"))

    def _read(self, file: DataFile) -> Iterable[Definition]:
        if file.role == "units":
            return [
                Definition(self, "unit", (node.get("unitname") or file.stem)[:_NAME_LENGTH], node, file)
                for node in sections_named(file, "unitinfo")
            ]
        if file.role == "maps":
            return [Definition(self, "map", file.stem, n, file) for n in sections_named(file, "globalheader")]
        return read_common(self, file)

    def _candidates(self, kind: str, key: str) -> list[DataFile] | None:
        files = super()._candidates(kind, key)
        if files is None or kind != "unit":
            return files
        found = set(files)  # a unit without a UnitName goes by its file's name
        return [file for file in self.files_of(kind) if file in found or fold(file.stem) == key]

    def _why_unread(self, definition: Definition) -> Reason | None:
        kind, node = definition.kind, definition.node
        if kind == "weapon":
            return self.weapon_table.unread.get(definition)
        if kind in _SECTION_OF_KIND:
            first = self.definitions_of(definition.file)[0]
            if first is not definition:
                return Reason("repeated-section", f"only the first [{node.name}] of a file is read", first)
        elif kind == "moveclass":
            if node.key not in _MOVE_CLASS_SECTIONS:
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
            return min(rivals, key=lambda rival: _MOVE_CLASS_SECTIONS[rival.node.key])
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

    def harm(self, path: str) -> str:
        file = self.files.file(path)
        stops = file and file.role == "units" and file.tree.data and not self.definitions_of(file)
        return "it has no [UNITINFO], so the game loads no unit listed after it" if stops else ""

    def order_effect(self, path: str) -> str:
        entries = [found for found in self.definitions_in(path) if found.kind == "menuentry"]
        unit = self.find("unit", str(entries[0].value("unitname"))) if entries else None
        if unit is None or unit.value("downloadable"):
            return ""
        return f"{unit.name} comes first, and by one reading only that entry makes its unit Downloadable"

    def borrowers(self, path: str) -> list[Definition]:
        file = self.files.file(path)
        if not (file and file.role == "gamedata" and file.place == meteors.TABLE):
            return []
        return [
            found
            for found in self.definitions_naming("map", "meteorweapon")
            if any(meteors.takes_defaults(s.record) for s in self.map(found).schemas if not s.ignored)
        ]

    def resolve(self, link: Link) -> Definition | None:
        if link.kind == "weapon" and len(link.name) > _NAME_LENGTH:
            return None
        return super().resolve(link)

    def linked(self, definition: Definition, key: str) -> Definition | None:
        found = super().linked(definition, key)
        if found or key != "soundcategory":
            return found
        categories = self.definitions("sound")
        index = leading_int(definition.texts().get(key, ""))  # so a misspelt name selects the first
        return categories[index] if 0 <= index < len(categories) else None

    def units_reached(self, kind: str, name: str) -> list[Definition]:
        if kind == "sound" and self.find(kind, name):
            return self._units_by_sound.get(fold(name), [])
        return super().units_reached(kind, name)

    def weapons(self, unit: Definition) -> dict[int, Definition]:
        slots = super().weapons(unit).items()
        return {slot: weapon for slot, weapon in slots if self.weapon_table.slot(weapon) != 0}

    def damage(self, weapon: Definition) -> dict[str, float]:
        return super().damage(weapon) | self.legacy(weapon)

    def legacy(self, definition: Definition) -> dict[str, float]:
        inherited = self.weapon_table.inherited_damage(definition) if definition.kind == "weapon" else {}
        return {key: value for key, value in inherited.items() if key not in definition.texts("damage")}

    def overrides(self, definition: Definition) -> dict[str, Value]:
        if definition.kind == "moveclass":
            return units.terrain(definition)
        if definition.kind != "unit":
            return {}
        return units.overrides(definition, self.linked(definition, "movementclass"))

    def inert_keys(self, definition: Definition) -> dict[str, Reason]:
        if definition.kind != "unit":
            return {}
        return units.inert_keys(definition, self.linked(definition, "movementclass"))

    def _derive(self, definition: Definition) -> dict[str, Figure]:
        if definition.kind == "unit":
            return figures.of_unit(definition, self.weapons(definition).values())
        if definition.kind == "weapon":
            return figures.of_weapon(definition)
        return figures.of_feature(definition) if definition.kind == "feature" else {}

    def build_seconds(self, unit: Definition, builder: Definition) -> Figure | None:
        return figures.build_seconds(unit, builder)

    def _read_map(self, definition: Definition) -> GameMap:
        return OtaMap(definition)

    def _read_menus(self, builders: Collection[str] | None) -> Iterable[MenuEntry]:
        return read_menus(self, builders)

    @cached_property
    def _move_class_sections(self) -> dict[str, list[Definition]]:
        return group((found.node.key, found) for found in self.definitions("moveclass"))

    @cached_property
    def _sides(self) -> list[str]:
        return list(numbered_run("side", (side.key for side in self.definitions("side"))))[:_MAX_SIDES]

    @cached_property
    def _units_by_sound(self) -> dict[str, list[Definition]]:
        loaded = sorted(self.loaded("unit").items())
        return group((sound.key, unit) for _, unit in loaded if (sound := self.linked(unit, "soundcategory")))
