"""A table as text, CSV, JSON or an xlsx workbook."""

import csv
import io
import json

from ..editing.sheets.guarding import guarded
from ..editing.tables import exported
from ..editing.tables.columns import cell_of
from ..editing.tables.table import Table
from ..game.values import Value
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from .terminal import safe

TABLE_FORMATS = ("text", "csv", "json", "xlsx")


def render_table(table: Table, format: str) -> bytes:
    """CSV and xlsx end with a column that `apply` needs."""
    if format == "xlsx":
        from .sheet import render_workbook

        return render_workbook(table)
    if format == "json":
        return json.dumps(table.to_dict(), indent=2).encode() + b"\n"
    if format == "csv":
        text = _as_csv(table)
        return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")  # Excel needs the mark
    if format == "text":
        return _as_text(table).encode()
    message = f"{excerpt(format)} is not a format for a table; choose from {', '.join(TABLE_FORMATS)}"
    raise UsageError(Diagnostic("bad-format", "error", message))


def _as_csv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*(guarded(column.name) for column in table.columns), exported.COLUMN])
    for row in table.rows:
        cells = (guarded(cell) if isinstance(cell, str) else cell for cell in map(cell_of, row))
        writer.writerow([*cells, table.exported(row)])
    return text.getvalue()


def _as_text(table: Table) -> str:
    places = {column.name: index for index, column in enumerate(table.columns)}
    columns = []
    for name in dict.fromkeys(table.main):
        texts = [safe(name), *(_shown(row[places[name]]) for row in table.rows)]
        width = min(max(map(len, texts)), 60)
        is_numeric = table.columns[places[name]].type in ("number", "flag")
        columns.append([text.rjust(width) if is_numeric else text.ljust(width) for text in texts])
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))


def _shown(value: Value) -> str:
    return "" if value is None else safe(str(cell_of(value)))
