"""What all maps have in common: start positions and placed items."""

from collections.abc import Iterator

from ..game.definitions import Link, Record
from ..game.maps import GameMap, Schema
from ..text.encodings import fold
from .findings import Finding, finding
from .keys import KeyChecker
from .references import References


def check_schema(
    game_map: GameMap, schema: Schema, keys: KeyChecker, twin: GameMap | None
) -> Iterator[Finding]:
    """The keys of a schema that is read, and of what it places.

    Items that `twin`, another version of the map, has too are passed over: their findings would cancel out.
    """
    about = game_map.definition
    yield from keys.check(about, schema.record)
    for start in schema.starts:
        yield from keys.check(about, Record("start", start.node, about.table))
    others = (other for other in twin.schemas if not other.ignored) if twin else ()
    same = next((other for other in others if other.node.key == schema.node.key), None)
    for placed, other in ((schema.units, same and same.units), (schema.features, same and same.features)):
        for item in map(placed.item, placed.unlike(other) if other else placed.nodes):
            if not keys.known_clean(placed.record_kind, item.texts):
                yield from keys.check(about, placed.record(item))
            if item.ignored:
                message = f"this is left off the map: {item.ignored.message}"
                yield finding(item.ignored.code, about, message, node=item.node, detail=fold(item.name))
            elif placed is schema.units:
                yield from _check_owner(game_map, placed.record(item))


def _check_owner(game_map: GameMap, unit: Record) -> Iterator[Finding]:
    if (player := unit.number("player")) > game_map.max_players:
        about, message = (
            game_map.definition,
            f"there is no player {player}: a game has {game_map.max_players} at most",
        )
        yield finding("invalid-player", about, message, key="player", node=unit.node, detail=str(player))


def check_starts(game_map: GameMap, schema: Schema) -> Iterator[Finding]:
    """The start positions of a schema that is meant for several players."""
    about, name = game_map.definition, schema.node.key
    slots: set[int] = set()
    size, scale = game_map.size, game_map.position_scale
    for start in schema.starts:
        player, detail = f"player {start.slot + 1}", f"{name} {start.slot}"
        if start.slot in slots:
            message = f"{player} has a start position already"
            yield finding("start-position-taken", about, message, node=start.node, detail=detail)
        slots.add(start.slot)
        x, z = start.x * scale, start.z * scale
        if min(x, z) < 0 or (size and (x > size[0] or z > size[1])):
            message = f"{player} starts at {start.x}, {start.z}, which is outside the map"
            yield finding("start-position-outside", about, message, node=start.node, detail=detail)
    if len(slots) < 2:
        message = f"there is {'only one' if slots else 'no'} start position, so two players cannot start"
        yield finding("no-start-positions", about, message, node=schema.node, detail=name)
    elif (missing := min(set(range(len(slots) + 1)) - slots)) < len(slots):
        message = f"player {missing + 1} has no start position, though player {max(slots) + 1} has"
        yield finding("start-position-gap", about, message, node=schema.node, detail=name)


def check_placed_names(game_map: GameMap, references: References) -> Iterator[Finding]:
    """Each missing name once, however often the map places it."""
    about = game_map.definition
    seen = set()
    for schema in game_map.schemas:
        if schema.ignored:
            continue
        wanted = []
        if "meteorweapon" not in game_map.overrides(schema):
            wanted.append(
                ("weapon", "meteorweapon", schema.record.texts().get("meteorweapon", ""), schema.node)
            )
        for placed in (schema.units, schema.features):
            wanted += [(placed.kind, placed.name_key, i.name, i.node) for i in placed.first_of_each_name()]
        for kind, key, name, node in wanted:
            if name and (kind, fold(name)) not in seen:
                seen.add((kind, fold(name)))
                yield from references.check(Link(about, key, kind, name), node)
