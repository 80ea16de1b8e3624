"""The schemas of a Total Annihilation map."""

from ...game.ta import meteors
from ...game.ta.ota import DIFFICULTIES, NETWORK_TYPES
from ...text.diagnostics import excerpt
from ...text.encodings import fold
from ...text.suggestions import did_you_mean
from ..findings import Findings, finding
from ..registry import TA, rule
from ..scopes import own_text
from ..view import View

_TYPES = (*NETWORK_TYPES, *DIFFICULTIES)
_NUMBERING = "Name the schemas [Schema 0], [Schema 1] and so on, without a gap."


@rule("no-schema", "error", _NUMBERING, own_text, TA)
def no_schema(view: View) -> Findings:
    """A map has no schema that is read."""
    for about in view.loaded("map"):
        if all(schema.ignored for schema in view.game.maps[about].schemas):
            yield finding(about, "there is no [Schema 0], so the map cannot be played")


@rule("schema-name", "warning", _NUMBERING, own_text, TA)
def schema_name(view: View) -> Findings:
    """A schema's name is not of the form [Schema 0]."""
    return _unread(view, "schema-name")


@rule("schema-gap", "warning", _NUMBERING, own_text, TA)
def schema_gap(view: View) -> Findings:
    """A schema follows a gap in the numbers."""
    return _unread(view, "schema-gap")


def _unread(view: View, code: str) -> Findings:
    for about in view.loaded("map"):
        for schema in view.game.maps[about].schemas:
            if schema.ignored and schema.ignored.code == code:
                message = f"{excerpt(schema.name)} is not read: {schema.ignored.message}"
                yield finding(about, message, node=schema.node)


@rule("schema-type", "warning", "Write Network 1, Easy, Medium or Hard.", own_text, TA)
def schema_type(view: View) -> Findings:
    """A schema's Type is none that the game looks for."""
    for game_map, schema in view.schemas():
        if fold(schema.type) not in _TYPES:
            message = f"{excerpt(schema.name)} is never chosen, as its Type is {excerpt(schema.type)}"
            hint = did_you_mean(schema.type, map(str.title, _TYPES))
            yield finding(game_map.definition, message, key="type", node=schema.node, hint=hint)


@rule(
    "schema-shadowed",
    "warning",
    "Give it another difficulty or number of start positions, or delete it.",
    own_text,
    TA,
)
def schema_shadowed(view: View) -> Findings:
    """The game always takes another schema in this one's place."""
    for about in view.loaded("map"):
        game_map = view.game.maps[about]
        chosen = {game_map.schema_for_players(count) for count in range(1, game_map.max_players + 1)}
        chosen |= set(map(game_map.schema_for_difficulty, DIFFICULTIES))
        for schema in (schema for schema in game_map.schemas if not (schema.ignored or schema in chosen)):
            for_players = fold(schema.type) in NETWORK_TYPES
            if schema.starts if for_players else fold(schema.type) in DIFFICULTIES:
                reason = "for every number of players" if for_players else "of its difficulty"
                message = f"{excerpt(schema.name)} is never chosen: the game takes another schema {reason}"
                yield finding(about, message, node=schema.node)


@rule(
    "meteor-defaults", "warning", "Set the radius, density, duration and interval all above 0.", own_text, TA
)
def meteor_defaults(view: View) -> Findings:
    """A schema's meteor settings are dropped, as one of them is 0."""
    for game_map, schema in view.schemas():
        record = schema.record
        zeros = [key for key in meteors.NUMBERS if not record.number(key)]
        # With none of the numbers given, the defaults are what was meant.
        partly_given = meteors.takes_defaults(record) and len(zeros) < len(meteors.NUMBERS)
        if partly_given and (field := record.field(zeros[0])):
            message = f"{field.key} is 0 or missing, so all five meteor settings come from {meteors.TABLE}"
            yield finding(game_map.definition, message, key=zeros[0], node=schema.node)
