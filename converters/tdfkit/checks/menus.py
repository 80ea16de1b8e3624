"""The ways in which a menu entry goes unread."""

from collections.abc import Collection, Iterator

from ..game.menus import MenuEntry
from ..game.model import Game
from ..text.diagnostics import excerpt
from ..text.encodings import fold
from .findings import Finding, Hint, finding
from .references import References

_REPORTED_ELSEWHERE = ("repeated-section", "duplicate-name")


def check_menus(game: Game, references: References, builders: Collection[str] | None) -> Iterator[Finding]:
    """The menus of some builders, by key, or of all."""
    if not any(
        game.mod.files(game.index.roles[kind])
        for kind in ("buildlist", "menuentry")
        if kind in game.index.roles
    ):
        return
    seen: set[object] = set()
    buttons: dict[tuple[str, int, int], MenuEntry] = {}
    for entry in game.menus.entries if builders is None else game.menus.entries_of(builders):
        rival = entry
        if not entry.ignored and entry.page is not None and entry.button is not None:
            rival = buttons.setdefault((fold(entry.builder), entry.page, entry.button), entry)
        if entry.source.from_base and rival.source.from_base:
            continue
        if rival is not entry and fold(rival.unit) != fold(entry.unit):
            own, other = (rival, entry) if entry.source.from_base else (entry, rival)
            message = f"{excerpt(other.unit)} is also on {entry.slot}"
            yield _at(own, "menu-button-taken", f"{message} ({other.source.path})", "button", own.unit)
        elif entry.ignored and entry.ignored.code not in _REPORTED_ELSEWHERE:
            for found in _unread(entry, references):
                # A whole list that is unread for its builder's sake is one finding.
                if (once := (found.code, found.place)) not in seen:
                    seen.add(once)
                    yield found


def _unread(entry: MenuEntry, references: References) -> Iterator[Finding]:
    assert entry.ignored
    code, message = entry.ignored.code, entry.ignored.message
    if entry.source.kind == "menuentry" and not (entry.builder and entry.unit):
        yield _at(entry, "menu-incomplete", "the entry does not name both a builder and a unit", "", "")
    elif code == "unknown-unit":
        yield from _unknown_unit(entry, message, references)
    elif code in ("unknown-builder", "not-a-builder"):
        whole = entry._replace(node=entry.source.node)
        if code == "not-a-builder":
            yield _at(whole, code, f"the menu is not read: {message}", "unitmenu", "")
        elif references.absent("unit", entry.builder):
            hint = references.hint("unit", entry.builder)
            yield _at(whole, code, message, "unitmenu", "", hint, references.unsure)
            if entry.source.kind == "menuentry":
                # The builder is often the game's, while the unit should be the mod's own.
                yield from _unknown_unit(entry, f"there is no unit named {excerpt(entry.unit)}", references)
    else:
        yield _at(entry, code, f"{excerpt(entry.unit)} is left out: {message}", "", entry.unit)


def _unknown_unit(entry: MenuEntry, message: str, references: References) -> Iterator[Finding]:
    if entry.unit and references.absent("unit", entry.unit):
        hint = references.hint("unit", entry.unit)
        yield _at(entry, "unknown-unit", message, "unitname", entry.unit, hint, references.unsure)


def _at(
    entry: MenuEntry, code: str, message: str, key: str, unit: str, hint: Hint = "", unsure: bool = False
) -> Finding:
    key = key if entry.node.is_section else ""
    source, node = entry.source, entry.node
    return finding(code, source, message, key=key, node=node, detail=fold(unit), hint=hint, unsure=unsure)
