"""Says what differs between two versions of a definition, and whom that reaches."""

from collections.abc import Iterator

from ..game.definitions import Definition, Reason
from ..game.model import Game
from ..text.encodings import fold
from .entries import numbered, without_effect
from .identity import Match
from .model import Change, FieldChange, FigureChange
from .scopes import definition_scope

NOTHING_NOTICED = "the engine sees none of the changed values"

_REACHING_KINDS = ("weapon", "feature", "moveclass", "sound", "armor")
_HIGHLIGHTS = {
    "unit": ("buildcostmetal", "buildcostenergy", "buildcost", "maxdamage", "weapon1", "weapon2", "weapon3"),
    "weapon": ("damage.default", "reloadtime", "range"),
    "feature": ("metal", "energy", "damage"),
    "menuentry": ("menu", "button"),
}


class Describer:
    """Describes matches, in an order that lets a unit know whether its weapons changed."""

    def __init__(self, old: Game, new: Game) -> None:
        self._games = old, new
        self._rearmed: set[str] = set()  # the keys of the units whose weapons may have other figures

    def describe_all(self, matches: list[Match]) -> Iterator[tuple[Match, Change, list[Definition]]]:
        """Each match that is a change, with the units that change through it."""
        for match in sorted(matches, key=lambda match: match.latest.kind == "unit"):
            if described := self._describe(match):
                yield match, *described

    def _describe(self, match: Match) -> tuple[Change, list[Definition]] | None:
        games = self._games
        old, new, latest = match.old, match.new, match.latest
        ignored = [
            game.why_ignored(found) if match.certain else None
            for game, found in zip(games, (old, new), strict=True)
            if found
        ]
        fields: tuple[FieldChange, ...] = ()
        notes: tuple[str, ...] = ()
        renamed = old.name if old and old.key != latest.key else ""
        if old and new:
            if old.node.source != new.node.source:
                fields = tuple(
                    definition_scope(games, old, new).compare(old.node.children(), new.node.children(), ())
                )
            if match.certain:
                notes = (*_load_notes(latest, *ignored), *_indirect_notes(games, old, new, match.revoiced))
            if not (fields or notes or renamed):
                return None

        reason = ""
        if ignored[-1] and all(why and not why.disputed for why in ignored):
            reason = ignored[-1].message
            fields = tuple(without_effect(fields, reason))
        elif fields and not (notes or renamed) and all(field.reason for field in fields):
            reason = fields[0].reason if len(fields) == 1 else NOTHING_NOTICED
        elif ignored[-1] and not notes and latest.kind != "menuentry":
            notes = (f"the game may not use it: {ignored[-1].message}",)

        reached = [] if reason else _units_reached(games[bool(new)], latest, fields)
        figures: tuple[FigureChange, ...] = ()
        if not reason and (notes or renamed or not (old and new) or self._may_change_figures(new, fields)):
            if latest.kind == "weapon":
                self._rearmed.update(unit.key for unit in reached)
            if old and new:
                figures, notes = tuple(_figures(games, old, new)), (*notes, *_map_notes(games, old, new))
        node = latest.node
        change = Change(
            latest.kind,
            numbered(latest.name, match.number),
            "changed" if old and new else "added" if new else "removed",
            title=latest.title,
            file=node.file,
            line=node.line,
            old_file=old.node.file if old and old.node.file != node.file else "",
            renamed_from=renamed,
            reason=reason,
            notes=notes,
            highlights=() if old else tuple(_highlights(latest)),
            fields=fields,
            figures=figures,
            affects=tuple([unit.name for unit in reached]),
        )
        return change, reached

    def _may_change_figures(self, new: Definition, fields: tuple[FieldChange, ...]) -> bool:
        keys = self._games[1].stats.figure_keys.get(new.kind)
        if keys is None or (new.kind == "unit" and new.key in self._rearmed):
            return True
        return any(fold(field.path[0]).partition("~")[0] in keys for field in fields)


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


def _indirect_notes(
    games: tuple[Game, Game], old: Definition, new: Definition, revoiced: bool
) -> Iterator[str]:
    """What other definitions changed in this one."""
    if games[0].stats.inherited_damage(old) != games[1].stats.inherited_damage(new):
        yield "it inherits other damage from a weapon whose ID it takes"
    if old.key == new.key and old.path != new.path:  # an engine may find it by its file's name
        was, now = (
            {doubt.code: doubt.message for doubt in game.index.doubts(found)}
            for game, found in zip(games, (old, new), strict=True)
        )
        yield from (message for code, message in now.items() if code not in was)
        yield from (f"no longer so: {message}" for code, message in was.items() if code not in now)
    numbers_modelled = new.kind in games[1].index.interdependent
    if new.kind == "moveclass" and old.node.key != new.node.key and not numbers_modelled:
        yield f"its section is now [{new.node.name}], where it was [{old.node.name}]"
    if revoiced and old.texts().get("soundcategory") == new.texts().get("soundcategory"):
        before, after = (
            game.references.linked(found, "soundcategory")
            for game, found in zip(games, (old, new), strict=True)
        )
        if before and after and before.key != after.key:
            yield f"its sound category is now {after.name}, where it was {before.name}"


def _highlights(definition: Definition) -> Iterator[str]:
    for name in _HIGHLIGHTS.get(definition.kind, ()):
        section, _, key = name.rpartition(".")
        field, text = definition.field(key, section), definition.texts(section).get(key)
        if field and text:
            yield f"{field.label_for(key)} {text} {field.unit}".rstrip()


def _figures(games: tuple[Game, Game], old: Definition, new: Definition) -> Iterator[FigureChange]:
    before, after = games[0].stats.figures(old), games[1].stats.figures(new)
    for name, figure in {**before, **after}.items():
        was, now = (figures[name].value if name in figures else None for figures in (before, after))
        if was != now:
            yield FigureChange(figure.label, was, now, figure.unit, figure.formula)
    if new.kind == "weapon":
        yield from _damage_figures(games, old, new)


def _damage_figures(games: tuple[Game, Game], old: Definition, new: Definition) -> Iterator[FigureChange]:
    """Damage per hit against a category, where the file holds a multiplier or nothing."""
    before, after = games[0].stats.damage(old), games[1].stats.damage(new)
    for key in after | before:
        was, now = before.get(key, before["default"]), after.get(key, after["default"])
        if (
            key != "default"
            and was != now
            and (was, now) != (old.number(key, "damage"), new.number(key, "damage"))
        ):
            yield FigureChange(f"damage against {key}", was, now)


def _map_notes(games: tuple[Game, Game], old: Definition, new: Definition) -> Iterator[str]:
    if new.kind == "map":
        before, after = (
            max(game.maps[found].player_counts, default=0)
            for game, found in zip(games, (old, new), strict=True)
        )
        if before != after:
            yield f"start positions for {after} players, where it had them for {before}"
