"""A game's sides, each under one spelling, and the units that their players start with."""

from collections import Counter
from typing import NamedTuple

from ..text.encodings import fold
from .definitions import Definition
from .loading import group
from .menus import Menus


class Side(NamedTuple):
    name: str
    start_unit: str = ""
    """As the side spells it; empty if the side is not declared."""
    definition: Definition | None = None
    """None for a side that only units name."""


class Sides:
    """The declared sides in their order, then the others that units name, in their commonest spelling."""

    def __init__(self, menus: Menus, reads_side_key: bool) -> None:
        """Unless the engine `reads_side_key`, a unit's Side key counts only where the menus do not tell."""
        index = menus.index
        self._menus = menus
        self._by_key: dict[str, Side] = {}
        declared = index.loaded("side").values()
        for found in declared:
            side = Side(found.title or found.name, found.texts().get("commander", "").strip(), found)
            self._by_key.setdefault(_key(side.name), side)
        for found in declared:  # Kingdoms units name their side by its prefix
            if prefix := _key(found.texts().get("nameprefix", "")):
                self._by_key.setdefault(prefix, self._by_key[_key(found.title or found.name)])
        self._by_unit = {} if reads_side_key else self._by_tech_tree()
        units = (unit for unit in index.loaded("unit").values() if unit.key not in self._by_unit)
        spellings = Counter(unit.texts().get("side", "").strip() for unit in units)
        for spelling, _ in spellings.most_common():
            if spelling:
                self._by_key.setdefault(_key(spelling), Side(spelling))
        self.all = list(dict.fromkeys(self._by_key.values()))

    def of(self, unit: Definition) -> str:
        """The name of a unit's side; "" if it has none."""
        text = unit.texts().get("side", "")
        return (self._by_unit.get(unit.key) or self._by_key.get(_key(text), Side(text))).name

    def _by_tech_tree(self) -> dict[str, Side]:
        """For each unit that the declared sides lead to, the one side that does so in the fewest steps."""
        reached: dict[str, set[Side]] = {}
        level = group((fold(side.start_unit), side) for side in self._by_key.values() if side.start_unit)
        while level:
            reached |= {key: set(sides) for key, sides in level.items()}
            built = ((fold(e.unit), key) for key in level for e in self._menus.by_builder.get(key, ()))
            level = group((unit, side) for unit, key in built if unit not in reached for side in reached[key])
        return {key: sides.pop() for key, sides in reached.items() if len(sides) == 1}


def _key(name: str) -> str:
    return fold(name.strip())
