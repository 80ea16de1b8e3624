"""A table of definitions, one to a row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ...game.definitions import Definition
from ...game.model import Game
from ...game.values import Value, tidy
from ...text.diagnostics import Diagnostic
from ...text.encodings import fold
from ..selection import listed, read_faults
from . import exported, query
from .columns import Column, Columns, cell_of

JSON_VERSION = 1

# What a terminal has room for, of those that the mod writes.
_MAIN_COLUMNS = {
    "unit": "name side buildcost buildcostmetal metalcost buildcostenergy energycost buildtime maxdamage health "
    "dps speed",
    "weapon": "name weapon_id damage.default reloadtime range areaofeffect dps",
    "feature": "description metal energy damage health",
    "asset": "username kind trainz-build",
}
_MOST_MAIN_COLUMNS = 8
_NAMED_EXPRESSION = re.compile(r"(?is)(.+)\sas\s+(\w+)")


@dataclass(frozen=True)
class Table:
    kind: str
    columns: list[Column]
    rows: list[list[Value]]
    main: list[str]
    """The columns to show where there is no room for all."""
    diagnostics: list[Diagnostic]

    def exported(self, row: Sequence[Value]) -> str:
        """A row's cell in the column that lets `apply` tell what was edited."""
        record = exported.ExportedRow(self.kind, str(row[0]), {}, {})
        for column, value in zip(self.columns[1:], row[1:], strict=True):
            (record.editable if column.path else record.derived)[column.name] = cell_of(value)
        return exported.pack(record)

    def to_dict(self) -> dict[str, Any]:
        names = [column.name for column in self.columns]
        return {
            "version": JSON_VERSION,
            "kind": self.kind,
            "columns": [
                {"name": c.name, "label": c.label, "unit": c.unit, "type": c.type, "editable": bool(c.path)}
                for c in self.columns
            ],
            "rows": [dict(zip(names, row, strict=True)) for row in self.rows],
            "diagnostics": [diagnostic.to_dict() for diagnostic in self.diagnostics],
        }


def build_table(
    game: Game,
    kind: str,
    *,
    where: str | None = None,
    wanted: Iterable[str] = (),
    sort: str | None = None,
    limit: int | None = None,
    with_base: bool = False,
) -> Table:
    columns, definitions = Columns(game, kind), listed(game, kind, with_base)
    names, expressions = _requested(columns, wanted)
    matches = _select(columns, definitions, where, sort, list(expressions.values()))[:limit]
    shown = ["id", *names] if names else columns.for_sheet([definition for definition, _ in matches])
    cells: dict[Column, list[Value]] = {}
    for name in shown:
        if name in expressions:
            position = list(expressions).index(name)
            values = [_tidied(results[position]) for _, results in matches]
            is_text = any(isinstance(value, str) for value in values)
            cells[Column(name, name, type="text" if is_text else "number")] = values
        elif column := columns.get(name):
            cells[column] = [columns.value(definition, column) for definition, _ in matches]
    rows = list(map(list, zip(*cells.values(), strict=True)))
    main = shown if names else _main_columns(kind, shown, f"{where or ''} {sort or ''}")
    return Table(
        kind,
        list(cells),
        rows,
        main,
        [*game.mod.diagnostics, *game.index.diagnostics, *read_faults(game, kind)],
    )


def matching(game: Game, kind: str, where: str, with_base: bool) -> list[Definition]:
    """The definitions whose rows an expression selects."""
    return [
        found for found, _ in _select(Columns(game, kind), listed(game, kind, with_base), where, None, [])
    ]


def _select(
    columns: Columns, definitions: list[Definition], where: str | None, sort: str | None, computed: list[str]
) -> list[tuple[Definition, list[query.Cell]]]:
    def cells_of(name: str) -> list[query.Cell]:
        column = columns.get(name)
        return [cell_of(columns.value(found, column)) if column else None for found in definitions]

    matches = query.select(columns, cells_of, where, sort, computed)
    return [(definitions[index], results) for index, results in matches]


def _requested(columns: Columns, wanted: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """The names of the columns to show, and the expression behind each that is computed."""
    names: list[str] = []
    expressions: dict[str, str] = {}
    for item in (item for text in wanted for item in query.split_list(text)):
        name = fold(item)
        if name.endswith(".*") and (inside := [n for n in columns if n.startswith(name[:-1])]):
            names += inside
            continue
        if not columns.get(name):
            if re.fullmatch(r"[\w.]+|[\w.]+\.\*", name):
                raise query.unknown_column(item, columns)
            match = _NAMED_EXPRESSION.fullmatch(item)
            name, expression = (match[2].lower(), match[1]) if match else (" ".join(name.split()), item)
            if columns.get(name) or name == exported.COLUMN:
                raise query.bad_query(
                    f"there is already a column '{name}', so give the expression another name"
                )
            expressions[name] = expression
        names.append(name)
    return names, expressions


def _main_columns(kind: str, shown: list[str], expressions: str) -> list[str]:
    """With those that the query uses, since they are what its author wants to see."""
    main = _MAIN_COLUMNS[kind].split() if kind in _MAIN_COLUMNS else shown[1:]
    asked = re.findall(r"[\w.]+", expressions.lower())
    usual = [name for name in main if name in shown][:_MOST_MAIN_COLUMNS]
    return list(dict.fromkeys(["id", *usual, *(name for name in asked if name in shown)]))


def _tidied(result: object) -> Value:
    if isinstance(result, int | float):
        return tidy(round(result, 4)) if abs(result) < 1e300 else None
    return result if isinstance(result, str) else None
