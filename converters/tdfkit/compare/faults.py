"""The changed files that cannot be read, and the definitions of which nothing can therefore be said."""

from collections.abc import Iterator

from ..checks.severity import as_the_game_takes_it
from ..game.definitions import Definition
from ..game.model import Game
from ..game.unparsed import may_hold_any, possible_names
from ..mods.salvage import is_lost
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from .files import Version


def breaks_game(tree: Tree) -> bool:
    """A BOM leaves the values readable to us, but not to a TDF engine."""
    return not tree.ok or (tree.bom and not tree.rules.wants_bom)


def why_unreadable(path: str, tree: Tree) -> Iterator[Diagnostic]:
    for found in tree.diagnostics:
        judged = as_the_game_takes_it(found, path, tree)
        if "error" in (found.severity, judged.severity):
            yield judged


class Blindness:
    """What one version's unparsed files may define."""

    def __init__(self, version: Version, game: Game) -> None:
        self._game = game
        self._version = version
        self.roles: set[str] = set()
        self.counterparts: set[str] = set()  # the other version's paths for those files
        self._names: set[tuple[str, str]] = set()
        self._kinds: set[str] = set()  # those of which any name may be in a damaged member

    def add(self, path: str, counterpart: str | None) -> None:
        if counterpart:
            self.counterparts.add(counterpart)
        if role := self._version.mod.role(path):
            self.roles.add(role)
            tree = self._version.tree(path)
            for kind in (kind for kind, home in self._game.index.roles.items() if home == role):
                self._names.update((kind, name) for name in possible_names(tree, path, kind))
                # A unit's file under a new name may be any other, renamed.
                is_open = may_hold_any(tree, kind) if counterpart else is_lost(tree)
                if (
                    is_open
                    and kind not in self._kinds
                    and self._game.files.file(path) in self._game.index.files_of(kind)
                ):
                    self._kinds.add(kind)

    def may_hold(self, other: Definition) -> bool:
        """Whether this definition of the other version may be in one of the files."""
        if other.path in self.counterparts and not other.from_base:
            return True
        found = other.owner or other
        name = found.key.rpartition("/")[2] if found.kind == "menuentry" else found.key
        return found.kind in self._kinds or (found.kind, name) in self._names
