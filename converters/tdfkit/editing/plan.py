"""What a changing operation means to do."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..game.model import Game, load_game
from ..text.diagnostics import Diagnostic

_MOST_NAMES = 5


class Plan(NamedTuple):
    files: Mapping[str, bytes | None]
    """The new bytes of each file that the user wrote, named as diagnostics name it. None removes the file."""
    notes: Sequence[Diagnostic] = ()
    """An error among them stops the change, unless it is forced."""
    games: tuple[Game, Game] | None = None
    """The game before and after, if planning has loaded both."""


def reloaded(game: Game, files: Mapping[str, bytes | None]) -> Game:
    """The game with some files changed. It shares what it has read of the others."""
    if not files:
        return game
    old, new = game.mod, game.mod.with_changes(files)
    kept = [path for path in new.paths if new.is_data(path) and old.find(path) == path]
    return load_game(new, twin=game, identical=new.unchanged(old, kept))


def some_of(names: Sequence[str], separator: str = ", ") -> str:
    """A list for a message, cut short."""
    rest = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return separator.join(names[:_MOST_NAMES]) + rest
