"""Show a resolved definition, and where each of its values came from."""

import posixpath
from collections.abc import Iterator, Mapping

from ..authoring.inheritance import Step
from ..authoring.project import Project
from ..game.definitions import Definition
from ..game.model import Game, load_game
from ..game.unparsed import may_hold_any, possible_names
from ..reports.explain import Explanation, Source, Value
from ..storage.limits import Limits
from ..storage.names import split_document_name
from ..syntax.entries import Entry
from ..syntax.tree import Node
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import InputError
from ..text.suggestions import did_you_mean
from .opening import ModSource, open_mod

KINDS = ("unit", "weapon", "feature", "asset")


def explain(
    unit: str,
    source: ModSource = ".",
    *,
    kind: str | None = None,
    dialect: str | None = None,
    encoding: str | None = None,
    base: ModSource | None = None,
    limits: Limits | None = None,
) -> Explanation:
    """The unit of that name, or else the weapon, feature or Trainz asset. `kind` settles which."""
    with open_mod(source, dialect=dialect, encoding=encoding, base=base, limits=limits, partial=True) as mod:
        project = mod.container if isinstance(mod.container, Project) else None
        errors = project.errors if project else [d for d in mod.diagnostics if d.severity == "error"]
        game = load_game(mod)
        kinds = [each for each in KINDS if each in game.index.kinds and kind in (None, each)]
        definition = _find(game, kinds, unit)
        if not project and (definition is None or definition.from_base):
            errors += _faults_hiding(game, kinds, unit)
        # With a file unreadable, the base's definition may be one that the mod replaces.
        if definition is None or (errors and definition.from_base):
            names = (found.name for each in kinds for found in game.index.definitions(each))
            sought = " or ".join(filter(None, (", ".join(kinds[:-1]), *kinds[-1:]))) or kind
            message = f"no {sought} named {excerpt(unit)} {'could be read' if errors else 'is defined'}"
            hint = did_you_mean(unit, names) if definition is None else ""
            raise InputError(*errors, Diagnostic("not-found", "error", message, mod.label, hint=hint))
        # A Kingdoms unit's weapons stand beside its main section.
        node = definition.file.tree.root if definition.kind == "unit" else definition.node
        assert isinstance(node, Node)
        holder = definition.file.mod.container
        values = list(_values(node, (), holder.steps if isinstance(holder, Project) else {}))
        notes = [error._replace(severity="warning") for error in errors]
        if reason := game.why_ignored(definition):
            notes.append(definition.node.diagnostic(reason.code, "warning", f"not used: {reason.message}"))
        return Explanation(
            definition.kind, definition.name, definition.path, definition.from_base, values, notes
        )


def _faults_hiding(game: Game, kinds: list[str], name: str) -> list[Diagnostic]:
    """Why the mod's own files that may define a name cannot be read."""
    files = dict.fromkeys(
        file
        for kind in kinds
        for file in game.index.unreadable((kind,))
        if not file.from_base
        and (may_hold_any(file.tree, kind) or fold(name) in possible_names(file.tree, file.path, kind))
    )
    return [found for file in files for found in file.tree.diagnostics if found.severity == "error"]


def _find(game: Game, kinds: list[str], name: str) -> Definition | None:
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


def _values(section: Node, path: tuple[str, ...], steps: Mapping[Entry, Step]) -> Iterator[Value]:
    for node in section.children():
        if node.is_section:
            yield from _values(node, (*path, node.name), steps)
            continue
        entry = node.tree.made_from[node.index] if node.tree.made_from else None
        sources = list(_history(entry, steps)) or [Source(node.value, node.file, node.line, "", "")]
        yield Value((*path, node.name), node.value, sources)


def _history(entry: Entry | None, steps: Mapping[Entry, Step]) -> Iterator[Source]:
    while entry is not None:
        written, parent, operation, previous = steps.get(entry) or (entry, "", "", None)
        yield Source(entry.value, written.origin.name, written.origin.line(written.offset), parent, operation)
        entry = previous
