"""Warnings about YAML that is valid, and would compile to something that its author did not mean."""

from collections.abc import Iterator

from ..syntax.codes import FIELD
from ..syntax.diagnostics import Diagnostic
from ..syntax.entries import Entry


def forgotten_signs(entries: list[Entry]) -> Iterator[Diagnostic]:
    """`extends` without its $."""
    for entry in entries:
        if entry.kind == FIELD and entry.name == "extends":
            message = "'extends' is written as an ordinary key, and nothing is inherited"
            yield entry.error("missing-dollar", message, "Write $extends.")._replace(severity="warning")
        yield from forgotten_signs(entry.children or [])
