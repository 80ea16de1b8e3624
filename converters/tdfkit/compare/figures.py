"""Compares the figures that follow from a definition's values, such as damage per second."""

from collections.abc import Iterator

from ..game.definitions import Definition
from ..game.model import Game
from .changes import FieldChange, FigureChange

# Deriving figures is slow, so it waits for a change to a key of one of these groups, or to one of these keys.
_GROUPS = {"weapon": ("", "damage", "type", "cost", "identity"), "unit": ("", "movement")}
_TIMING = ("reloadtime", "burst", "burstrate", "beamtime", "beamburst")
_KEYS = frozenset((*_TIMING, "projectiles", "stockpile", "commandfire", "damageareaofeffect"))


def bears_on_figures(kind: str, field: FieldChange) -> bool:
    if kind not in _GROUPS or field.group in _GROUPS[kind]:
        return True
    return field.path[-1].lower() in _KEYS or (field.type, field.group) == ("ref:weapon", "combat")


def compare_figures(games: tuple[Game, Game], old: Definition, new: Definition) -> Iterator[FigureChange]:
    before, after = games[0].stats.figures(old), games[1].stats.figures(new)
    for name, figure in {**before, **after}.items():
        was, now = (figures[name].value if name in figures else None for figures in (before, after))
        if was != now:
            yield FigureChange(figure.label, was, now, figure.unit, figure.formula)
    if new.kind == "weapon":  # damage per hit against a target, where the file holds a multiplier or nothing
        olds, news = games[0].stats.damage(old), games[1].stats.damage(new)
        for key in filter("default".__ne__, news | olds):
            hits = olds.get(key, olds["default"]), news.get(key, news["default"])
            if hits[0] != hits[1] and hits != (old.number(key, "damage"), new.number(key, "damage")):
                yield FigureChange(f"damage against {key}", *hits)


def with_steady_rate(
    game: Game, weapon: Definition, fields: tuple[FieldChange, ...]
) -> tuple[FieldChange, ...]:
    """For a weapon whose figures stay the same: the engine's frames and salvos can swallow a change of timing."""
    field, *others = fields
    if others or field.note or field.path[-1].lower() not in _TIMING:
        return fields
    rate = game.stats.figures(weapon).get("dps")
    return (field._replace(note=f"damage per second stays {round(rate.value, 2):.10g}"),) if rate else fields
