"""Which scope compares what."""

from ..game.definitions import Definition
from ..game.model import Game
from .entries import Scope, Untraced
from .maps import MapScope
from .meaning import RecordScope
from .trainz import AcsScope

_PLAIN = {"ta": Scope(), "spring": Scope(), "kingdoms": Untraced(), "trainz": AcsScope()}


def plain_scope(dialect: str) -> Scope:
    """For entries outside any definition."""
    return _PLAIN[dialect]


def definition_scope(games: tuple[Game, Game], old: Definition, new: Definition) -> Scope:
    plain = _PLAIN[games[1].dialect]
    if new.kind == "map":
        return MapScope(games, old, new, plain)
    return RecordScope(games, old, new, plain) if new.table.fields else plain
