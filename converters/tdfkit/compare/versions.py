"""One of the two versions being compared, and which of its definitions cannot be known."""

from collections.abc import Collection

from ..game.definitions import Definition
from ..game.model import Game


class Version:
    """A definition that an unreadable file or a failed script may hold is unknown: neither added nor removed.

    Only the files that differ count, since one that is the same in both hides the same from both.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.mod = game.mod
        self.index = game.index
        self._unreadable: list[str] = []
        self._has_failed_scripts = False
        self._counterparts: set[str] = set()  # the other version's paths of those files
        self._open_roles: set[str | None] = (
            set()
        )  # where a lost file under a new name may be any other, renamed

    @property
    def complete(self) -> bool:
        return not (self._unreadable or self._has_failed_scripts)

    def add_unreadable(self, path: str, counterpart: str | None) -> None:
        self._unreadable.append(path)
        if counterpart:
            self._counterparts.add(counterpart)
        elif (unreadable := self.mod.unreadable(path)) and unreadable.sections is None:
            self._open_roles.add(self.mod.role(path))

    def add_unknown_scripts(self, other: "Version", changed: Collection[str]) -> list[str]:
        """Take note of the scripts that failed or were not run, where that can hide a change, and list them."""
        own, others = self.index.scripts, other.index.scripts
        if not (own and others):
            return []
        paths = [path for path in own.unknown if own.failed or path in changed or path not in others.unknown]
        self._has_failed_scripts = own.failed or bool(paths)
        return paths

    def knows_all(self, kind: str) -> bool:
        roles = map(self.mod.role, self._unreadable)
        return not self._has_failed_scripts and self.index.roles.get(kind, "") not in roles

    def may_hold(self, other: Definition) -> bool:
        """Whether this definition of the other version may be in one of the unreadable files."""
        if other.path in self._counterparts and not other.from_base:
            return True
        if self._has_failed_scripts and self.index.scripts and other.path in self.index.scripts.unknown:
            return True
        found = other.owner or other
        if self.knows_all(found.kind):
            return False
        return found.file.role in self._open_roles or self.index.may_define(found.kind, found.key)
