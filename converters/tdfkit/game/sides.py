"""A game's sides, each under one spelling, and the units that their players start with."""

from collections import Counter
from collections.abc import Iterable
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
    """`all` has the declared sides in their order, then the others that units name, in their commonest spelling."""

    def __init__(self, menus: Menus, reads_side_key: bool) -> None:
        """Unless the engine `reads_side_key`, that key counts only where the menus do not tell a unit's side."""
        self._menus = menus
        units = menus.index.loaded("unit").values()
        declared = [
            (found, Side(found.title or found.name, found.texts().get("commander", "").strip(), found))
            for found in menus.index.loaded("side").values()
        ]
        self._by_name: dict[str, Side] = {}
        for _, side in declared:
            self._by_name.setdefault(fold(side.name.strip()), side)
        for found, side in declared:  # Kingdoms units name their side by its prefix
            self._by_name.setdefault(fold(found.texts().get("nameprefix") or side.name).strip(), side)
        for spelling, _ in Counter(map(_written_side, units)).most_common():
            self._by_name.setdefault(fold(spelling), Side(spelling))
        self._by_unit: dict[str, Side] = {}
        if not reads_side_key:
            self._follow_menus((fold(side.start_unit), side) for _, side in declared)
            # A side that only a mod option turns on is not declared, but its commander names it.
            roots = (
                unit for unit in units if unit.key in menus.by_builder and unit.key not in menus.builders
            )
            sides = ((unit.key, self._side_of(unit)) for unit in roots if unit.key not in self._by_unit)
            self._follow_menus([(key, side) for key, side in sides if side.name and not side.definition])
        in_use = {self._side_of(unit) for unit in units}
        self.all = [
            side
            for side in dict.fromkeys(self._by_name.values())
            if side.definition or (side.name and side in in_use)
        ]

    def of(self, unit: Definition) -> str:
        """The name of a unit's side; "" if it has none."""
        return self._side_of(unit).name

    def _side_of(self, unit: Definition) -> Side:
        written = _written_side(unit)
        return self._by_unit.get(unit.key) or self._by_name.get(fold(written), Side(written))

    def _follow_menus(self, roots: Iterable[tuple[str, Side]]) -> None:
        """Give each unit that these lead to, and that has no side yet, the one side that takes fewest steps."""
        reached = {key: {side} for key, side in self._by_unit.items()}
        level = group(roots)
        while level:
            reached |= {key: set(sides) for key, sides in level.items()}
            built = ((fold(e.unit), key) for key in level for e in self._menus.by_builder.get(key, ()))
            level = group((unit, side) for unit, key in built if unit not in reached for side in reached[key])
        self._by_unit = {key: sides.pop() for key, sides in reached.items() if len(sides) == 1}


def _written_side(unit: Definition) -> str:
    return unit.texts().get("side", "").strip()
