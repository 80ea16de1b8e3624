"""Finds which files differ, reading as little as the two sources allow."""

from collections.abc import Hashable
from typing import NamedTuple

from ..mods.mod import Mod
from ..text.errors import InputError
from .matching import Matcher
from .model import FileChange, Move

Pair = tuple[str | None, str | None]

_TEXT_SUFFIXES = (".lua", ".bos", ".h", ".gs", ".txt", ".md", ".yaml", ".yml", ".json")
_TEXT_SUFFIXES += (".gitignore", ".gitattributes")
_LARGEST_TEXT = 1 << 22


class FileDifferences(NamedTuple):
    identical: set[str]
    """Files with the same path and bytes."""
    data: list[Pair]
    """Data files whose bytes or paths differ."""
    others: list[FileChange]
    moved: list[Move]
    line_ends_only: list[str]
    """Scripts and other text in which only the line ends differ, as in a checkout on Windows."""


def compare_files(old: Mod, new: Mod) -> FileDifferences:
    olds, news = (dict.fromkeys([*mod.paths, *mod.outside]) for mod in (old, new))
    identical = new.unchanged(old, [path for path in news if path in olds])
    single = Matcher((p for p in olds if p not in news), (p for p in news if p not in olds))
    pairs = [(path, path) for path in news if path in olds and path not in identical] + single.take(str.lower)

    texts = Matcher(filter(old.is_data, single.old), filter(new.is_data, single.new))
    old.trees([*texts.old, *(before for before, after in pairs if new.is_data(after))])
    new.trees([*texts.new, *(after for _, after in pairs if new.is_data(after))])
    pairs += texts.take(lambda p: (_name(p), _content(old, p)), lambda p: (_name(p), _content(new, p)))
    pairs += texts.take(lambda path: _content(old, path), lambda path: _content(new, path))
    pairs += texts.take(_name, unique=True)
    data: list[Pair] = [*(pair for pair in pairs if new.is_data(pair[1])), *texts.unpaired()]

    others = [FileChange(path, "removed") for path in single.old if not old.is_data(path)]
    others += [FileChange(path, "added") for path in single.new if not new.is_data(path)]
    edited = [(a, b) for a, b in pairs if not new.is_data(b) and (a == b or old.differs(a, new, b))]
    line_ends_only = _line_ends_only(old, new, edited)
    others += [FileChange(after, "changed") for _, after in edited if after not in line_ends_only]
    moved = sorted(Move(before, after) for before, after in pairs if before != after)
    return FileDifferences(identical, data, sorted(others), moved, sorted(line_ends_only))


def _line_ends_only(old: Mod, new: Mod, pairs: list[tuple[str, str]]) -> set[str]:
    try:
        texts = [
            (before, after)
            for before, after in pairs
            if after.lower().endswith(_TEXT_SUFFIXES)
            and max(old.size(before), new.size(after)) <= _LARGEST_TEXT
        ]
        olds, news = old.read_many([pair[0] for pair in texts]), new.read_many([pair[1] for pair in texts])
        return {
            path
            for (_, was), (path, now) in zip(olds, news, strict=True)
            if was.replace(b"\r\n", b"\n") == now.replace(b"\r\n", b"\n")
        }
    except InputError:  # one is damaged or too large, so all count as changed
        return set()


def _content(mod: Mod, path: str) -> Hashable:
    return mod.tree(path).data or None


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()
