"""How Spring picks among definitions and joins them up."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from ...text.encodings import fold
from ..definitions import Definition, Figure, Link, Reason
from ..files import DataFile
from ..index import ROLES, Index
from ..loading import TICKS_PER_SECOND, figure, numbered_run, read_common, sections_named
from ..references import References
from ..stats import Stats
from ..values import Value

_OPTIONAL_SLOTS = ("weapon1", "weapon2", "weapon3")
_LATER_SLOTS = [f"weapon{slot}" for slot in range(4, 33)]
# These do no steady damage, or have their timing rewritten by the engine's Lua.
_SPECIAL = ("paralyzer", "stockpile", "isshield", "manualbombsettings")
_FIRING = ("commandfire", "weapontype", "burst", "projectiles", "reloadtime", *_SPECIAL)
_FIGURE_KEYS = {
    "weapon": frozenset(("damage", "areaofeffect", "damageareaofeffect", *_FIRING)),
    "unit": frozenset(("speed", "maxvelocity", *_OPTIONAL_SLOTS, *_LATER_SLOTS)),
}
_SECTION_OF_ROLE = {"units": ("unit", "unitinfo"), "maps": ("map", "map")}


class SpringIndex(Index):
    roles = ROLES | {"armor": "gamedata"}
    interdependent = ("moveclass", "side")

    def _read(self, file: DataFile) -> Iterable[Definition]:
        if file.role in _SECTION_OF_ROLE:
            kind, section = _SECTION_OF_ROLE[file.role]
            name = fold(file.stem) if kind == "unit" else file.stem
            return [Definition(kind, name, node, file) for node in sections_named(file, section)]
        return read_common(file, self.kinds, last_wins=True)

    def _pick(self, rivals: list[Definition]) -> Definition:
        return rivals[-1]

    def _choice_is_disputed(self, loser: Definition, winner: Definition) -> bool:
        # The older parser, which still reads maps, merges sections of one name within a file.
        return loser.kind in ("map", "moveclass") or super()._choice_is_disputed(loser, winner)

    def _why_unread(self, definition: Definition) -> Reason | None:
        if definition.kind not in ("moveclass", "side"):
            return None
        sections = self._numbered_sections[definition.kind]
        name = definition.node.name
        if definition.node.key not in sections:
            message = f"[{name}] is not read: sections count from 0 up to the first gap"
            return Reason(
                "unread-class" if definition.kind == "moveclass" else "unread-side", message, None, True
            )
        if (last := sections[definition.node.key]) is not definition:
            return Reason("repeated-section", f"only the last [{name}] is read", last)
        return None

    def doubts(self, definition: Definition) -> list[Reason]:
        if definition.kind == "unit" and "objectname" not in definition.texts():
            return [
                Reason("no-model", "it has no ObjectName, so it is removed unless Lua adds one", None, True)
            ]
        return []

    @cached_property
    def _numbered_sections(self) -> dict[str, dict[str, Definition]]:
        numbered = {}
        for kind, prefix in (("moveclass", "class"), ("side", "side")):
            last = {found.node.key: found for found in self.definitions(kind)}
            numbered[kind] = {key: last[key] for key in numbered_run(prefix, last)}
        return numbered


class SpringReferences(References):
    def _read_links(self, definition: Definition) -> list[Link]:
        if definition.kind == "armor":
            return [Link(definition, key, "unit", key) for key in definition.texts()]
        links = super()._read_links(definition)
        if definition.kind != "unit":
            return links
        return [link for link in links if not _is_unread_slot(definition, link.key)]

    def units_reached(self, kind: str, name: str) -> list[Definition]:
        if kind != "armor":
            return super().units_reached(kind, name)
        armor = self.index.find(kind, name)
        return [
            unit for key in sorted(armor.texts() if armor else ()) if (unit := self.index.find("unit", key))
        ]


class SpringStats(Stats):
    figure_keys = _FIGURE_KEYS

    def inert_keys(self, definition: Definition) -> dict[str, Reason]:
        if definition.kind != "unit":
            return {}
        message = "weapons are read up to the first gap after slot 3, and up to slot 32"
        texts = definition.texts().items()
        keys = (key for key, text in texts if text and (field := definition.field(key)) and field.target)
        return {
            key: Reason("weapon-gap", message, None, True) for key in keys if _is_unread_slot(definition, key)
        }

    def armor_class(self, unit: Definition) -> str | None:
        return self._armor_classes.get(unit.key)

    def overrides(self, definition: Definition) -> dict[str, Value]:
        if definition.kind != "feature":
            return {}
        reclaimable, automatic = definition.value("reclaimable"), definition.value("autoreclaimable")
        if reclaimable is None:
            reclaimable = not definition.value("indestructible")
        return {
            "reclaimable": reclaimable,
            "autoreclaimable": reclaimable if automatic is None else automatic,
        }

    def damage(self, weapon: Definition) -> dict[str, float]:
        damage = super().damage(weapon)
        return damage | {"default": damage["default"] or 1}

    def _derive(self, definition: Definition) -> dict[str, Figure]:
        if definition.kind == "weapon":
            return _weapon_figures(definition)
        if definition.kind != "unit":
            return {}
        figures = self._total_dps(definition)
        if speed := abs(definition.number("speed")):
            figures["speed"] = figure(
                speed, "speed", "elmos/s", f"speed, or else maxVelocity * {TICKS_PER_SECOND}"
            )
        return figures

    def build_seconds(self, unit: Definition, builder: Definition) -> Figure | None:
        power = builder.number("workertime")
        if power < 1e-6:
            return None
        return figure(unit.number("buildtime") / power, "time to build", "s", "buildTime / workerTime")

    @cached_property
    def _armor_classes(self) -> dict[str, str]:
        return {
            unit: key for key, armor in sorted(self.index.loaded("armor").items()) for unit in armor.texts()
        }


def _is_unread_slot(unit: Definition, key: str) -> bool:
    if key in _OPTIONAL_SLOTS or not key.startswith("weapon"):
        return False
    return key not in takewhile(unit.texts().__contains__, _LATER_SLOTS)


def _weapon_figures(weapon: Definition) -> dict[str, Figure]:
    figures = {}
    if radius := weapon.number("damageareaofeffect") / 2:
        figures["blast_radius"] = figure(radius, "blast radius", "elmos", "areaOfEffect / 2")
    special = any(map(weapon.value, _SPECIAL))
    if special or fold(weapon.text("weapontype") or "") == "shield" or not weapon.number("default", "damage"):
        return figures
    shots = weapon.number("burst") * weapon.number("projectiles")
    rate = weapon.number("default", "damage") * shots / max(weapon.number("reloadtime"), 1 / TICKS_PER_SECOND)
    formula = "damage * burst * projectiles / max(reloadTime, 1 / 30)"
    return figures | {"dps": figure(rate, "damage per second", "", formula)}
