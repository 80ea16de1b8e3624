"""Renames a definition, and everything that refers to it."""

import re
from collections.abc import Callable, Iterator
from typing import AnyStr

from ...game.definitions import Definition
from ...game.loading import group
from ...game.model import Game
from ...text.diagnostics import Diagnostic, Severity, excerpt
from ...text.errors import InputError, UsageError
from ..conventions import conventions
from ..plan import Plan, reloaded, some_of
from ..selection import named
from ..values import defined_in_lua
from ..writeback.draft import Draft
from .named_files import NamedFile, files_of_others
from .references import Reference
from .spelling import check_new_name, respelling
from .uses import Search, Use

Respell = Callable[[str], str]


def plan_rename(game: Game, kind: str, old: str, new: str) -> Plan:
    definition = named(game, kind, old)
    check_own_name(game, definition)
    if in_lua := defined_in_lua(definition):
        raise InputError(in_lua)
    if definition.from_base:
        message = f"the {kind} {definition.name} belongs to the base, which is not changed"
        raise UsageError(Diagnostic("in-base", "error", message, hint="Use clone to make one of your own."))
    check_new_name(game, kind, new, but=definition)
    search = Search(game, kind, definition.name)
    spellings = {
        *(spelling for _, _, reference in search.references for spelling in reference.spellings()),
        *(spelling for file in search.files for spelling in file.spellings()),
        *(
            m["name"].decode("latin-1")
            for data in search.ai_profiles.values()
            for m in search.ai_line.finditer(data)
        ),
    }
    is_folded = (
        kind == "unit" and conventions(game).unit_is_named_by_file
    )  # so it has no letter case of its own
    respell = respelling(definition.name, new.lower() if is_folded else new, spellings)
    draft = search.draft
    for source, document, reference in search.references:
        _rename_reference(reference, respell)
        draft.keep(source, document)
    for path, data in search.ai_profiles.items():
        draft.replace_bytes(
            path, _replaced(search.ai_line, data, lambda n: respell(n.decode("latin-1")).encode())
        )
    shared = files_of_others(game, definition) if search.files else set()
    for file in search.files:
        _rename_file(draft, file, file.renamed(respell), is_shared=file.path.lower() in shared)
    files = draft.files()
    after = reloaded(game, files)
    if not after.index.named(kind, new):
        message = f"the {kind} {definition.name} does not write its name itself, so it cannot be renamed"
        faults = [fault for fault in after.mod.diagnostics if fault.severity == "error"]
        raise InputError(*(faults or [definition.node.diagnostic("cannot-edit", "error", message)]))
    return Plan(files, list(_left_alone(search.uses, definition)), (game, after))


def check_own_name(game: Game, definition: Definition) -> None:
    if definition.owner or definition.key.startswith(conventions(game).unit_variants):
        unit = (definition.owner or definition).name.rpartition("/")[2]
        message = f"{excerpt(definition.name)} has no name of its own: it is a part of the unit {unit}"
        raise UsageError(Diagnostic("bad-kind", "error", message))


def _replaced(pattern: re.Pattern[AnyStr], text: AnyStr, respell: Callable[[AnyStr], AnyStr]) -> AnyStr:
    def replace(match: re.Match[AnyStr]) -> AnyStr:
        start, stop = match.span("name")
        return text[match.start() : start] + respell(match["name"]) + text[stop : match.end()]

    return pattern.sub(replace, text)


def _rename_reference(reference: Reference, respell: Respell) -> None:
    item, pattern = reference.item, reference.pattern
    if reference.in_key:
        item.rename(_replaced(pattern, item.name, respell))
    else:
        item.set_values([_replaced(pattern, value, respell) for value in item.values])


def _rename_file(draft: Draft, file: NamedFile, path: str, is_shared: bool) -> None:
    """A file that must stay, for the base or for another definition, is copied."""
    mod = draft.mod
    if path == file.path:
        return
    is_movable = file.mod is mod and not is_shared
    present = mod.find(path)
    if present and present != file.path and not mod.differs(present, file.mod, file.path):
        if is_movable:  # it is the copy that an earlier rename made
            draft.replace_bytes(file.path, None)
    elif is_movable:
        draft.move(file.path, path)
    elif file.what != "definition" and present != file.path:
        draft.add_copy(file.mod, file.path, path)


def _left_alone(uses: list[Use], definition: Definition) -> Iterator[Diagnostic]:
    """One note for each file that still has the old name."""
    left = (use for use in uses if use.role == "mention" or (use.from_base and use.role == "reference"))
    for (file, from_base), found in group(((use.file, use.from_base), use) for use in left).items():
        first, where = found[0], " in the base" if from_base else ""
        lines = f" (also lines {some_of([str(use.line) for use in found[1:]])})" if found[1:] else ""
        message = f"{definition.name} is not renamed here{where}: {first.what}{lines}"
        # TA stops at a feature that its terrain names and no file defines.
        level: Severity = "error" if file.lower().endswith(".tnt") else "warning"
        yield Diagnostic("not-renamed", level, message, file, first.line)
