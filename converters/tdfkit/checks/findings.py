"""A finding: a problem with an identity, whose line and hint are worked out only if it is shown."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..game.definitions import Definition
from ..game.elements import Element
from ..text.diagnostics import Diagnostic, Severity

Hint = str | Callable[[], str]

_FEWEST_IN_BULK = 10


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


def as_one_if_most(findings: Findings, checked: int, has_base: bool) -> Findings:
    """Where most names are missing and no base is given, the cause is that the mod is an add-on."""
    found = list(findings)
    if has_base or 2 * len(found) < checked or len({one.message for one in found}) < _FEWEST_IN_BULK:
        return iter(found)
    hint = "Most such names are not in the mod, so it seems to be an add-on. Name its game with --base."
    return (one._replace(cause="no base", hint=hint) for one in found)


def if_certain(certain: object) -> Severity:
    """A value for `at_most`."""
    return "error" if certain else "warning"
