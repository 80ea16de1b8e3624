"""To be deleted once its callers ask `Mod.unreadable`."""

from ..syntax.tree import Tree


def is_lost(tree: Tree) -> bool:
    return not tree.ok and not tree.data
