"""Maps: their schemas, start positions, placed items and size."""

import re
import struct
from functools import cached_property
from typing import NamedTuple

from ..syntax.numbers import leading_int
from ..text.encodings import fold
from ..text.errors import InputError
from .art import beside, find_file
from .definitions import Definition, Reason, Record
from .elements import Element
from .files import DataFiles
from .index import Index
from .placed import Placed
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
    node: Element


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
        specials = self.node.section("specials")
        for node in specials.sections() if specials else ():
            special = Record("start", node, self.record.table)
            what = fold(special.texts().get("specialwhat", ""))
            if not what.startswith("startpos"):
                continue
            if "0" <= what[8:9] <= "9":
                number = leading_int(what[8:])
            else:
                number = unnumbered = unnumbered + 1
            x, z = special.number("xpos"), special.number("zpos")
            starts.append(StartPosition(max(number - 1, 0), x, z, node))
        return starts

    @cached_property
    def units(self) -> Placed:
        return Placed("unit", self.node.section("units"), self.record.table)

    @cached_property
    def features(self) -> Placed:
        return Placed("feature", self.node.section("features"), self.record.table)


class GameMap:
    """A map's definition with its schemas, the unread ones included."""

    max_players = 256
    position_scale = 1
    """Pixels to one unit of a start position."""

    def __init__(self, definition: Definition, files: DataFiles, schemas: list[Schema]) -> None:
        self.files = files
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

    @property
    def size_label(self) -> str | None:
        """The size as players write it, such as "9 x 17": measured, or else as the map claims it."""
        size = self.size or self.claimed_size
        return size and " x ".join(str(max(round(side / _SIZE_UNIT), 1)) for side in size)

    @property
    def is_mission(self) -> bool:
        """Whether it is played in a campaign, and not chosen for a skirmish."""
        for_campaign = self.schema_for_difficulty("medium") and not self.schema_for_players(2)
        return bool(for_campaign or self.definition.number("ismission"))

    def _read_size(self) -> tuple[int, int] | None:
        header = self._terrain_header(".tnt", _TNT_HEADER)
        if header is None:
            return None
        version, width, depth = _TNT_HEADER.unpack(header)
        return (width * CELL, depth * CELL) if version in _TNT_VERSIONS else None

    def _terrain_header(self, extension: str, layout: struct.Struct) -> bytes | None:
        terrain = find_file(self.files.mod, "terrain", beside(self.definition, extension))
        try:
            header = terrain.mod.head(terrain.path, layout.size) if terrain else b""
        except InputError:  # a damaged member, which is reported where its checksum is taken
            return None
        return header if len(header) == layout.size else None


class Maps:
    """`maps[definition]` is the GameMap of a definition of kind "map"."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._maps: dict[Definition, GameMap] = {}

    def __getitem__(self, definition: Definition) -> GameMap:
        if definition not in self._maps:
            self._maps[definition] = self._read(definition)
        return self._maps[definition]

    # Dialect hooks

    def reading(self, path: str) -> list[Definition]:
        """The maps that take values from one of the mod's tables, such as TA's meteor.tdf."""
        return []

    def _read(self, definition: Definition) -> GameMap:
        return GameMap(definition, self.index.files, [])
