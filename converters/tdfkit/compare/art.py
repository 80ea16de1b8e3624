"""Says which units a changed script, model or picture belongs to."""

from collections.abc import Iterator

from ..game.definitions import Definition
from ..game.loading import group
from ..game.model import Game
from .changes import FileChange

_ROLES = ("script", "model", "picture")
_FOLDERS = ("scripts/", "objects3d/", "unitpic", "anims/")  # mods add a letter or two to unitpics


def with_units(files: list[FileChange], game: Game) -> Iterator[tuple[FileChange, list[Definition]]]:
    """Each file with its units. A script's source stands beside the script, under another suffix."""
    wanted = any(file.file.lower().startswith(_FOLDERS) for file in files)
    users = group(
        (_stem(path), (need.role, unit))
        for unit in (game.index.loaded("unit").values() if wanted else ())
        for need in game.art.needs(unit)
        if need.role in _ROLES
        for path in need.paths
    )
    for file in files:
        found = dict.fromkeys(users.get(_stem(file.file), ()))
        units = [unit for _, unit in found]
        role = next(iter(found))[0] if found else ""
        yield file._replace(role=role, units=tuple(unit.name for unit in units)), units


def _stem(path: str) -> str:
    return path.replace("\\", "/").lower().rpartition(".")[0]
