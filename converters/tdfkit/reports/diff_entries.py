"""The entries of a diff's outline: what they hold, and how sweeps, swaps and other files become one."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ..compare.changes import KIND_WORDS, Change, FieldChange, FileChange
from ..compare.model import Report
from ..game.loading import group
from ..text.plural import plural
from .diff_folding import FEWEST_ALIKE, Sweep
from .diff_ranking import (
    main_fields,
    swap_weight,
    total_weight,
)
from .diff_wording import (
    Line,
    change_lines,
    field_line,
    named,
    percent_text,
    spread_text,
    sweep_weight,
    unit_named,
)

MOST_MINOR = 30
"""The entries of a minor section that text and Markdown list; they count the rest."""
MOST_NAMES = 20
"""Likewise, the names under one entry."""

_MOST_FILE_LINES = 12  # for each other data file, where the game's definitions changed too
_MOST_OUTLIERS = 5
_MOST_JOINED = 100


class Entry(NamedTuple):
    """One thing that changed. `parts` are a unit's weapons and wrecks."""

    heading: str
    lines: list[Line]
    place: str = ""
    status: str = "changed"
    parts: tuple["Entry", ...] = ()
    units: tuple[str, ...] = ()
    """Those that it reaches, as they are shown."""
    weight: float = 0

    @property
    def relation(self) -> str:
        """The words before its `units`."""
        return {"changed": "affects ", "added": "used by ", "removed": "was used by "}.get(self.status, "")

    @property
    def names(self) -> tuple[str, ...]:
        """The `units` for a format that cannot fold them away: a long sweep is told by its count alone."""
        return () if not self.relation and len(self.units) > MOST_NAMES else self.units

    def weighed(self) -> "Entry":
        """With the weight of its lines and parts, unless it has more of its own."""
        weight = total_weight([line.weight for line in self.lines] + [part.weight for part in self.parts])
        return self._replace(weight=weight) if weight > self.weight else self


def some_of(names: tuple[str, ...], most: int = MOST_NAMES) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def ranked(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (-entry.weight, entry.heading.lower()))


def is_cosmetic(entry: Entry) -> bool:
    return all(line.minor for line in entry.lines) and all(map(is_cosmetic, entry.parts))


def joined(entries: Iterable[Entry]) -> list[Entry]:
    """Those of which exactly the same is said, at the same places, share a heading."""
    alike = group((_text_of(entry), entry) for entry in entries).values()
    return [
        same[0]._replace(heading=some_of(tuple(sorted(entry.heading for entry in same)), _MOST_JOINED))
        for same in alike
    ]


def _text_of(entry: Entry) -> Hashable:
    place = "" if entry.status == "menu" else entry.place
    return tuple(entry.lines), place, tuple((part.heading, _text_of(part)) for part in entry.parts)


def joined_sweeps(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Those that reach the very same definitions are one entry."""
    for first, *others in group(((entry.heading, entry.units), entry) for entry in entries).values():
        lines = first.lines + [line for other in others for line in other.lines]
        parts = first.parts + tuple(part for other in others for part in other.parts)
        yield first._replace(lines=lines, parts=parts).weighed()


def _member_name(report: Report, change: Change) -> str:
    """Players know a weapon or a wreck by its unit."""
    if len(change.affects) == 1 and change.kind in ("weapon", "feature"):
        return f"{change.title or change.id} of {unit_named(report, change.affects[0])}"
    return named(change.title, change.id)


def sweep_entry(report: Report, sweep: Sweep) -> Entry:
    change, field = sweep.members[0]
    line = field_line(field._replace(written=None))._replace(place="", weight=sweep_weight(sweep))
    names = [_member_name(report, change) for change, _ in sweep.members]
    if sweep.likeness != "values":
        line = line._replace(text=spread_text(sweep), delta="", note=f"by {field.via}" if field.via else "")
    if sweep.likeness == "percentage":
        names = [f"{name} {f.old} -> {f.new}" for name, (_, f) in zip(names, sweep.members, strict=True)]
    lines = [line]
    if sweep.outliers:
        outliers = tuple(
            f"{_member_name(report, c)} {percent_text(f.percent or 0)}" for c, f in sweep.outliers
        )
        lines.append(Line("outliers:", some_of(outliers, _MOST_OUTLIERS)))
    heading = plural(len(sweep.members), KIND_WORDS[change.kind])
    parts = (swap_entry(field),) if field.swap and sweep.likeness == "values" else ()
    return Entry(heading, lines, status="folded", parts=parts, units=tuple(sorted(names))).weighed()


def swap_entry(field: FieldChange) -> Entry:
    """A weapon held against the one that it replaces, in what players feel."""
    assert field.swap is not None
    felt = main_fields(field.swap)
    factor = swap_weight(field)
    lines = [line._replace(place="", weight=line.weight * factor) for line in change_lines(field.swap, felt)]
    if others := len(field.swap.fields) - len(felt):
        lines.append(Line(f"{plural(others, 'lesser difference')}", minor=True))
    heading = f"{named(field.swap.title, field.swap.id)}, against {field.old}"
    return Entry(heading, lines or [Line("the same values")]).weighed()


def other_files(files: list[FileChange]) -> Iterator[Entry]:
    """Of a great many, those that share a top folder are one entry."""
    by_folder = group((file.file.partition("/")[0], file) for file in files)
    for folder, alike in by_folder.items():
        if len(files) > MOST_MINOR and len(alike) >= FEWEST_ALIKE:
            counts = Counter(file.status for file in alike)
            text = ", ".join(f"{count:,} {status}" for status, count in sorted(counts.items()))
            yield Entry(f"{folder}/", [Line(text)], status="folded", units=tuple(f.file for f in alike))
        else:
            yield from (Entry(f.file, [Line(f.note)] if f.note else [], status=f.status) for f in alike)


def abridged(entry: Entry) -> Entry:
    hidden = len(entry.lines) - _MOST_FILE_LINES
    if hidden <= 1:
        return entry
    rest = Line(f"and {hidden:,} more, which the JSON report lists")
    return entry._replace(lines=[*entry.lines[:_MOST_FILE_LINES], rest])
