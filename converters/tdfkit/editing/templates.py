"""Applies edits to a template of a YAML project."""

from collections.abc import Sequence

from ..authoring.operators import arguments
from ..fields.table import Field
from ..game.model import Game
from ..syntax.entries import Entry
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import UsageError
from ..text.suggestions import did_you_mean
from .edits import REMOVE, Edit, NotANumberError, bad_edit, check_edit, edited_text, is_on_words
from .plan import Plan
from .values import spelt
from .writeback.opening import open_draft
from .writeback.yaml_document import YamlDocument


def plan_template_edits(game: Game, kind: str, name: str, edits: Sequence[Edit]) -> Plan:
    """A key that the template does not write itself gets an operator such as `$scale`."""
    files = open_draft(game.mod).templates()
    if fold(name) not in files:
        message = f"there is no template {excerpt(name)}"
        raise UsageError(Diagnostic("not-found", "error", message, hint=did_you_mean(name[:100], files)))
    source = files[fold(name)]
    data, notes = game.mod.read_source(source), []
    for edit in edits:
        document = YamlDocument(data, source, game.dialect)
        for path in _paths(document, name, edit):
            field = _field(game, kind, path)
            if field is None and game.index.table.fields and not document.changes.find(name, *path):
                hint = did_you_mean(path[-1], (known.key for known in game.index.table.fields))
                notes.append(
                    Diagnostic("unknown-key", "error", f"there is no key {excerpt(path[-1])}", hint=hint)
                )
            check_edit(edit, field)
            _apply(document, (name, *spelt(path, field)), edit, field, game.dialect)
        data = document.result()
    return Plan({source: data}, notes)


def _paths(document: YamlDocument, template: str, edit: Edit) -> list[tuple[str, ...]]:
    *sections, key = edit.path
    if key != "*":
        return [edit.path]
    section = document.changes.find(template, *sections)
    keys = [e.name for e in (section and section.children) or () if e.name and not e.name.startswith("$")]
    if not keys:
        raise bad_edit(f"{excerpt(str(edit))} changes nothing, since the template writes no key there")
    return [(*sections, key) for key in keys]


def _field(game: Game, kind: str, path: tuple[str, ...]) -> Field | None:
    """A template does not say what kind it is for."""
    key, section = fold(path[-1]), fold(".".join(path[:-1]))
    fields = (game.index.table.field(each, key, section) for each in (kind, "unit", "weapon", "feature"))
    return next(filter(None, fields), None)


def _apply(
    document: YamlDocument, names: tuple[str, ...], edit: Edit, field: Field | None, dialect: str
) -> None:
    changes = document.changes
    own = changes.find(*names)
    try:
        if edit.operator == REMOVE:
            document.remove((), names)
        elif edit.operator == "=" or (own and own.children is None):
            changes.set(changes.root, names, edited_text(edit, own.value if own else None, field, dialect))
        elif edit.operator in ("*=", "/="):
            factor = _operator(own, "$scale")
            changes.set(
                changes.root,
                (*names, "$scale"),
                edited_text(edit, factor.value if factor else "1", None, dialect),
            )
        elif is_on_words(edit, None, field):
            name = "$add" if edit.operator == "+=" else "$remove"
            words = arguments(present) if (present := _operator(own, name)) else []
            changes.set(changes.root, (*names, name), list(dict.fromkeys([*words, *edit.operand.split()])))
        else:
            raise NotANumberError
    except NotANumberError:
        message = f"{excerpt(str(edit))} needs a number, and the template does not write one there"
        raise bad_edit(message, "Give it a value with =.") from None


def _operator(entry: Entry | None, name: str) -> Entry | None:
    return next((child for child in (entry and entry.children) or () if child.name == name), None)
