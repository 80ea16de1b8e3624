"""The result of a log: what each commit changed, and each figure over time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .changes import Change
from .commits import Commit
from .model import Report

JSON_VERSION = 1


class LogEntry(NamedTuple):
    commit: Commit
    report: Report

    def to_dict(self) -> dict[str, Any]:
        commit, report = self.commit, self.report.to_dict()
        head = {"commit": commit.id, "author": commit.author, "date": commit.date, "subject": commit.subject}
        kept = ("summary", "changes", "units", "unreadable", "diagnostics")
        return head | {"release": commit.release or None} | {key: report[key] for key in kept}


class Point(NamedTuple):
    commit: Commit
    old: float
    new: float


class Series(NamedTuple):
    """One number of one definition, oldest first. `id` and `title` are the newest that it had."""

    kind: str
    id: str
    title: str
    label: str
    unit: str
    points: list[Point]

    def to_dict(self) -> dict[str, Any]:
        points = [{"commit": point.commit.id, "old": point.old, "new": point.new} for point in self.points]
        return self._asdict() | {"points": points}


class History(NamedTuple):
    revisions: str
    entries: list[LogEntry]
    """The commits that changed what was asked for, the newest first."""
    commits: int
    """How many were searched."""
    notes: tuple[str, ...] = ()
    """Sentences on what limits the result."""

    @property
    def series(self) -> list[Series]:
        found: dict[tuple[str, str, str, str], Series] = {}
        newest: dict[tuple[str, str], Change] = {}  # by kind and each name that it has had
        for commit, report in self.entries:
            for change in report.changes:
                latest = newest.setdefault((change.kind, change.id.lower()), change)
                if change.renamed_from:
                    newest[change.kind, change.renamed_from.lower()] = latest
                for label, unit, old, new in _numbers(change):
                    series = Series(latest.kind, latest.id, latest.title, label, unit, [])
                    key = change.mod, latest.kind, latest.id, label
                    found.setdefault(key, series).points.append(Point(commit, old, new))
        return [series._replace(points=series.points[::-1]) for series in found.values()]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of reports/log.schema.json."""
        return {
            "version": JSON_VERSION,
            "revisions": self.revisions,
            "searched": self.commits,
            "notes": list(self.notes),
            "commits": [entry.to_dict() for entry in self.entries],
            "series": [series.to_dict() for series in self.series],
        }


def _numbers(change: Change) -> Iterator[tuple[str, str, float, float]]:
    """A figure that has a field's label is that field in other units, and so is left out."""
    fields = [field for field in change.fields if field.label and field.type in ("int", "float", "fixed")]
    labels = {field.label for field in change.fields}
    rows = [(field.label, field.unit, *field.numbers) for field in fields if not field.reason]
    rows += ((f.label, f.unit, f.old, f.new) for f in change.figures if f.label not in labels)
    for label, unit, old, new in rows:
        if old is not None and new is not None:
            yield label, unit, old, new
