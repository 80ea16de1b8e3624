"""The shape of a catalog. catalog.schema.json says the same in JSON Schema."""

from typing import TypedDict

from ..game.values import Value
from ..text.diagnostics import Severity


class Listed(TypedDict):
    """What every listed thing has: its identity, its name for players, and where it is written."""

    id: str
    name: str
    file: str
    line: int
    from_base: bool


class Described(Listed):
    """`values` is typed and has defaults applied; `raw` is the text as written."""

    values: dict[str, Value]
    raw: dict[str, str]
    references: dict[str, str | None]
    derived: dict[str, float]


class Unit(Described):
    """A unit. Lists hold the ids of other things."""

    description: str
    side: str
    armor_class: str | None
    weapons: list[str]
    wrecks: list[str]
    builders: list[str]
    builds: list[str]
    build_seconds: dict[str, float]


class Weapon(Described):
    """A weapon, with the units that fire it and those that explode as it."""

    damage: dict[str, float]
    carriers: list[str]
    explosion_of: list[str]


class Feature(Described):
    """A wreck, a tree or the like."""

    wreck_of: list[str]


class MenuItem(TypedDict):
    """One entry of a build menu. `reason` says why the engine ignores it."""

    id: str
    page: int | None
    button: int | None
    file: str
    line: int
    reason: str | None


class Menu(TypedDict):
    """What the builder `id` can build, and the entries that the engine ignores."""

    id: str
    units: list[str]
    entries: list[MenuItem]
    ignored: list[MenuItem]


class StartPosition(TypedDict):
    """Where a player, counted from 1, starts: pixels from the top left corner."""

    player: int
    x: float
    z: float


class MapSchema(TypedDict):
    """One set-up of a map, the games that take it, and how many of each unit and feature it places."""

    id: str
    type: str
    ignored: str | None
    players: list[int]
    difficulties: list[str]
    start_positions: list[StartPosition]
    units: dict[str, int]
    features: dict[str, int]
    values: dict[str, Value]


class Map(Listed):
    """A map. `start_positions` and `svg` show its largest game."""

    description: Value
    claimed_players: Value
    supported_players: list[int]
    min_wind: Value
    max_wind: Value
    tidal_strength: Value
    gravity: Value
    width: int | None
    height: int | None
    start_positions: list[StartPosition]
    schemas: list[MapSchema]
    svg: str
    values: dict[str, Value]
    raw: dict[str, str]


class Dependency(TypedDict):
    """An entry of a kuid-table. `included` is true when the asset is in this catalog."""

    id: str
    kuid: str
    version: int
    name: str | None
    included: bool


class Asset(Listed):
    """A Trainz asset. Its id is user:content, the same for every version."""

    kuid: str | None
    version: int | None
    kind: str | None
    build: str | None
    dependencies: list[Dependency]
    raw: dict[str, str]


class FieldNote(TypedDict):
    """How to show a key of `values`."""

    label: str
    unit: str
    group: str


class FigureNote(TypedDict):
    """How to show a key of `derived`, and how it is worked out."""

    label: str
    unit: str
    formula: str


class Problem(TypedDict):
    """A diagnostic. A line or column of 0 means that there is none."""

    code: str
    severity: Severity
    message: str
    file: str
    line: int
    column: int
    source_line: str
    hint: str


class Catalog(TypedDict):
    """A mod's contents as its engine reads them. `fields` and `figures` go by kind, then by key."""

    version: int
    dialect: str
    units: list[Unit]
    weapons: list[Weapon]
    features: list[Feature]
    menus: list[Menu]
    maps: list[Map]
    assets: list[Asset]
    fields: dict[str, dict[str, FieldNote]]
    figures: dict[str, dict[str, FigureNote]]
    diagnostics: list[Problem]
