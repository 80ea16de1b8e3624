"""The history of a mod in a git repository, as the game sees it."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Unpack

from ..compare.commits import is_under, list_commits, releases_of
from ..compare.filters import Filters
from ..compare.history import History
from ..compare.model import AS_WRITTEN
from ..compare.search import Search
from ..mods.versions import Pair, absent
from ..reports.log_formats import LOG_FORMATS, render_log
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from .opening import Opener, ReadOptions

__all__ = ["LOG_FORMATS", "History", "log", "render_log"]


def log(
    revisions: str = "HEAD",
    *,
    path: str = "",
    kinds: Iterable[str] = (),
    units: Iterable[str] = (),
    keys: Iterable[str] = (),
    max_count: int | None = None,
    releases: bool = False,
    **options: Unpack[ReadOptions],
) -> History:
    """What each commit of `revisions` changed, the newest first. A unit is followed across renames.

    `path` is the mod's folder in the repository. `max_count` bounds the commits that are searched. With
    `releases`, each release is held against the one before, in place of each commit against its parent.
    """
    filters = Filters(kinds, units, keys)
    with Opener(**options) as opener:
        versions = _Versions(opener, path)
        commits = list_commits(opener.repository, revisions, versions.folder, max_count)
        searched, notes = len(commits), []
        if (
            versions.folder
            and commits
            and not (any(c.paths for c in commits) or versions.has_mod(commits[0].id))
        ):
            message = f"none of these commits has a folder {excerpt(versions.folder)}"
            raise UsageError(Diagnostic("not-found", "error", message))
        if opener.repository.run("rev-parse", "--is-shallow-repository").strip() == "true":
            notes.append("The clone is shallow, so older commits are missing.")
            commits = [commit for commit in commits if commit.parents]
        search = Search(opener.repository, versions.folder, versions.pairs, filters)
        entries = search.every(releases_of(commits)) if releases else search.sifting(commits)
    if filters.units and commits and not (search.found_unit or entries):
        notes.append(f"No unit matches {', '.join(map(excerpt, filters.units.patterns))}.")
    if any(entry.report.as_written for entry in entries):
        notes.append(AS_WRITTEN)
    return History(revisions, entries, searched, tuple(notes))


class _Versions:
    """The mod in one folder of a repository, at any commit."""

    def __init__(self, opener: Opener, path: str) -> None:
        self._opener = opener
        path = path.replace("\\", "/")
        if path.partition("/")[0] in (".", ".."):
            path = opener.repository.prefix + path
        self.folder = posixpath.normpath(f"/{path}").strip("/")

    def has_mod(self, commit: str) -> bool:
        paths = self._opener.repository.revision(commit, self._opener.limits).paths
        return any(is_under(path, self.folder) for path in paths)

    @contextmanager
    def pairs(self, parent: str | None, commit: str) -> Iterator[list[Pair]]:
        old, new = (
            rev and self.has_mod(rev) and f"git:{rev}:{self.folder}".rstrip(":") for rev in (parent, commit)
        )
        if old and new:
            with self._opener.pairs(old, new, addon=False) as pairs:
                yield pairs
        elif only := old or new:
            with self._opener.pairs(only, only, addon=False) as pairs:
                yield [Pair(absent(mod), mod) if new else Pair(mod, absent(mod)) for mod, _ in pairs]
        else:
            yield []
