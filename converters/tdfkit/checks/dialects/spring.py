"""What Spring punishes in silence."""

from ..findings import Findings, finding
from ..registry import rule
from ..rules.identity import explained
from ..rules.units import yardmap_mismatch
from ..scopes import own_text
from ..view import View

SPRING = ("spring",)
_LATER_SLOTS = frozenset(f"weapon{slot}" for slot in range(4, 65))


@rule("no-model", "warning", "Name its model.", own_text, SPRING)
def no_model(view: View) -> Findings:
    """A Spring unit has no ObjectName."""
    return explained(view.doubted("no-model"))


@rule("unread-weapon", "warning", "Number the weapons without a gap.", own_text, SPRING)
def unread_weapon(view: View) -> Findings:
    """A weapon is in a slot that is not read."""
    for unit in view.loaded("unit"):
        if not _LATER_SLOTS.isdisjoint(unit.texts()):
            for key, reason in view.game.stats.inert_keys(unit).items():
                yield finding(unit, reason.message, key=key)


@rule("yardmap-size", "warning", "Write one cell for each square of the footprint.", own_text, SPRING)
def yardmap_size(view: View) -> Findings:
    """A YardMap does not fit the footprint."""
    for unit in view.loaded("unit"):
        cells = "".join(unit.texts().get("yardmap", "").split())
        if len(cells) > 1 and not unit.number("speed"):
            fine = cells[0] in "hH"  # two cells to a square's side
            yield from yardmap_mismatch(unit, len(cells) - fine, unit, 2 if fine else 1)
