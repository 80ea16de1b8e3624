"""Slips that leave a unit useless."""

from ...game.definitions import Definition
from ...game.model import Game
from ...text.encodings import fold
from ..findings import Findings, finding
from ..registry import TDF, rule
from ..scopes import either, files_of, own_text
from ..view import View
from .menus import MENUS

_TA_GAMES = ("ta", "kingdoms")
_HARMLESS_BY_DESIGN = ("isshield", "interceptor")


@rule("no-hit-points", "warning", "Set MaxDamage above 0.", own_text, _TA_GAMES)
def no_hit_points(view: View) -> Findings:
    """A unit has no hit points."""
    for unit in view.loaded("unit"):
        if unit.number("maxdamage") <= 0:
            cause = (
                "its MaxDamage is read as 0 or less" if "maxdamage" in unit.texts() else "it has no MaxDamage"
            )
            yield finding(unit, f"{cause}, so it has no hit points", key="maxdamage")


@rule(
    "no-damage",
    "warning",
    "Give it a [DAMAGE] section with a default, which may be 0. In YAML, indent default under DAMAGE.",
    own_text,
    TDF,
)
def no_damage(view: View) -> Findings:
    """A weapon that can be fired gives no damage, or gives it where the game does not look."""
    for weapon in view.loaded("weapon"):
        texts, damage = weapon.texts(), weapon.texts("damage")
        if damage.get("default"):
            continue
        if misplaced := next((key for key in ("default", "damage") if texts.get(key)), None):
            message = f"it has no damage, since {misplaced} is read only as default in [DAMAGE]"
            yield finding(weapon, message, key=misplaced)
        elif texts.get("range") and not (any(damage.values()) or _is_harmless_by_design(weapon)):
            yield finding(weapon, "it has no damage", node=weapon.node.section("damage"))


def _is_harmless_by_design(weapon: Definition) -> bool:
    is_shield = fold(weapon.texts().get("weapontype", "")) == "shield"
    return weapon.key == "noweapon" or is_shield or any(map(weapon.number, _HARMLESS_BY_DESIGN))


@rule(
    "no-builder",
    "warning",
    "Add it to a builder's menu, unless it is only for maps or scripts.",
    either(MENUS, files_of("side")),
    _TA_GAMES,
)
def no_builder(view: View) -> Findings:
    """No player can build a unit. It is a note in a whole game, which has units for missions and the like."""
    game, base = view.game, view.game.base
    units = [] if view.names.is_blind else view.new_names("unit")
    # An entry that the game ignores has its own finding.
    listed = {fold(entry.unit) for entry in view.menu_entries if entry.for_player} if units else set()
    if not (units and (base.menus.entries if base else listed)):
        return  # the menus are not at hand
    for unit in units:
        name = unit.key.rpartition("/")[2]  # one set of menus serves both balances of Kingdoms
        if name in listed or (base and base.index.find("unit", name)) or _may_start_with(game, unit, name):
            continue
        if not game.index.may_define("menuentry", name):
            message = "no builder's menu has it, so no player can build it"
            yield finding(unit, message, key="unitname", at_most="warning" if base else "note")


def _may_start_with(game: Game, unit: Definition, name: str) -> bool:
    """Whether a player may have the unit from the start. Without the sides, any builder may be a commander."""
    commanders = [fold(side.texts().get("commander", "")) for side in game.index.loaded("side").values()]
    return name in commanders if commanders else bool(unit.number("builder"))


def yardmap_mismatch(unit: Definition, cells: int, sized: Definition, scale: int = 1) -> Findings:
    """`sized` holds the footprint, each square of which is `scale` cells wide."""
    width, depth = (int(sized.number(key)) * scale for key in ("footprintx", "footprintz"))
    if cells != width * depth:
        message = f"YardMap has {cells} cells, and a footprint of {width} by {depth} has {width * depth}"
        # Cells that are all alike fill any footprint the same way.
        is_uniform = len(set("".join(unit.texts()["yardmap"].split()))) == 1
        yield finding(unit, message, key="yardmap", at_most="note" if is_uniform else "warning")
