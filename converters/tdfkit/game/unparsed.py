"""The names that a file may define, when it cannot be parsed."""

import re

from ..mods.salvage import is_lost
from ..syntax.tree import Tree
from ..text.encodings import fold

_NAMED_BY_KEY = ("unit", "moveclass", "menuentry")
_NAMED_LIKE_FILE = ("unit", "map")


def may_hold_any(tree: Tree, kind: str) -> bool:
    """Whether neither its text nor its name tells which definitions of a kind it has."""
    return kind not in _NAMED_LIKE_FILE and is_lost(tree)


def possible_names(tree: Tree, path: str, kind: str) -> set[str]:
    """The keys that its definitions of a kind may have, the file's own name included."""
    text = tree.codec.decode(tree.data.lower(), "replace")
    names = [fold(path.rpartition("/")[2].rpartition(".")[0])]
    if kind == "asset":
        names += re.findall(r"<kuid2?:(-?\d+:-?\d+)", text)
    elif kind in _NAMED_BY_KEY:
        names += re.findall(r'name[ \t]*=?[ \t"]*([^;"/\n]*)', text)
    elif kind != "map":  # a header may have lost either bracket
        names += re.findall(r"\[([^\s\[\]{]*)", text)
        names += [part.rpartition("\n")[2].rpartition("[")[2] for part in text.split("]")[:-1]]
    return set(map(str.strip, names))
