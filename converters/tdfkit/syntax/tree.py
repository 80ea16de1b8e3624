"""A parsed file as the library's users hold it: its nodes, its diagnostics, and single edits."""

from typing import cast

from ..text.diagnostics import Diagnostic
from .changes import ChangeSet, Path
from .messages import explain
from .nodes import Node, NodeTable

__all__ = ["Node", "Tree"]


class Tree(NodeTable):
    """A parsed file. `bytes(tree)` is the input, whatever that was. Edits return a new tree."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        if self.explained is None:
            self.explained = explain(self) if self.notes else []
        return self.explained

    def set(self, path: Path, value: object) -> "Tree":
        """Change the field that the engine reads at this path, or add it, with any sections on the way."""
        changes = ChangeSet(self)
        changes.set(self.root, path, value)
        return cast(Tree, changes.apply())

    def add(self, path: Path, value: object) -> "Tree":
        """Add a field, or a section for a mapping, even where the name is taken."""
        changes = ChangeSet(self)
        changes.add(self.root, path, value)
        return cast(Tree, changes.apply())

    def remove(self, path: Path) -> "Tree":
        """Remove the entry at this path, and any repeats that would take its place. KeyError if there is none."""
        changes = ChangeSet(self)
        changes.delete(self.root, path)
        return cast(Tree, changes.apply())
