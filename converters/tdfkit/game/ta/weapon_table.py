"""The table of 256 slots that every weapon is written into, by its ID."""

from collections.abc import Iterator
from itertools import count

from ...syntax.numbers import leading_int
from ..definitions import Definition, Reason

SLOTS = 256


class WeaponTable:
    def __init__(self, weapons: list[Definition], patched: bool) -> None:
        """A `patched` engine has a larger table, of a size that its files do not tell."""
        self._patched = patched
        self.unread: dict[Definition, Reason] = {}
        """The weapons that end up in no slot."""
        self._slots: dict[Definition, int] = {}
        self._occupants: dict[int, list[Definition]] = {}
        for weapon in weapons:
            text = weapon.node.get("id")
            slot = self._slots[weapon] = -1 if text is None else leading_int(text)
            if text is None:
                self.unread[weapon] = Reason("no-weapon-id", "it has no ID, so no unit can use it")
            elif slot < 0 or (slot >= SLOTS and not patched):
                message = f"its ID, {slot}, is outside 0 to {SLOTS - 1}"
                self.unread[weapon] = Reason("weapon-id-range", message, disputed=True)
            else:
                self._occupants.setdefault(slot, []).append(weapon)
        for slot, (*earlier, last) in self._occupants.items():
            for weapon in earlier:
                message = f"{last.name} in {last.path} is read later and takes its ID, {slot}"
                # Its [DAMAGE] entries for single units may outlive it, and a base may be listed first.
                disputed = weapon.from_base != last.from_base or bool(_damage_by_unit(weapon))
                self.unread[weapon] = Reason("weapon-id-taken", message, last, disputed)

    def slot(self, weapon: Definition) -> int:
        return self._slots[weapon]

    def free_ids(self) -> Iterator[int]:
        """The IDs that no weapon has, lowest first."""
        return (
            slot for slot in (count(1) if self._patched else range(1, SLOTS)) if slot not in self._occupants
        )

    def doubts(self, weapon: Definition) -> list[Reason]:
        if self.slot(weapon) == 0 and weapon.key != "noweapon":
            return [Reason("weapon-id-zero", "ID 0 means 'no weapon', so no unit fires it")]
        return []

    def replaced_by(self, weapon: Definition) -> list[Definition]:
        """The earlier occupants of a weapon's slot, if it is the one that keeps it."""
        return [] if weapon in self.unread else self._occupants[self.slot(weapon)][:-1]

    def inherited_damage(self, weapon: Definition) -> dict[str, float]:
        """The damage against single units that the slot's earlier occupants leave behind."""
        damage: dict[str, float] = {}
        for earlier in self.replaced_by(weapon):
            damage |= _damage_by_unit(earlier)
        return damage


def _damage_by_unit(weapon: Definition) -> dict[str, float]:
    return {key: weapon.number(key, "damage") for key in weapon.texts("damage") if key != "default"}
