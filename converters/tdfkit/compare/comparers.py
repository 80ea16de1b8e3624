"""Picks the comparer for a dialect and a kind of definition."""

from ..game.definitions import Definition, Record
from ..game.model import Game
from .entries import AnyRepeatComparer, Comparer
from .maps import MapComparer
from .trainz import AcsComparer
from .values import RecordComparer

_PLAIN = {"ta": Comparer(), "spring": Comparer(), "kingdoms": AnyRepeatComparer(), "trainz": AcsComparer()}


def plain_comparer(dialect: str) -> Comparer:
    """For entries outside any definition."""
    return _PLAIN[dialect]


def definition_comparer(games: tuple[Game, Game], old: Record, new: Record) -> Comparer:
    plain = _PLAIN[games[1].dialect]
    if new.kind == "map" and isinstance(old, Definition) and isinstance(new, Definition):
        return MapComparer(games, old, new, plain)
    return RecordComparer(games, old, new, plain) if new.table.fields else plain
