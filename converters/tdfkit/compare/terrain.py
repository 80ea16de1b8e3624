"""Reports a changed terrain file as a change of its map."""

from collections.abc import Iterator

from ..game.model import Game
from .changes import Change, FieldChange, FileChange

_SUFFIXES = (".tnt", ".smf")


def with_terrain(changes: list[Change], old: Game, new: Game, files: list[FileChange]) -> list[Change]:
    """The changes, with each changed terrain added to that of its map."""
    terrains = {change.id.lower(): change for change in _terrain_changes(old, new, files)}
    merged = []
    for change in changes:
        terrain = terrains.pop(change.id.lower(), None) if change.kind == "map" else None
        if terrain and change.status == "changed":
            fields, notes = terrain.fields + change.fields, terrain.notes + change.notes
            change = change._replace(fields=fields, notes=notes, reason="")
        merged.append(change)
    return [*merged, *terrains.values()]


def _terrain_changes(old: Game, new: Game, files: list[FileChange]) -> Iterator[Change]:
    for file in (file for file in files if file.file.lower().endswith(_SUFFIXES)):
        stem = file.file.rpartition(".")[0]
        before, after = (game.index.find("map", stem.rpartition("/")[2]) for game in (old, new))
        if not (before and after and after.path.rpartition(".")[0].lower() == stem.lower()):
            continue
        change = Change("map", after.name, "changed", after.title, after.node.file)
        was, now = (size and f"{size[0]}x{size[1]}" for size in (old.maps[before].size, new.maps[after].size))
        if was == now:
            yield change._replace(notes=(f"its terrain file was {file.status}",))
        else:
            size = FieldChange(("terrain", "size"), was, now, file.file, 0, "", "size", "px", "terrain")
            yield change._replace(fields=(size,))
