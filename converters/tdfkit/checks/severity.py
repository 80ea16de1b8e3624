"""How grave findings are. Kept apart, since a diff without findings needs it too."""

from collections.abc import Iterable

from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic, Severity

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
FAIL_LEVELS = (*SEVERITIES, "never")


def reaches(diagnostics: Iterable[Diagnostic], level: str) -> bool:
    """Is any diagnostic at this level or above? None reaches "never"."""
    failing = FAIL_LEVELS[: FAIL_LEVELS.index(level) + 1] if level != "never" else ()
    return any(found.severity in failing for found in diagnostics)


def gravest_first(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda found: SEVERITIES.index(found.severity))


def as_the_game_takes_it(found: Diagnostic, path: str, tree: Tree) -> Diagnostic:
    """A scanner's diagnostic at the level that it has for this file of a mod."""
    if found.code == "bom" and not tree.rules.wants_bom:
        return found._replace(severity="error")
    if found.code == "not-text" and path.lower().endswith(".gui") and tree.data[:2] != b"\xff\xfe":
        return found._replace(severity="note")  # the game ships a binary one
    return found
