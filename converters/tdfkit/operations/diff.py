"""Compare two versions of a mod."""

from collections.abc import Iterable
from typing import Unpack

from ..checks.severity import FAIL_LEVELS
from ..compare.changes import KINDS
from ..compare.filters import Filters
from ..compare.model import Report, combined
from ..compare.mods import compare_games, compare_mods
from ..game.model import load_game
from ..reports.diff_formats import DIFF_FORMATS, render_diff
from .opening import ModSource, ReadOptions, open_pairs

__all__ = [
    "DIFF_FORMATS",
    "FAIL_LEVELS",
    "KINDS",
    "Report",
    "compare_games",
    "compare_mods",
    "diff",
    "render_diff",
]


def diff(
    old: ModSource,
    new: ModSource,
    *,
    findings: bool = True,
    addon: bool | None = None,
    kinds: Iterable[str] = (),
    units: Iterable[str] = (),
    keys: Iterable[str] = (),
    **options: Unpack[ReadOptions],
) -> Report:
    """What changed from `old` to `new`, as the game sees it.

    With `findings`, the report also holds what lint finds in the new version alone. With `addon`, `new` is
    installed over `old`; by default that is so if `old` is its base, or a whole game beside which it is small.
    `kinds`, `units` and `keys` narrow the report to those changes.
    """
    filters = Filters(kinds, units, keys)
    with open_pairs(old, new, addon=addon, **options) as pairs:
        reports = {after.root: compare_mods(before, after, findings=findings) for before, after in pairs}
        for report in reports.values():
            filters.apply(report)
        result = combined(reports) if pairs[0].after.apart else next(iter(reports.values()))
        if result.hidden and not result.changes:
            result.notices += filters.unmatched([load_game(mod) for pair in pairs for mod in pair])
    return result
