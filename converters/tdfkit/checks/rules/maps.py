"""What all maps have in common: start positions and placed items."""

from collections.abc import Iterator

from ...game.definitions import Definition
from ...game.maps import GameMap, Schema
from ...game.ta.ota import NETWORK_TYPES
from ...syntax.numbers import leading_int
from ...text.encodings import fold
from ..findings import Findings, finding
from ..registry import rule
from ..scopes import files_ending, own_text
from ..view import View


def _for_players(view: View) -> Iterator[tuple[Definition, GameMap, Schema]]:
    """The schemas that are meant for several players."""
    for game_map, schema in view.schemas():
        about = game_map.definition
        if fold(schema.type) in NETWORK_TYPES if view.game.dialect == "ta" else not about.number("ismission"):
            yield about, game_map, schema


@rule("no-start-positions", "warning", "Add start positions for players 1 and 2.", own_text)
def no_start_positions(view: View) -> Findings:
    """A multiplayer map cannot start two players."""
    for about, _, schema in _for_players(view):
        if len(slots := {start.slot for start in schema.starts}) < 2:
            message = f"there is {'only one' if slots else 'no'} start position, so two players cannot start"
            yield finding(about, message, node=schema.node, detail=schema.node.key)


@rule("start-position-gap", "warning", "Number the start positions without a gap.", own_text)
def start_position_gap(view: View) -> Findings:
    """A player's start position is missing, and a later one is there."""
    for about, _, schema in _for_players(view):
        slots = {start.slot for start in schema.starts}
        if len(slots) > 1 and (missing := min(set(range(len(slots) + 1)) - slots)) < len(slots):
            message = f"player {missing + 1} has no start position, though player {max(slots) + 1} has"
            yield finding(about, message, node=schema.node, detail=schema.node.key)


@rule("start-position-taken", "warning", "Give each its own number.", own_text)
def start_position_taken(view: View) -> Findings:
    """Two start positions are for one player."""
    for about, _, schema in _for_players(view):
        first = {start.slot: start for start in reversed(schema.starts)}
        for start in (start for start in schema.starts if start is not first[start.slot]):
            yield finding(about, f"player {start.slot + 1} has a start position already", node=start.node)


@rule("start-position-outside", "warning", "Move it onto the map.", files_ending(".tnt", ".smf"))
def start_position_outside(view: View) -> Findings:
    """A start position lies outside the map."""
    for about, game_map, schema in _for_players(view):
        size, scale = game_map.size, game_map.position_scale
        hint = f"Keep within 0, 0 and {size[0] // scale}, {size[1] // scale}." if size else ""
        for slot, x, z, node in schema.starts:
            if min(x, z) < 0 or (size and (x * scale > size[0] or z * scale > size[1])):
                message = f"player {slot + 1} starts at {x}, {z}, which is outside the map"
                yield finding(about, message, node=node, detail=f"{schema.node.key} {slot}", hint=hint)


@rule("invalid-player", "warning", "Give it to a player who exists.", own_text)
def invalid_player(view: View) -> Findings:
    """A placed unit belongs to a player above the tenth."""
    for game_map, schema in view.schemas():
        for node in schema.units.nodes:
            if (player := leading_int(node.get("player") or "")) > game_map.max_players:
                message = f"there is no player {player}: a game has {game_map.max_players} at most"
                yield finding(game_map.definition, message, key="player", node=node)


@rule("unnamed-item", "warning", "Name or delete it.", own_text)
def unnamed_item(view: View) -> Findings:
    """A placed unit or feature has no name."""
    return _left_off(view, "unnamed-item")


@rule("unplaced-feature", "warning", "Give it an XPos and a ZPos of 0 or more.", own_text)
def unplaced_feature(view: View) -> Findings:
    """A placed feature's position is missing or negative."""
    return _left_off(view, "unplaced-feature")


def _left_off(view: View, code: str) -> Findings:
    for about, item in view.ignored_items:
        if item.ignored and item.ignored.code == code:
            message = f"this is left off the map: {item.ignored.message}"
            yield finding(about, message, node=item.node, detail=fold(item.name))
