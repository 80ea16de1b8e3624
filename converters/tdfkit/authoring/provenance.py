"""Where each value of a compiled project was written, and through which parent it came."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..mods.mod import Mod
from ..syntax.codes import DIRECTIVE
from ..syntax.entries import Entry
from ..syntax.tree import Node
from .compiled import CompiledProject
from .project import relative_path
from .steps import Step


class Source(NamedTuple):
    """One place that set a value."""

    value: str
    file: str
    line: int
    parent: str  # such as "template tank"; "" for the definition itself
    operation: str  # such as "$scale 1.5"; "" where the value is written out


def history(mod: Mod, node: Node) -> Iterator[Source]:
    """The place that set a field, then those whose value it replaced or was made from."""
    entry, steps = _entry_and_steps(mod, node)
    if entry is None:
        yield Source(node.value, node.file, node.line, inherited_from(mod, node), "")
    while entry is not None:
        written, parent, operation, previous = steps.get(entry) or Step(entry, "", "", None)
        yield Source(entry.value, written.origin.name, written.origin.line(written.offset), parent, operation)
        entry = previous


def inherited_from(mod: Mod, node: Node) -> str:
    """What gave a field or a section, such as "template tank". "" if its own section writes it by name."""
    entry, steps = _entry_and_steps(mod, node)
    if entry is None:
        files = mod.container
        return (
            "the base" if isinstance(files, CompiledProject) and mod.root + node.file in files.patched else ""
        )
    step = steps.get(entry)
    return (step.parent or (step.operation if step.written.kind == DIRECTIVE else "")) if step else ""


def document_of(mod: Mod, path: str) -> str | None:
    """The YAML file that becomes a file of the mod. Both paths start at its root."""
    files = mod.container
    source = files.project.documents.get(mod.root + path) if isinstance(files, CompiledProject) else None
    return source and relative_path(source, mod.root)


def templates(mod: Mod) -> Mapping[str, Entry]:
    """A project's templates as they are written, by folded name."""
    return mod.container.templates if isinstance(mod.container, CompiledProject) else {}


def _entry_and_steps(mod: Mod, node: Node) -> tuple[Entry | None, Mapping[Entry, Step]]:
    steps = mod.container.steps if isinstance(mod.container, CompiledProject) else {}
    return node.tree.made_from[node.index] if node.tree.made_from else None, steps.get(node.tree, {})
