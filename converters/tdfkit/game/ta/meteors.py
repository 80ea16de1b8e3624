"""A schema's meteor shower, which gamedata/meteor.tdf replaces whole if any of its numbers is 0."""

from ..definitions import Reason, Record
from ..model import Game
from ..values import Value

TABLE = "meteor.tdf"
NUMBERS = ("meteorradius", "meteordensity", "meteorduration", "meteorinterval")

_NO_WEAPON = Reason("no-meteors", "no meteors fall without a MeteorWeapon")
_REPLACED = Reason("meteor-defaults", f"one of the four meteor numbers is 0, so all come from {TABLE}")


def takes_defaults(schema: Record) -> bool:
    return bool(schema.text("meteorweapon")) and not all(map(schema.number, NUMBERS))


def inert_keys(schema: Record) -> dict[str, Reason]:
    if not schema.text("meteorweapon"):
        return dict.fromkeys(NUMBERS, _NO_WEAPON)
    return dict.fromkeys(NUMBERS, _REPLACED) if takes_defaults(schema) else {}


def defaults(game: Game) -> dict[str, Value]:
    """The five values of the table's [Default]; each is None if that is not at hand."""
    files = (file for file in game.files.listing("gamedata") if file.place == TABLE and file.tree.ok)
    node = next((file.tree.root.section("default") for file in files), None)
    record = node and Record("schema", node, game.table)
    return {key: record.value(key) if record else None for key in ("meteorweapon", *NUMBERS)}
