"""The result of a diff, with the sentences and counts that every format opens with."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..checks.severity import SEVERITIES, reaches
from ..text.diagnostics import Diagnostic
from ..text.plural import plural
from .changes import FOLLOWS_RENAME, KIND_WORDS, RAW_MENU_KINDS, Change, FileChange, Move, UnitName

JSON_VERSION = 1
AS_WRITTEN = "Figures are as written: the game's Lua was not run."

_MOST_CLAUSES = 4  # in one sentence


class Report:
    """It holds no reference to the mods, which may be closed."""

    def __init__(self, old: str, new: str, dialect: str, dialect_assumed: bool = False) -> None:
        self.old = old
        self.new = new
        self.dialect = dialect
        self.dialect_assumed = dialect_assumed
        self.addon = False  # the new version is the old one with an add-on installed
        self.as_written = False  # the game has Lua, which was not run
        self.changes: list[Change] = []
        self.formatting_only: list[str] = []
        self.unreadable: list[str] = []
        self.not_analysed: list[FileChange] = []
        self.moved: list[Move] = []
        self.introduced: list[Diagnostic] = []  # new findings, and why new files are unreadable
        self.old_faults: list[Diagnostic] = []  # why old files are unreadable
        self.notices: list[Diagnostic] = []  # about the request, such as a filter that matches nothing
        self.fixed = 0  # findings that only the old version has
        self.hidden = 0  # changes that the filters left out
        self.units: dict[str, UnitName] = {}  # each unit that the changes name, by its ID
        self.parts: dict[str, Report] = {}  # by folder, where the sources hold several mods

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.notices + self.introduced + self.old_faults

    @property
    def has_differences(self) -> bool:
        """Whether anything but layout and file names differs. What the filters hid does not count."""
        return bool(self.changes or self.unreadable or self.not_analysed)

    @property
    def real_moves(self) -> list[Move]:
        """Those that change more than letter case."""
        return [move for move in self.moved if move.old.lower() != move.new.lower()]

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        """The changes that have an effect, by kind and status."""
        counts = Counter((change.kind, change.status) for change in self.changes if not change.reason)
        by_kind = {kind: {s: counts[kind, s] for s in ("changed", "added", "removed")} for kind in KIND_WORDS}
        return {kind: found for kind, found in by_kind.items() if any(found.values())}

    @property
    def summary(self) -> list[str]:
        """Sentences, none of which holds a user's text."""
        opening = ["The new side is an add-on: this is what installing it changes."] if self.addon else []
        return [*opening, *self._changes_told(), *self.caveats, *self._rest_told()]

    @property
    def caveats(self) -> list[str]:
        """The sentences of the summary that no short form may drop."""
        sentences = []
        if self.unreadable:
            sentences.append(
                f"{plural(len(self.unreadable), 'file')} unreadable, so this report may be incomplete."
            )
        if self.as_written:
            sentences.append(AS_WRITTEN)
        return sentences

    def add_faults(self, faults: Iterable[Diagnostic], *, old: bool = False) -> None:
        """Add those of one version, but for any at a place that the report has already."""
        listed = self.old_faults if old else self.introduced
        known = {(fault.code, fault.file, fault.line) for fault in listed}
        for fault in dict.fromkeys(faults):
            if (fault.code, fault.file, fault.line) not in known:
                listed.append(
                    fault._replace(message=f"in the old version: {fault.message}") if old else fault
                )

    def fails(self, level: str) -> bool:
        """Whether the new version brings a finding of this level or a worse one. No level is "never"."""
        return reaches(self.introduced, level)

    def to_dict(self) -> dict[str, Any]:
        sides = (("new", self.notices + self.introduced), ("old", self.old_faults))
        return {
            "version": JSON_VERSION,
            "old": self.old,
            "new": self.new,
            "dialect": self.dialect,
            "dialect_assumed": self.dialect_assumed,
            "addon": self.addon,
            "as_written": self.as_written,
            "summary": self.summary,
            "counts": self.counts,
            "changes": [change.to_dict() for change in self.changes],
            "formatting_only": list(self.formatting_only),
            "unreadable": list(self.unreadable),
            "not_analysed": [file.to_dict() for file in self.not_analysed],
            "moved": [move._asdict() for move in self.moved],
            "diagnostics": [found.to_dict() | {"side": side} for side, faults in sides for found in faults],
            "fixed": self.fixed,
            "hidden": self.hidden,
            "units": {unit: name._asdict() for unit, name in self.units.items()},
        }

    def __getitem__(self, name: str) -> Any:
        return self.to_dict()[name]

    def __repr__(self) -> str:
        return f"<Report {self.old!r} -> {self.new!r}: {len(self.changes)} changes>"

    def _changes_told(self) -> list[str]:
        clauses, counts = [], self.counts
        for kind, by_status in counts.items():
            if not (kind in RAW_MENU_KINDS and "menu" in counts):
                (status, number), *others = [pair for pair in by_status.items() if pair[1]]
                rest = "".join(f", {count:,} {word}" for word, count in others)
                clauses.append(f"{plural(number, KIND_WORDS[kind])} {status}{rest}")
        if clauses:
            return [f"{c}." for c in clauses] if len(clauses) > _MOST_CLAUSES else [f"{'; '.join(clauses)}."]
        if self.unreadable or self.not_analysed or self.hidden:
            return ["No changes to the game in what was compared."]
        return ["No changes to the game." if self.changes else "No changes."]

    def _rest_told(self) -> Iterator[str]:
        levels = Counter(found.severity for found in self.introduced)
        if levels or self.fixed:
            new = ", ".join(plural(levels[level], level) for level in SEVERITIES if levels[level])
            yield f"Findings: {new or 'none'} introduced, {self.fixed:,} fixed."
        reasons = [f.reason for change in self.changes for f in change.fields or (change,) if f.reason]
        following = reasons.count(FOLLOWS_RENAME)
        checksums = " (this still changes TA's multiplayer checksums)" if self.dialect == "ta" else ""
        moves = len(self.real_moves)
        for count, noun, words in (
            (following, "reference", "changed to follow a rename"),
            (len(reasons) - following, "change", "with no effect"),
            (len(self.not_analysed), "other file", "changed, not analysed"),
            (len(self.formatting_only), "file", f"changed only in formatting{checksums}"),
            (moves, "file", "moved or renamed"),
            (len(self.moved) - moves, "file name", "changed only in letter case"),
        ):
            if count:
                yield f"{plural(count, noun)} {words}."
        if self.hidden:
            yield f"The filters hide {plural(self.hidden, 'change')}."


def combined(reports: dict[str, Report]) -> Report:
    """One report for several mods, given by folder. Its paths start with the mod's folder."""
    first = next(iter(reports.values()))
    whole = Report(
        first.old, first.new, first.dialect, all(part.dialect_assumed for part in reports.values())
    )
    for folder, part in reports.items():
        _move_under(part, folder)
        whole.changes += part.changes
        whole.formatting_only += part.formatting_only
        whole.unreadable += part.unreadable
        whole.not_analysed += part.not_analysed
        whole.moved += part.moved
        whole.introduced += part.introduced
        whole.old_faults += part.old_faults
        whole.fixed += part.fixed
        whole.hidden += part.hidden
        whole.units |= part.units
        whole.as_written |= part.as_written
    whole.parts = reports
    return whole


def _move_under(report: Report, folder: str) -> None:
    def under(path: str) -> str:
        return path and posixpath.normpath(folder + path)

    report.changes = [
        change._replace(
            id=under(change.id) if change.kind == "file" else change.id,
            mod=folder.rstrip("/"),
            file=under(change.file),
            old_file=under(change.old_file),
            fields=tuple(field._replace(file=under(field.file)) for field in change.fields),
        )
        for change in report.changes
    ]
    report.formatting_only = list(map(under, report.formatting_only))
    report.unreadable = list(map(under, report.unreadable))
    report.not_analysed = [file._replace(file=under(file.file)) for file in report.not_analysed]
    report.moved = [Move(*map(under, move)) for move in report.moved]
    report.introduced = [fault._replace(file=under(fault.file)) for fault in report.introduced]
    report.old_faults = [fault._replace(file=under(fault.file)) for fault in report.old_faults]
