"""Joins a YAML project to the layers around it. Imported only when a source is one."""

import os
from collections.abc import Iterator

from .. import __version__
from ..authoring.parents import KIND_OF_ROLE
from ..authoring.project import Project
from ..authoring.records import output_key
from ..game.model import load_game
from ..sources.assembly import assemble
from ..sources.config import Config
from ..sources.limits import Budget
from ..sources.mod import Mod
from ..sources.names import folder_of
from ..sources.origins import Origin
from ..syntax.tree import Node
from .collector import collector_paused


def assemble_project(
    origin: Origin,
    config: Config,
    dialect: str | None,
    encoding: str | None,
    budget: Budget,
    output: str | None,
) -> Mod:
    """The mod that a project builds, not yet compiled."""
    outputs = []
    if output and origin.location:
        outputs.append(output_key(output, os.path.join(origin.location, folder_of(config.file))))
    project = Project(origin.files, config, origin.location, outputs)
    origin = origin._replace(files=project)
    mod = assemble(origin, config, dialect, encoding, budget, mount_archives=False)
    if mod.dialect_assumed and (recorded := project.recorded_dialect() or mod.dialect) != mod.dialect:
        return assemble(origin, config, recorded, encoding, budget, mount_archives=False)
    return mod


@collector_paused
def compile_project(mod: Mod) -> None:
    assert isinstance(mod.container, Project)
    mod.container.compile(mod, _BaseGame)


def lint_context(mod: Mod) -> str:
    """What findings depend on besides the mod's own files."""
    return f"tdfkit {__version__}, {mod.dialect}, {'with' if mod.base else 'no'} base"


class _BaseGame:
    def __init__(self, base: Mod) -> None:
        self._game = load_game(base)

    def find(self, kind: str, name: str) -> Node | None:
        definition = self._game.find(kind, name) if kind in self._game.kinds else None
        return definition.node if definition else None

    def names(self) -> Iterator[str]:
        for kind in KIND_OF_ROLE.values():
            if kind in self._game.kinds:
                yield from (definition.name for definition in self._game.loaded(kind).values())
