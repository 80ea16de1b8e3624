"""Spring's map descriptions (.smd)."""

import re
import struct
from functools import cached_property

from ..definitions import Definition, Record
from ..files import DataFiles
from ..maps import GameMap, Maps, Schema, StartPosition
from ..values import Value

_TEAM = re.compile(r"team(0|[1-9][0-9]{0,8})")
# The magic text, version, map ID, width and depth in squares, and elmos to a square.
_SMF_HEADER = struct.Struct("<16s5i")


class _Teams(Schema):
    @cached_property
    def starts(self) -> list[StartPosition]:
        starts = {}
        for node in self.node.sections():
            team = Record("start", node, self.record.table)
            if (match := _TEAM.fullmatch(node.key)) and team.texts().keys() >= {"startposx", "startposz"}:
                slot = int(match[1])
                starts[slot] = StartPosition(slot, team.number("startposx"), team.number("startposz"), node)
        return list(starts.values())


class SmdMap(GameMap):
    def __init__(self, definition: Definition, files: DataFiles) -> None:
        super().__init__(definition, files, [_Teams(Record("schema", definition.node, definition.table))])

    def summary(self) -> dict[str, Value]:
        value = self.definition.value
        return {
            "description": value("description"),
            "claimed_players": None,
            "min_wind": value("minwind", "atmosphere"),
            "max_wind": value("maxwind", "atmosphere"),
            "tidal_strength": value("tidalstrength"),
            "gravity": value("gravity"),
        }

    def _read_size(self) -> tuple[int, int] | None:
        header = self._terrain_header(".smf", _SMF_HEADER)
        if header is None:
            return None
        magic, _, _, width, depth, square = _SMF_HEADER.unpack(header)
        return (width * square, depth * square) if magic == b"spring map file\0" else None


class SpringMaps(Maps):
    def _read(self, definition: Definition) -> GameMap:
        return SmdMap(definition, self.index.files)
