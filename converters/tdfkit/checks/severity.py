"""How grave findings are."""

import re
from collections.abc import Iterable

from ..mods.mod import Mod
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic, Severity
from ..text.encodings import fold

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
FAIL_LEVELS = (*SEVERITIES, "never")

_CAMPAIGN_FOLDER = re.compile(r"(?i)(.*/)?\w?camps?\w?/")
_UNUSED_SCREENS = ("/score.gui", "/endgame.gui")  # the game ships both in a form that it could not parse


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


def is_never_opened(mod: Mod, path: str, tree: Tree) -> bool:
    """Only TA's list of files is known: Spring's Lua can open any. A file without text has another fault."""
    if mod.dialect != "ta" or mod.loose or not tree.data:
        return False
    if fold(path).endswith(".gui"):
        return fold(path).endswith(_UNUSED_SCREENS)
    return not (mod.role(path) or _CAMPAIGN_FOLDER.match(path))
