"""The values that the engine bounds, or whose default depends on other keys."""

import math

from ..definitions import Definition
from ..loading import TICKS_PER_SECOND
from ..values import Value, tidy
from .definitions import SpringDefinition
from .fbi_keys import ALIASES, RENAMED_UNIT_KEYS
from .rejection import needs_class

Values = dict[str, Value]

_ANY = math.inf
_MASS = (1, 1e6)
_BOUNDS: dict[str, dict[str, tuple[float, float]]] = {
    "unit": {
        "builddistance": (38, _ANY),
        "crashdrag": (0, 1),
        "firestate": (-_ANY, 3),
        "footprintx": (1, _ANY),
        "footprintz": (1, _ANY),
        "maxslope": (0, 89),
        "movestate": (-_ANY, 2),
        "power": (0.001, _ANY),
        "wingdrag": (0, 1),
    },
    "weapon": {
        "cylindertargeting": (0, 128),
        "edgeeffectiveness": (-_ANY, 1),
        "firestarter": (0, _ANY),
        "paralyzetime": (0, _ANY),
        "targetborder": (-1, 1),
    },
    "feature": {"footprintx": (1, _ANY), "footprintz": (1, _ANY)},
    "moveclass": {"footprintx": (1, _ANY), "footprintz": (1, _ANY)},
}
_SPRING_LEAST = {"buildcostmetal": 1, "maxdamage": 0.1, "buildtime": 0.1}
"""Spring 106 raises these, where Recoil takes a cost as it is and rejects the others."""
_BUILDER_SKILLS = {"canrestore": "terraformspeed", "canrepair": "repairspeed", "canreclaim": "reclaimspeed"}
_OTHER_SKILLS = {"cancapture": "capturespeed", "canresurrect": "resurrectspeed"}
_ANY_TYPE = ""
_DEFAULTS_BY_TYPE: dict[str, Values] = {
    _ANY_TYPE: {"heightmod": 0.2, "interceptedbyshieldtype": 0, "burnblow": False, "leadlimit": -1},
    "AircraftBomb": {"interceptedbyshieldtype": 8},
    "BeamLaser": {"heightmod": 1, "interceptedbyshieldtype": 2},
    "Cannon": {"heightmod": 0.8, "interceptedbyshieldtype": 1},
    "DGun": {"leadlimit": 0},
    "EmgCannon": {"interceptedbyshieldtype": 1},
    "Flame": {"interceptedbyshieldtype": 16},
    "LaserCannon": {"burnblow": True, "interceptedbyshieldtype": 2},
    "LightningCannon": {"heightmod": 1, "interceptedbyshieldtype": 64},
    "Melee": {"interceptedbyshieldtype": 256, "targetborder": 1, "cylindertargeting": 1},
    "MissileLauncher": {"interceptedbyshieldtype": 4},
    "Rifle": {"interceptedbyshieldtype": 128},
    "StarburstLauncher": {"interceptedbyshieldtype": 4},
    "TorpedoLauncher": {"interceptedbyshieldtype": 32},
}


def adjusted_values(definition: Definition, recoil: bool) -> Values:
    kind, texts = definition.kind, definition.texts()
    values: Values = {}
    for key in _BOUNDS.get(kind, {}).keys() & texts:
        number = definition.number(key)
        if (bounded := _within(number, _BOUNDS[kind][key])) != number:
            values[key] = bounded
    if kind == "unit":
        _adjust_unit(definition, values, recoil)
    elif kind == "weapon":
        _adjust_weapon(definition, values)
    elif kind == "feature":
        _adjust_feature(definition, values)
    aliases = ALIASES.get(kind, {}).items()
    return values | {newer: values[older] for newer, older in aliases if older in values}


def _adjust_unit(unit: Definition, values: Values, recoil: bool) -> None:
    texts, number = unit.texts(), unit.number
    for key, least in () if recoil else _SPRING_LEAST.items():
        if (number(key) if key in texts else 0) < least:
            values[key] = least
    metal = number("buildcostmetal") if recoil else max(number("buildcostmetal"), 1)
    values["mass"] = _within(number("mass") if "mass" in texts else metal, _MASS)
    if "maxvelocity" in texts:  # to fewer digits than it has, so that a speed of 50 comes back as 50
        values["speed"] = tidy(float(f"{abs(number('maxvelocity')) * TICKS_PER_SECOND:.6g}"))
    values["brakerate"] = abs(number("brakerate" if "brakerate" in texts else "acceleration"))
    values["cancloak"] = _or_default(unit, "cancloak", number("cloakcost") != 0)
    on_ground = isinstance(unit, SpringDefinition) and needs_class(unit.raw)
    values["floater"] = not on_ground and _or_default(unit, "floater", "waterline" in texts)
    if "upright" in texts:
        values["upright"] = unit.value("upright") or not (on_ground or unit.value("canfly"))
    if recoil and "maxacc" in texts:
        values["acceleration"] = unit.value("maxacc")
    builder = values["builder"] = bool(unit.value("builder")) and number("workertime") > 0
    for skill, speed in (_BUILDER_SKILLS | _OTHER_SKILLS).items():
        is_on = _or_default(unit, skill, builder and skill in _BUILDER_SKILLS)
        values[skill] = bool(is_on and number(speed) > 0)
    if "cansubmerge" in texts:
        values["cansubmerge"] = bool(unit.value("cansubmerge") and unit.value("canfly"))
    for written, key in RENAMED_UNIT_KEYS.items():  # results keep the spelling of the FBI file too
        if key in texts and (written == "init_cloaked" or unit.node.get(written) is not None):
            values[written] = unit.value(key)


def _adjust_weapon(weapon: Definition, values: Values) -> None:
    kind, texts = weapon.text("weapontype") or "Cannon", weapon.texts()
    defaults = _DEFAULTS_BY_TYPE[_ANY_TYPE] | _DEFAULTS_BY_TYPE.get(kind, {})
    values |= {key: default for key, default in defaults.items() if key not in texts}
    if "predictboost" not in texts:
        values["predictboost"] = 0.5 if weapon.value("burnblow") else 0
    if weapon.number("dyndamagerange") <= 0:
        values["dyndamagerange"] = weapon.value("range")
    if kind == "Flame":
        values["duration"] = weapon.value("flamegfxtime")
    elif kind == "TorpedoLauncher":
        values["waterweapon"] = True
    if "damageareaofeffect" in texts:
        values["areaofeffect"] = weapon.value("damageareaofeffect")


def _adjust_feature(feature: Definition, values: Values) -> None:
    number, texts = feature.number, feature.texts()
    values["reclaimable"] = _or_default(feature, "reclaimable", not feature.value("indestructible"))
    values["autoreclaimable"] = _or_default(feature, "autoreclaimable", values["reclaimable"])
    if number("damage") < 0.1:
        values["damage"] = 0.1
    time = number("reclaimtime") if "reclaimtime" in texts else (number("metal") + number("energy")) * 6
    values["reclaimtime"] = tidy(round(max(time, 1), 4))


def _or_default(definition: Definition, key: str, default: Value) -> Value:
    value = definition.value(key) if key in definition.texts() else None
    return default if value is None else value


def _within(number: float, bounds: tuple[float, float]) -> float:
    return tidy(max(bounds[0], min(bounds[1], number)))
