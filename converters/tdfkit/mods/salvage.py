"""To be deleted once its callers ask `Mod.unreadable`."""

from ..syntax.parser import parse
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from .mod import Mod
from .versions import _with_gaps_filled as with_gaps_filled

__all__ = ["with_gaps_filled"]


def unreadable_tree(content: bytes, dialect: str, name: str, faults: list[Diagnostic]) -> Tree:
    tree = parse(b'{ "' + content, dialect, name=name)
    tree.diagnostics[:] = faults
    return tree


def is_lost(tree: Tree) -> bool:
    return not tree.ok and tree.data in (b'{ "', b"")


def unopened_changes(mod: Mod, other: Mod) -> list[Diagnostic]:
    return [fault for archive in with_gaps_filled(mod, other).unopened.values() for fault in archive.faults]
