"""The files that the engine finds by a unit's name, and the lines of AI profiles that hold it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...game.definitions import Definition
from ...game.model import Game
from ...mods.mod import Mod
from ...text.encodings import fold
from ..conventions import conventions

_OWN_FILE = ("definition", r"(?:.*/)?NAME\.fbi")
_KEY_OF_FILE = {"model": "objectname", "script": "script"}  # which names another file in its place
_AI_PROFILE = re.compile(r"(?i)\w?ais?\w?/.*\.(?:txt|ai)")


class NamedFile(NamedTuple):
    what: str
    """definition, menu entry, or a role of `game.art`."""
    mod: Mod
    """The mod or base that has it."""
    path: str
    places: tuple[tuple[int, int], ...]  # of the name in the path

    def spellings(self) -> list[str]:
        return [self.path[start:stop] for start, stop in self.places]

    def renamed(self, respell: Callable[[str], str]) -> str:
        path = self.path
        for start, stop in sorted(self.places, reverse=True):
            path = path[:start] + respell(path[start:stop]) + path[stop:]
        return path


def visible_files(mod: Mod) -> Iterator[tuple[Mod, str]]:
    """The files of a mod, then those of its bases that it does not hide."""
    seen: set[str] = set()
    layer: Mod | None = mod
    while layer:
        yield from ((layer, path) for path in layer.paths if path.lower() not in seen)
        seen.update(map(str.lower, layer.paths))
        layer = layer.base


def named_files(game: Game, unit: Definition) -> list[NamedFile]:
    """Its own file comes first, if that is named after it."""
    patterns = [_OWN_FILE, *_art_patterns(game, unit), *conventions(game).more_unit_files]
    candidates = [(mod, path) for mod, path in visible_files(game.mod) if unit.key in fold(path)]
    places: dict[str, set[tuple[int, int]]] = {}
    found: dict[str, tuple[str, Mod]] = {}
    for what, pattern in patterns:
        if what in _KEY_OF_FILE and unit.node.get(_KEY_OF_FILE[what]):
            continue
        for mod, path in candidates:
            match = re.fullmatch(pattern.replace("NAME", f"({re.escape(unit.key)})"), path, re.I | re.A)
            if match and (what != "definition" or mod.role(path) == "units"):
                found.setdefault(path, (what, mod))
                places.setdefault(path, set()).add(match.span(1))
    return [NamedFile(what, mod, path, tuple(places[path])) for path, (what, mod) in found.items()]


def files_of_others(game: Game, unit: Definition) -> set[str]:
    """The paths, in lower case, of the models, scripts and pictures that other definitions use."""
    own = {unit.key, *(prefix + unit.key for prefix in conventions(game).unit_variants)}
    others = [found for found in game.index.definitions("unit") if found.key not in own]
    others += [*game.index.definitions("weapon"), *game.index.definitions("feature")]
    return {file.path.lower() for found in others for file in game.art.files(found)}


def _art_patterns(game: Game, unit: Definition) -> Iterator[tuple[str, str]]:
    for need in game.art.needs(unit):
        if not (need.key and unit.node.get(need.key)):
            for path in map(fold, need.paths):
                folder, _, name = path.rpartition("/")
                if name.startswith(unit.key):
                    yield need.role, f"{re.escape(folder)}/NAME{re.escape(name[len(unit.key) :])}"


def is_ai_profile(path: str) -> bool:
    return _AI_PROFILE.fullmatch(path) is not None


def ai_line_pattern(name: str) -> re.Pattern[bytes]:
    word = re.escape(name.encode("windows-1252", "replace"))
    return re.compile(rb"(?im)^[ \t]*(?:weight|limit)[ \t]+(?P<name>%s)(?!\S)" % word)
