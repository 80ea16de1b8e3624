"""List the places that name a definition."""

from typing import Unpack

from ..editing.names.uses import Search, Uses, in_order
from ..editing.selection import asset_name, checked_kind, not_found
from ..game.model import load_game
from ..reports.uses import USES_FORMATS, render_uses
from .opening import ModSource, ReadOptions, check_has_data, open_mod

__all__ = ["USES_FORMATS", "Uses", "render_uses", "uses"]


def uses(source: ModSource, name: str, *, kind: str = "unit", **options: Unpack[ReadOptions]) -> Uses:
    """Every place that defines or names something. It need not be defined."""
    with open_mod(source, partial=True, **options) as mod:
        check_has_data(mod)
        game = load_game(mod)
        kind, name = checked_kind(game, kind), asset_name(name.strip())
        search = Search(game, kind, name) if name else None
        if search is None or not (search.definition or any(use.role == "reference" for use in search.uses)):
            raise not_found(game, kind, name)
        return Uses(kind, search.definition.name if search.definition else name, in_order(search.uses))
