"""The links between Spring's definitions."""

from ..definitions import Definition, Link
from ..references import References
from .defs.fbi import WEAPON_SLOTS

_OPTIONAL_SLOTS = 4
_SLOT_KEYS = [f"weapon{slot}" for slot in range(1, WEAPON_SLOTS + 1)]


class SpringReferences(References):
    def last_slot(self, unit: Definition) -> int:
        """The last weapon slot that is read: from slot 5 on, an empty or unknown one ends the list."""
        texts, index = unit.texts(), self.index
        for slot in range(_OPTIONAL_SLOTS + 1, WEAPON_SLOTS + 1):
            name = texts.get(f"weapon{slot}")
            if not (name and (index.find("weapon", name) or index.may_define("weapon", name))):
                return slot
        return WEAPON_SLOTS

    def units_reached(self, kind: str, name: str) -> list[Definition]:
        if kind != "armor":
            return super().units_reached(kind, name)
        armor = self.index.find(kind, name)
        members = (self.index.find("unit", key) for key in sorted(armor.texts() if armor else ()))
        return [unit for unit in members if unit]

    def _read_links(self, definition: Definition) -> list[Link]:
        if definition.kind == "armor":
            return [Link(definition, key, "unit", key) for key in definition.texts()]
        links = super()._read_links(definition)
        if definition.kind != "unit":
            return links
        read = _SLOT_KEYS[: self.last_slot(definition)]
        return [link for link in links if link.key in read or not link.key.startswith("weapon")]
