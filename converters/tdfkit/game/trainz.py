"""Trainz assets. An asset's key is "user:content", so that its versions match."""

from collections.abc import Iterable
from typing import NamedTuple

from ..syntax.acs_values import Kuid, read_kuid
from .definitions import Definition
from .elements import Element
from .engine import Engine
from .files import DataFile
from .index import Index


class Dependency(NamedTuple):
    """An entry of a kuid-table or an obsolete-table."""

    kuid: Kuid
    name: str | None
    """The key that scripts look it up by; None for an integer key, which means nothing."""
    node: Element


def asset_key(kuid: Kuid) -> str:
    return f"{kuid.user}:{kuid.content}"


def kuid_of(asset: Definition) -> Kuid | None:
    return read_kuid(asset.node.get("kuid") or "")


def dependencies(asset: Definition, table: str = "kuid-table") -> list[Dependency]:
    """The entries of a table that hold a well-formed KUID, in file order."""
    section = asset.node.section(table)
    return [
        Dependency(kuid, None if node.name.isdecimal() else node.name, node)
        for node in (section.fields() if section else ())
        if (kuid := read_kuid(node.value))
    ]


class TrainzIndex(Index):
    """An asset's node is the root of its config. Without a well-formed KUID, it is named by its path."""

    roles = {"asset": "assets"}  # noqa: RUF012

    def _read(self, file: DataFile) -> Iterable[Definition]:
        root = file.tree.root
        kuid = read_kuid(root.get("kuid") or "")
        return [Definition("asset", asset_key(kuid) if kuid else file.path, root, file)]

    def _pick(self, rivals: list[Definition]) -> Definition:
        return max(rivals, key=lambda rival: kuid.version if (kuid := kuid_of(rival)) else 0)

    def _choice_is_disputed(self, loser: Definition, winner: Definition) -> bool:
        return True  # which version a player has installed is not ours to know


class TrainzEngine(Engine):
    index = TrainzIndex
