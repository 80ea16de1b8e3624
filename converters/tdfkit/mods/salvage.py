"""To be deleted once its callers ask `Mod.unreadable`."""

from ..syntax.parser import parse
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic


def unreadable_tree(content: bytes, dialect: str, name: str, faults: list[Diagnostic]) -> Tree:
    tree = parse(b'{ "' + content, dialect, name=name)
    tree.diagnostics[:] = faults
    return tree


def is_lost(tree: Tree) -> bool:
    return not tree.ok and tree.data in (b'{ "', b"")
