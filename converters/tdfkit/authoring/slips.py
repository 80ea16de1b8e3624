"""Warnings about YAML that is valid, and would compile to something that its author did not mean."""

from collections.abc import Iterator

from ..syntax.codes import FIELD
from ..syntax.diagnostics import Diagnostic, excerpt
from ..syntax.entries import Entry


def forgotten_signs(entries: list[Entry]) -> Iterator[Diagnostic]:
    """`extends` without its $."""
    for entry in entries:
        if entry.kind == FIELD and entry.name == "extends":
            message = "'extends' is written as an ordinary key, and nothing is inherited"
            yield entry.error("missing-dollar", message, "Write $extends.")._replace(severity="warning")
        yield from forgotten_signs(entry.children or [])


def keys_outside_sections(entries: list[Entry]) -> Iterator[Diagnostic]:
    """The first key of a TDF file that has lost its indentation."""
    for entry in entries:
        if entry.kind == FIELD:
            message = f"{excerpt(entry.name)} is outside every section, so it belongs to no definition"
            hint = "Indent it under its section."
            yield entry.error("key-outside-section", message, hint)._replace(severity="warning")
            return
