"""Total Annihilation's values in effect. Figures hold at normal game speed, for a fresh and healthy unit."""

from ..definitions import Definition, Figure, Reason
from ..loading import TICKS_PER_SECOND, figure
from ..stats import Stats
from ..values import Value
from . import units
from .index import TaIndex

_FIRING_ROUTINES = ("turret", "vlaunch", "lineofsight", "selfprop", "dropped")


class TaStats(Stats):
    index: TaIndex

    def damage(self, weapon: Definition) -> dict[str, float]:
        return super().damage(weapon) | self.inherited_damage(weapon)

    def inherited_damage(self, definition: Definition) -> dict[str, float]:
        inherited = (
            self.index.weapon_table.inherited_damage(definition) if definition.kind == "weapon" else {}
        )
        return {key: value for key, value in inherited.items() if key not in definition.texts("damage")}

    def overrides(self, definition: Definition) -> dict[str, Value]:
        if definition.kind == "moveclass":
            return units.terrain(definition)
        if definition.kind != "unit":
            return {}
        return units.overrides(definition, self.references.linked(definition, "movementclass"))

    def inert_keys(self, definition: Definition) -> dict[str, Reason]:
        if definition.kind != "unit":
            return {}
        return units.inert_keys(definition, self.references.linked(definition, "movementclass"))

    def _hits_only_aircraft(self, weapon: Definition) -> bool:
        return bool(weapon.value("toairweapon"))

    def _derive(self, definition: Definition) -> dict[str, Figure]:
        if definition.kind == "unit":
            return self._total_dps(definition) | _unit_figures(definition)
        if definition.kind == "weapon":
            return _weapon_figures(definition, self.target_damage(definition))
        return _feature_figures(definition) if definition.kind == "feature" else {}

    def build_seconds(self, unit: Definition, builder: Definition) -> Figure | None:
        power = builder.number("workertime") // TICKS_PER_SECOND * TICKS_PER_SECOND
        if not power:
            return None
        return figure(
            unit.number("buildtime") / power, "time to build", "s", "BuildTime / (30 * (WorkerTime // 30))"
        )


def _weapon_figures(weapon: Definition, damage: float) -> dict[str, Figure]:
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
        figures["dps"] = figure(
            damage * shots * rate, "damage per second", "", f"damage * max(burst, 1) * {per_second}"
        )
    for resource in ("energy", "metal"):
        if cost := weapon.number(f"{resource}pershot"):
            formula = f"{resource}pershot * {per_second}"
            figures[f"{resource}_per_second"] = figure(cost * rate, f"{resource} drain", "/s", formula)
    return figures


def _unit_figures(unit: Definition) -> dict[str, Figure]:
    figures = {}
    if velocity := unit.number("maxvelocity"):
        figures["speed"] = figure(velocity * TICKS_PER_SECOND, "speed", "px/s", "MaxVelocity * 30")
    if turn := unit.number("turnrate"):
        degrees = turn * TICKS_PER_SECOND * 360 / 65536
        figures["turn_speed"] = figure(degrees, "turning speed", "°/s", "TurnRate * 30 * 360 / 65536")
    return figures


def _feature_figures(feature: Definition) -> dict[str, Figure]:
    if not feature.value("reclaimable"):
        return {}
    ticks = int(15 + (feature.number("metal") + feature.number("energy")) / 2)
    formula = "trunc(15 + (metal + energy) / 2) / 30"
    return {"reclaim_seconds": figure(ticks / TICKS_PER_SECOND, "time to reclaim", "s", formula)}
