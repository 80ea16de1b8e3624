"""Ways of reading a file into definitions that several dialects have in common."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import count
from typing import TypeVar

from ..syntax.tree import Node
from .definitions import Definition, Figure
from .files import DataFile
from .values import tidy

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

TICKS_PER_SECOND = 30
GAMEDATA_FILES = {
    "moveclass": "moveinfo.tdf",
    "sound": "sound.tdf",
    "side": "sidedata.tdf",
    "buildlist": "sidedata.tdf",
    "armor": "armor.txt",
}
_KIND_OF_ROLE = {"weapons": "weapon", "features": "feature"}


def group(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups: dict[K, list[V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def figure(value: float, label: str, unit: str, formula: str) -> Figure:
    return Figure(tidy(round(value, 3)), label, unit, formula)


def numbered_run(prefix: str, present: Iterable[str], first: int = 0) -> Iterator[str]:
    """The keys prefix0, prefix1 and so on, up to the first one that is missing."""
    keys = set(present)
    for number in count(first):
        if f"{prefix}{number}" not in keys:
            return
        yield f"{prefix}{number}"


def sections_named(file: DataFile, key: str) -> list[Node]:
    return [section for section in file.sections if section.key == key]


def read_common(file: DataFile, kinds: Collection[str], *, last_wins: bool = False) -> list[Definition]:
    """The definitions in a weapon, feature, download or gamedata file, for a dialect that has these kinds."""
    if kind := _KIND_OF_ROLE.get(file.role):
        return [Definition(kind, node.name, node, file) for node in file.sections]
    if file.role == "download":
        return [Definition("menuentry", _entry_name(node), node, file) for node in file.sections]
    if file.role != "gamedata":
        return []
    for kind in ("sound", "armor"):
        if file.subpath == GAMEDATA_FILES[kind] and kind in kinds:
            return [Definition(kind, node.name, node, file) for node in file.sections]
    if file.subpath == GAMEDATA_FILES["moveclass"]:
        return [Definition("moveclass", node.get("name") or node.name, node, file) for node in file.sections]
    if file.subpath != GAMEDATA_FILES["side"]:
        return []
    found = [Definition("side", s.name, s, file) for s in file.sections if s.key.startswith("side")]
    lists = sections_named(file, "canbuild")
    if lists and "buildlist" in kinds:
        parent = lists[-1 if last_wins else 0]
        found += [Definition("buildlist", n.name, n, file, parent=parent) for n in parent.sections()]
    return found


def _entry_name(node: Node) -> str:
    return f"{node.get('unitmenu') or ''}/{node.get('unitname') or ''}"
