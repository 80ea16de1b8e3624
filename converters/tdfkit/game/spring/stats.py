"""Spring's armour classes, damage and derived figures."""

from functools import cached_property

from ...syntax.numbers import whole_float
from ...text.encodings import fold
from ..definitions import Definition, Figure, Reason
from ..loading import TICKS_PER_SECOND, figure
from ..stats import Stats
from ..values import Value
from .adjustments import adjusted_values
from .fbi_keys import single
from .index import SpringIndex
from .references import SpringReferences

_AIRCRAFT = frozenset(("vtol", "air", "aircraft"))  # the usual names of their category
_DPS_FORMULA = "damage * burst * projectiles * 30 / max(reload frames, frames of the salvo)"


class SpringStats(Stats):
    index: SpringIndex
    references: SpringReferences

    def overrides(self, definition: Definition) -> dict[str, Value]:
        if definition not in self._overrides:
            self._overrides[definition] = adjusted_values(definition, self.index.is_for_recoil)
        return self._overrides[definition]

    @cached_property
    def _overrides(self) -> dict[Definition, dict[str, Value]]:
        return {}

    def inert_keys(self, definition: Definition) -> dict[str, Reason]:
        if definition.kind != "unit":
            return {}
        reason = Reason("weapon-gap", "an empty or unknown weapon slot before it ends the list")
        read = {link.key for link in self.references.links(definition)}
        written = definition.written.texts()
        slots = (
            key for key, name in written.items() if name and key.startswith("weapon") and key[6:].isdecimal()
        )
        return {
            key: reason._replace(disputed=not self.index.is_whole)
            for key in slots
            if key not in read and not definition.via((key,))
        }

    def armor_class(self, unit: Definition) -> str | None:
        return self.armor_classes.get(unit.key)

    @cached_property
    def armor_classes(self) -> dict[str, str]:
        """The class that each name stands for. A unit is in the first, by name, that lists it."""
        classes: dict[str, str] = {}
        for key, armor in sorted(self.index.loaded("armor").items()):
            if key != "default":
                classes |= {member: key for member in armor.texts() if member not in classes}
                classes[key] = key
        classes.pop("default", None)
        return classes

    def damage(self, weapon: Definition) -> dict[str, float]:
        """A unit's name stands for its whole class, and of two names for a class the later in order wins."""
        texts, recoil = weapon.texts("damage"), self.index.is_for_recoil
        default = weapon.number("default", "damage")
        damage = {"default": default if recoil else default or 1}
        for name in sorted(texts.keys() - {"default"}):
            armor = self.armor_classes.get(name) or (name if self._may_be_class(name) else "")
            if armor and whole_float(texts[name]) is not None:
                amount = weapon.number(name, "damage")
                damage[armor] = amount if recoil else max(amount, 0)
        return damage

    def _may_be_class(self, name: str) -> bool:
        return self.index.may_define("armor", name) or not (self.index.is_whole or self.armor_classes)

    def build_seconds(self, unit: Definition, builder: Definition) -> Figure | None:
        power, time = builder.number("workertime"), self.value(unit, "buildtime")
        if power < 1e-6 or not isinstance(time, int | float):
            return None
        return figure(time / power, "time to build", "s", "buildTime / workerTime")

    def _hits_only_aircraft(self, weapon: Definition) -> bool:
        links = self.references.unit_links("weapon", weapon.key)
        slots = [(link.source, link.key[6:]) for link in links if link.key.startswith("weapon")]
        targets = {fold(unit.texts().get(f"onlytargetcategory{slot}", "")).strip() for unit, slot in slots}
        return bool(targets) and targets <= _AIRCRAFT

    def _derive(self, definition: Definition) -> dict[str, Figure]:
        if definition.kind == "weapon":
            return self._weapon_figures(definition)
        if definition.kind != "unit":
            return {}
        figures = self._total_dps(definition)
        if speed := abs(definition.number("speed")):
            figures["speed"] = figure(
                speed, "speed", "elmos/s", f"speed, or else maxVelocity * {TICKS_PER_SECOND}"
            )
        return figures

    def _weapon_figures(self, weapon: Definition) -> dict[str, Figure]:
        figures = {}
        if radius := weapon.number("damageareaofeffect") / 2:
            figures["blast_radius"] = figure(radius, "blast radius", "elmos", "areaOfEffect / 2")
        kind = weapon.text("weapontype")
        if not any(weapon.number(key, "damage") for key in weapon.texts("damage")):
            return figures
        if kind == "Shield" or weapon.value("paralyzer") or weapon.value("stockpile"):
            return figures
        if kind == "BeamLaser" and not weapon.value("beamburst"):  # one hit, spread over the beam's time
            shots, salvo = 1.0, max(_frames(weapon.number("beamtime")), 1)
        else:
            shots = weapon.number("burst")
            salvo = int(shots) * max(_frames(weapon.number("burstrate")), 1) if shots > 1 else 1
        frames = max(_frames(weapon.number("reloadtime")), salvo)
        damage = self.target_damage(weapon) * shots * weapon.number("projectiles")
        rate = damage * TICKS_PER_SECOND / frames
        return figures | {"dps": figure(rate, "damage per second", "", _DPS_FORMULA)}


def _frames(seconds: float) -> int:
    return int(single(single(seconds) * TICKS_PER_SECOND))
