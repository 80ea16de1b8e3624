"""A catalog's build menus and sides."""

from collections.abc import Iterable, Iterator

from ..game.loading import group
from ..game.menus import MenuEntry
from ..game.model import Game
from ..text.encodings import fold
from .catalog_values import Json

_SOURCES = {"buildlist": "list", "page": "page", "menuentry": "entry"}


def describe_menus(game: Game) -> Iterator[Json]:
    """The menus of the mod's own builders, and those of the base that the mod has a part in."""
    for key, entries in sorted(group((fold(entry.builder), entry) for entry in game.menus.entries).items()):
        builder = game.index.find("unit", key)
        if (builder and not builder.from_base) or not all(entry.source.from_base for entry in entries):
            counted = game.menus.by_builder.get(key, [])
            yield {
                "id": builder.name if builder else entries[0].builder,
                "units": unit_ids(game, (entry.unit for entry in counted)),
                "player_units": unit_ids(game, (entry.unit for entry in counted if entry.for_player)),
                "computer_units": unit_ids(game, (entry.unit for entry in counted if entry.for_computer)),
                "entries": [_entry(game, entry) for entry in counted],
                "ignored": [_entry(game, entry) for entry in entries if entry.ignored],
            }


def describe_sides(game: Game) -> Iterator[Json]:
    for side in game.sides.all:
        declared = side.definition
        yield {
            "id": side.name,
            "start_unit": unit_ids(game, [side.start_unit])[0] or None,
            "file": declared.node.file if declared else None,
            "line": declared.node.line if declared else None,
        }


def unit_ids(game: Game, names: Iterable[str]) -> list[str]:
    """Each name once, spelt as its unit does."""
    units = ((name, game.index.find("unit", name)) for name in names)
    return list(dict.fromkeys(unit.name if unit else name for name, unit in units))


def _entry(game: Game, entry: MenuEntry) -> Json:
    return {
        "id": unit_ids(game, [entry.unit])[0],
        "source": _SOURCES.get(entry.source.kind, "list"),
        "page": entry.page,
        "button": entry.button,
        "file": entry.node.file,
        "line": entry.node.line,
        "reason": entry.ignored.message if entry.ignored else None,
    }
