"""The names that a file may define, when it cannot be parsed."""

import re
from collections.abc import Collection

from ..mods.salvage import is_lost
from ..syntax.acs_values import read_kuid
from ..syntax.tree import Tree
from ..text.encodings import fold
from .files import DataFile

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


def possible_keys(file: DataFile, kind: str) -> Collection[str] | None:
    """The keys that an unreadable file's definitions of a kind may have; None if they may have any."""
    unreadable = file.mod.unreadable(file.path)
    if unreadable is None:
        return ()
    if kind in _NAMED_LIKE_FILE:
        return {fold(file.stem), *unreadable.names}
    # Only top-level sections are known, and neither a build list nor a Kingdoms weapon is named after one.
    if unreadable.sections is None or kind == "buildlist" or file.role == "units":
        return None
    if kind == "asset":
        return {f"{kuid.user}:{kuid.content}" for kuid in map(read_kuid, unreadable.names) if kuid}
    return {fold(file.stem), *unreadable.names} if kind in _NAMED_BY_KEY else unreadable.sections
