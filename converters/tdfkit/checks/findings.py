"""A finding: a problem with an identity, whose line and hint are worked out only if it is shown."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..game.definitions import Definition
from ..game.elements import Element
from ..text.diagnostics import Diagnostic, Severity

Hint = str | Callable[[], str]


class Finding(NamedTuple):
    message: str
    path: str
    at: Element | Diagnostic
    about: Definition | None = None
    """The definition that has the problem; None if it is the file's."""
    key: str = ""
    """The field of `at` to point at, if it is there."""
    detail: str | None = None
    """What tells it from the definition's other findings in a diff, if not the message."""
    cause: str = ""
    """What it shares with the findings that are to be listed as one, if not the message."""
    hint: Hint = ""
    at_most: Severity = "error"
    """Lowers the rule's level: to a warning for what is not certain, to a note for what does no harm."""
    code: str = ""
    """Filled in from the rule."""


Findings = Iterator[Finding]


def finding(
    about: Definition,
    message: str,
    *,
    key: str = "",
    node: Element | None = None,
    detail: str | None = None,
    cause: str = "",
    hint: Hint = "",
    at_most: Severity = "error",
) -> Finding:
    """A finding in a definition, at its field `key`, or at that of a `node` within it."""
    return Finding(message, about.path, node or about.node, about, key, detail, cause, hint, at_most)


def if_certain(certain: object) -> Severity:
    """A value for `at_most`."""
    return "error" if certain else "warning"
