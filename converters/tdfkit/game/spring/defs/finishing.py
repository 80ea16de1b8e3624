"""What the engine does to the tables at the end of each step, unless the game has a `_post` script for it."""

import math
from collections.abc import Iterator

from .fbi import WEAPON_SLOTS
from .host import Host, Table, is_true, sequence
from .listing import lower

_TYPE_BY_FLAG = {
    "dropped": "AircraftBomb",
    "vlaunch": "StarburstLauncher",
    "beamlaser": "BeamLaser",
    "isshield": "Shield",
    "waterweapon": "TorpedoLauncher",
}
_COLOR_BY_TYPE = {"Cannon": "1.0 0.5 0.0", "EmgCannon": "0.9 0.9 0.2"}
LEGACY_WEAPON_KEYS = (
    "ballistic",
    "beamlaser",
    "beamweapon",
    "color",
    "color2",
    "dropped",
    "isshield",
    "lineofsight",
    "manualbombsettings",
    "rendertype",
    "vlaunch",
)
"""Total Annihilation's keys, which are turned into others and then erased."""
_MOST_TRAILS = 64


def named_tables(host: Host, table: Table) -> Iterator[tuple[str, Table]]:
    """The entries that can be definitions. The table may be changed meanwhile."""
    for name, value in list(table.items()) if host.is_table(table) else ():
        if isinstance(name, str) and host.is_table(value):
            yield name, value


def finish_units(host: Host, units: Table) -> None:
    for _, unit in named_tables(host, units):
        if isinstance(description := unit["description"], str) and description.startswith(": "):
            unit["description"] = description[2:]
        if isinstance(trail := unit["piecetrailcegtag"], str):
            if not host.is_table(unit["sfxtypes"]):
                unit["sfxtypes"] = host.table({})
            number = host.number(unit["piecetrailcegrange"])
            trails = range(1 if number is None else int(max(0, min(number, _MOST_TRAILS))))
            unit["sfxtypes"]["pieceexplosiongenerators"] = host.table([f"{trail}{n}" for n in trails])


def finish_features(host: Host, features: Table, units: Table) -> None:
    """List each unit's own features under its name, and point its references at them."""
    for owner, unit in named_tables(host, units):
        if host.is_table(unit["featuredefs"]):
            for feature in _adopt(host, features, owner, unit["featuredefs"]):
                _qualify(feature, "featuredead", owner, features)
            _qualify(unit, "corpse", owner, features)


def finish_weapons(host: Host, weapons: Table, units: Table) -> None:
    """The same for weapons; then translate Total Annihilation's keys."""
    for owner, unit in named_tables(host, units):
        if not host.is_table(unit["weapondefs"]):
            continue
        _adopt(host, weapons, owner, unit["weapondefs"])
        slots = unit["weapons"]
        for number in range(1, WEAPON_SLOTS + 1) if host.is_table(slots) else ():
            if host.is_table(slot := slots[number]):
                if isinstance(own := slot["def"], str) and is_true(weapons[f"{owner}_{lower(own)}"]):
                    slot["name"] = f"{owner}_{lower(own)}"
                slot["def"] = None
        for key in ("explodeas", "selfdestructas"):
            _qualify(unit, key, owner, weapons, any_case=False)
    for name, weapon in named_tables(host, weapons):
        _modernise(host, name, weapon)


def drop_unused_classes(host: Host, classes: Table, units: Table) -> list[str]:
    """Remove the movement classes that no unit names in the same letter case, and return their names."""
    used = {name for _, unit in named_tables(host, units) if isinstance(name := unit["movementclass"], str)}
    listed = list(filter(host.is_table, sequence(classes)))
    unused = [found["name"] not in used and not is_true(found["dont_remove"]) for found in listed]
    kept = [found for found, drop in zip(listed, unused, strict=True) if not drop]
    for index in range(len(listed)):
        classes[index + 1] = kept[index] if index < len(kept) else None
    return [str(found["name"] or "") for found, drop in zip(listed, unused, strict=True) if drop]


def _adopt(host: Host, everyone: Table, owner: str, own: Table) -> list[Table]:
    adopted = dict(named_tables(host, own))
    for name, definition in adopted.items():
        everyone[f"{owner}_{name}"] = definition
    return list(adopted.values())


def _qualify(table: Table, key: str, owner: str, targets: Table, *, any_case: bool = True) -> None:
    if isinstance(name := table[key], str):
        qualified = f"{owner}_{lower(name) if any_case else name}"
        if is_true(targets[qualified]):
            table[key] = qualified


def _is_on(value: object) -> bool:
    """Unlike the engine's own reading of a switch, "0.0" and "FALSE" are on here."""
    return isinstance(value, str | int | float) and value not in (0, "0", "false")


def _modernise(host: Host, name: str, weapon: Table) -> None:
    if _is_on(weapon["stockpile"]) and weapon["stockpiletime"] is None:
        weapon["stockpiletime"], weapon["reloadtime"] = weapon["reloadtime"], 2
    kind = weapon["weapontype"]
    if kind is None:
        kind = weapon["weapontype"] = _infer_type(host, name, weapon)
    elif kind == "LightingCannon":
        kind = weapon["weapontype"] = "LightningCannon"
    if kind == "AircraftBomb" and is_true(weapon["manualbombsettings"]):
        _time_bombs(host, weapon)
    if not is_true(weapon["rgbcolor"]):
        weapon["rgbcolor"] = _COLOR_BY_TYPE.get(kind) or _color_of_hue(host.number(weapon["color"]) or 0)
    if not is_true(weapon["craterareaofeffect"]):
        weapon["craterareaofeffect"] = (host.number(weapon["areaofeffect"]) or 0) * 1.5
    if _is_on(weapon["ballistic"]) or _is_on(weapon["dropped"]):
        weapon["gravityaffected"] = True
    for key in LEGACY_WEAPON_KEYS:
        if weapon[key] is not None:
            weapon[key] = None


def _infer_type(host: Host, name: str, weapon: Table) -> str:
    for flag, kind in _TYPE_BY_FLAG.items():
        if _is_on(weapon[flag]):
            return kind
    if "disintegrator" in lower(name):
        return "DGun"
    if not _is_on(weapon["lineofsight"]):
        return "Cannon"
    render_type, model = host.number(weapon["rendertype"]), weapon["model"]
    guesses = {
        "LightningCannon": render_type == 7,
        "LaserCannon": (isinstance(model, str) and "laser" in model.lower()) or _is_on(weapon["beamweapon"]),
        "MissileLauncher": _is_on(weapon["smoketrail"]),
        "EmgCannon": render_type == 4 and host.number(weapon["color"]) == 2,
        "Flame": render_type == 5,
    }
    return next((kind for kind, fits in guesses.items() if fits), "Cannon")


def _time_bombs(host: Host, weapon: Table) -> None:
    """A short reload time meant a second of bombing in Total Annihilation, and a long one two bombs."""
    written = host.number(weapon["reloadtime"])
    reload = 1 if written is None else written
    if reload >= 0.5:
        timing = reload, 0.4, 2
    else:
        gap = min(0.2, reload)
        timing = 5, gap, math.floor(1 / gap + 1) if gap > 1e-9 else 0
    weapon["reloadtime"], weapon["burstrate"], weapon["burst"] = timing


def _color_of_hue(color: float) -> str:
    """A fully saturated colour for a hue from 0 to 255. The engine skips a tenth of the circle after cyan."""
    hue = color / 255
    hue += 0.1 if hue > 0.5 else 0
    sixths = (hue - 1 if hue > 1 else hue) * 6
    sector = int(max(0, min(5, sixths)))
    rising, falling = sixths - sector, sector + 1 - sixths
    colors = (1, rising, 0), (falling, 1, 0), (0, 1, rising), (0, falling, 1), (rising, 0, 1), (1, 0, falling)
    return " ".join(f"{part:.3f}" for part in colors[sector])
