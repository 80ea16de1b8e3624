"""Finds the folders in which mods and maps begin."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..storage.names import Listing, common_folder
from .layouts import LAYOUTS

_RULES = [
    rule for layout in LAYOUTS.values() for rule in (*layout.data_folders, *layout.scripts) if rule.folder
]
_ROOT_FILES = {name: role for layout in LAYOUTS.values() for name, role in layout.root_files}
_ROOT_FOLDERS = tuple(suffix for layout in LAYOUTS.values() for suffix in layout.root_suffixes)
_CLEAR_SHARE = 0.8  # of all the mods' data files: a mod with as many is the one that is meant


class Roots(NamedTuple):
    """Folders are "" or end with "/"."""

    root: str | None = None  # None if nothing is laid out as a mod
    parts: tuple[str, ...] = ("",)  # a map pack's maps, relative to the root
    others: tuple[str, ...] = ()  # the mods and maps beside the root
    is_ambiguous: bool = False
    has_game: bool = False  # not only maps


@lru_cache(maxsize=1024)
def _loaded_from(folder_name: str) -> dict[str, str]:
    """The role of each kind of file that some engine loads from a folder of this name."""
    name = folder_name.lower()
    return {
        rule.suffix: rule.role
        for rule in _RULES
        if name == rule.folder or (rule.renamed and re.fullmatch(rule.renamed, name))
    }


def suffixes_loaded_from(folder_name: str) -> tuple[str, ...]:
    """The kinds of file that some engine loads from a folder of this name."""
    return tuple(_loaded_from(folder_name))


def find_roots(listing: Listing, within: str = "") -> Roots:
    """The game or mod that a source holds, or else all its maps together."""
    found = {root: roles for root, roles in _count_roles(listing).items() if root.startswith(within)}
    if not found:
        return Roots()
    games = _outermost([root for root, roles in found.items() if _is_game(roles)])
    if not games:
        root = common_folder(found)
        return Roots(root, tuple(sorted(folder[len(root) :] for folder in found)))
    root = min(games, key=lambda root: (-found[root].total(), root.count("/"), root))
    maps = _outermost([folder for folder in found if not folder.startswith(tuple(games))])
    others = sorted(folder for folder in games + maps if not root.startswith(folder))
    is_ambiguous = found[root].total() < _CLEAR_SHARE * sum(found[game].total() for game in games)
    return Roots(root, ("",), tuple(others), is_ambiguous, has_game=True)


def _count_roles(listing: Listing) -> dict[str, Counter[str]]:
    """How many files of each role lie under each folder that is laid out as a mod."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for folder, names in listing.items():
        for name in _ROOT_FILES.keys() & map(str.lower, names):
            found[folder][_ROOT_FILES[name]] += 1
    declared = set(found)
    for folder, names in listing.items():
        parts = folder.split("/")[:-1]
        if not any(map(_loaded_from, parts)):
            continue
        above = ["".join(f"{part}/" for part in parts[:depth]) for depth in range(len(parts))]
        # Beneath a declared root only its own folders count. Elsewhere the file's own folder is tried first.
        depths = [
            depth
            for depth, root in enumerate(above)
            if root in declared or root[:-1].lower().endswith(_ROOT_FOLDERS)
        ]
        for depth in depths[-1:] or [*range(len(parts))[-1:], *range(len(parts) - 1)]:
            loaded = _loaded_from(parts[depth])
            if loaded and parts[depth].lower() == "maps" and depth < len(parts) - 1 and not depths:
                continue  # a folder of map downloads
            if (
                roles := [loaded[end] for name in names if (end := name[-4:].lower()) in loaded]
                if loaded
                else []
            ):
                found[above[depth]].update(roles)
                break
    return found


def _is_game(roles: Counter[str]) -> bool:
    """Maps bring features, and sometimes a weapon for their meteors."""
    if "game" in roles or "map" in roles:
        return "game" in roles
    return "units" in roles or not ("maps" in roles or roles.keys() == {"features"})


def _outermost(folders: Sequence[str]) -> list[str]:
    kept: list[str] = []
    for folder in sorted(folders):
        if not (kept and folder.startswith(kept[-1])):
            kept.append(folder)
    return kept
