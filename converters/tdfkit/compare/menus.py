"""Works out who can now build what, and from which button."""

from collections.abc import Iterator

from ..game.loading import group
from ..game.menus import MenuEntry
from ..game.model import Game
from ..text.encodings import fold
from .identity import Match
from .model import Change
from .versions import Version

# Such a name may be defined by a base that was not given.
_MAY_EXIST = ("unknown-builder", "unknown-unit")


def compare_menus(
    old: Version, new: Version, matches: list[Match]
) -> Iterator[tuple[Change, list[MenuEntry]]]:
    """A change of kind "menu" for each builder whose menu differs, with the entries that make it so."""
    renamed = {m.old.key: m.new.key for m in matches if m.old and m.new and m.new.kind == "unit"}
    before, after = _menus(old.game, new.game, renamed), _menus(new.game, old.game, {})
    for builder in sorted(after | before):
        was, now = before.get(builder, _Menu()), after.get(builder, _Menu())
        added = [e for unit, e in now.units.items() if unit not in was.units and not _unknown(new, e, old)]
        removed = [e for unit, e in was.units.items() if unit not in now.units and not _unknown(old, e, new)]
        notes = [*_reordered(was, now), *_buttons_lost_or_gained(was, now)]
        if entries := [*added, *removed, *(entry for _, noted in notes for entry in noted)]:
            first = entries[0]
            unit = new.index.find("unit", first.builder) or old.index.find("unit", first.builder)
            change = Change(
                "menu",
                unit.name if unit else first.builder,
                "changed",
                title=unit.title if unit else "",
                file=first.node.file,
                line=first.node.line,
                notes=tuple(note for note, _ in notes),
                added=tuple(entry.unit for entry in added),
                removed=tuple(entry.unit for entry in removed),
            )
            yield change, entries


class _Menu:
    """One builder's entries. Units go by their keys in the new version."""

    def __init__(self) -> None:
        self.units: dict[str, MenuEntry] = {}
        self.claims: dict[tuple[str, str], MenuEntry] = {}  # by slot and unit, in the engine's order
        self.unread: dict[tuple[str, str], MenuEntry] = {}


def _menus(game: Game, other: Game, renamed: dict[str, str]) -> dict[str, _Menu]:
    menus: dict[str, _Menu] = {}
    for entry in game.menus.entries:
        if not (entry.builder and entry.unit):
            continue
        if named := game.index.find("unit", entry.unit):
            entry = entry._replace(unit=named.name)
        builder, unit = (renamed.get(key := fold(name), key) for name in (entry.builder, entry.unit))
        menu = menus.get(builder) or menus.setdefault(builder, _Menu())
        counts = _counts(entry, game, other)
        if counts:
            menu.units.setdefault(unit, entry)
        if entry.slot:
            (menu.claims if counts else menu.unread).setdefault((entry.slot, unit), entry)
    return menus


def _counts(entry: MenuEntry, game: Game, other: Game) -> bool:
    """An entry for a unit that neither version defines still counts, since a base may define it."""
    if not entry.ignored:
        return True
    if not (entry.ignored.disputed and entry.ignored.code in _MAY_EXIST):
        return False
    return all(
        game.menus.has_unit(name) or not other.menus.has_unit(name) for name in (entry.builder, entry.unit)
    )


def _reordered(was: _Menu, now: _Menu) -> Iterator[tuple[str, list[MenuEntry]]]:
    """Between units that claim one slot, their order may decide."""
    before = group(claim for claim in was.claims if claim in now.claims)
    for slot, units in group(claim for claim in now.claims if claim in was.claims).items():
        if units != before[slot]:
            olds, news = [was.claims[slot, u] for u in before[slot]], [now.claims[slot, u] for u in units]
            order, earlier = (" then ".join(entry.unit for entry in entries) for entries in (news, olds))
            yield f"{slot} is claimed by {order}, where it was {earlier}", news + olds


def _buttons_lost_or_gained(was: _Menu, now: _Menu) -> Iterator[tuple[str, list[MenuEntry]]]:
    """A unit that stays in the menu through another entry can still lose or gain a button."""
    for read, unread, verb in ((was, now, "is no longer at"), (now, was, "is now at")):
        for claim, entry in unread.unread.items():
            if (
                entry.ignored
                and claim in read.claims
                and claim not in unread.claims
                and claim[1] in unread.units
            ):
                why = f"{':' if unread is now else '; before,'} {entry.ignored.message}"
                yield f"{entry.unit} {verb} {entry.slot}{why}", [entry, read.claims[claim]]


def _unknown(version: Version, entry: MenuEntry, other: Version) -> bool:
    """Whether the other version may lack this entry only because one of its files is unreadable."""
    units = (version.index.find("unit", name) for name in (entry.builder, entry.unit))
    return any(other.may_hold(found) for found in (entry.source, *units) if found)
