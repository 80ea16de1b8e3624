"""A finding: a problem with an identity, whose place and hint are worked out only if it is shown."""

from collections.abc import Callable
from typing import NamedTuple

from ..game.definitions import Definition
from ..syntax.diagnostics import Diagnostic, Severity, excerpt
from ..syntax.tree import Node
from .rules import RULES, Levels

Hint = str | Callable[[], str]


class Finding(NamedTuple):
    """`code`, `owner` and `detail` say which problem it is, wherever its text has moved to."""

    code: str
    owner: str
    """The kind and key of the definition that has the problem; empty if it is the file's."""
    detail: str
    path: str
    place: Node | Diagnostic
    key: str = ""
    """The field of `place` to point at, if it has one."""
    message: str = ""
    hint: Hint = ""
    unsure: bool = False
    """It rests on files that we cannot see, or on disputed sources."""

    def diagnostic(self, levels: Levels) -> Diagnostic:
        place = self.place
        if isinstance(place, Diagnostic):
            return place._replace(severity=levels.severity(self.code, place.severity))
        level = RULES[self.code].level
        usual: Severity = "warning" if level == "off" or (self.unsure and level == "error") else level
        node = (place.field(self.key) if self.key else None) or place
        hint = self.hint if isinstance(self.hint, str) else self.hint()
        return node.diagnostic(self.code, levels.severity(self.code, usual), self.message, hint)


def finding(
    code: str,
    about: Definition,
    message: str,
    *,
    key: str = "",
    node: Node | None = None,
    detail: str = "",
    hint: Hint = "",
    unsure: bool = False,
) -> Finding:
    """A finding in a definition, at its field `key` or at a node within it. The message gets its name."""
    name = about.name if about.name.isprintable() and 0 < len(about.name) < 64 else excerpt(about.name)
    place = node or about.node
    return Finding(code, owner_of(about), detail, about.path, place, key, f"{name}: {message}", hint, unsure)


def owner_of(definition: Definition) -> str:
    return f"{definition.kind} {definition.key}"


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Sorted by place. A template's fault is listed once, however many files inherit it."""
    return sorted(set(diagnostics), key=lambda d: (d.file.lower(), d.file, d.line, d.column, d))
