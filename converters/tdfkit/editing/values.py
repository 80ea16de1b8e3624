"""Writes new values into definitions, and checks that the game gets them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..fields.table import Field
from ..game.definitions import Definition
from ..game.elements import Element
from ..game.loading import group
from ..game.model import Game
from ..game.values import Value, typed_value
from ..syntax.tree import Node
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.encodings import fold
from ..text.errors import InputError
from .plan import Plan, reloaded, some_of
from .tables.columns import cell_of, loaded_value
from .writeback.draft import Draft
from .writeback.opening import open_draft


class NewValue(NamedTuple):
    definition: Definition
    path: tuple[str, ...]
    """Spelt as the key and its sections are to be written, if they are new."""
    text: str | None
    """None removes the key."""

    @property
    def folded(self) -> tuple[str, ...]:
        return tuple(map(fold, self.path))

    @property
    def subject(self) -> str:
        return f"{'.'.join(self.path)} of {self.definition.name}"


def section_at(element: Element, path: Sequence[str]) -> Element | None:
    found: Element | None = element
    for name in path:
        found = found and found.section(name)
    return found


def written_text(definition: Definition, path: Sequence[str]) -> str | None:
    section = section_at(definition.node, path[:-1])
    return section.get(path[-1]) if section else None


def written_path(game: Game, definition: Definition, path: tuple[str, ...]) -> tuple[str, ...]:
    """Spring has two names for some keys, such as maxDamage and health. This is the one that is written."""
    field = field_at(definition, path)
    has_synonyms = game.index.scripts is not None and len(path) == 1
    if field is None or not has_synonyms or definition.node.get(path[0]) is not None:
        return path
    wanted = game.index.loaded_keys(definition.kind, fold(path[0]))
    for key in definition.node.values():
        other = definition.field(key) if game.index.loaded_keys(definition.kind, key) == wanted else None
        if other and other.unit == field.unit and len(wanted) == 1:  # speed is 30 times maxVelocity
            return (other.key,)
    return path


def field_at(definition: Definition, path: Sequence[str]) -> Field | None:
    return definition.field(fold(path[-1]), fold(".".join(path[:-1])))


def spelt(path: tuple[str, ...], field: Field | None) -> tuple[str, ...]:
    """A path that was typed in lower case, in the spelling that the game's own files use."""
    usual = field.key.split(".") if field else ()
    if len(usual) != len(path):
        return path
    return tuple(
        own if typed.islower() and fold(own) == typed else typed
        for typed, own in zip(path, usual, strict=True)
    )


def defined_in_lua(definition: Definition) -> Diagnostic | None:
    if isinstance(definition.node, Node):
        return None
    message = f"the {definition.kind} {definition.name} is defined in Lua, so it cannot be changed"
    return definition.node.diagnostic("defined-in-lua", "error", message, "Edit that file by hand.")


def write_values(game: Game, values: Sequence[NewValue], if_overridden: Severity) -> Plan:
    """`if_overridden` is the level of the note on a value that the game does not load as it is written.

    In a project this takes several rounds. A definition waits for one that it extends, since it may then inherit
    the right value, and a key that is still inherited after its removal needs a `$remove`.
    """
    files: dict[str, bytes | None] = {}
    after, tries = game, dict.fromkeys(values, 0)
    while pending := [value for value in values if _is_pending(value, game, after)]:
        draft = open_draft(after.mod)
        for value, definition in _ready(pending, game, after, draft):
            tries[value] += 1
            if tries[value] > (2 if value.text is None else 1):
                raise _unwritable(value, definition)
            draft.set(definition, value.path, value.text)
        changed = draft.files()
        files |= changed
        after = reloaded(after, changed)
    changes = [value for value in values if written_text(value.definition, value.path) != value.text]
    notes = [*_overridden(changes, game, after, if_overridden), *_heirs(values, game, after)] if files else []
    return Plan(files, notes, (game, after))


def _counterpart(definition: Definition, before: Game, after: Game) -> Definition:
    """The same definition after an edit, which may have moved it out of the base or made the engine skip it."""
    if after is before:
        return definition
    old, new = (game.index.named(definition.kind, definition.key) for game in (before, after))
    if len(old) == len(new) and not definition.from_base:
        return new[old.index(definition)]
    if found := after.index.find(definition.kind, definition.key) or next(iter(new), None):
        return found
    message = f"after this change the game would not load the {definition.kind} {definition.name}"
    faults = [fault for fault in after.index.diagnostics if fault.severity == "error"]
    raise InputError(definition.node.diagnostic("cannot-edit", "error", message), *faults)


def _is_pending(value: NewValue, before: Game, after: Game) -> bool:
    return written_text(_counterpart(value.definition, before, after), value.path) != value.text


def _ready(
    pending: list[NewValue], before: Game, after: Game, draft: Draft
) -> list[tuple[NewValue, Definition]]:
    """Those whose definition extends none that is about to get the same key."""
    located = [(value, _counterpart(value.definition, before, after)) for value in pending]
    changing = {(definition.key, value.folded) for value, definition in located}
    ready = [
        (value, definition)
        for value, definition in located
        if not any((parent, value.folded) in changing for parent in draft.parents(definition))
    ]
    return ready or located


def _unwritable(value: NewValue, definition: Definition) -> InputError:
    found = written_text(definition, value.path)
    outcome = "absent" if found is None else excerpt(found)
    message = f"{value.subject} cannot be changed in this file: it would still be {outcome}"
    return InputError(definition.node.diagnostic("cannot-edit", "error", message, "Edit the file by hand."))


def _overridden(changes: list[NewValue], before: Game, after: Game, level: Severity) -> Iterator[Diagnostic]:
    """One note for each script or rule that keeps new values from reaching the game as they are."""
    for (cause, is_inert), cases in group(_overrides(changes, before, after)).items():
        effect = " so that the game sees no change" if is_inert else ""
        message = f"{cause} alters what is written{effect}: {some_of([text for text, _ in cases], '; ')}"
        yield cases[0][1].node.diagnostic("overridden", level, message)


def _overrides(
    changes: list[NewValue], before: Game, after: Game
) -> Iterator[tuple[tuple[str, bool], tuple[str, Definition]]]:
    """For each such value: its cause and whether the edit has no effect, then what the game gets and where."""
    for value in changes:
        definition, path = _counterpart(value.definition, before, after), value.folded
        field = field_at(definition, path)
        if value.text is None or field is None or field.read != "yes":
            continue
        loaded = loaded_value(after, definition, path)
        if _comparable(loaded) != _comparable(typed_value(field, value.text)):
            is_same = loaded == loaded_value(before, value.definition, path)
            reached = [(*path[:-1], key) for key in after.index.loaded_keys(definition.kind, path[-1])]
            is_inert = is_same and all(
                loaded_value(after, definition, key) == loaded_value(before, value.definition, key)
                for key in reached
            )
            is_unread = path[-1] in after.stats.inert_keys(definition)
            cause = definition.via(path) or ("another key" if is_unread else "a rule of the engine")
            text = f"{value.subject} {'stays' if is_same else 'becomes'} {cell_of(loaded)}"
            yield (cause, is_inert), (text, definition)


def _comparable(value: Value) -> object:
    """Engines fold names, and keep only some digits of a number."""
    cell = cell_of(value)
    return fold(cell) if isinstance(cell, str) else cell and f"{cell:.6g}"


def _heirs(values: Iterable[NewValue], before: Game, after: Game) -> Iterator[Diagnostic]:
    """Names the definitions of a project that changed along with one that they extend."""
    if before.mod.compiled_from is None:
        return
    asked = {(value.definition, value.folded) for value in values}
    paths = group(dict.fromkeys((definition.kind, path) for definition, path in asked))
    heirs = [
        old.name
        for kind in paths
        for key, old in before.index.loaded(kind).items()
        if (new := after.index.find(kind, key))
        and new.node.source != old.node.source
        and any((old, p) not in asked and written_text(old, p) != written_text(new, p) for p in paths[kind])
    ]
    if heirs:
        yield Diagnostic("inherited", "note", f"the change is inherited by {some_of(heirs)}")
