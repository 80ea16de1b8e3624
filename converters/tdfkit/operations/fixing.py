"""Mend the lint findings that have a certain fix."""

from collections.abc import Iterable
from typing import Unpack

from ..checks.fixing import plan_fixes
from .changing import Changed, ChangeOptions, change_mod
from .lint import make_filters
from .opening import ModSource

__all__ = ["fix"]


def fix(
    source: ModSource,
    *,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    exclude: Iterable[str] = (),
    **options: Unpack[ChangeOptions],
) -> Changed:
    """Fix what `lint` reports with the same filters, in place unless `output` or `dry_run` is given."""
    filters = make_filters(select, ignore, exclude)
    # A fix may bring lost keys back into the game, with the faults that they always had.
    return change_mod(source, lambda mod: plan_fixes(mod, filters), refuse_errors=False, **options)
