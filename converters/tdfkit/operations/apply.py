"""Write an edited sheet back into a mod."""

import os
from typing import Unpack

from ..editing.sheets.applying import is_unapplied, plan_sheet
from ..editing.sheets.reader import Sheet, read_sheet
from ..game.model import load_game
from ..storage.limits import Limits
from ..storage.upload import Upload
from ..text.errors import TdfkitError
from .changing import Changed, ChangeOptions, change_mod
from .opening import ModSource, ReadOptions, open_mod

__all__ = ["apply", "has_unapplied_edits"]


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


def has_unapplied_edits(
    source: ModSource, sheet: str | os.PathLike[str], **options: Unpack[ReadOptions]
) -> bool:
    """Whether a file is an exported sheet with edits that the mod lacks, which a new export would destroy."""
    try:
        rows = _read_sheet(sheet, Limits())
    except (OSError, TdfkitError):
        return False
    with open_mod(source, partial=True, **options) as mod:
        return is_unapplied(load_game(mod), rows)


def _read_sheet(sheet: str | os.PathLike[str] | Upload, limits: Limits) -> Sheet:
    if isinstance(sheet, Upload):
        name, data = sheet.name or "sheet", sheet.file.read(limits.file_bytes + 1)
    else:
        with open(sheet, "rb") as file:
            name, data = os.fspath(sheet), file.read(limits.file_bytes + 1)
    limits.check_file(len(data), name)
    return read_sheet(data, name)
