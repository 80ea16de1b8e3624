"""Finds the commits that changed a mod, or some of its units."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from ..game.model import Game, load_game
from ..mods.versions import Pair
from ..storage.git import Repository
from ..text.errors import InputError
from ..text.progress import track
from .changes import Change
from .commits import Commit, changed_blobs, is_under, read_blobs
from .filters import Filters
from .history import LogEntry
from .model import Report, combined
from .mods import Comparison
from .watch import Watch

OpenPairs = Callable[[str | None, str], AbstractContextManager[list[Pair]]]
"""Opens the versions at a parent, or at none, and at a commit."""

_NO_UNITS = {None, "guis", "maps"}  # the roles of files that hold no part of a unit


class _Passed(NamedTuple):
    """A commit that was not compared."""

    parent: str
    """One from which it seems not to differ."""
    is_read: bool
    """Whether it changed a file that the game reads."""
    is_sweeping: bool
    """Whether it changed a script or a template, so that a run of such commits is checked here."""


class Search:
    """Loading a game takes a thousand times as long as listing a commit, so commits are sifted by their files."""

    def __init__(self, repository: Repository, folder: str, open_pairs: OpenPairs, filters: Filters) -> None:
        self._repository, self._folder, self._open_pairs, self._filters = (
            repository,
            folder,
            open_pairs,
            filters,
        )
        self._entries: dict[str, LogEntry | None] = {}  # for each commit that was compared
        self._watches: dict[str, Watch | None] = {}  # None where no single mod could be read
        self._last: Game | None = None  # the next version may be able to use its Lua's results
        self.found_unit = False

    def every(self, commits: list[Commit]) -> list[LogEntry]:
        for commit in track(commits, "Comparing"):
            self._compare(commit)
        return self._found(commits)

    def sifting(self, commits: list[Commit]) -> list[LogEntry]:
        """`commits` has children before their parents."""
        watch = self._watch(commits[0].id) if commits else None
        passed: dict[str, _Passed] = {}
        for commit in track(commits, "Searching"):
            if verdict := watch and next(self._reasons_to_pass(commit, watch), None):
                passed[commit.id] = verdict
            elif commit.paths:
                self._compare(commit)
                watch = self._watches.get(commit.parents[0]) if commit.parents else watch
        if self._filters.units:
            self._verify({commit.id: commit for commit in commits}, passed)
        return self._found(commits)

    def _found(self, commits: list[Commit]) -> list[LogEntry]:
        return [entry for commit in commits if (entry := self._entries.get(commit.id))]

    def _reasons_to_pass(self, commit: Commit, watch: Watch) -> Iterator[_Passed]:
        """Each parent whose files seem to say the same of what is asked for."""
        for parent in commit.parents:
            paths = list(filter(watch.reads, commit.paths))
            if self._filters.units and (paths or commit.parents[1:]):
                blobs = changed_blobs(self._repository, parent, commit.id)
                paths = [path for path in blobs if is_under(path, self._folder) and watch.reads(path)]
                if not self._excerpts_differ(watch, {path: blobs[path] for path in paths}):
                    yield _Passed(parent, bool(paths), any(map(watch.is_sweeping, paths)))
            elif not paths:
                yield _Passed(parent, is_read=False, is_sweeping=False)
        if commit.parents and not commit.paths:  # a merge that took each file from one parent or another
            yield _Passed(commit.parents[0], is_read=True, is_sweeping=False)

    def _excerpts_differ(self, watch: Watch, blobs: dict[str, tuple[str, str]]) -> bool:
        contents = list(read_blobs(self._repository, [blob for pair in blobs.values() for blob in pair]))
        old, new = (zip(blobs, contents[side::2], strict=True) for side in (0, 1))
        return watch.excerpts(old) != watch.excerpts(new)

    def _verify(self, commits: dict[str, Commit], passed: dict[str, _Passed]) -> None:
        """Check each run of commits that were passed over, by loading both its ends."""
        parents = {parent for commit in commits.values() for parent in commit.parents}
        starts = [id_ for id_ in commits if id_ not in parents]
        starts += (parent for id_ in self._entries for parent in commits[id_].parents)
        for start in starts:  # the list grows
            run, end, is_sweeping = [], start, False
            while end in passed and not is_sweeping:
                run += [end] if passed[end].is_read else []
                end, _, is_sweeping = passed.pop(end)
            starts += [end] if run else []
            while run and self._state(start) != self._state(end):
                found = self._first_other(run, self._state(start))
                self._compare(commits[run[found]])
                starts += commits[run[found]].parents
                start, run = [*run, end][found + 1], run[found + 1 :]

    def _first_other(self, run: list[str], state: Hashable) -> int:
        """Which of these commits, newest first, brought the state. The last is the likeliest."""
        if self._state(run[-1]) == state:
            return len(run) - 1
        return max(bisect_left(run, True, key=lambda commit: self._state(commit) != state) - 1, 0)

    def _state(self, commit: str) -> Hashable:
        watch = self._watch(commit)
        return watch.state if watch else commit

    def _watch(self, commit: str) -> Watch | None:
        if commit not in self._watches:
            self._watches[commit] = None
            try:
                with self._open_pairs(None, commit) as pairs:
                    for _, mod in pairs[:1]:
                        self._last = load_game(mod, twin=self._last)
                        self._note(commit, self._last)
            except InputError:
                pass  # the comparison of this commit reports it
        return self._watches[commit]

    def _note(self, commit: str, game: Game) -> None:
        watch = self._watches[commit] = None if game.mod.apart else Watch(game, self._filters.units)
        self.found_unit |= watch is None or watch.has_units

    def _compare(self, commit: Commit) -> None:
        """A merge has only the changes that it made against every parent: the others are its branches'."""
        report = self._report(commit.parents[0] if commit.parents else None, commit.id)
        for parent in commit.parents[1:] if report and report.changes else ():
            assert report
            other = self._report(parent, commit.id)
            report.changes = list(_also_in(report.changes, other.changes if other else []))
        self._entries[commit.id] = LogEntry(commit, report) if report and report.has_differences else None

    def _report(self, parent: str | None, commit: str) -> Report | None:
        reports = {}
        try:
            with self._open_pairs(parent, commit) as pairs:
                for before, after in pairs:
                    comparison = Comparison.of_mods(before, after, self._last)
                    self._last = comparison.old.game
                    reports[after.root] = self._narrowed(comparison)
                    self._note(commit, comparison.new.game)
                    if parent:
                        self._note(parent, comparison.old.game)
        except InputError as error:
            report = reports[""] = Report(parent or "", commit, "ta", dialect_assumed=True)
            report.unreadable = sorted({fault.file for fault in error.diagnostics})
            report.add_faults(error.diagnostics)
        return combined(reports) if len(reports) > 1 else next(iter(reports.values()), None)

    def _narrowed(self, comparison: Comparison) -> Report:
        report = comparison.run(findings=False)
        report.not_analysed, report.formatting_only, report.moved = [], [], []
        self._filters.follow_renames(report)
        self._filters.apply(report)
        report.hidden = 0
        if self._filters.units:
            old, new = comparison.old.mod, comparison.new.mod
            idle = {
                p for p in report.unreadable if new.is_data(p) and {old.role(p), new.role(p)} <= _NO_UNITS
            }
            report.unreadable = [path for path in report.unreadable if path not in idle]
            for faults in (report.introduced, report.old_faults):
                faults[:] = [fault for fault in faults if fault.file not in idle]
        return report


def _also_in(changes: list[Change], others: list[Change]) -> Iterator[Change]:
    theirs = {(other.kind, other.id): other for other in others}
    for change in changes:
        if other := theirs.get((change.kind, change.id)):
            paths = {field.path for field in other.fields}
            fields = tuple(field for field in change.fields if field.path in paths)
            added = tuple(unit for unit in change.added if unit in other.added)
            removed = tuple(unit for unit in change.removed if unit in other.removed)
            if fields or added or removed or change.status == other.status != "changed":
                figures = change.figures if fields == change.fields else ()
                yield change._replace(fields=fields, added=added, removed=removed, figures=figures)
