"""List a mod's definitions as a table."""

from collections.abc import Iterable
from typing import Unpack

from ..editing.selection import KINDS, checked_kind
from ..editing.tables.table import Table, build_table
from ..game.model import load_game
from ..reports.table import TABLE_FORMATS, render_table
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .opening import ModSource, ReadOptions, check_has_data, open_mod

__all__ = ["KINDS", "TABLE_FORMATS", "Table", "render_table", "table"]


def table(
    source: ModSource,
    *,
    kind: str = "unit",
    where: str | None = None,
    columns: Iterable[str] = (),
    sort: str | None = None,
    limit: int | None = None,
    with_base: bool = False,
    **options: Unpack[ReadOptions],
) -> Table:
    """One row for each definition of a kind that the engine loads, with typed values and derived figures.

    `where` and `sort` are SQLite expressions over the columns. Each of `columns` is a name, `damage.*`,
    `EXPRESSION as NAME`, or several of those with commas between. `with_base` also lists the base's definitions.
    """
    if limit is not None and limit < 0:
        raise UsageError(Diagnostic("bad-query", "error", "the limit cannot be negative"))
    wanted = [columns] if isinstance(columns, str) else columns
    with open_mod(source, partial=True, **options) as mod:
        check_has_data(mod)
        game = load_game(mod)
        kind = checked_kind(game, kind)
        return build_table(
            game, kind, where=where, wanted=wanted, sort=sort, limit=limit, with_base=with_base
        )
