"""TA: Kingdoms. Little of its loader has been traced, so nothing is said to be surely ignored."""

from collections.abc import Collection, Iterable, Iterator

from ..syntax.numbers import leading_float
from ..text.encodings import fold
from .art import Art, Need, beside, named_in_keys
from .definitions import Definition, Link, Reason, Record
from .engine import Engine
from .files import DataFile
from .index import ROLES, Index
from .loading import read_common, sections_named
from .maps import CELL, GameMap, Maps, Schema
from .menus import MenuEntry, Menus
from .references import References
from .stats import Stats

_WEAPON_SECTIONS = ("weapon1", "weapon2", "weapon3", "explodeas")
CRUSADES = "unitscb/"  # the Crusades option takes every unit from here, with no fallback
_LAST_PRIORITY = "9999999999"


class _CellMap(GameMap):
    position_scale = CELL  # a map of 160 by 160 cells has start positions such as 26, 135


class KingdomsIndex(Index):
    """An inline weapon is named after its unit and section, as in ARAARCH.WEAPON1.

    A unit of the Crusades balance is a definition of its own, named like unitscb/ARAARCH.
    """

    roles = {kind: ROLES[kind] for kind in ("unit", "feature", "moveclass", "side", "map")} | {
        "weapon": "units",
        "menuentry": "canbuild",
    }

    def _read(self, file: DataFile) -> Iterable[Definition]:
        if file.role == "units":
            return self._read_unit(file)
        if file.role == "maps":
            return [Definition("map", file.stem, n, file) for n in sections_named(file, "globalheader")]
        if file.role == "canbuild":  # the file's path is the entry, so the whole file defines it
            name = "/".join([*file.path.split("/")[-2:-1], file.stem])
            node = next(iter(sections_named(file, "menu")), file.tree.root)
            return [Definition("menuentry", name, node, file)]
        return read_common(file, self.kinds) if file.role in self.roles.values() else []

    def _read_unit(self, file: DataFile) -> Iterator[Definition]:
        prefix = CRUSADES if file.subpath.startswith(CRUSADES) else ""
        units = [
            Definition("unit", prefix + (node.get("unitname") or file.stem), node, file)
            for node in sections_named(file, "unitinfo")
        ]
        yield from units
        for node in file.sections if units else ():
            if node.key in _WEAPON_SECTIONS:
                yield Definition("weapon", f"{units[0].name}.{node.key.upper()}", node, file, owner=units[0])

    def _why_unread(self, definition: Definition) -> Reason | None:
        if definition.owner:
            return self.why_ignored(definition.owner)
        if definition.kind == "unit" and (first := self.definitions_of(definition.file)[0]) is not definition:
            return Reason("repeated-section", "only the first [UNITINFO] of a file is read", first, True)
        return None

    def _choice_is_disputed(self, loser: Definition, winner: Definition) -> bool:
        return True


class KingdomsReferences(References):
    def _read_links(self, definition: Definition) -> list[Link]:
        inline = (found for found in self.index.definitions_of(definition.file) if found.owner is definition)
        return super()._read_links(definition) + [
            Link(definition, w.node.key, "weapon", w.name) for w in inline
        ]


class KingdomsStats(Stats):
    def damage(self, weapon: Definition) -> dict[str, float]:
        factors = super().damage(weapon)
        base = factors["default"]
        return {key: base if key == "default" else int(base * factor) for key, factor in factors.items()}

    def armor_class(self, unit: Definition) -> str | None:
        return fold(unit.texts().get("damagecategory", "")) or None


class KingdomsMaps(Maps):
    def _read(self, definition: Definition) -> GameMap:
        node = definition.node.section("map data")
        return _CellMap(
            definition, self.index.files, [Schema(Record("schema", node, self.index.table))] if node else []
        )


class KingdomsMenus(Menus):
    def has_unit(self, name: str) -> bool:
        return bool(self.index.find("unit", name) or self.index.find("unit", CRUSADES + name))

    def _read(self, builders: Collection[str] | None) -> Iterator[MenuEntry]:
        for source in sorted(self.index.definitions("menuentry"), key=_menu_order):
            builder, _, unit = source.name.rpartition("/")
            reason = None
            if not self.has_unit(builder):
                reason = self._unknown("unknown-builder", builder)
            elif not self.has_unit(unit):
                reason = self._unknown("unknown-unit", unit)
            yield MenuEntry(
                builder, unit, source.node, source, ignored=reason, priority=f"{_menu_order(source)[1]:g}"
            )


class KingdomsArt(Art):
    def needs(self, definition: Definition) -> Iterator[Need]:
        for key, name in named_in_keys(definition, "model"):
            yield Need("model", (f"objects3d/{name}.3do",), key)
        if definition.kind == "map":
            yield Need("terrain", beside(definition, ".tnt"))
        elif definition.kind == "unit":
            name = definition.name.removeprefix(CRUSADES)
            yield Need("script", (f"scripts/{name}.cob", f"scripts/{definition.text('objectname')}.cob"))
            yield Need("picture", (f"anims/buildpic/{name}.jpg",), optional=True)


def _menu_order(entry: Definition) -> tuple[str, float]:
    return entry.key.rpartition("/")[0], leading_float(entry.texts().get("priority", _LAST_PRIORITY))


class KingdomsEngine(Engine):
    index = KingdomsIndex
    references = KingdomsReferences
    stats = KingdomsStats
    menus = KingdomsMenus
    maps = KingdomsMaps
    art = KingdomsArt
