"""Show a resolved definition, and where each of its values came from."""

import posixpath
from collections.abc import Iterator
from typing import Unpack

from ..authoring.compiled import CompiledProject
from ..authoring.project import project_around
from ..authoring.provenance import Source, history
from ..game.definitions import Definition
from ..game.elements import Element
from ..game.model import Game, load_game
from ..reports.explain import Explanation, Value, as_text
from ..storage.names import split_document_name
from ..syntax.tree import Node
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import InputError
from ..text.suggestions import did_you_mean
from .opening import ModSource, ReadOptions, open_mod

__all__ = ["KINDS", "Explanation", "as_text", "explain", "project_around"]

KINDS = ("unit", "weapon", "feature", "asset", "moveclass", "buildlist")

Path = tuple[str, ...]


def explain(
    unit: str, source: ModSource = ".", *, kind: str | None = None, **options: Unpack[ReadOptions]
) -> Explanation:
    """The first definition of that name among KINDS. `kind` settles which."""
    with open_mod(source, partial=True, **options) as mod:
        project = mod.container if isinstance(mod.container, CompiledProject) else None
        errors = list(project.errors) if project else [d for d in mod.diagnostics if d.severity == "error"]
        game = load_game(mod)
        kinds = [each for each in KINDS if each in game.index.kinds and kind in (None, each)]
        definition = _find(game, kinds, unit)
        if not project and (definition is None or definition.from_base):
            errors += _faults_hiding(game, kinds, unit)
        # With a file unreadable, the base's definition may be one that the mod replaces.
        if definition is None or (errors and definition.from_base):
            names = (found.name for each in kinds for found in game.index.definitions(each))
            message = f"no {kind or 'definition'} named {excerpt(unit)} {'could be read' if errors else 'is defined'}"
            hint = did_you_mean(unit, names) if definition is None else ""
            raise InputError(*errors, Diagnostic("not-found", "error", message, mod.label, hint=hint))
        notes = [error._replace(severity="warning") for error in errors]
        if reason := game.why_ignored(definition):
            notes.append(definition.node.diagnostic(reason.code, "warning", f"not used: {reason.message}"))
        values = list(_values(definition))
        return Explanation(
            definition.kind, definition.name, definition.path, definition.from_base, values, notes
        )


def _faults_hiding(game: Game, kinds: list[str], name: str) -> Iterator[Diagnostic]:
    """Why the mod's own files that may define a name cannot be read."""
    for file in game.index.unreadable(kinds):
        unreadable = None if file.from_base else file.mod.unreadable(file.path)
        if unreadable and (
            unreadable.sections is None
            or fold(name) in {*unreadable.sections, *unreadable.names, fold(file.stem)}
        ):
            yield from unreadable.faults


def _find(game: Game, kinds: list[str], name: str) -> Definition | None:
    """By its name, or else by its title, its file or its folder."""
    for kind in kinds:
        if found := game.index.find(kind, name) or next(iter(game.index.named(kind, name)), None):
            return found
    path = fold("/" + posixpath.normpath(split_document_name(name.replace("\\", "/"))[0]))
    for kind in kinds:
        for found in game.index.definitions(kind):
            stem = found.file.stem if kind == "unit" else ""
            folder = found.path.rpartition("/")[0].rpartition("/")[2] if kind == "asset" else ""
            if fold(name) in map(fold, filter(None, (stem, folder, found.title))):
                return found
            if kind in ("unit", "asset") and fold(f"/{found.file.mod.root}{found.path}").endswith(path):
                return found
    return None


def _values(definition: Definition) -> Iterator[Value]:
    """The values as written, each under what a script made of it, and then those that only a script gives."""
    node = definition.node
    # A Kingdoms unit's weapons stand beside its main section.
    is_file = definition.kind == "unit" and isinstance(node, Node)
    prefix = (node.name,) if is_file else ()
    loaded = {_folded(path): field for path, field in _fields(definition.loaded, prefix)}
    written = list(_fields(definition.file.tree.root if is_file else node, ()))
    for path, field in written:
        if isinstance(field, Node):
            sources = list(history(definition.file.mod, field))
        else:
            sources = [Source(field.value, field.file, field.line, "", "")]
        inner = _folded(path)[len(prefix) :] if _folded(path[: len(prefix)]) == _folded(prefix) else ()
        if inner and (script := definition.via(inner)):
            now = loaded.get(_folded(path))
            if now is None or now.value != field.value:
                sources.insert(0, Source(now.value if now else "", script, 0, "" if now else "removed", ""))
        yield Value(path, sources[0].value, sources)
    shown = {_folded(path) for path, _ in written}
    for path, field in loaded.items():
        if path not in shown and (script := definition.via(path[len(prefix) :])):
            yield Value(
                (*prefix, *path[len(prefix) :]), field.value, [Source(field.value, script, 0, "", "")]
            )


def _fields(section: Element, path: Path) -> Iterator[tuple[Path, Element]]:
    children = section.children()
    # A script's table has no order of its own.
    for child in children if isinstance(section, Node) else sorted(children, key=lambda c: (c.line, c.name)):
        if child.is_section:
            yield from _fields(child, (*path, child.name))
        else:
            yield (*path, child.name), child


def _folded(path: Path) -> Path:
    return tuple(map(fold, path))
