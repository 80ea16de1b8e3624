"""A game's sides, each under one spelling, and the units that their players start with."""

from collections import Counter
from typing import NamedTuple

from ..text.encodings import fold
from .definitions import Definition
from .index import Index


class Side(NamedTuple):
    name: str
    start_unit: str = ""
    """As the side spells it; empty if the side is not declared."""
    definition: Definition | None = None
    """None for a side that only units name."""


class Sides:
    """The declared sides in their order, then the others that units name, in their commonest spelling."""

    def __init__(self, index: Index) -> None:
        self._by_key: dict[str, Side] = {}
        declared = index.loaded("side").values()
        for found in declared:
            side = Side(found.title or found.name, found.texts().get("commander", "").strip(), found)
            self._by_key.setdefault(_key(side.name), side)
        for found in declared:  # Kingdoms units name their side by its prefix
            if prefix := _key(found.texts().get("nameprefix", "")):
                self._by_key.setdefault(prefix, self._by_key[_key(found.title or found.name)])
        spellings = Counter(unit.texts().get("side", "").strip() for unit in index.loaded("unit").values())
        for spelling, _ in spellings.most_common():
            if spelling:
                self._by_key.setdefault(_key(spelling), Side(spelling))
        self.all = list(dict.fromkeys(self._by_key.values()))

    def of(self, unit: Definition) -> str:
        """The name of a unit's side; "" if it has none."""
        text = unit.texts().get("side", "")
        return self._by_key.get(_key(text), Side(text)).name


def _key(name: str) -> str:
    return fold(name.strip())
