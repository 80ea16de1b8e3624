"""What a rule is, and the `rule` decorator that registers one."""

from collections.abc import Callable, Collection, Iterable
from pkgutil import resolve_name
from typing import Literal, NamedTuple

from ..dialects import DIALECTS
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic, Severity
from ..text.spans import TextEdit
from .findings import Finding
from .scopes import Scope, whole_mod
from .view import View

Level = Severity | Literal["off"]
Check = Callable[[View], Iterable[Finding]]
Fix = Callable[[Tree, Diagnostic], list[TextEdit]]

TA = ("ta",)
TDF = ("ta", "kingdoms", "spring")


class Rule(NamedTuple):
    code: str
    level: Level
    summary: str
    hint: str
    """What to do about a finding that has no hint of its own."""
    fix: Fix | None
    """Gives the edits that `lint --fix` makes for a finding; none if they are not certain."""
    scope: Scope
    dialects: Collection[str] | None
    """None for all. Several functions may share a code, and then have one level."""
    check: Check


RULES: list[Rule] = []
"""Those of the modules that have been imported. `rules_for` imports what it needs."""


def rules_for(*dialects: str) -> list[Rule]:
    """The rules of these dialects, or of all."""
    dialects = dialects or tuple(DIALECTS)
    for dialect in dialects:
        resolve_name(DIALECTS[dialect].checks)
    return [rule for rule in RULES if not rule.dialects or not set(dialects).isdisjoint(rule.dialects)]


def rule(
    code: str,
    level: Level,
    hint: str,
    scope: Scope = whole_mod,
    dialects: Collection[str] | None = None,
    fix: Fix | None = None,
) -> Callable[[Check], Check]:
    """Register a function that takes a `View` and yields findings. Its docstring says what it finds."""

    def register(check: Check) -> Check:
        RULES.append(Rule(code, level, check.__doc__ or "", hint, fix, scope, dialects, check))
        return check

    return register
