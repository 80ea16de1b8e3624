"""Works out who can now build what, and from which button."""

from collections.abc import Collection, Iterator

from ..game.definitions import Definition
from ..game.loading import group
from ..game.menus import MenuEntry
from ..game.model import Game
from ..text.encodings import fold
from .identity import Match, Side
from .model import Change

# Such a name may be defined by a base that was not given, or by Lua.
_MAY_EXIST = ("unknown-builder", "unknown-unit")


def compare_menus(
    old: Side, new: Side, touched: list[Definition], matches: list[Match]
) -> Iterator[tuple[Change, list[MenuEntry]]]:
    """A change of kind "menu" for each builder whose menu differs, with the entries that make it so."""
    builders = _builders_to_check(old.game, new.game, touched, matches)
    if not builders:
        return
    heirs = {m.old.key: m.new.key for m in matches if m.old and m.new and m.new.kind == "unit"}
    before, after = _menus(old.game, new.game, builders, heirs), _menus(new.game, old.game, builders, {})
    for builder in sorted(after | before):
        was, now = before.get(builder, _Menu()), after.get(builder, _Menu())
        added = [
            e for unit, e in now.units.items() if unit not in was.units and not _unseen(new.game, e, old)
        ]
        removed = [
            e for unit, e in was.units.items() if unit not in now.units and not _unseen(old.game, e, new)
        ]
        notes = [*_reordered(was, now), *_read_otherwise(was, now)]
        if entries := [*added, *removed, *(entry for _, noted in notes for entry in noted)]:
            first = entries[0]
            unit = new.game.index.find("unit", first.builder) or old.game.index.find("unit", first.builder)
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
        self.claims: dict[tuple[str, str], MenuEntry] = {}  # by place and unit, in the engine's order
        self.unread: dict[tuple[str, str], MenuEntry] = {}


def _builders_to_check(old: Game, new: Game, touched: list[Definition], matches: list[Match]) -> set[str]:
    builders = {found.key.rpartition("/")[0] for found in touched if found.kind == "menuentry"}
    come_or_gone = set()
    for match in matches:
        latest = match.latest
        if latest.kind == "buildlist":
            builders.add(latest.key)
        elif latest.kind == "unit":
            found = [unit for unit in (match.old, match.new) if unit]
            keys = {unit.key for unit in found}
            if (
                len(found) == 1
                or len(keys) == 2
                or bool(old.why_ignored(found[0])) != bool(new.why_ignored(found[1]))
            ):
                come_or_gone |= keys
            elif len({unit.texts().get("builder") for unit in found}) == 2:
                builders |= keys
    for game in (old, new) if come_or_gone else ():
        builders |= game.menus.builders_naming(come_or_gone)
    return builders | come_or_gone


def _menus(game: Game, other: Game, builders: Collection[str], heirs: dict[str, str]) -> dict[str, _Menu]:
    menus: dict[str, _Menu] = {}
    for entry in game.menus.entries_of(builders):
        if not (entry.builder and entry.unit):
            continue
        if named := game.index.find("unit", entry.unit):
            entry = entry._replace(unit=named.name)
        builder, unit = (heirs.get(key := fold(name), key) for name in (entry.builder, entry.unit))
        menu = menus.get(builder) or menus.setdefault(builder, _Menu())
        counts = _counts(entry, game, other)
        if counts:
            menu.units.setdefault(unit, entry)
        if entry.slot:
            (menu.claims if counts else menu.unread).setdefault((entry.slot, unit), entry)
    return menus


def _counts(entry: MenuEntry, game: Game, other: Game) -> bool:
    """A unit that neither version has may exist out of our sight. One that only the `other` has came or went."""
    if not entry.ignored:
        return True
    if not (entry.ignored.disputed and entry.ignored.code in _MAY_EXIST):
        return False
    return all(
        game.menus.has_unit(name) or not other.menus.has_unit(name) for name in (entry.builder, entry.unit)
    )


def _reordered(was: _Menu, now: _Menu) -> Iterator[tuple[str, list[MenuEntry]]]:
    """Between units that claim one place, their order may decide."""
    before = group(claim for claim in was.claims if claim in now.claims)
    for place, units in group(claim for claim in now.claims if claim in was.claims).items():
        if units != before[place]:
            olds, news = [was.claims[place, u] for u in before[place]], [now.claims[place, u] for u in units]
            order, earlier = (" then ".join(entry.unit for entry in entries) for entries in (news, olds))
            yield f"{place} is claimed by {order}, where it was {earlier}", news + olds


def _read_otherwise(was: _Menu, now: _Menu) -> Iterator[tuple[str, list[MenuEntry]]]:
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


def _unseen(game: Game, entry: MenuEntry, other: Side) -> bool:
    """Whether the other version may lack this entry only because one of its files is unreadable."""
    if not other.blind.roles:
        return False
    units = (game.index.find("unit", name) for name in (entry.builder, entry.unit))
    return any(other.blind.may_hold(found) for found in (entry.source, *units) if found)
