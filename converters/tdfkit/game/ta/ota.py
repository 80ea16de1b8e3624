"""Which schemas of an OTA file are read, and which one a game takes."""

from functools import cached_property

from ...text.encodings import fold
from ..definitions import Definition, Reason, Record
from ..files import DataFiles
from ..loading import numbered_run
from ..maps import GameMap, Maps, Schema
from ..values import Value
from . import meteors

NETWORK_TYPES = ("network 1", "network 2", "network 3", "network 4")
DIFFICULTIES = {
    "easy": ("easy", "medium", "hard"),
    "medium": ("medium", "easy", "hard"),
    "hard": ("hard", "medium", "easy"),
}
_WHEN_NEGATIVE = {"min_wind": 100, "max_wind": 2000, "gravity": 112, "tidal_strength": 0.5}


class OtaMap(GameMap):
    max_players = 10

    def __init__(self, definition: Definition, files: DataFiles) -> None:
        nodes = [node for node in definition.node.sections() if node.key.startswith("schema")]
        first = {node.key: node for node in reversed(nodes)}
        read = {key: number for number, key in enumerate(numbered_run("schema ", first))}
        schemas = []
        for node in sorted(nodes, key=lambda node: read.get(node.key, len(read))):
            reason = _why_unread(node.key) if node.key not in read else None
            if reason is None and first[node.key] is not node:
                reason = Reason("repeated-section", f"only the first [{node.name}] is read")
            schemas.append(Schema(Record("schema", node, definition.table), reason))
        super().__init__(definition, files, schemas)

    def schema_for_players(self, players: int) -> Schema | None:
        exact = [schema for schema in self._network_schemas if len(schema.starts) == players]
        return exact[-1] if exact else max(self._network_schemas, key=lambda s: len(s.starts), default=None)

    def schema_for_difficulty(self, difficulty: str) -> Schema | None:
        return next(iter(self._of_types(DIFFICULTIES[fold(difficulty)])), None)

    def overrides(self, schema: Schema) -> dict[str, Value]:
        shower = meteors.defaults(self.files) if meteors.takes_defaults(schema.record) else {}
        return {"aiprofile": schema.record.value("aiprofile") or "default", **shower}

    def inert_keys(self, schema: Schema) -> dict[str, Reason]:
        return meteors.inert_keys(schema.record)

    def summary(self) -> dict[str, Value]:
        summary = super().summary()
        for name, built_in in _WHEN_NEGATIVE.items():
            value = summary[name]
            if isinstance(value, int | float) and value < 0:
                summary[name] = built_in
        return summary

    @cached_property
    def _network_schemas(self) -> list[Schema]:
        return [schema for schema in self._of_types(NETWORK_TYPES) if schema.starts]

    def _of_types(self, types: tuple[str, ...]) -> list[Schema]:
        return [s for type_ in types for s in self.schemas if fold(s.type) == type_ and not s.ignored]


class TaMaps(Maps):
    def reading(self, path: str) -> list[Definition]:
        file = self.index.files.file(path)
        if not (file and file.role == "gamedata" and file.subpath == meteors.TABLE):
            return []
        return [
            found
            for found in self.index.definitions("map")
            if any(meteors.takes_defaults(s.record) for s in self[found].schemas if not s.ignored)
        ]

    def _read(self, definition: Definition) -> GameMap:
        return OtaMap(definition, self.index.files)


def _why_unread(key: str) -> Reason:
    number = key.removeprefix("schema ")
    if number.isdecimal() and (number == "0" or not number.startswith("0")):
        return Reason("schema-gap", "schemas are read from [Schema 0] up to the first missing number")
    return Reason("schema-name", "a schema is found only under a name like [Schema 0]: one space, no padding")
