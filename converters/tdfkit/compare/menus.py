"""Works out who can now build what, and from which button."""

from collections.abc import Iterator

from ..game.loading import group
from ..game.menus import MenuEntry
from ..game.model import Game
from ..text.encodings import fold
from .changes import Button, Change
from .files import Pair
from .matching import Match
from .versions import Version

# Such a name may be defined by a base that was not given.
_MAY_EXIST = ("unknown-builder", "unknown-unit")


def compare_menus(
    old: Version, new: Version, files: list[Pair], matches: list[Match]
) -> Iterator[tuple[Change, list[MenuEntry]]]:
    """A change of kind "menu" for each builder whose menu differs, with the entries that make it so."""
    builders = _builders_to_check(old.game, new.game, files, matches)
    if builders == set():
        return
    renamed = {m.old.key: m.new.key for m in matches if m.old and m.new and m.new.kind == "unit"}
    before, after = _menus(old.game, new.game, builders, renamed), _menus(new.game, old.game, builders, {})
    for builder in sorted(after | before):
        was, now = before.get(builder, _Menu()), after.get(builder, _Menu())
        # Where no build page is at hand, the computer player's list is the best sign of what they hold.
        paged = was.has_pages or now.has_pages
        olds, news = (menu.for_player if paged else menu.units for menu in (was, now))
        added, removed = _only_in(news, olds, new, old), _only_in(olds, news, old, new)
        notes = [*_reordered(was, now), *_buttons_lost_or_gained(was, now)]
        if new.index.scripts and not notes:  # its menus are in the order in which the game shows them
            notes += _in_another_order(was, now)
        for verb, entries, told in (
            ("can now build", _only_in(now.for_computer, was.for_computer, new, old), added),
            ("can no longer build", _only_in(was.for_computer, now.for_computer, old, new), removed),
        ):
            names = {entry.unit for entry in told}
            if paged and (entries := [entry for entry in entries if entry.unit not in names]):
                notes.append((f"the computer player {verb} {', '.join(e.unit for e in entries)}", entries))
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
                buttons=tuple(
                    Button(e.unit, e.page, e.button) for e in added if e.page and e.button is not None
                ),
            )
            yield change, entries


class _Menu:
    """One builder's entries that count. Units go by their keys in the new version."""

    def __init__(self) -> None:
        self.units: dict[str, MenuEntry] = {}
        self.for_player: dict[str, MenuEntry] = {}
        self.for_computer: dict[str, MenuEntry] = {}
        self.has_pages = False
        self.claims: dict[tuple[str, str], MenuEntry] = {}  # by slot and unit, in the engine's order
        self.unread: dict[tuple[str, str], MenuEntry] = {}  # the claims that do not count

    def add(self, unit: str, entry: MenuEntry) -> None:
        self.units.setdefault(unit, entry)
        if entry.for_player:
            self.for_player.setdefault(unit, entry)
        if entry.for_computer:
            self.for_computer.setdefault(unit, entry)
        else:
            self.has_pages = True


def _builders_to_check(old: Game, new: Game, files: list[Pair], matches: list[Match]) -> set[str] | None:
    """The keys of the builders whose menus may differ; None if any may."""
    builders: set[str] = set()
    for before, after, *_ in matches:
        found = after or before
        if found and found.kind in ("buildlist", "menuentry"):
            builders.update(
                d.key.rpartition("/")[0] if d.kind == "menuentry" else d.key for d in (before, after) if d
            )
        elif found and found.kind == "unit":
            if not (before and after and before.key == after.key):
                return None
            if bool(old.why_ignored(before)) != bool(new.why_ignored(after)):
                return None
            if new.index.scripts or before.texts().get("builder") != after.texts().get("builder"):
                builders.add(after.key)
    for game, paths in ((old, [pair[0] for pair in files]), (new, [pair[1] for pair in files])):
        for path in filter(None, paths):
            if game.mod.role(path) == game.index.roles.get("menuentry"):  # their order may have changed
                builders.update(found.key.rpartition("/")[0] for found in game.index.definitions_in(path))
            elif game.mod.role(path) == "guis" and (builder := game.menus.builder_of(path)):
                builders.add(builder)
    return builders


def _menus(game: Game, other: Game, builders: set[str] | None, renamed: dict[str, str]) -> dict[str, _Menu]:
    menus: dict[str, _Menu] = {}
    for entry in game.menus.entries if builders is None else game.menus.entries_of(builders):
        if not (entry.builder and entry.unit):
            continue
        if (named := game.index.find("unit", entry.unit)) and named.name != entry.unit:
            entry = entry._replace(unit=named.name)
        builder, unit = (renamed.get(key := fold(name), key) for name in (entry.builder, entry.unit))
        menu = menus.get(builder) or menus.setdefault(builder, _Menu())
        counts = _counts(entry, game, other)
        if counts:
            menu.add(unit, entry)
        if entry.slot:
            (menu.claims if counts else menu.unread).setdefault((entry.slot, unit), entry)
    return menus


def _only_in(
    own: dict[str, MenuEntry], others: dict[str, MenuEntry], version: Version, other: Version
) -> list[MenuEntry]:
    return [
        entry for unit, entry in own.items() if unit not in others and not _unknown(version, entry, other)
    ]


def _counts(entry: MenuEntry, game: Game, other: Game) -> bool:
    """An entry for a unit that neither version defines still counts, since a base may define it."""
    if not entry.ignored:
        return True
    if not (entry.ignored.disputed and entry.ignored.code in _MAY_EXIST):
        return False
    return all(
        game.menus.has_unit(name) or not other.menus.has_unit(name) for name in (entry.builder, entry.unit)
    )


def _in_another_order(was: _Menu, now: _Menu) -> Iterator[tuple[str, list[MenuEntry]]]:
    before, after = [u for u in was.units if u in now.units], [u for u in now.units if u in was.units]
    if moved := [unit for unit, other in zip(after, before, strict=True) if unit != other]:
        yield "its menu is in another order", [menu.units[unit] for menu in (now, was) for unit in moved]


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
