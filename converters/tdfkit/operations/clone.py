"""Copy a definition under a new name."""

from typing import Unpack

from ..editing.names.cloning import plan_clone
from ..editing.plan import Plan
from ..editing.selection import asset_name, checked_kind
from ..game.model import load_game
from ..mods.mod import Mod
from .changing import Changed, ChangeOptions, change_mod
from .opening import ModSource

__all__ = ["clone"]


def clone(
    source: ModSource,
    old: str,
    new: str,
    *,
    kind: str = "unit",
    weapons: bool = False,
    **options: Unpack[ChangeOptions],
) -> Changed:
    """Copy a definition under a new name. A unit gets its own wreck and buttons, and with `weapons` those too."""

    def plan(mod: Mod) -> Plan:
        game = load_game(mod)
        return plan_clone(game, checked_kind(game, kind), asset_name(old), asset_name(new), weapons)

    return change_mod(source, plan, refuse_errors=False, **options)  # a copy has its original's faults
