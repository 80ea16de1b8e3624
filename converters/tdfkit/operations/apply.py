"""Write an edited sheet back into a mod."""

import os
from typing import Unpack

from ..editing.sheets.applying import is_unapplied, plan_sheet
from ..editing.sheets.reader import Sheet, read_sheet
from ..editing.tables import exported
from ..game.model import load_game
from ..output.rule import Permit
from ..output.writing import write_file
from ..storage.limits import Limits
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.errors import TdfkitError, UsageError
from .changing import Changed, ChangeOptions, change_mod
from .opening import ModSource, ReadOptions, open_mod

__all__ = ["apply", "replace_sheet"]


def apply(
    source: ModSource,
    sheet: str | os.PathLike[str] | Upload,
    *,
    kind: str | None = None,
    **options: Unpack[ChangeOptions],
) -> Changed:
    """Write back the cells that were edited in a CSV or xlsx file which `table` exported.

    In a sheet made by hand, each filled cell is an edit, and `kind` says what its rows are.
    """
    rows = _read_sheet(sheet, options.get("limits") or Limits())
    return change_mod(source, lambda mod: plan_sheet(load_game(mod), rows, kind), **options)


def replace_sheet(
    source: ModSource,
    sheet: str | os.PathLike[str],
    data: bytes,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> bool:
    """Write a new export over an earlier one, unless that has edits which the mod lacks.

    False, with nothing written, if the file is no exported sheet.
    """
    try:
        old = _read_sheet(sheet, Limits())
    except (OSError, TdfkitError):
        return False
    if exported.COLUMN not in old.headings:
        return False
    with open_mod(source, partial=True, **options) as mod:
        if not force and is_unapplied(load_game(mod), old):
            message = "this sheet has edits that are not applied to the mod, so it was not replaced"
            hint = "Apply it, or name another output. To lose the edits, pass --force."
            raise UsageError(Diagnostic("output-exists", "error", message, old.name, hint=hint))
    write_file(old.name, data, Permit([], force=True))
    return True


def _read_sheet(sheet: str | os.PathLike[str] | Upload, limits: Limits) -> Sheet:
    if isinstance(sheet, Upload):
        name, data = sheet.name or "sheet", sheet.file.read(limits.file_bytes + 1)
    else:
        with open(sheet, "rb") as file:
            name, data = os.fspath(sheet), file.read(limits.file_bytes + 1)
    limits.check_file(len(data), name)
    return read_sheet(data, name)
