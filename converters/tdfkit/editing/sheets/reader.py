"""Reads a CSV or xlsx file, as a spreadsheet program saved it, into named columns."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...storage.limits import past_limit
from ...text.diagnostics import Diagnostic, excerpt
from ...text.errors import InputError
from ..tables import exported

MOST_SHEET_BYTES = 128 << 20  # of an xlsx file, once unpacked
MOST_CELLS = 5_000_000

_ROWS_ABOVE_HEADINGS = 50
_SEPARATORS = ",;\t|"
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_XLSX_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Unusable(NamedTuple):
    """A cell that holds neither a number nor a text."""

    reason: str


SheetCell = float | str | Unusable
"""An empty cell is "". Only xlsx tells a number from its text."""


class Row(NamedTuple):
    number: int  # from 1, as the spreadsheet shows it
    cells: dict[str, SheetCell]  # by heading, in lower case


class Sheet(NamedTuple):
    name: str
    headings: list[str]
    rows: list[Row]
    repeated: set[str]  # headings that stand over several columns
    separator: str = ""  # of a CSV file


def read_sheet(data: bytes, name: str) -> Sheet:
    """The rows under the first line that has a heading `id`."""
    if data.startswith(_OLD_EXCEL):
        raise _unreadable(name, "this is an .xls file, or one with a password", "Save it as .xlsx or .csv.")
    sheet = _read_xlsx(data, name) if data.startswith(b"PK\x03\x04") else _read_csv(data, name)
    if sheet is None:
        hint = "The first column of a table is 'id', and the others are named after keys."
        raise _unreadable(name, f"none of the first {_ROWS_ABOVE_HEADINGS} rows has a heading 'id'", hint)
    return sheet


def _read_csv(data: bytes, name: str) -> Sheet | None:
    text = _decoded(data, name)
    if text.startswith("{") or text.startswith("[{"):
        raise _unreadable(name, "this is JSON, not a sheet", "Export the table as .xlsx or .csv.")

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def width(separator: str) -> int:
        try:
            return len(next(filter(_has_id, islice(rows(separator), _ROWS_ABOVE_HEADINGS)), ()))
        except csv.Error:
            return 0

    separator = max(_SEPARATORS, key=width)
    try:
        return _under_headings(rows(separator), name, separator)
    except csv.Error as error:
        raise _unreadable(
            name, f"this is not valid CSV: {error}", "Look for a quote that is not closed."
        ) from None


def _decoded(data: bytes, name: str) -> str:
    """Excel saves "CSV" in the Windows code page, "CSV UTF-8" with a mark, and "Unicode text" as UTF-16."""
    try:
        return data.decode("utf-16" if data.startswith(_UTF16_MARKS) else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("windows-1252", errors="replace")


def _read_xlsx(data: bytes, name: str) -> Sheet | None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "content.xml" in archive.namelist():
                raise _unreadable(name, "this is an OpenDocument file", "Save it as .xlsx or .csv.")
            if sum(member.file_size for member in archive.infolist()) > MOST_SHEET_BYTES:
                raise past_limit(
                    "sheet-too-large", f"it unpacks to more than {MOST_SHEET_BYTES:,} bytes", name
                )
        with warnings.catch_warnings(action="ignore"):  # about features that openpyxl would not write back
            sheets = [found for rows in _worksheets(data) if (found := _under_headings(rows, name))]
    except InputError:
        raise
    except (
        Exception
    ) as error:  # openpyxl lets the errors of zipfile, the XML parser and its own classes through
        raise _unreadable(name, f"this is not a readable .xlsx file: {excerpt(str(error))}") from None
    tables = [sheet for sheet in sheets if exported.COLUMN in sheet.headings] or sheets
    if len(tables) > 1:
        raise _unreadable(name, f"{len(tables)} of its worksheets hold a table", "Keep the one to apply.")
    return tables[0] if tables else None


def _worksheets(data: bytes) -> Iterator[Iterator[list[SheetCell]]]:
    import openpyxl

    # A formula and its saved result can only be read in separate passes.
    written, results = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
        for data_only in (False, True)
    )
    for worksheet, twin in zip(written.worksheets, results.worksheets, strict=True):
        for either in (worksheet, twin):
            either.reset_dimensions()  # some programs record a wrong size
        yield _with_results(worksheet.iter_rows(), twin.iter_rows())


def _with_results(
    rows: Iterable[Sequence[object]], results: Iterator[Sequence[object]]
) -> Iterator[list[SheetCell]]:
    """`results` is read no further than the last formula."""
    behind = 0
    for row in rows:
        if any(getattr(cell, "data_type", "") == "f" for cell in row):
            saved = next(islice(results, behind, None))
            yield [_xlsx_cell(result, cell) for result, cell in zip(saved, row, strict=True)]
            behind = 0
        else:
            yield [_xlsx_cell(cell, cell) for cell in row]
            behind += 1


def _xlsx_cell(cell: object, written: object) -> SheetCell:
    value, cell_type = getattr(cell, "value", None), getattr(cell, "data_type", "")
    if cell_type == "e":
        return Unusable(f"it holds the error {excerpt(str(value))}")
    if value is None and cell_type == "n" and getattr(written, "data_type", "") == "f":
        return Unusable("its formula has no saved result; open the file in a spreadsheet program and save it")
    if isinstance(value, int | float):
        return float(value) if abs(value) < 1e300 else Unusable("the number is too large")
    if value is None or isinstance(value, str):
        return _XLSX_ESCAPE.sub(lambda match: chr(int(match[1], 16)), value or "")
    return Unusable("the spreadsheet program took it for a date or a time")


def _heading(cell: SheetCell) -> str:
    """A program that took UTF-8 for Windows-1252 keeps its byte order mark as text."""
    return cell.removeprefix("\xef\xbb\xbf").strip("\ufeff").strip().lower() if isinstance(cell, str) else ""


def _has_id(row: Sequence[SheetCell]) -> bool:
    return "id" in map(_heading, row)


def _under_headings(rows: Iterable[Sequence[SheetCell]], name: str, separator: str = "") -> Sheet | None:
    numbered = enumerate(rows, 1)
    headings = next((row for _, row in islice(numbered, _ROWS_ABOVE_HEADINGS) if _has_id(row)), None)
    if headings is None:
        return None
    places: dict[str, int] = {}
    repeated = set()
    for index, heading in enumerate(map(_heading, headings)):
        heading = exported.COLUMN if heading == exported.COLUMN.strip("_") else heading
        if heading and places.setdefault(heading, index) != index:
            repeated.add(heading)
    sheet, count = Sheet(name, list(places), [], repeated, separator), 0
    for number, row in numbered:
        count += max(len(row), 1)
        if count > MOST_CELLS:
            raise past_limit("sheet-too-large", f"it has more than {MOST_CELLS:,} cells", name)
        if separator and any(row[len(headings) :]) and _is_shifted(row, places):
            message = (
                f"this row has more cells than there are headings: a value with '{separator}' lacks quotes"
            )
            raise InputError(Diagnostic("bad-sheet", "error", message, name, number))
        cells = {heading: _trimmed(row[index]) for heading, index in places.items() if index < len(row)}
        if any(cell != "" for cell in cells.values()):
            sheet.rows.append(Row(number, cells))
    return sheet


def _is_shifted(row: Sequence[SheetCell], places: dict[str, int]) -> bool:
    """An exported cell in its own column shows that the surplus is only a remark at the end."""
    return exported.COLUMN not in places or not exported.is_packed(str(row[places[exported.COLUMN]]))


def _trimmed(cell: SheetCell) -> SheetCell:
    return cell.strip() if isinstance(cell, str) else cell


def _unreadable(name: str, message: str, hint: str = "") -> InputError:
    return InputError(Diagnostic("bad-sheet", "error", message, name, hint=hint))
