"""Definitions that the game does not load, or may not. The game model gives the reasons."""

from collections.abc import Iterable

from ...game.definitions import Definition, Reason
from ..findings import Findings, finding, if_certain
from ..registry import TDF, rule
from ..scopes import own_text
from ..view import View
from .syntax import says_the_same


def explained(reasons: Iterable[tuple[Definition, Reason]], key: str = "") -> Findings:
    """A finding for each definition that says its reason, at the field `key`."""
    for about, reason in reasons:
        by = reason.by
        # A rival within the mod may leave parts of it in effect, but the clash itself is certain.
        certain = not reason.disputed or (by and not by.from_base)
        is_copy = by and by.key == about.key and says_the_same(about.node, by.node)
        level = "note" if is_copy else if_certain(certain)
        cause = f"{about.path} {by.path}" if by and by.key == about.key else ""
        yield finding(about, reason.message, key=key, detail=by.key if by else "", cause=cause, at_most=level)


def _duplicates(view: View) -> Iterable[tuple[Definition, Reason]]:
    for about, reason in view.ignored("duplicate-name") + view.ignored("weapon-id-taken"):
        by = reason.by
        # A mod is meant to replace what its base defines.
        if by is None or by.key != about.key or by.from_base:
            continue
        # Within one file, `repeated-section` reports it, unless the sections are read by position.
        by_position = about.kind == "weapon" and view.game.dialect == "ta"
        if by_position or by.file is not about.file or by.node.key != about.node.key:
            yield about, reason


@rule("duplicate-unit", "warning", "Rename or delete one.", own_text)
def duplicate_unit(view: View) -> Findings:
    """Two units have one name."""
    return explained(pair for pair in _duplicates(view) if pair[0].kind == "unit")


@rule("duplicate-name", "warning", "Rename or delete one.", own_text, TDF)
def duplicate_name(view: View) -> Findings:
    """Two weapons, features, classes or assets have one name."""
    return explained(pair for pair in _duplicates(view) if pair[0].kind != "unit")


@rule("unread-class", "warning", "Give the section the first free number, as in [CLASS7].", own_text)
def unread_class(view: View) -> Findings:
    """A movement class is in a section that is not read."""
    return explained(view.ignored("unread-class"))


@rule("unread-side", "warning", "Number the sides from [SIDE0], without a gap.", own_text)
def unread_side(view: View) -> Findings:
    """A side is in a section that is not read."""
    return explained(view.ignored("unread-side"))
