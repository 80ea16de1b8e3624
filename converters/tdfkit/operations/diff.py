"""Compare two versions of a mod."""

from collections.abc import Iterable
from contextlib import ExitStack

from ..compare.filters import apply_filters, check_kinds
from ..compare.model import KINDS, Report
from ..compare.mods import compare_games, compare_mods
from ..mods.mod import Mod
from ..mods.salvage import unopened_changes, with_gaps_filled
from ..reports.diff_formats import DIFF_FORMATS, render_diff
from ..storage.limits import Limits
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .opening import ModSource, Upload, open_mod

__all__ = ["DIFF_FORMATS", "KINDS", "Report", "compare_games", "compare_mods", "diff", "render_diff"]


def diff(
    old: ModSource,
    new: ModSource,
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    base: ModSource | None = None,
    limits: Limits | None = None,
    findings: bool = True,
    kinds: Iterable[str] = (),
    units: Iterable[str] = (),
    keys: Iterable[str] = (),
) -> Report:
    """What changed from `old` to `new`, as the game sees it.

    With `findings`, the report also holds what lint finds in the new version alone. `kinds`, `units` and
    `keys` narrow it to those changes.
    """
    filters = [[names] if isinstance(names, str) else list(names) for names in (kinds, units, keys)]
    filters[0] = [kind.strip() for listed in filters[0] for kind in listed.split(",")]
    check_kinds(filters[0])
    with ExitStack() as stack:

        def opened(source: ModSource, dialect: str | None) -> Mod:
            for upload in (source, base):
                if isinstance(upload, Upload) and upload.file.seekable():
                    upload.file.seek(0)
            mod = open_mod(source, dialect=dialect, encoding=encoding, base=base, limits=limits, partial=True)
            return stack.enter_context(mod)

        after = opened(new, dialect)
        if base is not None and after.base and not isinstance(new, Mod):
            base = after.base  # one copy for both
        before = opened(old, dialect)
        # Markers on one side speak for the other.
        if before.dialect != after.dialect and before.dialect_assumed:
            before = opened(old, after.dialect)
        elif before.dialect != after.dialect and after.dialect_assumed:
            after = opened(new, before.dialect)
        if before.dialect != after.dialect:
            message = f"the old version is in the dialect {before.dialect} and the new one in {after.dialect}"
            hint = "choose one dialect for both (--dialect)"
            raise UsageError(Diagnostic("mixed-dialects", "error", message, hint=hint))
        if before.lone and after.lone:
            before, after = _as_one_document(before, after)
        filled = with_gaps_filled(before, after), with_gaps_filled(after, before)
        report = compare_mods(*filled, findings=findings)
        _add_unopened(report, unopened_changes(before, after), unopened_changes(after, before))
    apply_filters(report, *filters)
    return report


def _add_unopened(report: Report, old: list[Diagnostic], new: list[Diagnostic]) -> None:
    """Name the archives that could not be opened."""
    report.unreadable = sorted({*report.unreadable, *(fault.file for fault in old + new)})
    report.add_old_faults(old)
    report.introduced += [fault for fault in new if fault not in report.introduced]


def _as_one_document(old: Mod, new: Mod) -> tuple[Mod, Mod]:
    """Two lone files are versions of one, whatever they are called: both take the more telling name."""
    model = max((new, old), key=lambda mod: (bool(mod.role(mod.paths[0])), mod.layout.is_data(mod.paths[0])))
    path = model.paths[0]
    return old.as_document(path, model.role(path)), new.as_document(path, model.role(path))
