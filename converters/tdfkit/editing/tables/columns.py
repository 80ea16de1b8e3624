"""The columns that a table of one kind can have: keys, which can be edited, and what is derived from them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ...fields.table import NUMERIC_TYPES, Field
from ...game.definitions import Definition, Figure
from ...game.loading import group
from ...game.model import Game
from ...game.values import Value, tidy
from ...syntax.numbers import whole_float
from .query import Cell

# In a sheet, the keys of these groups come first, in this order.
_LEADING_GROUPS = (
    "cost",
    "combat",
    "damage",
    "firing",
    "durability",
    "reclaim",
    "movement",
    "sensors",
    "economy",
)
_LEADING_KEYS = ("name", "username", "side", "description", "damage.default")
_MOST_DAMAGE_COLUMNS = 40  # a sheet shows armour classes, but not a column for each of hundreds of units


class Column(NamedTuple):
    name: str
    label: str
    unit: str = ""
    type: str = "text"  # or number, flag, list
    path: tuple[str, ...] = ()
    """The folded key that it shows, after its section if it has one. Empty for a derived column."""
    field: Field | None = None


def cell_of(value: Value) -> Cell:
    """A value as a sheet or a query has it."""
    if isinstance(value, list):
        return " ".join(value)
    return int(value) if isinstance(value, bool) else value


def loaded_value(game: Game, definition: Definition, path: tuple[str, ...]) -> Value:
    """The typed value that the game has at a folded path."""
    *sections, key = path
    return definition.value(key, ".".join(sections)) if sections else game.stats.value(definition, key)


class Columns:
    def __init__(self, game: Game, kind: str) -> None:
        self._game = game
        self._kind = kind
        self._definitions = game.index.loaded(kind).values()
        self._lists = self._derived_texts()
        self._by_name: dict[str, Column | None] = {}

    def __iter__(self) -> Iterator[str]:
        """Every column: the derived lists, the known keys, those that some definition writes, and the figures."""
        return iter(dict.fromkeys((*self._lists, *self._known, *self._all_written, *self._figures)))

    def __contains__(self, name: object) -> bool:
        """The costly sources are asked last."""
        return (
            name in self._lists or name in self._known or name in self._figures or name in self._all_written
        )

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def get(self, name: str) -> Column | None:
        """The column of a name in lower case. That may be a key such as `damage.armcom` which nothing writes."""
        if name not in self._by_name:
            self._by_name[name] = self._describe(name)
        return self._by_name[name]

    def value(self, definition: Definition, column: Column) -> Value:
        if column.path:
            return self._value_at(definition, column)
        if column.name in self._lists:
            return self._lists[column.name][2](definition)
        figure = self._game.stats.figures_in_use(definition).get(column.name)
        return figure.value if figure else None

    def for_sheet(self, definitions: list[Definition]) -> list[str]:
        """The keys that these definitions write, the main ones first, and everything derived."""
        keys = [column for name in self._written(definitions) if (column := self.get(name)) and column.path]
        keys = [key for key in keys if self._is_worth_a_column(key)]
        if sum(key.path[0] == "damage" for key in keys) > _MOST_DAMAGE_COLUMNS:
            keys = [key for key in keys if key.path[0] != "damage" or key.path[-1] == "default"]
        keys.sort(key=_rank)
        main = [key.name for key in keys if _rank(key) < len(_LEADING_KEYS) + len(_LEADING_GROUPS)]
        derived = [name for name in self._lists if name not in ("categories", "from_base")]
        return list(dict.fromkeys(["id", *main, *self._figures, *(key.name for key in keys), *derived]))

    def _is_worth_a_column(self, key: Column) -> bool:
        if key.field is None:
            return not self._game.index.table.keys(self._kind) and len(key.path) == 1
        return key.field.read == "yes" and key.field.group != "translation"

    def _name_of(self, key: str) -> str:
        """A TA weapon has a key `ID`, which gives way to the first column."""
        return f"{self._kind}_{key}" if key in self._lists else key

    def _written(self, definitions: Iterable[Definition]) -> list[str]:
        keys: dict[str, object] = {}
        for definition in definitions:
            keys |= definition.texts()
            for section in definition.loaded.sections():
                keys |= dict.fromkeys(f"{section.key}.{key}" for key in definition.texts(section.key))
        return list(map(self._name_of, keys))

    def _describe(self, name: str) -> Column | None:
        if name in self._lists:
            label, value_type, _ = self._lists[name]
            return Column(name, label, type=value_type)
        unprefixed = name.removeprefix(f"{self._kind}_")
        section, _, key = (unprefixed if unprefixed in self._lists else name).rpartition(".")
        path = (section, key) if section else (key,)
        field = self._game.index.table.field(self._kind, key, section)
        if field and (
            field.key != "*" or name in self._all_written
        ):  # or any word would be an armour's column
            return Column(name, field.label_for(key), field.unit, _type_of(field), path, field)
        if figure := self._figures.get(name):
            return Column(name, figure.label, figure.unit, "number")
        if name not in self._all_written:
            return None
        texts = [text for found in self._definitions if (text := found.texts(section).get(key))]
        is_numeric = bool(texts) and all(whole_float(text) is not None for text in texts)
        return Column(name, name, "", "number" if is_numeric else "text", path)

    def _value_at(self, definition: Definition, column: Column) -> Value:
        value = loaded_value(self._game, definition, column.path)
        if column.field is None and column.type == "number" and isinstance(value, str):
            number = whole_float(value)
            return None if number is None else tidy(number)
        return value

    @cached_property
    def _known(self) -> dict[str, None]:
        keys = (field.key.lower() for field in self._game.index.table.fields if field.kind == self._kind)
        return dict.fromkeys(self._name_of(key) for key in keys if "*" not in key and "<" not in key)

    @cached_property
    def _all_written(self) -> dict[str, None]:
        return dict.fromkeys(self._written(self._definitions))

    @cached_property
    def _figures(self) -> dict[str, Figure]:
        """An example of each figure, for its label."""
        stats = self._game.stats
        return {
            name: figure
            for found in self._definitions
            for name, figure in stats.figures_in_use(found).items()
        }

    def _derived_texts(self) -> dict[str, tuple[str, str, Callable[[Definition], Value]]]:
        """The label, type and source of each derived column that is no figure."""
        game = self._game
        of_kind: dict[str, dict[str, tuple[str, str, Callable[[Definition], Value]]]] = {
            "unit": {
                "builders": (
                    "built by",
                    "list",
                    lambda unit: self._ids(game.menus.builders.get(unit.key, ())),
                ),
                "builds": ("builds", "list", self._builds),
                "weapons": ("weapons", "list", self._weapons),
                "categories": ("categories", "list", lambda unit: unit.value("category")),
                "armor_class": ("armour class", "text", game.stats.armor_class),
            },
            "weapon": {"carriers": ("carried by", "list", lambda weapon: self._carriers.get(weapon, []))},
            "feature": {"wreck_of": ("wreck of", "list", lambda wreck: self._wreck_of.get(wreck, []))},
        }
        return {
            "id": (self._kind, "text", lambda definition: definition.name),
            **of_kind.get(self._kind, {}),
            "file": ("file", "text", lambda definition: definition.node.file),
            "from_base": ("from the base", "flag", lambda definition: definition.from_base),
        }

    def _ids(self, names: Iterable[str]) -> list[str]:
        units = ((name, self._game.index.find("unit", name)) for name in names)
        return list(dict.fromkeys(unit.name if unit else name for name, unit in units))

    def _builds(self, unit: Definition) -> list[str]:
        return self._ids(entry.unit for entry in self._game.menus.by_builder.get(unit.key, ()))

    def _weapons(self, unit: Definition) -> list[str]:
        return [weapon.name for weapon in self._game.references.weapons(unit).values()]

    @cached_property
    def _carriers(self) -> dict[Definition, list[str]]:
        return self._units_by(lambda unit: self._game.references.weapons(unit).values())

    @cached_property
    def _wreck_of(self) -> dict[Definition, list[str]]:
        return self._units_by(self._game.references.wrecks)

    def _units_by(self, parts: Callable[[Definition], Iterable[Definition]]) -> dict[Definition, list[str]]:
        units = sorted(self._game.index.loaded("unit").items())
        return group((part, unit.name) for _, unit in units for part in dict.fromkeys(parts(unit)))


def _type_of(field: Field) -> str:
    if field.type in NUMERIC_TYPES:
        return "flag" if field.type == "flag" else "number"
    return "list" if field.type in ("set", "list") else "text"


def _rank(key: Column) -> int:
    if key.name in _LEADING_KEYS:
        return _LEADING_KEYS.index(key.name)
    groups = (*_LEADING_GROUPS, key.field.group if key.field else "")
    return len(_LEADING_KEYS) + groups.index(groups[-1])
