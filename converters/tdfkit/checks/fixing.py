"""Applies the fixes that rules offer."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..editing.plan import Plan
from ..game.model import load_game
from ..mods.mod import Mod
from ..text.diagnostics import Diagnostic
from ..text.spans import TextEdit, apply_edits
from .levels import Filters
from .linter import Linter
from .view import View


def plan_fixes(mod: Mod, filters: Filters) -> Plan:
    """The new bytes of each file that has a finding with a certain fix."""
    files: dict[str, bytes] = {}
    counts: Counter[str] = Counter()
    changed: dict[str, bytes] | None = None
    # One fix can uncover another, as when a repeated key was part of a value that lacked its semicolon.
    while changed != {}:
        version = mod.with_changes(files) if files else mod
        linter = Linter(version, filters)
        linter.diagnose(linter.run(View(load_game(version), changed), fixable_only=True))
        edits = {path: _apart(found) for path, found in linter.edits.items()}
        changed = {path: apply_edits(version.tree(path).data, found) for path, found in edits.items()}
        files |= changed
        counts += linter.fixable
    mended = ", ".join(f"{count:,} {code}" for code, count in counts.most_common())
    return Plan(
        files, [Diagnostic("fixes", "note", f"mended: {mended}" if files else "nothing has a certain fix")]
    )


def _apart(edits: Iterable[TextEdit]) -> Iterator[TextEdit]:
    """Without those that overlap an earlier one. The next round takes them up."""
    stop = 0
    for edit in sorted(edits):
        if edit.span.start >= stop:
            stop = edit.span.stop
            yield edit
