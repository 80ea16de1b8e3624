"""A map's entry in the catalog."""

from collections import Counter

from ..game.maps import GameMap, Schema
from ..game.placed import Placed
from .catalog_values import Json, Legend, listed, raw_texts
from .map_svg import draw_map

_DIFFICULTIES = ("easy", "medium", "hard")


def describe_map(game_map: GameMap, legend: Legend) -> Json:
    definition, summary = game_map.definition, game_map.summary()
    by_players = {players: game_map.schema_for_players(players) for players in game_map.player_counts}
    by_difficulty = {difficulty: game_map.schema_for_difficulty(difficulty) for difficulty in _DIFFICULTIES}
    shown = game_map.schema_for_players(max(by_players, default=1)) or by_difficulty["medium"]
    starts = _start_positions(game_map, shown) if shown else []
    width, height = game_map.size or (None, None)
    schemas: list[Json] = [
        {
            "id": schema.name,
            "type": schema.type,
            "ignored": schema.ignored.message if schema.ignored else None,
            "players": [players for players, chosen in by_players.items() if chosen is schema],
            "difficulties": [difficulty for difficulty, chosen in by_difficulty.items() if chosen is schema],
            "start_positions": _start_positions(game_map, schema),
            "units": _count(schema.units),
            "features": _count(schema.features),
            "values": legend.values(schema.record, game_map.overrides(schema)),
            "picture": None,
        }
        for schema in game_map.schemas
    ]
    return {
        **listed(definition),
        "description": summary["description"],
        "claimed_players": summary["claimed_players"],
        "supported_players": game_map.player_counts,
        "min_wind": summary["min_wind"],
        "max_wind": summary["max_wind"],
        "tidal_strength": summary["tidal_strength"],
        "gravity": summary["gravity"],
        "width": width,
        "height": height,
        "size": game_map.size_label,
        "is_mission": game_map.is_mission,
        "start_positions": starts,
        "schemas": schemas,
        "svg": draw_map(definition.name, starts, game_map.size, game_map.claimed_size),
        "picture": None,
        "values": legend.values(definition, {}),
        "raw": raw_texts(definition, children=False),
    }


def _start_positions(game_map: GameMap, schema: Schema) -> list[Json]:
    scale = game_map.position_scale
    starts = sorted(schema.starts, key=lambda start: start.slot)
    return [{"player": start.slot + 1, "x": start.x * scale, "z": start.z * scale} for start in starts]


def _count(items: Placed) -> dict[str, int]:
    return dict(sorted(Counter(item.name.lower() for item in items if not item.ignored).items()))
