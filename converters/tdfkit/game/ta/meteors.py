"""A schema's meteor shower, which gamedata/meteor.tdf replaces whole if any of its numbers is 0."""

from ..definitions import Reason, Record
from ..files import DataFiles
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


def defaults(files: DataFiles) -> dict[str, Value]:
    """The five values of the table's [Default]; each is None if that is not at hand."""
    file = next((file for file in files.listing("gamedata") if file.subpath == TABLE and file.tree.ok), None)
    node = file and file.tree.root.section("default")
    record = Record("schema", node, file.table) if file and node else None
    return {key: record.value(key) if record else None for key in ("meteorweapon", *NUMBERS)}
