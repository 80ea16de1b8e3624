"""How Total Annihilation resolves names."""

from functools import cached_property

from ...syntax.numbers import leading_int
from ...text.encodings import fold
from ..definitions import Definition, Link
from ..loading import group
from ..references import References
from .index import NAME_LENGTH, TaIndex


class TaReferences(References):
    index: TaIndex

    def resolve(self, link: Link) -> Definition | None:
        if link.kind == "weapon" and len(link.name) > NAME_LENGTH:
            return None
        return super().resolve(link)

    def linked(self, definition: Definition, key: str) -> Definition | None:
        found = super().linked(definition, key)
        if found or key != "soundcategory":
            return found
        categories = self.index.definitions("sound")
        index = leading_int(definition.texts().get(key, ""))  # so a misspelt name selects the first
        return categories[index] if 0 <= index < len(categories) else None

    def units_reached(self, kind: str, name: str) -> list[Definition]:
        if kind == "sound" and self.index.find(kind, name):
            return self._units_by_sound.get(fold(name), [])
        return super().units_reached(kind, name)

    def weapons(self, unit: Definition) -> dict[int, Definition]:
        slots = super().weapons(unit).items()
        return {slot: weapon for slot, weapon in slots if self.index.weapon_table.slot(weapon) != 0}

    @cached_property
    def _units_by_sound(self) -> dict[str, list[Definition]]:
        loaded = sorted(self.index.loaded("unit").items())
        return group((sound.key, unit) for _, unit in loaded if (sound := self.linked(unit, "soundcategory")))
