"""Spells a loaded table with the keys of an FBI or TDF file, so that it reads alike however it was written."""

import re
import struct
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from ...fields.table import field_table
from ...syntax.numbers import whole_float
from ...text.encodings import fold
from ..elements import Table
from ..loading import TICKS_PER_SECOND
from .defs.fbi import NAMED_SLOT_KEYS, SLOT_KEYS, WEAPON_SLOTS
from .defs.finishing import LEGACY_WEAPON_KEYS
from .lua_text import Path
from .results import RawTable

ALIASES = {
    "unit": {
        "health": "maxdamage",
        "metalcost": "buildcostmetal",
        "energycost": "buildcostenergy",
        "speed": "maxvelocity",
        "rspeed": "maxreversevelocity",
        "maxdec": "brakerate",
        "metalupkeep": "metaluse",
        "energyupkeep": "energyuse",
        "cruisealtitude": "cruisealt",
        "canmanualfire": "candgun",
        "sightemitheight": "losemitheight",
        "maxthisunit": "unitrestricted",
        "harvestmetalstorage": "harveststorage",
        "humanname": "name",
    },
    "feature": {"health": "damage"},
    "side": {"startunit": "commander"},
}
"""By kind, each newer key with the older one that it overrides."""

RENAMED_UNIT_KEYS = {
    "init_cloaked": "initcloaked",
    **{key: f"badtargetcategory{slot}" for slot, key in enumerate(NAMED_SLOT_KEYS, 1)},
}
"""The keys that only an FBI file can use, with those that take their values."""

_FROM_LEGACY_KEYS = ("weapontype", "rgbcolor", "gravityaffected")
_TRANSLATED: dict[str, dict[str, tuple[str, ...]]] = {
    "unit": {"maxacc": ("maxacc", "acceleration"), **{key: (new,) for key, new in RENAMED_UNIT_KEYS.items()}},
    "weapon": {
        **{key: (key, *_FROM_LEGACY_KEYS) for key in LEGACY_WEAPON_KEYS},
        "manualbombsettings": ("manualbombsettings", "reloadtime", "burst", "burstrate"),
        "reloadtime": ("reloadtime", "stockpiletime", "burst", "burstrate"),
    },
}
_PER_SECOND = ("speed", "rspeed")  # their older keys are per tick
_WEAPON_SECTIONS = {
    "textures": {str(number): f"texture{number}" for number in range(1, 5)},
    "shield": {
        "smart": "smartshield",
        "exterior": "exteriorshield",
        "visible": "visibleshield",
        "visiblerepulse": "visibleshieldrepulse",
        "visiblehitframes": "visibleshieldhitframes",
        **{
            key: f"shield{key}"
            for key in (
                *("repulser", "maxspeed", "force", "radius", "power", "startingpower", "powerregen", "alpha"),
                *("powerregenenergy", "energyuse", "intercepttype", "badcolor", "goodcolor", "armortype"),
            )
        },
    },
}
_UNIT_TABLES = ("buildoptions", "weapondefs", "featuredefs")
_SLOT_KEYS = frozenset(f"{stem}{slot}" for stem in SLOT_KEYS.values() for slot in range(1, WEAPON_SLOTS + 1))
_SLOT_KEY_OF_STEM = {stem: key for key, stem in SLOT_KEYS.items()}
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})")
_SINGLE = struct.Struct("f")
_LARGEST_SINGLE = 3.4028234e38


def fbi_keys(kind: str, name: str, table: RawTable) -> Table:
    """Build options are left out: they are the unit's menu."""
    if kind == "armor":
        return dict.fromkeys((fold(_text(member)) for member in sequence(table)), "")
    keys = dict(table)
    if kind == "unit":
        _flatten_unit(name, keys)
    elif kind == "weapon":
        for section, names in _WEAPON_SECTIONS.items():
            if isinstance(keys.get(section), dict):
                keys |= {
                    names.get(str(key), f"{section}{key}"): value for key, value in keys.pop(section).items()
                }
    aliases = ALIASES.get(kind, {})
    for newer in [key for key in aliases if key in keys]:
        value = keys.pop(newer)
        if newer in _PER_SECOND and (number := whole_float(_text(value))) is not None:
            value = f"{number / TICKS_PER_SECOND:.7g}"
        keys[aliases[newer]] = value
    return _texts(keys, _not_switches(kind))


def loaded_keys(kind: str, key: str) -> tuple[str, ...]:
    """The keys of `fbi_keys` that a key of a TDF file bears on."""
    if key in ALIASES.get(kind, {}):
        return (ALIASES[kind][key],)
    return _TRANSLATED.get(kind, {}).get(key, (key,))


def lua_paths(kind: str, path: Path) -> Iterator[Path]:
    """The places in a Lua table that can give the value at a path of `fbi_keys`."""
    key, rest = path[0], path[1:]
    yield from ((newer, *rest) for newer, older in ALIASES.get(kind, {}).items() if older == key)
    yield path
    numbered = _NUMBERED.fullmatch(path[-1])
    if kind == "unit" and numbered and rest:
        yield key, "explosiongenerators", str(int(numbered[2]) + 1)
    elif kind == "unit" and numbered:
        stem, slot = numbered.groups()
        yield "weapons", slot, _SLOT_KEY_OF_STEM.get(stem, stem.removeprefix("slot"))
        if stem == "weapon":
            yield "weapons", slot, "def"
    elif kind == "weapon":
        for section, names in _WEAPON_SECTIONS.items():
            yield from ((section, inner) for inner, flat in names.items() if flat == key)


def numbered(table: object) -> dict[int, Any]:
    """The entries that have number keys, in order."""
    entries = table.items() if isinstance(table, dict) else ()
    found = {int(key): value for key, value in entries if isinstance(key, int) or _is_index(key)}
    return {number: found[number] for number in sorted(found)}


def sequence(table: object) -> list[Any]:
    """The entries from 1 up to the first gap."""
    entries = (entry for entry in numbered(table).items() if entry[0] > 0)
    return [value for place, (number, value) in enumerate(entries, 1) if place == number]


def single(number: float) -> float:
    """The nearest of the engine's 32-bit numbers."""
    rounded: float = _SINGLE.unpack(_SINGLE.pack(number))[0] if abs(number) <= _LARGEST_SINGLE else number
    return rounded


@lru_cache(maxsize=16384)
def number_text(number: float) -> str:
    """The shortest text that the engine reads as the same number: 0.1 * 3 is 0.3."""
    stored = single(number)
    if abs(stored) < 2**31 and stored == int(stored):
        return str(int(stored))
    return next(
        (text for digits in (7, 8) if single(float(text := f"{stored:.{digits}g}")) == stored),
        f"{stored:.9g}",
    )


def _flatten_unit(name: str, keys: RawTable) -> None:
    # Only the table of weapons counts: keys such as `weapon7` that are left beside it are never read.
    for key in (*_UNIT_TABLES, *(keys.keys() & _SLOT_KEYS)):
        keys.pop(key, None)
    if fold(_text(keys.get("unitname"))) == name:  # an FBI unit is given this key, and nothing reads it
        del keys["unitname"]
    if "maxacc" in keys and _text(keys.get("canfly", False)) in ("0", "false"):  # a plane has both
        keys["acceleration"] = keys.pop("maxacc")
    for slot, weapon in numbered(keys.pop("weapons", None)).items():
        if 1 <= slot <= WEAPON_SLOTS:
            settings = dict(weapon) if isinstance(weapon, dict) else {"name": weapon}
            if "def" in settings:  # as written, before the weapon gets its unit's name
                settings.setdefault("name", f"{name}_{fold(_text(settings.pop('def')))}")
            keys |= {f"{SLOT_KEYS.get(key) or f'slot{key}'}{slot}": value for key, value in settings.items()}
    if isinstance(keys.get("sfxtypes"), dict):
        effects = keys["sfxtypes"] = dict(keys["sfxtypes"])
        generators = numbered(effects.pop("explosiongenerators", None))
        effects |= {f"explosiongenerator{number - 1}": effect for number, effect in generators.items()}


def _texts(table: RawTable, not_switches: frozenset[str] = frozenset()) -> dict[str, Any]:
    """Turn every value that is not text yet into text or a section, in place."""
    for key in [key for key, value in table.items() if type(value) is not str]:
        value = table[key]
        if isinstance(value, dict):
            table[key] = _vector(value) or _texts({str(name): item for name, item in value.items()})
        else:
            table[key] = _text(value)
        if table[key] == {} or (type(value) is bool and key in not_switches):  # as if it were absent
            del table[key]
    return table


def _vector(table: RawTable) -> str:
    """A colour or a direction, which the engine reads alike from `{1, 0, 0}` and from "1 0 0"."""
    parts = sequence(table) if len(table) in (3, 4) and ("1" in table or 1 in table) else []
    is_vector = len(parts) == len(table) and all(type(part) in (int, float) for part in parts)
    return " ".join(map(number_text, parts)) if is_vector else ""


def _text(value: object) -> str:
    if isinstance(value, (int, float)):  # a switch too
        return number_text(value)
    return value if isinstance(value, str) else ""


def _is_index(key: str) -> bool:
    return key.isascii() and key.isdigit() and len(key) < 10


@cache
def _not_switches(kind: str) -> frozenset[str]:
    return frozenset(key for key, field in field_table("spring").keys(kind).items() if field.type != "flag")
