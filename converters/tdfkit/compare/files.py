"""Finds which files differ, reading as little as the two sources allow."""

from collections.abc import Iterable
from typing import NamedTuple

from ..mods.mod import Mod
from ..storage.files import differ
from ..syntax.parser import parse
from ..syntax.tree import Tree
from .matching import Matcher
from .model import FileChange, Move

Pair = tuple[str | None, str | None]

_SCRIPTS = (".lua", ".bos", ".h", ".gs")
_OTHER_TEXT = (*_SCRIPTS, ".txt", ".md", ".yaml", ".yml", ".json", ".gitignore", ".gitattributes")
_LARGEST_OTHER_TEXT = 1 << 22


class Version:
    """One side's files. Those outside the mod's root go by paths that begin with `../`."""

    def __init__(self, mod: Mod) -> None:
        self.mod = mod
        up = "../" * mod.root.count("/")
        self._outside = {up + path: path for path in mod.outside}
        self.paths = [*mod.paths, *self._outside]
        self.contents: dict[str, bytes] = {}
        self._trees: dict[str, Tree] = {}

    def located(self, path: str) -> str:
        """The path within the mod's container."""
        return self._outside.get(path) or self.mod.root + path

    def size(self, path: str) -> int:
        return self.mod.container.size(self.located(path))

    def load(self, paths: Iterable[str]) -> None:
        paths = [path for path in paths if path not in self.contents]
        located = [self.located(path) for path in paths] if self.mod.root else paths
        self.contents.update(
            zip(paths, [data for _, data in self.mod.container.read_many(located)], strict=True)
        )

    def tree(self, path: str) -> Tree:
        if path not in self._outside:
            return self.mod.tree(path, self.contents.get(path))
        if path not in self._trees:
            mod = self.mod
            self._trees[path] = parse(self.contents[path], mod.dialect, encoding=mod.encoding, name=path)
        return self._trees[path]


class FileDifferences(NamedTuple):
    identical: set[str]
    """Data files with the same path and bytes."""
    data: list[Pair]
    """Data files whose bytes or paths differ. Their bytes are loaded."""
    others: list[FileChange]
    moved: list[Move]
    relined: list[str]
    """Scripts and other text in which only the line ends differ, as in a checkout on Windows."""


def compare_files(old: Version, new: Version) -> FileDifferences:
    in_old, in_new = set(old.paths), set(new.paths)
    shared = [path for path in new.paths if path in in_old]
    matcher = Matcher((p for p in old.paths if p not in in_new), (p for p in new.paths if p not in in_old))
    is_data = new.mod.is_data
    shared_data = list(filter(is_data, shared))
    identical = _identical(old, new, shared_data)
    pairs = [(path, path) for path in shared if path not in identical] + matcher.take(str.lower)

    texts = Matcher(filter(old.mod.is_data, matcher.old), filter(is_data, matcher.new))
    old.load([*texts.old, *(before for before, after in pairs if is_data(after))])
    new.load([*texts.new, *(after for _, after in pairs if is_data(after))])
    pairs += texts.take(lambda path: (_name(path), old.contents[path]), lambda p: (_name(p), new.contents[p]))
    pairs += texts.take(lambda path: old.contents[path] or None, lambda path: new.contents[path] or None)
    pairs += texts.take(_name, unique=True)
    data: list[Pair] = [*((before, after) for before, after in pairs if is_data(after)), *texts.unpaired()]

    # To scripts and models, a name and a folder are their identity, so none of them counts as moved.
    others = [FileChange(path, "removed") for path in matcher.old if not old.mod.is_data(path)]
    others += [FileChange(path, "added") for path in matcher.new if not is_data(path)]
    edited = [
        (before, after)
        for before, after in pairs
        if not is_data(after)
        and differ(old.mod.container, old.located(before), new.mod.container, new.located(after))
    ]
    relined = _relined(old, new, edited)
    others += [FileChange(after, "changed") for _, after in edited if after not in relined]
    moved = sorted(Move(before, after) for before, after in pairs if before != after)
    return FileDifferences(identical, data, sorted(others), moved, sorted(relined))


def _relined(old: Version, new: Version, pairs: list[tuple[str, str]]) -> set[str]:
    texts = [
        (before, after)
        for before, after in pairs
        if after.lower().endswith(_OTHER_TEXT)
        and max(old.size(before), new.size(after))
        <= min(_LARGEST_OTHER_TEXT, new.mod.container.limits.file_bytes)
    ]
    olds = old.mod.container.read_many([old.located(before) for before, _ in texts])
    news = new.mod.container.read_many([new.located(after) for _, after in texts])
    return {
        after
        for (_, after), (_, was), (_, now) in zip(texts, olds, news, strict=True)
        if was.replace(b"\r\n", b"\n") == now.replace(b"\r\n", b"\n")
    }


def _identical(old: Version, new: Version, paths: list[str]) -> set[str]:
    identical: set[str] = set()
    old_id, new_id = old.mod.container.blob_id, new.mod.container.blob_id
    if paths and old_id(old.located(paths[0])) and new_id(new.located(paths[0])):
        identical = {p for p in paths if (blob := old_id(old.located(p))) and blob == new_id(new.located(p))}
        paths = [path for path in paths if path not in identical]
    old.load(paths)
    new.load(paths)
    before, after = old.contents, new.contents
    for path in paths:
        if before[path] == after[path]:
            identical.add(path)
            after[path] = before[path]  # one copy in memory
    return identical


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()
