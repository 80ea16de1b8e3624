"""Ways of reading a file into definitions that several dialects have in common."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from ..syntax.tree import Node
from .definitions import Definition, Figure, Reason
from .files import DataFile
from .values import tidy

if TYPE_CHECKING:
    from .model import Game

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


def total_dps(weapons: Iterable[Definition]) -> dict[str, Figure]:
    """A unit's "dps" figure, if any weapon that it fires by itself has one."""
    automatic = (weapon.game.figures(weapon) for weapon in weapons if not weapon.value("commandfire"))
    rates = [figures["dps"].value for figures in automatic if "dps" in figures]
    formula = "sum of the dps of its weapons, without those fired manually"
    return {"dps": figure(sum(rates), "damage per second", "", formula)} if rates else {}


def numbered_run(prefix: str, present: Iterable[str], first: int = 0) -> Iterator[str]:
    """The keys prefix0, prefix1 and so on, up to the first one that is missing."""
    keys = set(present)
    for number in count(first):
        if f"{prefix}{number}" not in keys:
            return
        yield f"{prefix}{number}"


def sections_named(file: DataFile, key: str) -> list[Node]:
    return [section for section in file.sections if section.key == key]


def read_common(game: "Game", file: DataFile, *, last_wins: bool = False) -> list[Definition]:
    """The definitions in a weapon, feature, download or gamedata file."""
    if kind := _KIND_OF_ROLE.get(file.role):
        return [Definition(game, kind, node.name, node, file) for node in file.sections]
    if file.role == "download":
        return [Definition(game, "menuentry", _entry_name(node), node, file) for node in file.sections]
    if file.role != "gamedata":
        return []
    for kind in ("sound", "armor"):
        if file.place == GAMEDATA_FILES[kind] and kind in game.roles:
            return [Definition(game, kind, node.name, node, file) for node in file.sections]
    if file.place == GAMEDATA_FILES["moveclass"]:
        return [
            Definition(game, "moveclass", node.get("name") or node.name, node, file) for node in file.sections
        ]
    if file.place != GAMEDATA_FILES["side"]:
        return []
    found = [Definition(game, "side", s.name, s, file) for s in file.sections if s.key.startswith("side")]
    lists = sections_named(file, "canbuild")
    if lists and "buildlist" in game.roles:
        parent = lists[-1 if last_wins else 0]
        found += [Definition(game, "buildlist", n.name, n, file, parent=parent) for n in parent.sections()]
    return found


def unknown_unit(game: "Game", code: str, name: str) -> Reason:
    """A menu names a unit that is not there. It may be in a base that was not given."""
    return Reason(code, f"there is no unit named '{name}'", disputed=game.mod.base is None)


def _entry_name(node: Node) -> str:
    return f"{node.get('unitmenu') or ''}/{node.get('unitname') or ''}"
