"""Change a mod: set values, apply a sheet, rename and clone."""

import os
from collections.abc import Iterable
from typing import Unpack

from ..editing.applying import is_unapplied, plan_sheet
from ..editing.cloning import plan_clone
from ..editing.edits import bad_edit, parse_edit, parse_removal
from ..editing.plan import Plan
from ..editing.renaming import plan_rename
from ..editing.selection import KINDS, asset_name, checked_kind, named, not_found, unreadable_note
from ..editing.setting import plan_edits
from ..editing.sheet_reader import Sheet, read_sheet
from ..editing.table import matching
from ..editing.templates import plan_template_edits, template_files
from ..editing.uses import Search, Uses, in_order
from ..game.model import load_game
from ..mods.mod import Mod
from ..reports.uses import USES_FORMATS, render_uses
from ..storage.limits import Limits
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import TdfkitError, UsageError
from .changing import Changed, ChangeOptions, change_mod
from .opening import ModSource, ReadOptions, check_has_data, open_mod

__all__ = [
    "KINDS",
    "USES_FORMATS",
    "Changed",
    "Uses",
    "apply",
    "clone",
    "has_unapplied_edits",
    "rename",
    "render_uses",
    "set_values",
    "uses",
]


def set_values(
    source: ModSource,
    edits: Iterable[str] = (),
    *,
    kind: str = "unit",
    ids: Iterable[str] = (),
    where: str | None = None,
    template: str | None = None,
    remove: Iterable[str] = (),
    with_base: bool = False,
    **options: Unpack[ChangeOptions],
) -> Changed:
    """Edit the definitions that `ids` names or that `where` selects, or else a project's `template`.

    An edit is `KEY=VALUE`, `KEY*=1.1`, `KEY/=2`, `KEY+=5`, `KEY-=5`, or `+=` and `-=` with words for a list.
    The keys in `remove` are removed. `with_base` lets `where` select the base's definitions too.
    """
    parsed = [*map(parse_edit, _listed(edits)), *map(parse_removal, _listed(remove))]
    names = [name.strip() for text in _listed(ids) for name in text.split(",")]
    if not parsed:
        raise bad_edit("there is no edit to make", "Give one such as MaxDamage*=1.1.")
    if bool(names) + (where is not None) + (template is not None) != 1:
        raise bad_edit("say what to change in just one way: by id, by a condition or by template")

    def plan(mod: Mod) -> Plan:
        game = load_game(mod)
        chosen = checked_kind(game, kind)
        if template is not None:
            return plan_template_edits(game, chosen, template, parsed)
        if (
            len(names) == 1
            and not game.index.named(chosen, names[0])
            and fold(names[0]) in template_files(game)
        ):
            return plan_template_edits(game, chosen, names[0], parsed)
        if where is None:
            found = list(dict.fromkeys(named(game, chosen, asset_name(name)) for name in names))
        elif not (found := matching(game, chosen, where, with_base)):
            hint = "For the base's too, pass --with-base." if mod.base and not with_base else ""
            raise UsageError(
                Diagnostic("no-match", "error", f"no {chosen} matches {excerpt(where)}", hint=hint)
            )
        planned = plan_edits(game, found, parsed)
        return planned._replace(notes=[*unreadable_note(game, chosen), *planned.notes]) if where else planned

    return change_mod(source, plan, **options)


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


def uses(source: ModSource, name: str, *, kind: str = "unit", **options: Unpack[ReadOptions]) -> Uses:
    """Every place that defines or names something. It need not be defined."""
    with open_mod(source, partial=True, **options) as mod:
        check_has_data(mod)
        game = load_game(mod)
        kind, name = checked_kind(game, kind), asset_name(name.strip())
        search = Search(game, kind, name) if name else None
        if search is None or not (search.definition or any(use.role == "reference" for use in search.uses)):
            raise not_found(game, kind, name)
        return Uses(kind, search.definition.name if search.definition else name, in_order(search.uses))


def rename(
    source: ModSource, old: str, new: str, *, kind: str = "unit", **options: Unpack[ChangeOptions]
) -> Changed:
    """Rename a definition, each reference to it, and the files that the engine finds by its name."""

    def plan(mod: Mod) -> Plan:
        game = load_game(mod)
        return plan_rename(game, checked_kind(game, kind), asset_name(old), asset_name(new))

    return change_mod(source, plan, **options)


def clone(
    source: ModSource,
    old: str,
    new: str,
    *,
    kind: str = "unit",
    weapons: bool = False,
    **options: Unpack[ChangeOptions],
) -> Changed:
    """Copy a definition under a new name. A unit gets its own wreck and buttons, and with `weapons` those too."""

    def plan(mod: Mod) -> Plan:
        game = load_game(mod)
        return plan_clone(game, checked_kind(game, kind), asset_name(old), asset_name(new), weapons)

    return change_mod(source, plan, refuse_errors=False, **options)  # a copy has its original's faults


def _read_sheet(sheet: str | os.PathLike[str] | Upload, limits: Limits) -> Sheet:
    if isinstance(sheet, Upload):
        name, data = sheet.name or "sheet", sheet.file.read(limits.file_bytes + 1)
    else:
        with open(sheet, "rb") as file:
            name, data = os.fspath(sheet), file.read(limits.file_bytes + 1)
    limits.check_file(len(data), name)
    return read_sheet(data, name)


def _listed(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)
