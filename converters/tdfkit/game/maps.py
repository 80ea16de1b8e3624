"""Maps: their schemas, start positions, placed items and size."""

import re
import struct
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from ..fields.table import FieldTable
from ..syntax.numbers import leading_int
from ..syntax.text import fold
from ..syntax.tree import Node
from .definitions import Definition, Reason, Record
from .values import Value

_TNT_HEADER = struct.Struct("<III")
_TNT_VERSIONS = (0x1020, 0x2000, 0x4000)
_LARGEST_SIDE = 1 << 20
_CLAIMED_SIZE = re.compile(r"([1-9][0-9]{0,2}) *[xX] *([1-9][0-9]{0,2})")
_SIZE_UNIT = 512
CELL = 16
"""Pixels to a side of a terrain cell."""


class StartPosition(NamedTuple):
    slot: int
    """The player who starts here, from 0."""
    x: float
    z: float
    node: Node


class PlacedItem(NamedTuple):
    """A unit or a feature that a map places. A feature's position is in cells, a unit's in pixels."""

    name: str
    x: int
    z: int
    node: Node
    kind: str
    """Either "placed-unit" or "placed-feature"."""
    table: FieldTable
    ignored: Reason | None = None

    @property
    def record(self) -> Record:
        """Its other keys. Not kept, since a map may place tens of thousands of items."""
        return Record(self.kind, self.node, self.table)

    @property
    def player(self) -> int:
        """A unit's owner, from 1."""
        return int(self.record.number("player")) or 1


class Schema:
    """One way to set a map up. Kingdoms and Spring maps have exactly one."""

    def __init__(self, record: Record, ignored: Reason | None = None) -> None:
        self.record = record
        self.node = record.node
        self.name = record.node.name
        self.type = record.texts().get("type", "")
        self.ignored = ignored

    @cached_property
    def starts(self) -> list[StartPosition]:
        """In file order. Two may claim one slot."""
        starts = []
        unnumbered = 0
        for special in self._records("specials", "start"):
            what = fold(special.texts().get("specialwhat", ""))
            if not what.startswith("startpos"):
                continue
            if "0" <= what[8:9] <= "9":
                number = leading_int(what[8:])
            else:
                number = unnumbered = unnumbered + 1
            x, z = special.number("xpos"), special.number("zpos")
            starts.append(StartPosition(max(number - 1, 0), x, z, special.node))
        return starts

    @cached_property
    def units(self) -> list[PlacedItem]:
        return list(self._placed("units", "placed-unit", "unitname", "0"))

    @cached_property
    def features(self) -> list[PlacedItem]:
        items = self._placed("features", "placed-feature", "featurename", "-1")
        return [item._replace(ignored=_UNPLACED) if item.x < 0 or item.z < 0 else item for item in items]

    def _placed(self, section: str, kind: str, name_key: str, absent: str) -> Iterator[PlacedItem]:
        parent, table = self.node.section(section), self.record.table
        number = cache(leading_int)  # a map has far fewer coordinates than items
        for node in parent.sections() if parent else ():
            texts = node.values()
            name, x, z = texts.get(name_key, ""), texts.get("xpos", absent), texts.get("zpos", absent)
            yield PlacedItem(name, number(x), number(z), node, kind, table, None if name else _UNNAMED)

    def _records(self, section: str, kind: str) -> Iterator[Record]:
        parent = self.node.section(section)
        return (Record(kind, node, self.record.table) for node in (parent.sections() if parent else ()))


_UNNAMED = Reason("unnamed-item", "it has no name")
_UNPLACED = Reason("unplaced-feature", "its XPos or ZPos is missing or negative")


class GameMap:
    """A map's definition with its schemas, the unread ones included."""

    max_players = 256
    position_scale = 1
    """Pixels to one unit of a start position."""

    def __init__(self, definition: Definition, schemas: list[Schema]) -> None:
        self.definition = definition
        self.schemas = schemas

    def schema_for_players(self, players: int) -> Schema | None:
        """The schema of a skirmish or multiplayer game."""
        return next((schema for schema in self.schemas if schema.starts and not schema.ignored), None)

    def schema_for_difficulty(self, difficulty: str) -> Schema | None:
        """The schema of a campaign mission at "easy", "medium" or "hard"."""
        return None

    @cached_property
    def player_counts(self) -> list[int]:
        """The numbers of players, from 2, for which the chosen schema has a start position for everyone."""
        slots = {schema: {start.slot for start in schema.starts} for schema in self.schemas}
        most = min(max(map(len, slots.values()), default=0), self.max_players)
        chosen = ((players, self.schema_for_players(players)) for players in range(2, most + 1))
        return [players for players, schema in chosen if schema and slots[schema].issuperset(range(players))]

    def overrides(self, schema: Schema) -> dict[str, Value]:
        """Values in effect that differ from `schema.record.value`."""
        return {}

    def inert_keys(self, schema: Schema) -> dict[str, Reason]:
        """The keys that the engine reads in general, but not in this schema."""
        return {}

    def summary(self) -> dict[str, Value]:
        """The description, claimed_players, min_wind, max_wind, tidal_strength and gravity in effect."""
        keys = {
            "description": "missiondescription",
            "claimed_players": "numplayers",
            "min_wind": "minwindspeed",
            "max_wind": "maxwindspeed",
            "tidal_strength": "tidalstrength",
            "gravity": "gravity",
        }
        return {name: self.definition.value(key) for name, key in keys.items()}

    @cached_property
    def size(self) -> tuple[int, int] | None:
        """Width and depth in pixels, from the header of the terrain file beside the map."""
        size = self._read_size()
        return size if size and all(0 < side <= _LARGEST_SIDE for side in size) else None

    @property
    def claimed_size(self) -> tuple[int, int] | None:
        """The size in pixels by the `size` key, which the engine never reads."""
        match = _CLAIMED_SIZE.fullmatch(self.definition.texts().get("size", ""))
        return (int(match[1]) * _SIZE_UNIT, int(match[2]) * _SIZE_UNIT) if match else None

    def _read_size(self) -> tuple[int, int] | None:
        header = self._terrain_header(".tnt", _TNT_HEADER)
        if header is None:
            return None
        version, width, depth = _TNT_HEADER.unpack(header)
        return (width * CELL, depth * CELL) if version in _TNT_VERSIONS else None

    def _terrain_header(self, extension: str, layout: struct.Struct) -> bytes | None:
        terrain = self.definition.path.rpartition(".")[0] + extension
        own = self.definition.game.mod
        for mod in (own, own.base):
            if mod is not None and (path := mod.find(terrain)):
                header = mod.head(path, layout.size)
                return header if len(header) == layout.size else None
        return None
