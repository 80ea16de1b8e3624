"""Finds the kind and the definitions that a user names."""

from collections.abc import Iterator

from ..game.definitions import Definition
from ..game.model import Game
from ..game.trainz import asset_key
from ..syntax.acs_values import read_kuid
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import InputError, UsageError
from ..text.suggestions import did_you_mean
from .plan import some_of

KINDS = ("unit", "weapon", "feature", "moveclass", "sound", "armor", "side", "buildlist", "map", "asset")


def checked_kind(game: Game, kind: str) -> str:
    """The default, "unit", stands for the only kind of a dialect that has just one."""
    kinds = [known for known in KINDS if known in game.index.kinds]
    if kind.lower() in kinds:
        return kind.lower()
    if kind == "unit" and len(kinds) == 1:
        return kinds[0]
    message = f"the dialect {game.dialect} has no kind {excerpt(kind)}; choose from {', '.join(kinds)}"
    raise UsageError(Diagnostic("bad-kind", "error", message))


def listed(game: Game, kind: str, with_base: bool) -> list[Definition]:
    """The definitions that the engine loads, by name."""
    loaded = game.index.loaded(kind)
    return [loaded[key] for key in sorted(loaded) if with_base or not loaded[key].from_base]


def named(game: Game, kind: str, name: str) -> Definition:
    """The definition that the engine loads under a name, or else one that it ignores."""
    if found := game.index.find(kind, name) or next(iter(game.index.named(kind, name)), None):
        return found
    raise not_found(game, kind, name)


def not_found(game: Game, kind: str, name: str) -> InputError | UsageError:
    others = [other for other in KINDS if other in game.index.kinds and game.index.find(other, name)]
    hint = did_you_mean(name[:100], (found.name for found in game.index.loaded(kind).values()))
    if others:
        hint = f"There is a {others[0]} of that name. Pass --kind {others[0]}."
    fault = Diagnostic("not-found", "error", f"there is no {kind} {excerpt(name)}", hint=hint)
    unreadable = [] if others else read_faults(game, kind)
    return InputError(fault, *unreadable) if unreadable else UsageError(fault)


def read_faults(game: Game, kind: str) -> list[Diagnostic]:
    """Why the mod may have definitions of a kind that could not be read."""
    files = game.index.unreadable([kind])
    return [fault for file in files for fault in file.tree.diagnostics if fault.severity == "error"]


def unreadable_note(game: Game, kind: str) -> Iterator[Diagnostic]:
    """For a change that is meant for every definition of some sort."""
    if paths := [file.path for file in game.index.unreadable([kind]) if not file.from_base]:
        yield Diagnostic("left-out", "warning", f"not changed, since it cannot be parsed: {some_of(paths)}")


def asset_name(name: str) -> str:
    """The name of an asset, which may be given as its KUID."""
    kuid = read_kuid(name) or read_kuid(f"<{name}>")
    return asset_key(kuid) if kuid else name
