"""Merges three versions of a set of files."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from ...storage.files import Files, differ, fingerprint
from ...storage.names import is_text, suffix_of
from ...text.diagnostics import Diagnostic
from ...text.progress import track
from .documents import MergedFile

Content = bytes | Callable[[], Iterable[bytes]]
MergeOne = Callable[[bytes, bytes, bytes, str], MergedFile]  # base, ours, theirs and the path

_MOST_COMPARED = 250_000  # pairs of a removed and an added file
_LEAST_SIMILARITY = 0.85  # of their lines; more than git asks, since two different units share most of theirs


class Outcome(NamedTuple):
    path: str
    content: Content | None  # None if the file is gone
    is_changed: bool  # against ours
    conflicts: list[Diagnostic]


def merge_files(base: Files, ours: Files, theirs: Files, merge_one: MergeOne) -> Iterator[Outcome]:
    """What becomes of each path of any version."""
    for files in (base, ours, theirs):
        files.prefetch(files.paths)
    our_paths, their_paths = _identify(base, ours, theirs), _identify(base, theirs, ours)
    base_paths = {(path, True): path for path in base.paths}
    for identity in track(list(our_paths | their_paths), "Merging"):
        old, mine, other = base_paths.get(identity), our_paths.get(identity), their_paths.get(identity)
        if mine and other:
            path = other if mine == old else mine
            if path != mine:
                yield Outcome(mine, None, True, [])
            if old and old not in (mine, other) and mine.lower() != other.lower():
                yield Outcome(mine, partial(ours.chunks, mine), False, [])
                yield _conflict(
                    other, theirs, True, f"we moved {old} to {mine}, and they moved it here; both are kept"
                )
            elif not differ(ours, mine, theirs, other) or (old and not differ(base, old, theirs, other)):
                yield Outcome(path, partial(ours.chunks, mine), path != mine, [])
            elif old and not differ(base, old, ours, mine):
                yield Outcome(path, partial(theirs.chunks, other), True, [])
            else:
                merged = merge_one(base.read(old) if old else b"", ours.read(mine), theirs.read(other), path)
                yield Outcome(
                    path, merged.data, path != mine or merged.data != ours.read(mine), merged.conflicts
                )
        elif path := mine or other or "":
            files = ours if mine else theirs
            if old is None:
                yield Outcome(path, partial(files.chunks, path), not mine, [])
            elif path != old or differ(base, old, files, path):
                who = "they removed this file and we" if mine else "we removed this file and they"
                yield _conflict(path, files, not mine, f"{who} changed it; it is kept")
            elif mine:
                yield Outcome(path, None, True, [])


def _conflict(path: str, files: Files, is_changed: bool, reason: str) -> Outcome:
    conflict = Diagnostic("merge-conflict", "error", f"merge conflict: {reason}", path)
    return Outcome(path, partial(files.chunks, path), is_changed, [conflict])


def _identify(base: Files, side: Files, other: Files) -> dict[tuple[str, bool], str]:
    """A side's paths by identity: the base's path and True, or for an added file its own in lower case and False.

    The games ignore letter case, so a new spelling is the same file. So is one that was moved, if it is
    unchanged or keeps most of its lines.
    """
    old, new = set(base.paths), set(side.paths)
    gone = {path.lower(): path for path in base.paths if path not in new}
    origins = {path: path if path in old else gone.pop(path.lower(), None) for path in side.paths}
    taken = {path.lower() for path in other.paths}
    added = [path for path, origin in origins.items() if origin is None and path.lower() not in taken]
    sizes = {base.size(path) for path in gone.values()} & {side.size(path) for path in added} - {0}
    moved = {fingerprint(base, path): path for path in gone.values() if base.size(path) in sizes}
    for path in added:
        if side.size(path) in sizes:
            origins[path] = moved.pop(fingerprint(side, path), None)
    # A move with edits matters only if the other side has edited the file too.
    moved_away, still_there = set(origins.values()), set(other.paths)
    edited = [
        path
        for path in gone.values()
        if path not in moved_away
        and path in still_there
        and is_text(path)
        and differ(base, path, other, path)
    ]
    origins.update(_similar(base, edited, side, [path for path in added if origins[path] is None]))
    twins = Counter(path.lower() for path in side.paths)
    return {
        (origin, True) if origin else (path if twins[path.lower()] > 1 else path.lower(), False): path
        for path, origin in origins.items()
    }


def _similar(base: Files, gone: list[str], side: Files, added: list[str]) -> dict[str, str]:
    """For each new file that is plainly an edited copy of one that is gone, that one. The likest pair first."""
    added = list(filter(is_text, added))
    if not 0 < len(gone) * len(added) <= _MOST_COMPARED:
        return {}
    old, new = (
        {path: set(map(bytes.strip, files.read(path).splitlines())) for path in paths}
        for files, paths in ((base, gone), (side, added))
    )
    scores = [
        (len(old[one] & new[other]) / max(len(old[one]), len(new[other]), 1), one, other)
        for one, other in product(gone, added)
        if suffix_of(one) == suffix_of(other)
    ]
    pairs: dict[str, str] = {}
    for score, one, other in sorted(scores, reverse=True):
        if score >= _LEAST_SIMILARITY and other not in pairs and one in old:
            pairs[other] = one
            del old[one]
    return pairs
