"""Names that lead nowhere."""

from ...game.definitions import Link
from ...game.elements import Element
from ...text.diagnostics import excerpt
from ...text.encodings import fold
from ..findings import Findings, as_one_if_most, finding, if_certain
from ..registry import rule
from ..scopes import either, files_of, names_of
from ..view import View
from .menus import MENUS, unknown_menu_units

_HINT = "Define it, or correct the name."


def _dangling(view: View, kind: str, noun: str) -> Findings:
    links = view.links(kind)
    return as_one_if_most(_unresolved(view, links, noun), len(links), view.mod.base is not None)


def _unresolved(view: View, links: list[tuple[Link, Element]], noun: str) -> Findings:
    for (source, key, kind, name), node in links:
        # A value that runs on into the next line has lost its semicolon, which the scanner reports.
        if not view.names.absent(kind, name) or ("=" in name and "\n" in name):
            continue
        if kind == "sound" and name.isdecimal() and view.game.dialect == "ta":
            continue  # a number selects a sound category by position
        message, hint = f"there is no {noun} named {excerpt(name)}", view.names.hint(kind, name)
        certain = view.names.complete
        for unread in view.game.index.named(kind, name)[:1]:
            if reason := view.game.why_ignored(unread):
                message = f"the {noun} {excerpt(name)} is not loaded: {reason.message}"
                hint, certain = f"Mend it in {unread.node.file}.", certain and not reason.disputed
        # What a map lacks usually comes from one archive.
        cause = source.key if source.kind == "map" else ""
        yield finding(
            source,
            message,
            key=key,
            node=node,
            detail=fold(name),
            cause=cause,
            hint=hint,
            at_most=if_certain(certain),
        )


@rule("unknown-weapon", "error", _HINT, names_of("weapon"))
def unknown_weapon(view: View) -> Findings:
    """A key names a weapon that does not exist."""
    return _dangling(view, "weapon", "weapon")


@rule("unknown-feature", "error", _HINT, names_of("feature"))
def unknown_feature(view: View) -> Findings:
    """A key names a wreck or other feature that does not exist."""
    return _dangling(view, "feature", "feature")


@rule("unknown-movement-class", "error", _HINT, names_of("moveclass"))
def unknown_movement_class(view: View) -> Findings:
    """A unit names a movement class that does not exist."""
    return _dangling(view, "moveclass", "movement class")


@rule("unknown-sound-category", "warning", _HINT, names_of("sound"))
def unknown_sound_category(view: View) -> Findings:
    """A unit names a sound category that does not exist."""
    return _dangling(view, "sound", "sound category")


@rule("unknown-unit", "error", _HINT, MENUS)
def unknown_unit(view: View) -> Findings:
    """A menu, side or map names a unit that does not exist."""
    yield from _dangling(view, "unit", "unit")
    yield from unknown_menu_units(view)


@rule(
    "unknown-damage-target",
    "note",
    "Correct the name, or delete the line.",
    either(names_of("unit"), files_of("armor")),
    ("ta", "spring"),
)
def unknown_damage_target(view: View) -> Findings:
    """A [DAMAGE] key names no unit, or in Spring no armour class."""
    kind, what = "unit", "no unit; if it is a category, the game may not apply it"
    if "armor" in view.game.index.kinds:
        kind, what = "armor", "no armour class"
    for weapon in view.loaded("weapon"):
        for key in weapon.texts("damage"):
            if (
                key != "default"
                and view.names.absent(kind, key)
                and not (kind == "armor" and _has_armor_class(view, key))
            ):
                message, node = (
                    f"[DAMAGE] names {excerpt(key)}, which is {what}",
                    weapon.node.section("damage"),
                )
                yield finding(weapon, message, key=key, node=node, hint=view.names.hint(kind, key))


def _has_armor_class(view: View, name: str) -> bool:
    """Spring takes a unit's name for that of its class."""
    unit = view.game.index.find("unit", name)
    return bool(view.game.stats.armor_class(unit) if unit else view.names.may_define("unit", name))
