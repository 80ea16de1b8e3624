"""What a comparison finds. `Report.to_dict` is the JSON of reports/diff.schema.json."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from ..checks.severity import reaches
from ..text.diagnostics import Diagnostic

Status = Literal["added", "removed", "changed"]
Effect = Literal["gameplay", "none"]

JSON_VERSION = 1
KINDS = ("unit", "weapon", "feature", "menu", "map", "asset", "moveclass", "armor", "sound", "side")
KINDS += ("buildlist", "menuentry", "file")


def status_of(old: object, new: object) -> Status:
    return "changed" if old and new else "added" if new else "removed"


class FieldChange(NamedTuple):
    """One value whose text changed. `old` and `new` are None where it is absent."""

    path: tuple[str, ...]
    old: str | None
    new: str | None
    file: str
    line: int
    reason: str = ""
    """Why the engine sees no difference; empty when it does, or may."""
    label: str = ""
    unit: str = ""
    group: str = ""
    percent: float | None = None
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    note: str = ""
    section: bool = False
    """It stands for a whole section: an empty one, or an item placed on a map."""

    @property
    def effect(self) -> Effect:
        return "none" if self.reason else "gameplay"

    def to_dict(self) -> dict[str, Any]:
        always = {"path": list(self.path), "old": self.old, "new": self.new, "effect": self.effect}
        return always | _present(self, self._fields[3:])


class FigureChange(NamedTuple):
    """A number that follows from the values, such as damage per second."""

    label: str
    old: float | None
    new: float | None
    unit: str = ""
    formula: str = ""


class Change(NamedTuple):
    """A definition, a build menu or a data file that differs."""

    kind: str
    id: str
    status: Status
    title: str = ""
    file: str = ""
    line: int = 0
    old_file: str = ""
    """Set when the old version is in another file."""
    renamed_from: str = ""
    reason: str = ""
    """Why the engine sees no difference; empty when it does, or may."""
    notes: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    """For a menu, the units that joined it."""
    removed: tuple[str, ...] = ()
    highlights: tuple[str, ...] = ()
    """For something new, its main values."""
    fields: tuple[FieldChange, ...] = ()
    figures: tuple[FigureChange, ...] = ()
    affects: tuple[str, ...] = ()

    @property
    def effect(self) -> Effect:
        return "none" if self.reason else "gameplay"

    def to_dict(self) -> dict[str, Any]:
        head = {"kind": self.kind, "id": self.id, "status": self.status, "effect": self.effect}
        data: dict[str, Any] = head | _present(self, self._fields[3:-3])
        data |= {"affects": list(self.affects), "fields": [field.to_dict() for field in self.fields]}
        if self.figures:
            data["figures"] = [figure._asdict() for figure in self.figures]
        return data


class FileChange(NamedTuple):
    """A changed file that is not TDF or ACS text."""

    file: str
    status: Status


class Move(NamedTuple):
    old: str
    new: str


class UnitName(NamedTuple):
    """What players know a unit by."""

    title: str
    side: str


class Report:
    """The result of a diff. It holds no reference to the mods, which may be closed."""

    def __init__(self, old: str, new: str, dialect: str, dialect_assumed: bool = False) -> None:
        self.old = old
        self.new = new
        self.dialect = dialect
        self.dialect_assumed = dialect_assumed
        self.changes: list[Change] = []
        self.formatting_only: list[str] = []
        self.unreadable: list[str] = []
        self.not_analysed: list[FileChange] = []
        self.moved: list[Move] = []
        self.introduced: list[Diagnostic] = []  # new findings, and why new files are unreadable
        self.old_faults: list[Diagnostic] = []  # why old files are unreadable
        self.fixed = 0  # findings that only the old version has
        self.hidden = 0  # changes that the filters left out
        self.units: dict[str, UnitName] = {}  # each unit that the changes name, by its ID

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.introduced + self.old_faults

    @property
    def has_differences(self) -> bool:
        """Whether anything but layout and file names differs. What the filters hid does not count."""
        return bool(self.changes or self.unreadable or self.not_analysed)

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
        sides = (("new", self.introduced), ("old", self.old_faults))
        return {
            "version": JSON_VERSION,
            "old": self.old,
            "new": self.new,
            "dialect": self.dialect,
            "dialect_assumed": self.dialect_assumed,
            "changes": [change.to_dict() for change in self.changes],
            "formatting_only": list(self.formatting_only),
            "unreadable": list(self.unreadable),
            "not_analysed": [file._asdict() for file in self.not_analysed],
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


def _present(record: object, names: Iterable[str]) -> dict[str, Any]:
    values = ((name, getattr(record, name)) for name in names)
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values if value}
