"""Writes an edited sheet back: a merge of the sheet and the mod, with the exported values as their ancestor."""

from collections.abc import Iterator
from decimal import Decimal

from ...authoring.operators import round_number
from ...game.definitions import Definition
from ...game.loading import group
from ...game.model import Game
from ...game.values import typed_value
from ...text.diagnostics import Diagnostic, Severity, excerpt
from ...text.encodings import fold
from ...text.errors import InputError, TdfkitError, UsageError
from ...text.suggestions import did_you_mean
from ..plan import Plan, some_of
from ..selection import checked_kind, not_found
from ..setting import name_key_fault
from ..tables import exported
from ..tables.columns import Column, Columns, cell_of
from ..tables.exported import ExportedRow
from ..tables.query import Cell
from ..values import NewValue, defined_in_lua, spelt, write_values, written_path, written_text
from .cells import CellReader, UnreadableCellError
from .guarding import unguarded
from .reader import Row, Sheet, SheetCell

KIND_COLUMN = "_kind"  # lets a sheet made by hand hold rows of several kinds

_MOST_FAULTS = 50
_EXPORT_AGAIN = "Export the table again, and copy your edits into it."


def plan_sheet(game: Game, sheet: Sheet, kind: str | None) -> Plan:
    """`kind` is needed only for a sheet that `table` did not export."""
    merges = list(_merges(game, sheet, kind))
    if faults := [fault for merge in merges for fault in merge.faults]:
        raise InputError(*faults[:_MOST_FAULTS])
    plan = write_values(game, [value for merge in merges for value in merge.values.values()], "error")
    return plan._replace(notes=[*(note for merge in merges for note in merge.notes()), *plan.notes])


def is_unapplied(game: Game, sheet: Sheet) -> bool:
    """Whether an exported sheet has edits that are not in the mod."""
    try:
        return any(merge.values or merge.faults for merge in _merges(game, sheet, None))
    except TdfkitError:
        return True


def _merges(game: Game, sheet: Sheet, kind: str | None) -> "Iterator[_Merge]":
    for row_kind, rows in group((str(row.cells.get(KIND_COLUMN, "")), row) for row in sheet.rows).items():
        merge = _Merge(game, sheet._replace(rows=rows), row_kind or kind)
        for row in rows:
            merge.read_row(row)
        yield merge


class _Merge:
    def __init__(self, game: Game, sheet: Sheet, kind: str | None) -> None:
        self.values: dict[tuple[Definition, str], NewValue] = {}
        self.faults: list[Diagnostic] = []
        self._game, self._sheet = game, sheet
        self._records = _records(sheet)
        self._kind = self._choose_kind(kind)
        self._columns = Columns(game, self._kind)
        self._ids = {fold(_id_of(row)) for row in sheet.rows}
        self._unrecorded: list[Row] = []
        self._conflicts: list[Diagnostic] = []  # unlike faults, these can be forced
        self._skipped: list[str] = []
        self._known = self._known_columns()
        self._reader = CellReader(self._numbers(), sheet.separator)

    def read_row(self, row: Row) -> None:
        name = _id_of(row)
        record, definition = self._records.get(fold(name)), self._game.index.find(self._kind, name)
        own = None if record else exported.unpack(str(row.cells.get(exported.COLUMN, "")))
        if own and fold(own.id) not in self._ids:
            message = f"this row was exported as {own.id}, and its id is now {excerpt(name)}"
            hint = "Use rename to change a name, and clone to add a definition."
            self._fault(row, "id-edited", message, hint)
        elif record:
            self._read_exported(row, record, definition)
        elif definition:
            self._read_unrecorded(row, definition)
        elif name and self._records and not own:
            self._skipped.append(excerpt(name))  # such as a row of totals
        elif name:
            missing = not_found(self._game, self._kind, name).diagnostics[0]
            self._fault(row, missing.code, missing.message, missing.hint)

    def notes(self) -> Iterator[Diagnostic]:
        yield from self._conflicts
        recorded = {name for record in self._records.values() for name in record.derived}
        read = {*self._known, *recorded, "id", exported.COLUMN, KIND_COLUMN}
        filled = (name for row in self._sheet.rows for name, cell in row.cells.items() if cell != "")
        others = [name for name in dict.fromkeys(filled) if name not in read]
        if others:
            message = f"these columns are no keys, and are not read: {some_of(list(map(excerpt, others)))}"
            hint = did_you_mean(others[0][:100], self._columns)
            yield self._note("extra-column", "warning" if hint else "note", message, hint)
        if self._skipped:
            message = f"these rows name no {self._kind}, and are not read: {some_of(self._skipped)}"
            yield self._note("extra-row", "warning", message)
        if self._reader.lost_points:
            message = "numbers such as 0.125 have lost their decimal point, and are taken as not edited"
            yield self._note("lost-point", "warning", message, "In this locale, export to .xlsx.")
        yield from self._unrecorded_notes()

    def _unrecorded_notes(self) -> Iterator[Diagnostic]:
        """A row that someone typed is taken at its word. One that has lost its record may be out of date."""
        derived = [name for name, column in self._known.items() if not column.path]
        orphaned = not self._ids.issuperset(self._records)
        lost = [
            row for row in self._unrecorded if orphaned or any(row.cells.get(n, "") != "" for n in derived)
        ]
        if lost and self.values:
            names = some_of(list(map(_id_of, lost)))
            message = f"{exported.COLUMN} is missing for {names}, so old values look like edits"
            yield self._note("not-exported", "error", message, _EXPORT_AGAIN)
        elif self._unrecorded and self._records:
            names = some_of(list(map(_id_of, self._unrecorded)))
            yield self._note("not-exported", "note", f"every filled cell is taken in the added rows {names}")

    def _choose_kind(self, asked: str | None) -> str:
        recorded = {record.kind for record in self._records.values()}
        kinds = sorted(recorded | {asked.lower()} if asked else recorded)
        if len(kinds) > 1:
            message = f"a sheet is applied to one kind, and this would be {' and '.join(map(excerpt, kinds))}"
            raise UsageError(Diagnostic("bad-kind", "error", message, self._sheet.name))
        return checked_kind(self._game, kinds[0] if kinds else "unit")

    def _known_columns(self) -> dict[str, Column]:
        sheet = self._sheet
        known = {
            name: column for name in sheet.headings if name != "id" and (column := self._columns.get(name))
        }
        for record in self._records.values():  # the mod may no longer write a key that no engine knows
            for name in record.editable.keys() - known.keys():
                known[name] = Column(name, name, path=tuple(name.split(".")))
        if repeated := sorted(sheet.repeated & {*known, "id"}):
            message = f"the heading {excerpt(repeated[0])} stands over more than one column"
            raise InputError(self._note("bad-sheet", "error", message, "Rename the copy."))
        if not (known or self._records) and sheet.rows:
            others = [name for name in sheet.headings if name != "id"]
            hint = did_you_mean(others[0][:100], self._columns) if others else ""
            message = f"no column is named after a key of a {self._kind}"
            raise InputError(
                self._note("bad-sheet", "error", message, hint or "For another kind, pass --kind.")
            )
        return known

    def _numbers(self) -> Iterator[tuple[SheetCell, Cell]]:
        numeric = [name for name, column in self._known.items() if column.type == "number"]
        for row in self._sheet.rows:
            record = self._records.get(fold(_id_of(row)))
            old = record.editable | record.derived if record else {}
            for name in {*numeric, *(name for name, value in old.items() if isinstance(value, float))}:
                if row.cells.get(name, "") != "":
                    yield row.cells[name], old.get(name)

    def _read_exported(self, row: Row, record: ExportedRow, definition: Definition | None) -> None:
        for name, cell in row.cells.items():
            if name in record.derived:
                if cell != "" and not self._reader.is_unchanged(cell, record.derived[name], is_derived=True):
                    self._refuse_derived(row, name)
            elif name in record.editable:
                if not self._reader.is_unchanged(cell, record.editable[name]):
                    self._edit(row, definition, self._known[name], record)
            elif definition and name in self._known and self._known[name].path:
                self._read_typed(row, definition, name)

    def _read_unrecorded(self, row: Row, definition: Definition) -> None:
        self._unrecorded.append(row)
        for name in row.cells:
            self._read_typed(row, definition, name)

    def _read_typed(self, row: Row, definition: Definition, name: str) -> None:
        """A cell that was not exported is an edit if it is filled and differs from the mod."""
        column, cell = self._known.get(name), row.cells[name]
        if column is None or cell == "":
            return
        current = cell_of(self._columns.value(definition, column))
        if self._reader.is_unchanged(cell, current, is_derived=not column.path):
            return
        if column.path:
            self._edit(row, definition, column, None)
        else:
            self._refuse_derived(row, name)

    def _edit(
        self, row: Row, definition: Definition | None, column: Column, record: ExportedRow | None
    ) -> None:
        subject = f"{column.name} of {_id_of(row)}"
        if definition is None:
            message = f"{subject} is edited, but the mod no longer has that {self._kind}"
            return self._fault(row, "sheet-conflict", message, _EXPORT_AGAIN)
        if in_lua := defined_in_lua(definition):
            return self._fault(row, in_lua.code, f"{subject} is edited, but {in_lua.file} defines it in Lua")
        if reason := name_key_fault(self._kind, column.path):
            return self._fault(row, "id-edited", f"{subject} cannot be edited: {reason}")
        current = cell_of(self._columns.value(definition, column))
        old = record.editable[column.name] if record else current
        try:
            text = self._text(row.cells[column.name], column, old)
        except UnreadableCellError as error:
            return self._fault(row, "bad-cell", f"{subject}: {error}")
        path = written_path(self._game, definition, spelt(column.path, column.field))
        if text == written_text(definition, path):
            return None
        if current != old:
            if text is not None and _as_loaded(text, column) == current:
                return None
            now = f"{_shown(text, column)} in the sheet but {_shown(current)} in the mod"
            message = f"{subject} was {_shown(old)} when exported, and is now {now}"
            hint = "To keep the mod's value, type it into the cell."
            self._conflicts.append(
                self._note("sheet-conflict", "error", message, hint)._replace(line=row.number)
            )
        value = NewValue(definition, path, text)
        if self.values.setdefault((definition, column.name), value) != value:
            self._fault(row, "bad-cell", f"{subject} has another new value in a row above")
        return None

    def _text(self, cell: SheetCell, column: Column, old: Cell) -> str | None:
        """None for a cell that was cleared."""
        if cell == "":
            return None
        if column.type not in ("number", "flag"):
            return self._reader.text(cell)
        number = self._reader.number(cell, old)
        if column.type == "flag" and number not in (0, 1):
            raise UnreadableCellError("a switch is 1 or 0")
        if abs(number) >= 1e30:
            raise UnreadableCellError("the number is too large")
        # 15 digits are what a spreadsheet program shows, so 45 * 1.1 is 49.5 and not a hair more or less.
        shown = Decimal(f"{number:.15g}")
        return round_number(shown, whole=column.field is not None and column.field.type == "int")

    def _refuse_derived(self, row: Row, name: str) -> None:
        message = f"{name} of {_id_of(row)} is edited, but it is derived from other values"
        self._fault(row, "derived-column", message, "Edit those, and restore or clear this cell.")

    def _fault(self, row: Row, code: str, message: str, hint: str = "") -> None:
        self.faults.append(Diagnostic(code, "error", message, self._sheet.name, row.number, hint=hint))

    def _note(self, code: str, severity: Severity, message: str, hint: str = "") -> Diagnostic:
        return Diagnostic(code, severity, message, self._sheet.name, hint=hint)


def _records(sheet: Sheet) -> dict[str, ExportedRow]:
    """By the id that each holds, not by its row: a sort may have left the hidden column behind."""
    records: dict[str, ExportedRow] = {}
    for row in sheet.rows:
        text = str(row.cells.get(exported.COLUMN, ""))
        record = exported.unpack(text)
        if record and records.setdefault(fold(record.id), record) != record:
            message = f"there are rows of {record.id} from two different exports"
            raise InputError(
                Diagnostic("bad-sheet", "error", message, sheet.name, row.number, hint="Delete one.")
            )
        if record is None and _id_of(row) and fold(_id_of(row)) != "id" and text:
            message = f"the cell under {exported.COLUMN} is damaged, or the row's cells have moved sideways"
            raise InputError(
                Diagnostic("bad-sheet", "error", message, sheet.name, row.number, hint=_EXPORT_AGAIN)
            )
    return records


def _id_of(row: Row) -> str:
    cell = row.cells.get("id", "")
    return f"{cell:.15g}" if isinstance(cell, float) else unguarded(cell) if isinstance(cell, str) else ""


def _as_loaded(text: str, column: Column) -> Cell:
    if column.field:
        return cell_of(typed_value(column.field, text))
    return float(text) if column.type == "number" else text


def _shown(value: Cell, column: Column | None = None) -> str:
    if isinstance(value, str) and not (column and column.type in ("number", "flag")):
        return excerpt(value)
    return "absent" if value is None else str(value)
