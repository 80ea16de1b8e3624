"""The values that follow from several keys or definitions, and the figures derived from them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import ClassVar

from .definitions import Definition, Figure, Reason, Record
from .loading import figure
from .references import References
from .typed_values import TypedValues
from .values import Value

EXPLOSION_KEYS = ("explodeas", "selfdestructas")


class Stats:
    figure_keys: ClassVar[Mapping[str, frozenset[str]]] = {}
    """For some kinds, all the keys and child sections that bear on its own `figures` or on its carrier's."""

    def __init__(self, references: References) -> None:
        self.references = references
        self.index = references.index
        self._figures: dict[Definition, dict[str, Figure]] = {}
        self._typed: dict[str, TypedValues] = defaultdict(TypedValues)

    def values(self, record: Record, overrides: Mapping[str, Value] | None = None) -> dict[str, Value]:
        """The typed value of each key that the engine reads, defaults and `overrides` applied."""
        if overrides is None:
            overrides = self.overrides(record) if isinstance(record, Definition) else {}
        return self._typed[record.kind].of(record, overrides)

    def value(self, definition: Definition, key: str) -> Value:
        """One of the `values`; the plain text for a key that is not known."""
        overrides = self.overrides(definition)
        return overrides[key] if key in overrides else definition.value(key)

    def target_damage(self, weapon: Definition) -> float:
        """Damage per hit against what the weapon is meant for.

        That is the default damage, unless the weapon hits only aircraft or its default is a token 0 or 1. Then
        it is the commonest of the larger entries.
        """
        if (default := weapon.number("default", "damage")) > 1 and not self._hits_only_aircraft(weapon):
            return default
        damage = self.damage(weapon)
        default = damage["default"]
        larger = Counter(amount for amount in damage.values() if amount > default)
        return max(larger, key=lambda amount: (larger[amount], amount), default=default)

    def figures(self, definition: Definition) -> Mapping[str, Figure]:
        """Derived figures by name: dps, speed and others, where the sources give a formula."""
        if definition not in self._figures:
            self._figures[definition] = self._derive(definition)
        return self._figures[definition]

    def figures_in_use(self, definition: Definition) -> dict[str, Figure]:
        """The `figures`, without the dps of a weapon that units only explode as: that goes off once."""
        figures = dict(self.figures(definition))
        if definition.kind == "weapon":
            keys = {link.key for link in self.references.unit_links("weapon", definition.key)}
            if not keys.isdisjoint(EXPLOSION_KEYS) and not any(key.startswith("weapon") for key in keys):
                figures.pop("dps", None)
        return figures

    # Dialect hooks

    def overrides(self, definition: Definition) -> dict[str, Value]:
        """Values that differ from `definition.value` through a rule across keys, such as a movement class."""
        return {}

    def inert_keys(self, definition: Definition) -> dict[str, Reason]:
        """The written keys that the engine reads in general, but not in this definition."""
        return {}

    def damage(self, weapon: Definition) -> dict[str, float]:
        """Damage per hit: "default", then each unit, category or armour class that is named."""
        return {key: weapon.number(key, "damage") for key in ("default", *weapon.texts("damage"))}

    def inherited_damage(self, definition: Definition) -> dict[str, float]:
        """The part of `damage` that is left over from the weapons which this one replaced."""
        return {}

    def armor_class(self, unit: Definition) -> str | None:
        """The key besides the unit's own name under which `damage` may list it."""
        return None

    def build_seconds(self, unit: Definition, builder: Definition) -> Figure | None:
        """How long one builder takes; None if it never finishes, or if no formula is known."""
        return None

    def _hits_only_aircraft(self, weapon: Definition) -> bool:
        return False

    def _derive(self, definition: Definition) -> dict[str, Figure]:
        return {}

    def _total_dps(self, unit: Definition) -> dict[str, Figure]:
        """A unit's "dps" figure, if any weapon that it fires by itself has one."""
        weapons = self.references.weapons(unit).values()
        automatic = (self.figures(weapon) for weapon in weapons if not weapon.value("commandfire"))
        rates = [figures["dps"].value for figures in automatic if "dps" in figures]
        formula = "sum of the dps of its weapons, without those fired manually"
        return {"dps": figure(sum(rates), "damage per second", "", formula)} if rates else {}
