"""Applies edits such as `MaxDamage*=1.1` to chosen definitions."""

import re
from collections.abc import Iterator, Sequence

from ..game.definitions import Definition
from ..game.loading import group
from ..game.model import Game
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import InputError, UsageError
from ..text.suggestions import did_you_mean
from .conventions import conventions
from .edits import REMOVE, Edit, NotANumberError, bad_edit, check_edit, edited_text, is_on_words
from .plan import Plan, some_of
from .tables.columns import Columns
from .values import (
    NewValue,
    defined_in_lua,
    field_at,
    section_at,
    spelt,
    write_values,
    written_path,
    written_text,
)

_FACTOR = re.compile(r"[0-9]?\.[0-9]+")
_NAME_KEYS = {"unit": "unitname", "moveclass": "name", "asset": "kuid"}

_Path = tuple[str, ...]


def plan_edits(game: Game, definitions: Sequence[Definition], edits: Sequence[Edit]) -> Plan:
    """The definitions are of one kind. Those that Lua defines are left out with a warning, unless all are."""
    in_lua = {definition: fault for definition in definitions if (fault := defined_in_lua(definition))}
    editable = [definition for definition in definitions if definition not in in_lua]
    if not editable:
        raise InputError(*list(in_lua.values())[:5])
    notes = []
    if in_lua:
        message = f"defined in Lua, and so not changed: {some_of([found.name for found in in_lua])}"
        notes.append(next(iter(in_lua.values()))._replace(severity="warning", message=message, hint=""))
    columns = Columns(game, editable[0].kind)
    values: dict[tuple[Definition, _Path], NewValue] = {}
    for edit in edits:
        edit = _with_real_key(edit, editable[0], columns)
        doubts = list(_check_key(edit, editable[0], columns))
        if doubts and edit.operator not in ("=", "+="):
            raise UsageError(*doubts)
        notes += doubts
        notes += _apply(edit, editable, values, game)
    plan = write_values(game, list(values.values()), "warning")
    return plan._replace(notes=[*notes, *plan.notes])


def name_key_fault(kind: str, path: _Path) -> str:
    """Why a key may not be edited; "" if it may."""
    is_name = tuple(map(fold, path)) == (_NAME_KEYS.get(kind),)
    return f"it names the {kind}; use rename, which also changes what refers to it" if is_name else ""


def _with_real_key(edit: Edit, example: Definition, columns: Columns) -> Edit:
    """A table calls a weapon's `ID` weapon_id, and `set` takes either."""
    if fold(".".join(edit.path)) == f"{example.kind}_id" and (column := columns.get(fold(edit.path[0]))):
        return edit._replace(path=column.path or edit.path)
    return edit


def _check_key(edit: Edit, example: Definition, columns: Columns) -> Iterator[Diagnostic]:
    name, field = ".".join(edit.path), field_at(example, edit.path)
    check_edit(edit, field)
    if fault := name_key_fault(example.kind, edit.path):
        raise bad_edit(f"{excerpt(name)} cannot be set: {fault}")
    if (edit.path[-1], edit.operator) == ("*", "=") and _FACTOR.fullmatch(edit.operand):
        message = f"{excerpt(str(edit))} would give every entry the value {edit.operand}"
        yield Diagnostic("bad-edit", "error", message, hint=f"To scale them, write {name}*={edit.operand}.")
    if field or edit.path[-1] == "*" or not example.table.keys(example.kind):
        return
    column = columns.get(fold(name))
    if column and not column.path:
        raise bad_edit(f"{excerpt(name)} is derived from other values, and cannot be set")
    if column is None:
        hint = did_you_mean(name, columns) or "If a patched engine reads it, pass --force."
        if example.field("default", fold(name)):
            hint = f"It is a section. Write {name}.default or {name}.*."
        yield Diagnostic("unknown-key", "error", f"no {example.kind} has a key {excerpt(name)}", hint=hint)


def _apply(
    edit: Edit, definitions: list[Definition], values: dict[tuple[Definition, _Path], NewValue], game: Game
) -> Iterator[Diagnostic]:
    """Adds the results to `values`, which holds those of the edits before."""
    skipped: dict[Definition, str] = {}
    reached = False
    for definition in definitions:
        for path in _paths(edit, definition, game):
            key, field = (definition, tuple(map(fold, path))), field_at(definition, path)
            text = values[key].text if key in values else written_text(definition, path)
            start = _default(edit, definition, key[1]) if text is None else text
            try:
                result = edited_text(edit, start, field, game.dialect)
            except NotANumberError:
                skipped[definition] = "it is not a number"
                continue
            if start is None and result is None:
                script = definition.via(key[1])
                skipped[definition] = f"only {script} sets it" if script else "it is not written"
                continue
            reached = True
            is_still_default = text is None and result == start
            values[key] = NewValue(definition, spelt(path, field), None if is_still_default else result)
    for reason, left in group((reason, found.name) for found, reason in skipped.items()).items():
        message = f"{excerpt(str(edit))} leaves out {some_of(left)}, where {reason}"
        if not reached:
            message = f"{excerpt(str(edit))} changes nothing: in {some_of(left)}, {reason}"
        if reached or edit.operator in (REMOVE, "-="):
            yield Diagnostic("left-out", "note", message)
        else:
            raise UsageError(Diagnostic("nothing-to-edit", "error", message, hint="Give it a value with =."))
    if not (reached or skipped):
        raise bad_edit(f"{excerpt(str(edit))} changes nothing, since no such section has a key")


def _paths(edit: Edit, definition: Definition, game: Game) -> list[_Path]:
    *sections, key = edit.path
    if key != "*":
        return [written_path(game, definition, edit.path)]
    section = section_at(definition.node, sections)
    keys = list({field.key: field.name for field in section.fields()}.values()) if section else []
    has_factors = conventions(game).damage_keys == "factors" and list(map(fold, sections)) == ["damage"]
    if has_factors and edit.operator != REMOVE:
        keys = [key for key in keys if fold(key) == "default"]  # the others multiply it, so they follow
    return [(*sections, key) for key in keys]


def _default(edit: Edit, definition: Definition, path: _Path) -> str | None:
    """What an edit starts from where the key is absent.

    A fixed default is not scaled: a weapon with no `range` has 32767, which stands for "none".
    """
    field = field_at(definition, path)
    if field is None or edit.operator in ("=", REMOVE) or is_on_words(edit, None, field):
        return None
    if edit.operator in ("*=", "/=") and not field.follows:
        return None
    return definition.written.default(path[-1], ".".join(path[:-1]))
