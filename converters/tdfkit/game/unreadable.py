"""The names that an unreadable file may define."""

from collections.abc import Collection

from ..syntax.acs_values import read_kuid
from ..text.encodings import fold
from .files import DataFile

_NAMED_BY_KEY = ("unit", "moveclass", "menuentry")
_NAMED_LIKE_FILE = ("unit", "map")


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
