"""Arranges a report as a changelog. The text, Markdown and HTML forms all print this outline."""

from collections.abc import Iterator
from typing import NamedTuple

from ..compare.model import Change, FieldChange, Report
from ..game.loading import group
from ..text.encodings import fold
from .diff_summary import real_moves
from .diff_wording import (
    DERIVED,
    KIND_WORDS,
    RAW_MENU_KINDS,
    Line,
    change_lines,
    field_line,
    named,
    percent_text,
    place_of,
    unit_named,
)
from .plural import plural

_MOST_CARRIERS = 3  # a weapon or wreck of more units is told once, and not under each of them
_FEWEST_FOLDED, _ALWAYS_FOLDED = 4, 20
_MOST_FILE_LINES = 12  # for each of a great many other data files, beside changes to the game
_FOLDED = "Changes to many at once"


class Entry(NamedTuple):
    """One thing that changed. `parts` are a unit's weapons and wrecks."""

    heading: str
    lines: list[Line]
    place: str = ""
    status: str = "changed"
    parts: tuple["Entry", ...] = ()
    units: tuple[str, ...] = ()
    """Those that it reaches, as they are shown."""

    @property
    def relation(self) -> str:
        """The words before its `units`."""
        return {"folded": "", "added": "used by ", "removed": "was used by "}.get(self.status, "affects ")


class Section(NamedTuple):
    heading: str
    entries: list[Entry]
    minor: bool = False
    """Folded away where the format can."""


def outline(report: Report) -> list[Section]:
    return [section for section in _Arranger(report).sections() if section.entries]


class _Arranger:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.real = group((change.kind, change) for change in report.changes if not change.reason)
        self.folded: set[int] = set()  # by id(), since equal fields may belong to several changes

    def sections(self) -> Iterator[Section]:
        real = self.real
        units = real.get("unit", [])
        shared = [entry for kind in ("unit", "weapon", "feature") for entry in self._fold(kind)]
        sweeping = len(shared) <= _ALWAYS_FOLDED  # a few lead the news; a great many are small print
        yield Section(_FOLDED, shared if sweeping else [])
        yield Section("New units", self._sorted([c for c in units if c.status == "added"]))
        yield Section("Removed units", self._sorted([c for c in units if c.status == "removed"]))
        yield from self._units([change for change in units if change.status == "changed"])
        yield Section(_FOLDED, [] if sweeping else shared)
        yield Section("Build menus", [self._menu(change) for change in real.get("menu", [])])
        for kind in KIND_WORDS:
            if kind not in ("unit", "menu", *RAW_MENU_KINDS):
                yield from self._apart(kind)
        entries = [self._entry(c, KIND_WORDS[kind]) for kind in RAW_MENU_KINDS for c in real.get(kind, [])]
        yield Section("Menu files, entry by entry", entries, minor="menu" in real)
        yield Section("No effect in the game", list(self._idle()), minor=True)
        others = [Entry(file.file, [], status=file.status) for file in self.report.not_analysed]
        yield Section("Not analysed", others, minor=True)
        moves = real_moves(self.report)
        yield Section("Moved files", [Entry(move.new, [Line("was", move.old)]) for move in moves], minor=True)

    def _apart(self, kind: str) -> Iterator[Section]:
        """The changes of a kind that are not told under units."""
        changes = [change for change in self.real.get(kind, []) if not _goes_under_units(change)]
        nouns = plural(2, KIND_WORDS[kind]).removeprefix("2 ")
        aside = len(self.real) > 1 and len(changes) > _ALWAYS_FOLDED
        for status, heading in (
            ("changed", nouns.capitalize()),
            ("added", f"New {nouns}".replace("other ", "")),
            ("removed", f"Removed {nouns}".replace("other ", "")),
        ):
            entries = self._sorted([change for change in changes if change.status == status])
            if kind == "file" and aside:
                entries = list(map(_abridged, entries))
            yield Section(
                heading, entries, minor=aside and (status != "changed" or kind in ("file", "sound"))
            )

    def _fields(self, change: Change) -> list[FieldChange]:
        return [field for field in change.fields if not field.reason and id(field) not in self.folded]

    def _entry(self, change: Change, noun: str = "") -> Entry:
        lines = change_lines(change, self._fields(change))
        if change.highlights:
            lines.insert(0, Line(", ".join(change.highlights)))
        if lines and (shared := [f.label or f.path[-1] for f in change.fields if id(f) in self.folded]):
            lines.append(Line("also", ", ".join(shared), note=f'see "{_FOLDED}"'))
        heading = named(change.title, change.id)
        heading = f"{noun} {heading}".lstrip()
        place = (
            "" if change.id == change.file else place_of(change.file, change.line if not change.fields else 0)
        )
        reached = tuple(unit_named(self.report, unit) for unit in change.affects)
        return Entry(heading, lines, place, change.status, units=reached)

    def _sorted(self, changes: list[Change]) -> list[Entry]:
        entries = (
            entry
            for entry in map(self._entry, changes)
            if entry.lines or entry.units or entry.status != "changed"
        )
        return sorted(entries, key=lambda entry: entry.heading.lower())

    def _units(self, changed: list[Change]) -> Iterator[Section]:
        parts = group(
            (unit, entry)
            for kind, noun in (("weapon", "weapon"), ("feature", "wreck"))
            for change in filter(_goes_under_units, self.real.get(kind, []))
            if (entry := self._entry(change, noun)._replace(units=())).lines
            for unit in change.affects
        )
        entries = {change.id: self._entry(change) for change in changed}
        for unit, own in parts.items():
            entry = entries.get(unit) or Entry(unit_named(self.report, unit), [])
            told = {line for part in own for line in part.lines if line.place == DERIVED}
            entries[unit] = entry._replace(lines=[x for x in entry.lines if x not in told], parts=tuple(own))
        shown = sorted(entries.items(), key=lambda item: item[1].heading.lower())
        names = self.report.units
        sides = group(
            (names[u].side.upper() if u in names else "", e) for u, e in shown if e.lines or e.parts
        )
        if len(shown) <= _ALWAYS_FOLDED or len(sides) > _ALWAYS_FOLDED:
            sides = {"": [entry for _, entry in shown if entry.lines or entry.parts]}
        for side in sorted(sides):
            yield Section(f"Units: {side}" if side else "Units", sides[side])

    def _menu(self, change: Change) -> Entry:
        verbs = (("can now build", change.added), ("can no longer build", change.removed))
        lines = [
            Line(verb, ", ".join(unit_named(self.report, u) for u in units)) for verb, units in verbs if units
        ]
        lines += map(Line, change.notes)
        status = "changed" if change.notes else "menu"  # a menu's one line continues its heading
        return Entry(named(change.title, change.id), lines, place_of(change.file, change.line), status)

    def _fold(self, kind: str) -> Iterator[Entry]:
        """One entry for each edit that many definitions share: the same values, or else the same percentage."""
        changes = [change for change in self.real.get(kind, []) if change.status == "changed"]
        fewest = max(_FEWEST_FOLDED, min(len(changes) // 10, _ALWAYS_FOLDED))
        edits = group((tuple(map(fold, f.path)), (c, f)) for c in changes for f in self._fields(c))
        for alike in edits.values():
            if len(alike) < fewest:
                continue
            rest = []
            for members in group((_edit(field), (change, field)) for change, field in alike).values():
                if len(members) >= fewest:
                    yield self._folded(kind, members, exact=True)
                else:
                    rest += members
            scaled = group((round(f.percent), (c, f)) for c, f in rest if f.percent and abs(f.percent) >= 1)
            many = max(_ALWAYS_FOLDED, len(rest) // 3)  # fewer may share a percentage by chance
            yield from (self._folded(kind, m, exact=False) for m in scaled.values() if len(m) >= many)

    def _folded(self, kind: str, members: list[tuple[Change, FieldChange]], exact: bool) -> Entry:
        self.folded.update(id(field) for _, field in members)
        first = members[0][1]
        line = field_line(first)._replace(place="")
        names = [named(change.title, change.id) for change, _ in members]
        if not exact:
            line = line._replace(text=percent_text(first.percent or 0), delta="", note="")
            names = [f"{name} {f.old} -> {f.new}" for name, (_, f) in zip(names, members, strict=True)]
        return Entry(
            plural(len(members), KIND_WORDS[kind]), [line], status="folded", units=tuple(sorted(names))
        )

    def _idle(self) -> Iterator[Entry]:
        idle = [(change, field) for change in self.report.changes for field in change.fields if field.reason]
        alike = group(((c.kind, *map(fold, f.path), f.old, f.new, f.reason), (c, f)) for c, f in idle)
        for members in alike.values():
            if len(members) >= _FEWEST_FOLDED:
                yield self._folded(members[0][0].kind, members, exact=True)
        for change in self.report.changes:
            lines = [
                field_line(f, change.file) for f in change.fields if f.reason and id(f) not in self.folded
            ]
            if change.reason and not change.fields:
                lines = [Line(change.reason)]
            if lines:
                heading = named(change.title, change.id)
                heading = (
                    heading if change.kind in ("unit", "file") else f"{KIND_WORDS[change.kind]} {heading}"
                )
                yield Entry(heading, lines, "" if change.id == change.file else change.file, change.status)


def _goes_under_units(change: Change) -> bool:
    carried = change.kind in ("weapon", "feature") and change.status == "changed"
    return carried and 0 < len(change.affects) <= _MOST_CARRIERS


def _edit(field: FieldChange) -> object:
    return (field.added, field.removed) if field.added or field.removed else (field.old, field.new)


def _abridged(entry: Entry) -> Entry:
    hidden = len(entry.lines) - _MOST_FILE_LINES
    if hidden <= 1:
        return entry
    rest = Line(f"and {hidden:,} more values, which the JSON report lists")
    return entry._replace(lines=[*entry.lines[:_MOST_FILE_LINES], rest])
