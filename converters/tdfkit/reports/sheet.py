"""A table as an xlsx workbook: labels over the keys, frozen and with filters, and derived columns in grey."""

import io
import re

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from ..editing.tables import exported
from ..editing.tables.columns import Column, cell_of
from ..editing.tables.table import Table

_LABEL_FONT, _KEY_FONT, _DERIVED_FONT = Font(bold=True), Font(size=9, color="555555"), Font(color="666666")
_EDITABLE_FILL, _DERIVED_FILL = PatternFill("solid", "DDEBF7"), PatternFill("solid", "EDEDED")
_LABEL_ALIGNMENT = Alignment(wrap_text=True, vertical="bottom")
_WIDEST = 40
_FILTER_BUTTON = 3  # its width, in characters
# What XML cannot hold, and text that looks like the escape for it (ECMA-376, ST_Xstring).
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def render_workbook(table: Table) -> bytes:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(f"{table.kind}s")

    def cell(value: float | str | None, **styles: object) -> object:
        if isinstance(value, str):
            made = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", value))
            made.data_type = "s"  # or a text that begins with = would be a formula
        elif styles:
            made = WriteOnlyCell(sheet, value)
        else:
            return value
        for name, style in styles.items():
            setattr(made, name, style)
        return made

    for index, column in enumerate(table.columns):
        widths = [len(column.name) + _FILTER_BUTTON, *(len(str(cell_of(row[index]))) for row in table.rows)]
        sheet.column_dimensions[get_column_letter(index + 1)].width = min(max(10, *widths) + 1, _WIDEST)
    last = get_column_letter(len(table.columns) + 1)
    sheet.column_dimensions[last].hidden = True
    sheet.row_dimensions[1].height = 45
    sheet.freeze_panes = "B3"
    sheet.auto_filter.ref = f"A2:{last}{len(table.rows) + 2}"

    headed = [(column, _EDITABLE_FILL if column.path else _DERIVED_FILL) for column in table.columns]
    sheet.append(
        [cell(_label(c), font=_LABEL_FONT, fill=fill, alignment=_LABEL_ALIGNMENT) for c, fill in headed]
    )
    sheet.append([*(cell(c.name, font=_KEY_FONT, fill=fill) for c, fill in headed), exported.COLUMN])
    styles = [{} if c.path or c.name == "id" else {"font": _DERIVED_FONT} for c in table.columns]
    for row in table.rows:
        cells = (cell(cell_of(value), **style) for value, style in zip(row, styles, strict=True))
        sheet.append([*cells, table.exported(row)])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _label(column: Column) -> str:
    """Never "ID" alone, by which a reader finds the row of keys."""
    label = "Number" if column.label.lower() == "id" else column.label[:1].upper() + column.label[1:]
    return f"{label} ({column.unit})" if column.unit else label
