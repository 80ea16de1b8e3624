"""Joins a YAML project to the layers around it. Imported only when a source is one."""

import os
import posixpath
from collections.abc import Iterable, Iterator

from ..authoring.compiled import CompiledProject
from ..authoring.compiling import compile_mod
from ..authoring.parents import BaseDefinition
from ..authoring.project import Project
from ..game.model import load_game
from ..mods.assembly import assemble, assemble_compiled
from ..mods.config import Config
from ..mods.detection import Detected
from ..mods.mod import Mod
from ..mods.sources import OpenedSource
from ..output.records import relative_key
from ..storage.limits import Budget
from ..storage.names import folder_of, split_document_name
from ..syntax.tree import Node, Tree
from ..text.encodings import fold
from ..text.errors import InputError


def assemble_project(
    opened: OpenedSource,
    config: Config,
    dialect: str | None,
    encoding: str | None,
    budget: Budget,
    output: str | None,
) -> Mod:
    """The mod that a project builds, not yet compiled."""
    outputs = []
    if output and opened.location:
        outputs.append(relative_key(output, os.path.join(opened.location, folder_of(config.file))))
    project = Project(opened.files, config, outputs)
    opened = opened._replace(files=project)
    mod = assemble(opened, config, dialect, encoding, budget, mount_archives=False)
    if mod.dialect_assumed and (recorded := project.recorded_dialect() or mod.dialect) != mod.dialect:
        return assemble(opened, config, recorded, encoding, budget, mount_archives=False)
    return mod


def compile_project(draft: Mod, seen_from: str | None = None) -> Mod:
    """Diagnostics name files from the folder `seen_from`, or else from the mod's root, as every mod's do."""
    return compile_mod(draft, draft.root if seen_from is None else seen_from, _BaseGame)


def document_of(project: Mod, path: str, opened: OpenedSource) -> Mod | None:
    """The mod of one file, which is `path` in a compiled project. None if the project leaves it out."""
    target, files = split_document_name(path)[0].lower(), project.container  # as Windows lets it be typed
    found = next((path for path in files.paths if path.lower() == target), None)
    if found and (unreadable := files.unreadable(found)):
        raise InputError(*unreadable.faults)
    if found is None and isinstance(files, CompiledProject) and path in files.project.documents.values():
        name = posixpath.basename(path)  # it holds only patches, so take the file that the first went into
        found = next((each for each in sorted(files.patched) if _holds(files.tree(each), name)), None)
    if (tree := files.tree(found) if found else None) is None:
        return None
    return assemble_compiled(opened, tree, Detected(project.dialect, False, project.encoding))


def _holds(tree: Tree | None, file: str) -> bool:
    """Whether any of its nodes was written in this file."""
    return tree is not None and any(entry and entry.origin.name == file for entry in tree.made_from or ())


class _BaseGame:
    """Gives the compiler, which lies below the game model, the definitions of a base."""

    def __init__(self, base: Mod) -> None:
        self._index = load_game(base).index

    def find(self, kind: str, name: str) -> BaseDefinition | None:
        if kind not in self._index.kinds:
            return None
        found = self._index.find(kind, name)
        if found is None and kind == "moveclass":  # by its section's name, such as CLASS0
            found = next(
                (each for each in self._index.definitions(kind) if each.node.key == fold(name)), None
            )
        if found is None:
            return None
        return BaseDefinition(found.name, found.path, found.node if isinstance(found.node, Node) else None)

    def names(self, kinds: Iterable[str]) -> Iterator[str]:
        for kind in kinds:
            if kind in self._index.kinds:
                yield from (definition.name for definition in self._index.loaded(kind).values())
