"""The files that the engine finds by a definition's name, or by a name in one of its keys."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..fields.table import FieldTable
from ..mods.mod import Mod
from .definitions import Definition
from .index import Index

_MOST_VARIANTS = 100  # of a sound: select1, select2 and so on


class Need(NamedTuple):
    """A file that a definition wants."""

    role: str
    """model, script, picture, buttons, page, sound or terrain."""
    paths: tuple[str, ...]
    """Where the engine looks for it, in order."""
    key: str = ""
    """The key that names it; "" if the definition's own name does."""
    optional: bool = False


class ArtFile(NamedTuple):
    role: str
    mod: Mod
    """The mod or base that has it."""
    path: str


class Art:
    def __init__(self, index: Index) -> None:
        self.index = index

    def find(self, role: str, *paths: str) -> ArtFile | None:
        return find_file(self.index.mod, role, paths)

    def files(self, definition: Definition) -> list[ArtFile]:
        """Those of its `needs` that are at hand."""
        found = (self.find(need.role, *need.paths) for need in self.needs(definition))
        return list(dict.fromkeys(filter(None, found)))

    def file(self, definition: Definition, role: str) -> ArtFile | None:
        paths = (path for need in self.needs(definition) if need.role == role for path in need.paths)
        return self.find(role, *paths)

    def ships(self, mod: Mod, need: Need) -> bool:
        """Whether a mod has any file of that sort. Repositories often leave all models or sounds out."""
        if Art not in mod.cache:
            mod.cache[Art] = set(map(_sort_of, mod.paths))
        return any(_sort_of(path) in mod.cache[Art] for path in need.paths)

    # Dialect hook

    def needs(self, definition: Definition) -> Iterator[Need]:
        return iter(())


def find_file(top: Mod, role: str, paths: Iterable[str]) -> ArtFile | None:
    """The first of these paths that a mod or one of its bases has, in any letter case."""
    for path in paths:
        mod: Mod | None = top
        while mod:
            if found := mod.find(path.replace("\\", "/")):
                return ArtFile(role, mod, found)
            mod = mod.base
    return None


def named_in_keys(definition: Definition, target: str) -> Iterator[tuple[str, str]]:
    """Each key that names a model or a wav, with that name."""
    texts = definition.texts()
    for key in sorted(texts.keys() & _keys_naming(definition.table, definition.kind, target)):
        if texts[key]:
            yield key, texts[key]


@cache
def _keys_naming(table: FieldTable, kind: str, target: str) -> frozenset[str]:
    keys = [key for key, field in table.keys(kind).items() if field.target == target]
    return frozenset(key.replace("<n>", str(number)) for key in keys for number in range(_MOST_VARIANTS))


def _sort_of(path: str) -> tuple[str, str]:
    """Its top folder and its suffix."""
    return path.partition("/")[0].lower(), path.rpartition(".")[2].lower()


def beside(definition: Definition, suffix: str) -> tuple[str]:
    """The path of its own file, with another suffix."""
    return (definition.path.rpartition(".")[0] + suffix,)
