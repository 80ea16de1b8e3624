"""What is known of a file whose definitions cannot be read."""

from collections.abc import Iterator
from typing import NamedTuple

from ..syntax.tree import Node, Tree
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold


class Unreadable(NamedTuple):
    """A damaged member, an archive that will not open, YAML with errors, or text that the engine rejects."""

    faults: list[Diagnostic]
    sections: frozenset[str] | None = None  # its top-level sections, folded; None if it may hold any
    names: frozenset[str] = frozenset()  # the folded values of its keys such as UnitName, Name and kuid
    fingerprint: bytes = b""  # equal for two copies of one file; empty if that cannot be told

    @classmethod
    def of_tree(cls, tree: Tree) -> "Unreadable":
        """For a file that the engine cannot parse, going by what the parser recovers of it."""
        root = tree.recovered.root
        faults = [found for found in tree.diagnostics if found.severity == "error"] or tree.diagnostics
        sections = frozenset(section.key for section in root.sections())
        return cls(faults, sections, frozenset(_names(root)), tree.data)


def _names(root: Node) -> Iterator[str]:
    pending = [root]
    while pending:
        section = pending.pop()
        pending += section.sections()
        yield from (fold(field.value) for field in section.fields() if field.key.endswith(("name", "kuid")))
