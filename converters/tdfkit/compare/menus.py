"""Works out who can now build what."""

from collections.abc import Collection, Iterator

from ..game.definitions import Definition, MenuEntry
from ..game.model import Game
from ..syntax.text import fold
from .identity import Match, Side
from .model import Change

# Such a name may be defined by a base that was not given, or by Lua.
_MAY_EXIST = ("unknown-builder", "unknown-unit")


def compare_menus(old: Side, new: Side, touched: list[Definition], matches: list[Match]) -> Iterator[Change]:
    """A change of kind "menu" for each builder that gains or loses a unit."""
    builders = _builders_to_check(old.game, new.game, touched, matches)
    if not builders:
        return
    heirs = {m.old.key: m.new.key for m in matches if m.old and m.new and m.new.kind == "unit"}
    before, after = _menus(old.game, builders, heirs), _menus(new.game, builders, {})
    for builder in sorted(after | before):
        was, now = before.get(builder, {}), after.get(builder, {})
        added = [entry for unit, entry in now.items() if unit not in was and not _unseen(entry, old)]
        removed = [entry for unit, entry in was.items() if unit not in now and not _unseen(entry, new)]
        if added or removed:
            first = (added or removed)[0]
            unit = new.game.find("unit", first.builder) or old.game.find("unit", first.builder)
            yield Change(
                "menu",
                unit.name if unit else first.builder,
                "changed",
                title=unit.title if unit else "",
                file=first.node.file,
                line=first.node.line,
                added=tuple(_unit_name(new.game, entry) for entry in added),
                removed=tuple(_unit_name(old.game, entry) for entry in removed),
            )


def _builders_to_check(old: Game, new: Game, touched: list[Definition], matches: list[Match]) -> set[str]:
    builders = {found.key.rpartition("/")[0] for found in touched if found.kind == "menuentry"}
    come_or_gone = set()
    for match in matches:
        found = [definition for definition in (match.old, match.new) if definition]
        if match.latest.kind == "buildlist":
            builders.add(match.latest.key)
        elif match.latest.kind == "unit":
            keys = {unit.key for unit in found}
            if len(found) == 1 or len(keys) == 2:
                come_or_gone |= keys
            elif len({unit.texts().get("builder") for unit in found}) == 2:
                builders |= keys
    for game in (old, new) if come_or_gone else ():
        builders |= game.builders_naming(come_or_gone)
    return builders | come_or_gone


def _menus(game: Game, builders: Collection[str], heirs: dict[str, str]) -> dict[str, dict[str, MenuEntry]]:
    menus: dict[str, dict[str, MenuEntry]] = {}
    for entry in game.entries_of(builders):
        if not (entry.builder and entry.unit):
            continue
        if not entry.ignored or (entry.ignored.disputed and entry.ignored.code in _MAY_EXIST):
            builder, unit = fold(entry.builder), fold(entry.unit)
            menus.setdefault(heirs.get(builder, builder), {}).setdefault(heirs.get(unit, unit), entry)
    return menus


def _unseen(entry: MenuEntry, other: Side) -> bool:
    """Whether the other version may lack this entry only because one of its files is unreadable."""
    if not other.blind.roles:
        return False
    units = (entry.source.game.find("unit", name) for name in (entry.builder, entry.unit))
    return any(other.blind.may_hold(found) for found in (entry.source, *units) if found)


def _unit_name(game: Game, entry: MenuEntry) -> str:
    unit = game.find("unit", entry.unit)
    return unit.name if unit else entry.unit
