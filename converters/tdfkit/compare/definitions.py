"""Says what differs between two versions of a definition, and whom that reaches."""

from collections.abc import Collection, Iterator

from ..game.definitions import Definition, Reason
from ..game.model import Game
from .changes import FOLLOWS_RENAME, RAW_MENU_KINDS, Change, FieldChange, status_of
from .comparers import definition_comparer
from .entries import numbered, without_effect
from .figures import bears_on_figures, compare_figures, with_steady_rate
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
        self._rearmed: set[str] = set()  # the keys of the units whose weapons have other figures
        self._swaps: dict[tuple[Definition, Definition], Change] = {}

    def describe_all(self, matches: list[Match]) -> Iterator[tuple[Match, Change, list[Definition]]]:
        """Each match that is a change, with the units that change through it. Weapons go before their units."""
        for match in sorted(matches, key=lambda match: match.latest.kind == "unit"):
            if change := self._describe(match):
                reached = [] if change.reason else self._units_reached(match, change)
                if reached:
                    change = change._replace(affects=tuple([unit.name for unit in reached]))
                if change.kind == "weapon" and (change.figures or change.notes or change.status != "changed"):
                    self._rearmed.update(unit.key for unit in reached)
                yield match, change, reached

    def _describe(self, match: Match) -> Change | None:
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
        node = latest.node
        change = Change(
            latest.kind,
            numbered(latest.name, match.number),
            status_of(old, new),
            latest.title,
            node.file,
            node.line,
            old_file=old.node.file if old and old.node.file != node.file else "",
            renamed_from=renamed,
            notes=notes,
            fields=fields,
        )
        change = self._with_effect(match, change, ignored)
        if change.status == "added":
            description = latest.texts().get("description", "") if latest.kind == "unit" else ""
            return change._replace(description=description, highlights=tuple(_highlights(latest)))
        if old and new and change.status == "changed" and not change.reason:
            return self._with_figures(old, new, change)
        return change

    def _with_effect(self, match: Match, change: Change, ignored: list[Reason | None]) -> Change:
        """`ignored` says for each version that has the definition why the engine does not use it."""
        fields, notes, why = change.fields, change.notes, ignored[-1]
        if why and all(reason and not reason.disputed for reason in ignored):
            return change._replace(reason=why.message, fields=tuple(without_effect(fields, why.message)))
        if not notes and all(field.reason for field in fields):
            if fields and not change.renamed_from:
                return change._replace(reason=fields[0].reason if len(fields) == 1 else NOTHING_NOTICED)
            if change.renamed_from and (match.latest.owner or change.kind in RAW_MENU_KINDS):
                return change._replace(reason=FOLLOWS_RENAME)
        if why and not notes and change.kind != "menuentry":
            return change._replace(notes=(f"the game may not use it: {why.message}",))
        is_dropped = {reason and reason.disputed for reason in ignored} == {
            None,
            False,
        }  # by just one version
        if is_dropped and self._scripted and match.number == 1 and change.kind in _PLAYERS_KINDS:
            return change._replace(status="removed" if why else "added", fields=tuple(map(doubted, fields)))
        return change

    def _with_figures(self, old: Definition, new: Definition, change: Change) -> Change:
        if new.kind == "map":
            was, now = (max(m.player_counts, default=0) for m in (self.old.maps[old], self.new.maps[new]))
            note = f"start positions for {now} players, where it had them for {was}"
            return change if was == now else change._replace(notes=(*change.notes, note))
        is_rearmed = new.kind == "unit" and new.key in self._rearmed
        if not (is_rearmed or change.notes or any(bears_on_figures(new.kind, f) for f in change.fields)):
            return change
        if figures := tuple(compare_figures((self.old, self.new), old, new)):
            return change._replace(figures=figures)
        if new.kind == "weapon" and change.fields:
            return change._replace(fields=with_steady_rate(self.new, new, change.fields))
        return change

    def _units_reached(self, match: Match, change: Change) -> list[Definition]:
        if change.kind not in _REACHING_KINDS:
            return []
        game = self.old if change.status == "removed" else self.new
        if change.kind == "armor" and change.fields:  # its keys are its members
            members = (game.index.find("unit", field.path[-1]) for field in change.fields if not field.reason)
            return list(filter(None, members))
        reached = game.references.units_reached(change.kind, match.latest.key)
        if change.renamed_from:  # those that still use the old name lose it
            return list(
                dict.fromkeys(reached + game.references.units_reached(change.kind, change.renamed_from))
            )
        return reached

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

    def _with_swap(self, field: FieldChange) -> FieldChange:
        if field.type != "ref:weapon" or field.reason or not (field.old and field.new):
            return field
        was, now = self.old.index.find("weapon", field.old), self.new.index.find("weapon", field.new)
        if not (was and now):
            return field
        if (was, now) not in self._swaps:
            fields = tuple(f._replace(via="", written=None) for f in self._fields(was, now) if not f.reason)
            swap = Change("weapon", now.name, "changed", now.title, now.node.file, now.node.line)
            self._swaps[was, now] = swap._replace(
                fields=fields, figures=tuple(compare_figures((self.old, self.new), was, now))
            )
        swap = self._swaps[was, now]
        if field.group == "death":  # an explosion is not fired
            swap = swap._replace(fields=tuple(f for f in swap.fields if f.group == "damage"), figures=())
        return field._replace(swap=swap)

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
