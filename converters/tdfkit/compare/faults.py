"""The changed files that cannot be read, and the definitions of which nothing can therefore be said."""

import re
from collections.abc import Iterator

from ..game.definitions import Definition
from ..syntax.diagnostics import Diagnostic
from ..syntax.text import fold
from ..syntax.tree import Tree
from .files import Version

_NAME = r"(?i)\[([^\[\]\n]*)\]|name[ \t]*=([^;\n]*)|<kuid2?:(-?\d+:-?\d+)"


def breaks_game(tree: Tree) -> bool:
    """A BOM leaves the values readable to us, but not to a TDF engine."""
    return not tree.ok or (tree.bom and not tree.rules.wants_bom)


def why_unreadable(tree: Tree) -> Iterator[Diagnostic]:
    for found in tree.diagnostics:
        if found.severity == "error" or (found.code == "bom" and not tree.rules.wants_bom):
            yield found._replace(severity="error")


class Blindness:
    """What one version's unparsed files may define."""

    def __init__(self, version: Version) -> None:
        self._version = version
        self.roles: set[str] = set()
        self.counterparts: set[str] = set()  # the other version's paths for those files
        self._names: set[tuple[str, str]] = set()

    def add(self, path: str, counterpart: str | None) -> None:
        if counterpart:
            self.counterparts.add(counterpart)
        if role := self._version.mod.role(path):
            self.roles.add(role)
            tree = self._version.tree(path)
            names = ["".join(found).strip() for found in re.findall(_NAME, tree.codec.decode(tree.data))]
            stem = path.rpartition("/")[2].rpartition(".")[0]
            self._names.update((role, fold(name)) for name in (*names, stem))

    def may_hold(self, other: Definition) -> bool:
        """Whether this definition of the other version may be in one of the files."""
        if other.path in self.counterparts and not other.from_base:
            return True
        name = other.owner.key if other.owner else other.key.rpartition("/")[2]
        return (other.file.role, name) in self._names
