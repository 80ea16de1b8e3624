"""Compares a loaded game with what the engine itself loaded."""

import math
from functools import partial, reduce

from spring.counterparts import BY_KIND, MOVECLASS, ONLY_IF_SET

# The engine adds these for the map.
MAP_FEATURES = {"geovent", *(f"treetype{number}" for number in range(16))}


def agree(ours, theirs):
    if isinstance(theirs, float):
        return isinstance(ours, int | float) and math.isclose(ours, theirs, rel_tol=1e-5, abs_tol=2e-4)
    if isinstance(theirs, dict) and isinstance(ours, dict):
        return ours.keys() == theirs.keys() and all(agree(ours[key], theirs[key]) for key in ours)
    return ours == theirs or not (ours or theirs)


def in_order(numbered):
    return [numbered[key] for key in sorted(numbered or {}, key=int)]


def stem(model):
    return model.lower().removeprefix("objects3d/").removesuffix(".3do").removesuffix(".s3o")


def key_of(definition):
    return definition.key if definition else None


def pairs(game, kind, name, theirs):
    """Each of the engine's keys that has a counterpart, with our value and its own."""
    found = game.index.find(kind, name)
    yield from by_table(game, found, BY_KIND[kind], theirs)
    linked = partial(game.references.linked, found)
    if kind == "weapon":
        yield "model", stem(found.text("model")), stem(theirs["visuals"]["modelName"])
        damage = game.stats.damage(found)
        classes = dict.fromkeys(theirs["damages"], damage["default"])
        yield "damages", classes | damage, theirs["damages"]
    if kind != "unit":
        return
    if theirs["isFighterAirUnit"] or theirs["isBomberAirUnit"]:
        yield "maxAcc", found.number("maxacc") or 0.065, theirs["maxAcc"]
    else:
        yield "maxAcc", found.number("acceleration"), theirs["maxAcc"]
    yield "model", stem(found.text("objectname")), stem(theirs["modelname"])
    yield "armorType", game.stats.armor_class(found) or "default", theirs["armorType"]
    weapons = [weapon.key for weapon in game.references.weapons(found).values() if weapon.key != "noweapon"]
    yield "weapons", weapons, [weapon for weapon in in_order(theirs.get("weapons")) if weapon != "noweapon"]
    builds = [entry.unit.lower() for entry in game.menus.by_builder.get(name, [])]
    yield "buildOptions", builds, in_order(theirs.get("buildOptions"))
    yield "wreckName", (found.text("corpse") or "").lower(), theirs["wreckName"].lower()
    for ours, key in (("explodeas", "deathExplosion"), ("selfdestructas", "selfDExplosion")):
        yield key, key_of(linked(ours) or game.index.find("weapon", "noweapon")), theirs.get(key)
    if move := theirs.get("moveDef"):
        yield "moveDef.name", key_of(linked("movementclass")), move["name"]
        yield from by_table(game, linked("movementclass"), MOVECLASS, move)


def by_table(game, found, table, theirs):
    overrides = game.stats.overrides(found)

    def value(key):
        return overrides[key] if key in overrides else found.value(key)

    for key, ours in table.items():
        if ours in ONLY_IF_SET and ours not in overrides and ours not in found.texts():
            continue
        yield (
            key,
            value(ours) if isinstance(ours, str) else ours(value),
            reduce(dict.get, key.split("."), theirs),
        )


def differences(game, engine):
    for kind, definitions in engine.items():
        for name in definitions.keys() & game.index.loaded(kind):
            for key, ours, theirs in pairs(game, kind, name, definitions[name]):
                if not agree(ours, theirs):
                    yield kind, key, name, ours, theirs
