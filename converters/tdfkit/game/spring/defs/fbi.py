"""Turns an FBI file's flat keys into the table that Lua and the engine expect of a unit."""

import re

from .host import Host, Table, is_true
from .listing import lower, normal

WEAPON_SLOTS = 32
SLOT_KEYS = {
    "name": "weapon",
    "badtargetcategory": "badtargetcategory",
    "onlytargetcategory": "onlytargetcategory",
    "slaveto": "weaponslaveto",
    "maindir": "weaponmaindir",
    "fuelusage": "weaponfuelusage",
    "maxangledif": "maxangledif",
}
"""Each key of a weapon slot, with the FBI key that holds it before the slot's number."""
NAMED_SLOT_KEYS = ("wpri_badtargetcategory", "wsec_badtargetcategory", "wspe_badtargetcategory")
BUILD_KEY = re.compile(r"canbuild([0-9]{1,18})")

_OPTIONAL_SLOTS = 3
_KEYS_BY_SLOT = {
    slot: {key: f"{stem}{slot}" for key, stem in SLOT_KEYS.items()} for slot in range(1, WEAPON_SLOTS + 1)
}
_SOUND_KEY = re.compile(r"([^0-9]+)([0-9]{0,9})")


def build_lists(host: Host, side_data: Table) -> dict[str, Table]:
    """The units under each builder of [CANBUILD], in the order of their keys' numbers."""
    lists = {}
    section: Table = side_data["canbuild"] if host.is_table(side_data) else None
    for builder, entries in section.items() if host.is_table(section) else ():
        if host.is_table(entries):
            numbered = [
                (int(match[1]), lower(unit))
                for key, unit in entries.items()
                if isinstance(unit, str) and (match := BUILD_KEY.search(key.lower()))
            ]
            lists[lower(builder)] = host.table([unit for _, unit in sorted(numbered)])
    return lists


def sound_table(category: Table) -> dict[str, str | dict[int, str]]:
    """Gather `ok1`, `ok2` and so on of a sound category into one list."""
    sounds: dict[str, str | dict[int, str]] = {}
    for key, sound in category.items():
        if isinstance(sound, str) and (match := _SOUND_KEY.search(key.lower())):
            if not match[2]:
                sounds[match[1]] = lower(sound)
            elif isinstance(variants := sounds.setdefault(match[1], {}), dict):
                variants[int(match[2])] = lower(sound)
    return sounds


def convert_unit(host: Host, unit: Table, path: str, sounds: Table, builds: dict[str, Table]) -> None:
    name = unit["unitname"] = normal(path).rpartition("/")[2][:-4]
    if (cloaked := _take(unit, "init_cloaked")) is not None and unit["initcloaked"] is None:
        unit["initcloaked"] = cloaked
    if weapons := _take_weapons(unit):
        unit["weapons"] = host.table(weapons)
    category = _take(unit, "soundcategory")
    if isinstance(category, str) and is_true(found := sounds[lower(category)]):
        unit["sounds"] = found
    if host.is_table(effects := unit["sfxtypes"]):
        generators: list[str] = []
        while (generator := _take(effects, f"explosiongenerator{len(generators)}")) is not None:
            generators.append(generator)
        effects["explosiongenerators"] = host.table(generators)
    unit["buildoptions"] = builds.get(name)


def _take_weapons(unit: Table) -> dict[int, dict[str, str]]:
    weapons: dict[int, dict[str, str]] = {}
    for slot, names in _KEYS_BY_SLOT.items():
        if unit[names["name"]] is None:
            if slot > _OPTIONAL_SLOTS:
                break
            continue
        weapon = {key: _take(unit, name) for key, name in names.items() if unit[name] is not None}
        if not weapons:  # the first slot in use erases all three keys, so only it can profit by one
            for named_slot, key in enumerate(NAMED_SLOT_KEYS, 1):
                if (avoided := _take(unit, key)) is not None and named_slot == slot:
                    weapon["badtargetcategory"] = avoided
        weapons[slot] = weapon
    return weapons


def _take(table: Table, key: str) -> Table:
    value = table[key]
    if value is not None:
        table[key] = None
    return value
