"""Rename a definition."""

from typing import Unpack

from ..editing.names.renaming import plan_rename
from ..editing.plan import Plan
from ..editing.selection import asset_name, checked_kind
from ..game.model import load_game
from ..mods.mod import Mod
from .changing import Changed, ChangeOptions, change_mod
from .opening import ModSource

__all__ = ["rename"]


def rename(
    source: ModSource, old: str, new: str, *, kind: str = "unit", **options: Unpack[ChangeOptions]
) -> Changed:
    """Rename a definition, each reference to it, and the files that the engine finds by its name."""

    def plan(mod: Mod) -> Plan:
        game = load_game(mod)
        return plan_rename(game, checked_kind(game, kind), asset_name(old), asset_name(new))

    return change_mod(source, plan, **options)
