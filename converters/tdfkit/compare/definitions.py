"""Says what differs between two versions of a definition, and whom that reaches."""

from collections.abc import Collection, Iterator

from ..game.definitions import Definition, Reason
from ..game.model import Game
from .changes import FOLLOWS_RENAME, RAW_MENU_KINDS, Change, FieldChange, FigureChange, status_of
from .comparers import definition_comparer
from .entries import numbered, without_effect
from .matching import Match
from .renames import Renames
from .scripted import ScriptedComparer, doubted

NOTHING_NOTICED = "the engine sees none of the changed values"

_REACHING_KINDS = ("weapon", "feature", "moveclass", "sound", "armor")
_PLAYERS_KINDS = ("unit", "weapon", "feature")  # one of these that the engine drops is as good as removed
_HIGHLIGHTS = {
    "unit": ("buildcostmetal", "buildcostenergy", "buildcost", "maxdamage", "weapon1", "weapon2", "weapon3"),
    "weapon": ("damage.default", "reloadtime", "range"),
    "feature": ("metal", "energy", "damage"),
    "menuentry": ("menu", "button"),
}


class Describer:
    def __init__(self, old: Game, new: Game, renames: Renames, changed_paths: Collection[str]) -> None:
        self.old, self.new = old, new
        self._renames = renames
        self._scripted = ScriptedComparer(old, new, changed_paths) if new.index.scripts else None
        self._swaps: dict[tuple[Definition, Definition], Change] = {}

    def describe_all(self, matches: list[Match]) -> Iterator[tuple[Match, Change, list[Definition]]]:
        """Each match that is a change, with the units that change through it."""
        for match in matches:
            if described := self._describe(match):
                yield match, *described

    def _describe(self, match: Match) -> tuple[Change, list[Definition]] | None:
        old, new, latest = match.old, match.new, match.latest
        versions = ((self.old, old), (self.new, new))
        ignored = [game.why_ignored(found) if match.certain else None for game, found in versions if found]
        fields: tuple[FieldChange, ...] = ()
        notes: tuple[str, ...] = ()
        renamed = old.name if old and old.key != latest.key else ""
        if old and new:
            fields = self._renames.follow(self._fields(old, new))
            if new.kind == "unit":
                fields = tuple(map(self._with_swap, fields))
            if match.certain:
                notes = (*_load_notes(latest, *ignored), *self._indirect_notes(old, new))
            if not (fields or notes or renamed):
                return None

        reason = ""
        if ignored[-1] and all(why and not why.disputed for why in ignored):
            reason = ignored[-1].message
            fields = tuple(without_effect(fields, reason))
        elif fields and not (notes or renamed) and all(field.reason for field in fields):
            reason = fields[0].reason if len(fields) == 1 else NOTHING_NOTICED
        elif (
            renamed
            and (latest.owner or latest.kind in RAW_MENU_KINDS)
            and all(field.reason for field in fields)
        ):
            reason = FOLLOWS_RENAME
        elif ignored[-1] and not notes and latest.kind != "menuentry":
            notes = (f"the game may not use it: {ignored[-1].message}",)

        status = status_of(old, new)
        is_dropped = {why and why.disputed for why in ignored} == {None, False}  # by one version, for certain
        if is_dropped and self._scripted and match.number == 1 and latest.kind in _PLAYERS_KINDS:
            status, fields = "removed" if ignored[1] else "added", tuple(map(doubted, fields))
        reached = (
            [] if reason else _units_reached(self.old if status == "removed" else self.new, latest, fields)
        )
        if old and renamed and not reason:  # those that still use the old name lose it
            users = (*reached, *(self.new.references.units_reached(old.kind, old.key)))
            reached = list(dict.fromkeys(users))
        figures: tuple[FigureChange, ...] = ()
        if old and new and status == "changed" and not reason:
            figures, notes = tuple(self._figures(old, new)), (*notes, *self._map_notes(old, new))
            if latest.kind == "weapon" and not figures:
                fields = self._with_steady_rate(new, fields)
        node = latest.node
        change = Change(
            latest.kind,
            numbered(latest.name, match.number),
            status,
            title=latest.title,
            file=node.file,
            line=node.line,
            old_file=old.node.file if old and old.node.file != node.file else "",
            renamed_from=renamed,
            reason=reason,
            notes=notes,
            description=latest.texts().get("description", "")
            if (latest.kind, status) == ("unit", "added")
            else "",
            highlights=tuple(_highlights(latest)) if status == "added" else (),
            fields=fields,
            figures=figures,
            affects=tuple([unit.name for unit in reached]),
        )
        return change, reached

    def _fields(self, old: Definition, new: Definition) -> tuple[FieldChange, ...]:
        if old is new:
            return ()
        if self._scripted and (old.loaded is not old.node or new.loaded is not new.node):
            fields = self._scripted.compare(old, new)
            return tuple(fields if self._scripted.is_certain else map(doubted, fields))
        if old.node.source == new.node.source:
            return ()
        comparer = definition_comparer((self.old, self.new), old, new)
        return tuple(comparer.compare(old.node.children(), new.node.children(), ()))

    def _with_steady_rate(
        self, weapon: Definition, fields: tuple[FieldChange, ...]
    ) -> tuple[FieldChange, ...]:
        """The engine's frames and salvos can swallow a change to a weapon's timing."""
        timing = [
            f for f in fields if f.path[0].lower() in ("reloadtime", "burst") and not (f.reason or f.note)
        ]
        if len(fields) == 1 == len(timing) and (rate := self.new.stats.figures(weapon).get("dps")):
            return (timing[0]._replace(note=f"damage per second stays {round(rate.value, 2):.10g}"),)
        return fields

    def _with_swap(self, field: FieldChange) -> FieldChange:
        if field.type != "ref:weapon" or field.reason or not (field.old and field.new):
            return field
        was, now = self.old.index.find("weapon", field.old), self.new.index.find("weapon", field.new)
        if not (was and now):
            return field
        if (was, now) not in self._swaps:
            fields = tuple(field for field in self._fields(was, now) if not field.reason)
            swap = Change("weapon", now.name, "changed", now.title, now.node.file, now.node.line)
            self._swaps[was, now] = swap._replace(fields=fields, figures=tuple(self._figures(was, now)))
        swap = self._swaps[was, now]
        return field._replace(swap=swap._replace(figures=()) if field.group == "death" else swap)

    def _indirect_notes(self, old: Definition, new: Definition) -> Iterator[str]:
        """What changed in a definition through its place or through other definitions."""
        if new.kind == "weapon" and self.old.stats.inherited_damage(old) != self.new.stats.inherited_damage(
            new
        ):
            yield "it inherits other damage from a weapon whose ID it takes"
        if old.key == new.key and old.path != new.path:  # an engine may find it by its file's name
            was = {doubt.code: doubt.message for doubt in self.old.index.doubts(old)}
            now = {doubt.code: doubt.message for doubt in self.new.index.doubts(new)}
            yield from (message for code, message in now.items() if code not in was)
            yield from (f"no longer so: {message}" for code, message in was.items() if code not in now)
        if (
            new.kind == "moveclass"
            and old.node.key != new.node.key
            and new.kind not in self.new.index.interdependent
        ):
            yield f"its section is now [{new.node.name}], where it was [{old.node.name}]"
        if new.kind == "unit" and old.texts().get("soundcategory") == new.texts().get("soundcategory"):
            before = self.old.references.linked(old, "soundcategory")
            after = self.new.references.linked(new, "soundcategory")
            if before and after and after.key not in (before.key, self._renames.successor(before)):
                yield f"its sound category is now {after.name}, where it was {before.name}"

    def _figures(self, old: Definition, new: Definition) -> Iterator[FigureChange]:
        before, after = self.old.stats.figures(old), self.new.stats.figures(new)
        for name, figure in {**before, **after}.items():
            was, now = before.get(name), after.get(name)
            if (was and was.value) != (now and now.value):
                yield FigureChange(figure.label, was and was.value, now and now.value, *figure[2:4])
        if (
            new.kind == "weapon"
        ):  # damage per hit against a target, where the file holds a multiplier or nothing
            olds, news = self.old.stats.damage(old), self.new.stats.damage(new)
            for key in filter("default".__ne__, news | olds):
                hits = olds.get(key, olds["default"]), news.get(key, news["default"])
                if hits[0] != hits[1] and hits != (old.number(key, "damage"), new.number(key, "damage")):
                    yield FigureChange(f"damage against {key}", *hits)

    def _map_notes(self, old: Definition, new: Definition) -> Iterator[str]:
        if new.kind == "map":
            was, now = (max(m.player_counts, default=0) for m in (self.old.maps[old], self.new.maps[new]))
            if was != now:
                yield f"start positions for {now} players, where it had them for {was}"


def _units_reached(game: Game, found: Definition, fields: tuple[FieldChange, ...]) -> list[Definition]:
    if found.kind not in _REACHING_KINDS:
        return []
    if found.kind == "armor" and fields:  # its keys are its members
        members = (game.index.find("unit", field.path[-1]) for field in fields if not field.reason)
        return [unit for unit in members if unit]
    return game.references.units_reached(found.kind, found.key)


def _load_notes(found: Definition, before: Reason | None, after: Reason | None) -> Iterator[str]:
    if found.kind == "menuentry":  # the menu's own change says it
        return
    if after and not before:
        yield f"the game no longer uses it: {after.message}"
    elif before and not after:
        yield f"the game now uses it; before, {before.message}"


def _highlights(definition: Definition) -> Iterator[str]:
    for name in _HIGHLIGHTS.get(definition.kind, ()):
        section, _, key = name.rpartition(".")
        field, text = definition.field(key, section), definition.texts(section).get(key)
        if field and text:
            yield f"{field.label_for(key)} {text} {field.unit}".rstrip()
