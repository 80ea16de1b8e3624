"""Finds which files differ, reading as little as the two sources allow."""

import re
from collections.abc import Callable, Hashable, Iterator
from itertools import filterfalse
from typing import NamedTuple

from ..mods.mod import Mod
from ..text.errors import InputError
from .changes import FileChange, Move, status_of
from .matching import Matcher

Pair = tuple[str | None, str | None]

_SCRIPTS = (".lua", ".bos", ".h", ".gs")
_TEXT_SUFFIXES = (*_SCRIPTS, ".txt", ".md", ".yaml", ".yml", ".json", ".gitignore", ".gitattributes")
_LARGEST_TEXT = 1 << 22
_MANUAL = re.compile(r"(?i)(\.\./.*|docs?/.*|[^/]*)\.(txt|md|nfo|rtf|pdf|html?)")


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

    rest = Matcher(filterfalse(old.is_data, single.old), filterfalse(new.is_data, single.new))
    moves = _same_files(old, new, rest)
    others = [
        FileChange(before or after or "", status_of(before, after)) for before, after in rest.unpaired()
    ]
    # The game finds a script or a model by its path, so to move one is to change the game.
    others += [
        FileChange(b, "changed", f"moved from {a}")
        for a, b in moves
        if not all(map(_MANUAL.fullmatch, (a, b)))
    ]
    others += _submodule_changes(old, new)
    edited = [(a, b) for a, b in pairs if not new.is_data(b) and (a == b or old.differs(a, new, b))]
    line_ends_only = _line_ends_only(old, new, edited)
    others += [FileChange(after, "changed") for _, after in edited if after not in line_ends_only]
    moved = sorted(Move(before, after) for before, after in (*pairs, *moves) if before != after)
    return FileDifferences(identical, data, sorted(others), moved, sorted(line_ends_only))


def without_renamed(
    old: Mod, new: Mod, files: FileDifferences, successors: Callable[[str], list[str]]
) -> tuple[list[FileChange], list[Move]]:
    """The other files and the moves, once each file that only took its definition's new name is just a move."""
    moves, others = dict(files.moved), {file.file: file for file in files.others}
    added = {path.lower(): path for path, file in others.items() if file.status == "added"}
    for file in files.others:
        for after in filter(None, map(added.get, successors(file.file) if file.status == "removed" else ())):
            if not old.differs(file.file, new, after):
                moves[file.file] = after
    for before, after in moves.items():
        if after.lower() in successors(before):
            others.pop(before, None)
            others.pop(after, None)
    return list(others.values()), sorted(Move(*move) for move in moves.items())


def _same_files(old: Mod, new: Mod, files: Matcher[str]) -> list[tuple[str, str]]:
    """Take out the files that have the same bytes under another path."""

    def same(before: str, after: str) -> bool:
        return not old.differs(before, new, after)

    def sign(mod: Mod) -> Callable[[str], Hashable]:
        return lambda path: mod.size(path) or None

    moves = files.take(_name, unique=True, accept=same)
    try:
        return moves + files.take(sign(old), sign(new), unique=True, accept=same)
    except InputError:  # a damaged member has no size
        return moves


def _submodule_changes(old: Mod, new: Mod) -> Iterator[FileChange]:
    for path in new.submodules | old.submodules:
        before, after = old.submodules.get(path), new.submodules.get(path)
        if before != after:
            commits = " -> ".join(commit[:10] for commit in (before, after) if commit)
            yield FileChange(path, status_of(before, after), f"a submodule, at {commits}")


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
