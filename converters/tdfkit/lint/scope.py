"""Works out which findings a change can affect, so that a diff need not lint two whole mods."""

from collections.abc import Iterable
from typing import NamedTuple

from ..game.definitions import Definition
from ..game.files import files_containing, parse_all
from ..game.loading import group
from ..sources.mod import Mod
from ..syntax.text import fold
from .checker import Checker

_MOST_SEARCHES = 24
_ART = ("objects3d/", "scripts/")
_TERRAIN = {".tnt": ".ota", ".smf": ".smd"}
# The kinds of definition that can name each kind, or a piece of art.
_NAMED_BY = {
    "unit": ("unit", "weapon", "side", "map"),
    "weapon": ("unit", "feature", "map"),
    "feature": ("unit", "feature", "map"),
    "moveclass": ("unit",),
    "sound": ("unit",),
    "armor": ("weapon",),
    "art": ("unit", "weapon", "feature"),
}
_TABLES = ("moveclass", "sound", "armor")


class Scope(NamedTuple):
    """The paths, of either side, on which to run each group of rules."""

    alone: set[str]
    joined: set[str]
    menus: bool


def affected(old: Checker, new: Checker, changed_paths: Iterable[str]) -> Scope | None:
    """What to check on both sides; None if it takes all of both."""
    sides = (old, new)
    came_or_went = set(old.mod.paths).symmetric_difference(new.mod.paths)
    changed = came_or_went.union(changed_paths)
    if not _same_setting(old, new, came_or_went):
        return None
    alone = {path for path in changed if old.mod.is_data(path) or new.mod.is_data(path)}
    for side in sides:
        files = [file for path in alone if (file := side.game.files.file(path))]
        parse_all(files)
        if not all(file.tree.ok for file in files):
            return None

    joined: set[str] = set()
    reshaped: list[list[Definition]] = [[], []]
    menus = False
    for path in alone:
        before, after = (side.game.definitions_in(path) for side in sides)
        if list(map(old.joined_inputs, before)) != list(map(new.joined_inputs, after)):
            joined.add(path)
        if list(map(old.offer, before)) != list(map(new.offer, after)):
            reshaped[0] += before
            reshaped[1] += after
        menus = menus or any(found.kind in ("menuentry", "buildlist") for found in before + after)

    names = {("art", _stem(path)) for path in came_or_went if fold(path).startswith(_ART)}
    for kind in {found.kind for definitions in reshaped for found in definitions}:
        names |= {(kind, key) for key in _redefined(kind, sides, reshaped, joined)}
    joined |= _files_naming(new, names)
    return Scope(
        alone | _maps_of(changed, new.mod), joined, menus or any(kind == "unit" for kind, _ in names)
    )


def _redefined(
    kind: str, sides: tuple[Checker, Checker], reshaped: list[list[Definition]], joined: set[str]
) -> set[str]:
    """The names of a kind that now offer something else. Adds the files of their rivals to `joined`."""
    # Outside the searchable kinds, a definition's fate may hang on any other, as with weapon IDs.
    whole = kind not in sides[0].game.searchable and kind not in ("unit", "map", "menuentry")
    before, after = (
        group(
            (found.key, side.offer(found))
            for found in (side.game.loaded(kind).values() if whole else definitions)
            if found.kind == kind
        )
        for side, definitions in zip(sides, reshaped, strict=True)
    )
    keys = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
    if kind == "menuentry":
        return set()
    for side, definitions in zip(sides, reshaped, strict=True):
        game = side.game
        rivals = game.definitions(kind) if whole else [d for key in keys for d in game.named(kind, key)]
        joined.update(found.path for found in rivals if not found.from_base)
        if whole:  # a name that is defined but not loaded is worded otherwise, and may be less certain
            keys |= {found.key for found in definitions if found.kind == kind and found.ignored}
    return keys


def _files_naming(side: Checker, names: set[tuple[str, str]]) -> set[str]:
    """The mod's files whose bytes, or whose own name, hold one of the names."""
    game = side.game
    paths: set[str] = set()
    for kind, keys in group(names).items():
        namers = (namer for namer in _NAMED_BY.get(kind, ()) if namer in game.kinds)
        files = [file for namer in namers for file in game.files_of(namer) if not file.from_base]
        if len(keys) > _MOST_SEARCHES:
            paths.update(file.path for file in files)
            continue
        for key in keys:
            paths.update(file.path for file in files_containing(files, key))
        if kind == "art":
            paths.update(file.path for file in files if fold(file.stem) in keys)
    return paths


def _same_setting(old: Checker, new: Checker, came_or_went: set[str]) -> bool:
    """Are the files that did not change read alike, in the same order and over the same base?"""
    if _manner(old.mod) != _manner(new.mod) or old.mod.loose or not _same_files(old.mod.base, new.mod.base):
        return False
    for role in set(old.game.roles.values()):
        before, after = ([p for p in side.mod.files(role) if p not in came_or_went] for side in (old, new))
        if before != after:
            return False
    if not came_or_went:
        return True
    if new.mod.base and any(old.mod.role(path) or new.mod.role(path) for path in came_or_went):
        # A file that comes or goes may hide or uncover one of the base.
        listed = (
            {
                file.path
                for role in side.game.roles.values()
                for file in side.game.files.listing(role)
                if file.from_base
            }
            for side in (old, new)
        )
        if next(listed) != next(listed):
            return False
    return _sight(old) == _sight(new)


def _manner(mod: Mod) -> tuple[object, ...]:
    return mod.dialect, mod.dialect_assumed, mod.encoding, mod.loose, mod.config.folders


def _sight(side: Checker) -> tuple[object, ...]:
    references = side.references
    tables = [references.can_see(kind) for kind in _TABLES]
    folders = [side.mod.folder(role) for role in side.game.roles.values()]
    return tables, folders, references.unsure, references.models.shipped, references.scripts.shipped


def _same_files(old: Mod | None, new: Mod | None) -> bool:
    if old is new or old is None or new is None:
        return old is new
    if old.paths != new.paths or _manner(old) != _manner(new):
        return False
    loaded = (path for path in old.paths if old.role(path))
    return not any(old.differs(path, new, path) for path in loaded) and _same_files(old.base, new.base)


def _maps_of(changed: set[str], mod: Mod) -> set[str]:
    """The maps whose size may have changed with their terrain."""
    named = (path[:-4] + _TERRAIN[suffix] for path in changed if (suffix := fold(path[-4:])) in _TERRAIN)
    return {found for path in named if (found := mod.find(path))}


def _stem(path: str) -> str:
    return fold(path.rpartition("/")[2].partition(".")[0])
