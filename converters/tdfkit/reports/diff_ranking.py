"""How much a change matters to a player, as a weight of about 0 to 1. Reports list and cut by it."""

import math

from ..compare.changes import Change, FieldChange, FigureChange, percent

MAJOR = 0.45
"""The weight of about 10% in cost, hit points, damage, range or speed."""
GAMEPLAY = 0.3
"""The least `importance` of a key that players feel."""
STATS = 0.5
"""The least `importance` of a key whose values a report always gives."""
COSMETIC = 0.01

_HEADLINES = (
    *("buildcost", "buildcostmetal", "metalcost", "buildcostenergy", "energycost", "buildtime"),
    *("maxdamage", "health", "maxvelocity", "speed"),
    *("default", "reloadtime", "burst", "projectiles", "range", "areaofeffect"),
)
_HEADLINE_ORDER = {key: place for place, key in enumerate(_HEADLINES)}
# By the field table's `group`, in the order in which a changelog gives them.
_GROUPS = {
    "version": 1,
    **dict.fromkeys(("cost", "combat", "durability", "economy", "construction", "sensors"), STATS),
    **dict.fromkeys(("movement", "shield", "aura", "aiming", "transport"), 0.4),
    **dict.fromkeys(("damage", "firing", "flight", "reclaim", "death", "member", "dependency"), GAMEPLAY),
    "": 0.1,
    **dict.fromkeys(("text", "translation", "art", "sound", "caption", "briefing"), COSMETIC),
    **dict.fromkeys(("interface", "identity", "gate"), COSMETIC),
}
_ORDER = {name: place for place, name in enumerate(_GROUPS)}
_KINDS = {"unit": 1, "weapon": 1, "map": 1, "asset": 1, "feature": 0.1, "sound": 0.1, "file": 0.1}
_HALFWAY = 0.1  # the logarithm of the ratio that earns half of a key's importance
_UNMEASURED = 0.5  # the size of a change that is no ratio, such as a switch


def importance(field: FieldChange) -> float:
    """Of the key, whatever its values."""
    if field.label and field.path[-1].lower() in _HEADLINE_ORDER:
        return 1
    if is_targeted(field):
        return GAMEPLAY
    return _GROUPS.get(field.group, _GROUPS[""])


def is_targeted(field: FieldChange) -> bool:
    """Whether it is a weapon's damage against one unit or armour class."""
    return " against " in field.label


def field_weight(kind: str, field: FieldChange) -> float:
    return kind_weight(kind) * importance(field) * _size(relative_change(field))


def relative_change(field: FieldChange) -> float | None:
    """Its percentage, also where one side is the default."""
    if field.default is None or field.type == "flag":
        return field.percent
    old, new = field.numbers
    return None if old is None or new is None else percent(old, new)


def figure_weight(kind: str, figure: FigureChange) -> float:
    return kind_weight(kind) * STATS * _size(figure.percent)


def presence_weight(change: Change) -> float:
    """Of coming or going as a whole. For a unit that is more than any change of its values."""
    if change.status == "changed":
        return 0
    return (
        {"added": 1.5, "removed": 1.6}[change.status]
        if change.kind == "unit"
        else kind_weight(change.kind) / 5
    )


def main_fields(swap: Change) -> list[FieldChange]:
    """Two weapons differ in many ways, of which a report gives these."""
    return [field for field in swap.fields if importance(field) >= STATS]


def swap_weight(field: FieldChange) -> float:
    """A factor for the lines that hold two weapons against each other. An explosion counts for less."""
    return 0.3 if field.group == "death" else 0.8


def kind_weight(kind: str) -> float:
    return _KINDS.get(kind, 0.5)


def total_weight(weights: list[float]) -> float:
    """The largest, and a little for the others, which never lets many trifles pass a large change."""
    largest = max(weights, default=0)
    return largest + min(sum(weights) - largest, largest) / 10


def changelog_order(field: FieldChange) -> tuple[int, int]:
    """A sort key that gives every unit's lines in the same order: cost first, art last."""
    return _HEADLINE_ORDER.get(field.path[-1].lower(), len(_HEADLINES)), _ORDER.get(field.group, _ORDER[""])


def _size(percent: float | None) -> float:
    if percent is None:
        return _UNMEASURED
    distance = abs(math.log(max(1 + percent / 100, 0.1)))
    return distance / (distance + _HALFWAY)
