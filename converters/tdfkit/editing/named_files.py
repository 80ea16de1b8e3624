"""The files that the engine finds by a unit's name, and the lines of AI profiles that hold it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..game.definitions import Definition
from ..game.model import Game
from ..mods.mod import Mod
from ..text.encodings import fold

# For each dialect: what the file is, the key that names another in its place, and its path around the name.
_SCRIPT = r"scripts/(?:.*/)?NAME\.(?:cob|bos)"
_PATHS = {
    "ta": (
        ("script", "", _SCRIPT),
        ("model", "objectname", r"objects3d/NAME\.3do"),
        ("picture", "", r"\w?unitpics?\w?/NAME\.pcx"),
        ("button picture", "", r"anims/NAME_gadget\.gaf"),
        ("build page", "", r"\w?guis?\w?/NAME(?P<page>[0-9]+)\.gui"),
        ("build page's pictures", "", r"anims/NAME(?P<page>[0-9]+)\.gaf"),
    ),
    "kingdoms": (
        ("script", "", _SCRIPT),
        ("model", "objectname", r"objects3d/NAME\.3do"),
        ("picture", "", r"anims/\w+/NAME\.jpg"),
        ("menu entry", "", r"canbuild\w*/[^/]+/NAME\.tdf"),
        ("menu", "", r"canbuild\w*/NAME/[^/]+\.tdf"),
    ),
    "spring": (
        ("script", "script", _SCRIPT),
        ("picture", "buildpic", r"unitpics/NAME\.\w+"),
    ),
}
_KEYS_THAT_NAME = {
    "model": ("objectname", "object", "model"),
    "script": ("script",),
    "picture": ("buildpic",),
}
_AI_PROFILE = re.compile(r"(?i)\w?ais?\w?/.*\.(?:txt|ai)")


class NamedFile(NamedTuple):
    what: str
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
    word = f"(?P<name>{re.escape(unit.key)})"
    own = [("definition", rf"(?:.*/)?{word}\.fbi")]
    others = [
        (what, path.replace("NAME", word))
        for what, key, path in _PATHS[game.dialect]
        if not (key and unit.node.get(key))
    ]
    candidates = [(mod, path) for mod, path in visible_files(game.mod) if unit.key in fold(path)]
    found: dict[str, NamedFile] = {}
    for what, pattern in own + others:
        for mod, path in candidates:
            match = re.fullmatch(pattern, path, re.IGNORECASE | re.ASCII)
            if match and _belongs(game, unit, what, mod, match):
                earlier = found[path].places if path in found else ()
                found[path] = NamedFile(what, mod, path, (*earlier, match.span("name")))
    return list(found.values())


def is_shared(game: Game, file: NamedFile) -> bool:
    """Whether a key of some definition names the file, which must therefore stay."""
    name = fold(file.path.rpartition("/")[2])
    names = {name, name.rpartition(".")[0]}
    kinds = [kind for kind in ("unit", "weapon", "feature") if kind in game.index.kinds]
    definitions = [found for kind in kinds for found in game.index.definitions(kind)]
    keys = _KEYS_THAT_NAME.get(file.what, ())
    return any(fold(found.node.get(key) or "") in names for key in keys for found in definitions)


def is_ai_profile(path: str) -> bool:
    return _AI_PROFILE.fullmatch(path) is not None


def ai_line_pattern(name: str) -> re.Pattern[bytes]:
    word = re.escape(name.encode("windows-1252", "replace"))
    return re.compile(rb"(?im)^[ \t]*(?:weight|limit)[ \t]+(?P<name>%s)(?!\S)" % word)


def _belongs(game: Game, unit: Definition, what: str, mod: Mod, match: re.Match[str]) -> bool:
    if what == "definition":
        return mod.role(match.string) == "units"
    page = match.groupdict().get("page")
    if page is None:
        return True
    # ARMCOM21.GUI may be the first page of ARMCOM2.
    if any(game.index.find("unit", unit.key + page[:length]) for length in range(1, len(page))):
        return False
    return (
        what == "build page"
        or game.art.find("page", f"{mod.folder('guis')}/{unit.key}{page}.gui") is not None
    )
