"""Menu entries that the game leaves out."""

from functools import partial

from ...game.menus import MenuEntry
from ...game.ta.pages import BUTTONS_ON_A_PAGE
from ...text.diagnostics import excerpt
from ...text.encodings import fold
from ..findings import Finding, Findings, Hint, finding, if_certain
from ..registry import TA, rule
from ..scopes import either, files_ending, files_of, names_of
from ..view import MENU_KINDS, View

_FIRST_PAGE = 2
MENUS = either(files_of(*MENU_KINDS), files_ending(".gui"), names_of("unit", "builder"))


def _skipped(view: View, *codes: str) -> list[tuple[MenuEntry, str]]:
    """The mod's own entries that are ignored for one of these reasons, each with the reason in words."""
    skipped = [(entry, why) for entry in view.menu_entries if (why := entry.ignored) and why.code in codes]
    return [(e, why.message) for e, why in skipped if not (e.source.from_base or _is_incomplete(e))]


def _is_incomplete(entry: MenuEntry) -> bool:
    return entry.source.kind == "menuentry" and not (entry.builder and entry.unit)


def _at(entry: MenuEntry, message: str, key: str = "", hint: Hint = "") -> Finding:
    return finding(
        entry.source, message, key=key if entry.node.is_section else "", node=entry.node, hint=hint
    )


def _left_out(view: View, code: str) -> Findings:
    for entry, why in _skipped(view, code):
        found = _at(entry, f"{excerpt(entry.unit)} is left out: {why}")
        yield found._replace(detail=fold(entry.unit), cause=f"{fold(entry.builder)} {why}")


def _once_for_each_list(skipped: list[tuple[MenuEntry, str]]) -> list[tuple[MenuEntry, str]]:
    return list({e.source: (e._replace(node=e.source.node), why) for e, why in skipped}.values())


def unknown_menu_units(view: View) -> Findings:
    for entry, _ in _skipped(view, "unknown-unit", "unknown-builder"):
        # In a download entry the builder is often the game's, while the unit should be the mod's own.
        checked = entry.source.kind == "menuentry" or view.game.menus.has_unit(entry.builder)
        if checked and entry.unit and view.names.absent("unit", entry.unit):
            message, hint = (
                f"there is no unit named {excerpt(entry.unit)}",
                view.names.hint("unit", entry.unit),
            )
            yield _at(entry, message, "unitname", hint)._replace(at_most=if_certain(view.names.complete))


@rule("unknown-builder", "error", "Correct the name, or delete the menu.", MENUS)
def unknown_builder(view: View) -> Findings:
    """A menu belongs to a unit that does not exist."""
    for entry, why in _once_for_each_list(_skipped(view, "unknown-builder")):
        if view.names.absent("unit", entry.builder):
            found = _at(entry, why, "unitmenu", view.names.hint("unit", entry.builder))
            yield found._replace(at_most=if_certain(view.names.complete))


@rule("not-a-builder", "warning", "Give the unit Builder=1, or delete the menu.", MENUS)
def not_a_builder(view: View) -> Findings:
    """A menu belongs to a unit without Builder=1."""
    for entry, why in _once_for_each_list(_skipped(view, "not-a-builder")):
        found = _at(entry, f"the menu is not read: {why}", "unitmenu")
        yield found._replace(at_most="note") if view.game.files.patched else found  # a patch may read it


@rule("menu-incomplete", "warning", "Give both.", MENUS)
def menu_incomplete(view: View) -> Findings:
    """A download entry lacks UNITMENU or UNITNAME."""
    for entry in view.menu_entries:
        # Without a builder Spring stops loading, which is a `menu-without-builder`.
        is_fatal = view.game.dialect == "spring" and not entry.builder
        if not entry.source.from_base and _is_incomplete(entry) and not is_fatal:
            yield _at(entry, "the entry does not name both a builder and a unit")


@rule("menu-gap", "warning", "Number the keys from canbuild1, without a gap.", MENUS, TA)
def menu_gap(view: View) -> Findings:
    """A canbuild key follows a gap in the numbers."""
    return _left_out(view, "menu-gap")


@rule("menu-sixth-section", "warning", "Move the entries after the fifth to another file.", MENUS, TA)
def menu_sixth_section(view: View) -> Findings:
    """A download file has more than five sections."""
    return _left_out(view, "menu-sixth-section")


@rule("menu-full", "warning", "Give the unit to another builder.", MENUS, TA)
def menu_full(view: View) -> Findings:
    """A builder's menu has more than 31 units."""
    return _left_out(view, "menu-full")


@rule("page-gap", "warning", "Number the pages from 1, without a gap.", MENUS, TA)
def page_gap(view: View) -> Findings:
    """A build page follows a gap in the numbers."""
    return _left_out(view, "page-gap")


@rule("no-such-button", "warning", "Choose a free button.", MENUS, TA)
def no_such_button(view: View) -> Findings:
    """A download entry asks for a page or a button that does not exist."""
    for entry in view.menu_entries:
        source, page, button = entry.source, entry.page or 0, entry.button or 0
        if source.kind != "menuentry" or source.from_base or _is_incomplete(entry):
            continue
        hint = partial(_free_button, view, entry)
        if page < _FIRST_PAGE:
            yield _at(entry, f"MENU={page} is no build page: the first is MENU={_FIRST_PAGE}", "menu", hint)
        elif button >= BUTTONS_ON_A_PAGE and not view.game.files.patched:  # patched engines have larger pages
            count = view.game.menus.buttons_on(entry.builder, page) or BUTTONS_ON_A_PAGE
            if button >= count:
                yield _at(
                    entry, f"there is no BUTTON={button}: the page has 0 to {count - 1}", "button", hint
                )


@rule("menu-button-taken", "warning", "Choose a free button.", MENUS)
def menu_button_taken(view: View) -> Findings:
    """Two units are on one button of one page."""
    buttons: dict[tuple[str, int, int], MenuEntry] = {}
    for entry in view.menu_entries:
        if (
            (entry.ignored and entry.ignored.code != "button-taken")
            or entry.page is None
            or entry.button is None
        ):
            continue
        first = buttons.setdefault((fold(entry.builder), entry.page, entry.button), entry)
        own, other = (first, entry) if entry.source.from_base else (entry, first)
        if fold(own.unit) != fold(other.unit) and not own.source.from_base:
            message = f"{excerpt(other.unit)} is also on {entry.slot} ({other.source.path})"
            found = _at(own, message, "button", partial(_free_button, view, entry))
            # How a patched engine numbers the buttons of a page is not known.
            is_guess = view.game.files.patched and first.source.kind == "page"
            yield found._replace(detail="", at_most="note" if is_guess else "warning")


def _free_button(view: View, entry: MenuEntry) -> str:
    free = view.game.menus.has_unit(entry.builder) and view.game.menus.free_button(entry.builder)
    return f"MENU={free[0]}, BUTTON={free[1]} is free." if free else ""
