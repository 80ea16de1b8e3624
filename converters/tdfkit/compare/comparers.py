"""Picks the comparer for a dialect and a kind of definition."""

from functools import cache
from pkgutil import resolve_name

from ..dialects import DIALECTS
from ..game.definitions import Definition, Record
from ..game.model import Game
from .entries import Comparer
from .maps import MapComparer
from .values import RecordComparer


@cache
def plain_comparer(dialect: str) -> Comparer:
    """For entries outside any definition."""
    comparer: Comparer = resolve_name(DIALECTS[dialect].comparer)()
    return comparer


def definition_comparer(games: tuple[Game, Game], old: Record, new: Record) -> Comparer:
    plain = plain_comparer(games[1].dialect)
    if new.kind == "map" and isinstance(old, Definition) and isinstance(new, Definition):
        return MapComparer(games, old, new, plain)
    return RecordComparer(games, old, new, plain) if new.table.fields else plain
