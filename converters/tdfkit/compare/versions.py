"""One of the two versions being compared, and which of its definitions cannot be known."""

from ..game.definitions import Definition
from ..game.model import Game


class Version:
    """A definition that an unreadable file may hold is unknown: neither added nor removed.

    Only the files that differ count, since one that is the same in both hides the same from both.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.mod = game.mod
        self.index = game.index
        self._unreadable: list[str] = []
        self._counterparts: set[str] = set()  # the other version's paths of those files
        self._open_roles: set[str | None] = (
            set()
        )  # where a lost file under a new name may be any other, renamed

    @property
    def complete(self) -> bool:
        return not self._unreadable

    def add_unreadable(self, path: str, counterpart: str | None) -> None:
        self._unreadable.append(path)
        if counterpart:
            self._counterparts.add(counterpart)
        elif (unreadable := self.mod.unreadable(path)) and unreadable.sections is None:
            self._open_roles.add(self.mod.role(path))

    def knows_all(self, kind: str) -> bool:
        return self.index.roles.get(kind, "") not in map(self.mod.role, self._unreadable)

    def may_hold(self, other: Definition) -> bool:
        """Whether this definition of the other version may be in one of the unreadable files."""
        if other.path in self._counterparts and not other.from_base:
            return True
        found = other.owner or other
        if self.knows_all(found.kind):
            return False
        return found.file.role in self._open_roles or self.index.may_define(found.kind, found.key)
