"""Figures derived from stored values, at normal game speed, for a fresh and healthy unit."""

from collections.abc import Iterable

from ..definitions import Definition, Figure
from ..loading import TICKS_PER_SECOND, figure, total_dps

_FIRING_ROUTINES = ("turret", "vlaunch", "lineofsight", "selfprop", "dropped")
_FIRING = ("id", "commandfire", "stockpile", "paralyzer", "reloadtime", "burst", *_FIRING_ROUTINES)
KEYS = {
    "weapon": frozenset(("damage", "areaofeffect", "energypershot", "metalpershot", *_FIRING)),
    "unit": frozenset(("maxvelocity", "turnrate", "weapon1", "weapon2", "weapon3")),
}


def of_weapon(weapon: Definition) -> dict[str, Figure]:
    ticks = round(weapon.number("reloadtime") * TICKS_PER_SECOND)
    rate = TICKS_PER_SECOND / max(ticks, 1)
    per_second = "30 / max(trunc(reloadtime * 30), 1)"
    figures = {}
    if radius := weapon.number("areaofeffect") // 2:
        figures["blast_radius"] = figure(radius, "blast radius", "px", "areaofeffect // 2")
    # A stockpiled shot has no reload, and a weapon with no firing routine is only ever an explosion.
    fires = any(map(weapon.value, _FIRING_ROUTINES))
    if weapon.value("stockpile") or not (fires or ticks):
        return figures
    if not weapon.value("paralyzer"):
        shots = 1 if weapon.value("dropped") else max(weapon.number("burst"), 1)
        damage = weapon.number("default", "damage") * shots * rate
        figures["dps"] = figure(damage, "damage per second", "", f"damage * max(burst, 1) * {per_second}")
    for resource in ("energy", "metal"):
        if cost := weapon.number(f"{resource}pershot"):
            formula = f"{resource}pershot * {per_second}"
            figures[f"{resource}_per_second"] = figure(cost * rate, f"{resource} drain", "/s", formula)
    return figures


def of_unit(unit: Definition, weapons: Iterable[Definition]) -> dict[str, Figure]:
    figures = total_dps(weapons)
    if velocity := unit.number("maxvelocity"):
        figures["speed"] = figure(velocity * TICKS_PER_SECOND, "speed", "px/s", "MaxVelocity * 30")
    if turn := unit.number("turnrate"):
        degrees = turn * TICKS_PER_SECOND * 360 / 65536
        figures["turn_speed"] = figure(degrees, "turning speed", "°/s", "TurnRate * 30 * 360 / 65536")
    return figures


def of_feature(feature: Definition) -> dict[str, Figure]:
    if not feature.value("reclaimable"):
        return {}
    ticks = int(15 + (feature.number("metal") + feature.number("energy")) / 2)
    formula = "trunc(15 + (metal + energy) / 2) / 30"
    return {"reclaim_seconds": figure(ticks / TICKS_PER_SECOND, "time to reclaim", "s", formula)}


def build_seconds(unit: Definition, builder: Definition) -> Figure | None:
    power = builder.number("workertime") // TICKS_PER_SECOND * TICKS_PER_SECOND
    if not power:
        return None
    return figure(
        unit.number("buildtime") / power, "time to build", "s", "BuildTime / (30 * (WorkerTime // 30))"
    )
