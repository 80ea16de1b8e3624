"""Applies the fixes that rules offer."""

from collections import Counter

from ..editing.plan import Plan
from ..game.model import load_game
from ..mods.mod import Mod
from ..text.diagnostics import Diagnostic
from ..text.spans import apply_edits, without_overlaps
from .levels import Filters
from .linter import Linter
from .view import View


def plan_fixes(mod: Mod, filters: Filters) -> Plan:
    """The new bytes of each file that has a finding with a certain fix."""
    files: dict[str, bytes] = {}
    counts: Counter[str] = Counter()
    changed: dict[str, bytes] | None = None
    # One fix can uncover another, as when a repeated key was part of a value that lacked its semicolon.
    # A fix that overlaps another waits for the next round too.
    while changed != {}:
        version = mod.with_changes(files) if files else mod
        linter = Linter(version, filters)
        linter.diagnose(linter.run(View(load_game(version), changed), fixable_only=True))
        edits = {path: without_overlaps(found) for path, found in linter.edits.items()}
        changed = {path: apply_edits(version.tree(path).data, found) for path, found in edits.items()}
        files |= changed
        counts += linter.fixable
    mended = ", ".join(f"{count:,} {code}" for code, count in counts.most_common())
    return Plan(
        files, [Diagnostic("fixes", "note", f"mended: {mended}" if files else "nothing has a certain fix")]
    )
