"""Arranges a report as a changelog, the weightiest first. Text, Markdown and HTML all print this outline."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse
from typing import NamedTuple

from ..checks.severity import gravest_first
from ..compare.changes import FOLLOWS_RENAME, KIND_WORDS, RAW_MENU_KINDS, Change
from ..compare.model import Report
from ..game.loading import group
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from ..text.plural import plural
from .diff_entries import (
    Entry,
    abridged,
    is_cosmetic,
    joined,
    joined_sweeps,
    other_files,
    ranked,
    some_of,
    swap_entry,
    sweep_entry,
)
from .diff_folding import FEWEST_ALIKE, MANY, Folded, Item, Sweep
from .diff_ranking import (
    GAMEPLAY,
    MAJOR,
    importance,
    kind_weight,
    presence_weight,
)
from .diff_wording import (
    DERIVED,
    Line,
    change_lines,
    field_line,
    named,
    place_of,
    unit_named,
)

_MOST_WARNINGS_FIRST = 5
_FEWEST_COSMETIC, _MOST_COSMETIC = 3, 5  # lines of an entry that a long report gives as one, and names in it
_NOUNS = {"weapon": "weapon", "feature": "wreck"}


class Section(NamedTuple):
    heading: str
    entries: list[Entry]
    minor: bool = False
    """Folded away where the format can, and else cut short."""


def outline(report: Report) -> list[Section]:
    if report.parts:
        parts = ((folder, section) for folder, part in report.parts.items() for section in outline(part))
        return [section._replace(heading=f"{folder or './'}: {section.heading}") for folder, section in parts]
    return [section for section in _Outliner(report).sections() if section.entries]


def split_problems(report: Report) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The diagnostics to show before the changes, and those to show after them. The worst lead."""
    ordered = gravest_first(report.diagnostics)
    errors = sum(found.severity == "error" for found in ordered)
    first = len(ordered) if len(ordered) - errors <= _MOST_WARNINGS_FIRST else errors
    return ordered[: min(first, MANY)], ordered[min(first, MANY) :]


class _Outliner:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.folded = Folded(report)
        self._is_long = len(report.changes) > MANY

    def sections(self) -> Iterator[Section]:
        folded = self.folded
        yield Section("New units", self._entries(folded.of("unit", "added")))
        yield Section("Removed units", self._entries(folded.of("unit", "removed")))
        sweeps = ranked(joined_sweeps(sweep_entry(self.report, sweep) for sweep in folded.sweeps))
        units = ranked(joined(self._units()))
        cosmetic: list[Entry] = []
        weapons = self._entries(i for i in folded.of("weapon", "changed") if not i.goes_under_units)
        if len(sweeps) + len(units) + len(weapons) > MANY:  # else all is in sight anyway
            weapons = [entry._replace(heading=f"weapon {entry.heading}") for entry in weapons]
            largest = ranked(entry for entry in (*sweeps, *units, *weapons) if entry.weight >= MAJOR)
            yield Section("Largest changes", largest)
            sweeps, units, weapons = ([e for e in es if e.weight < MAJOR] for es in (sweeps, units, weapons))
            cosmetic = [entry for entry in (*sweeps, *units, *weapons) if is_cosmetic(entry)]
            sweeps, units, weapons = (list(filterfalse(is_cosmetic, es)) for es in (sweeps, units, weapons))
        yield Section("Changes to many at once", sweeps)
        yield Section("Units", units)
        yield Section("Weapons", weapons)
        yield Section("Build menus", joined(self._menu(change) for change in self._menus(new=False)))
        for kind in KIND_WORDS:
            if kind not in ("unit", "menu", *RAW_MENU_KINDS):
                yield from self._apart(kind)
        yield Section("Only art, sounds or text", cosmetic, minor=True)
        yield from self._small_print()

    def _menus(self, new: bool) -> list[Change]:
        """Those of the builders that came or went, or those of the others."""
        menus = (item.change for item in self.folded.of("menu"))
        return [menu for menu in menus if (self.folded.status_of(menu.id) != "changed") == new]

    def _small_print(self) -> Iterator[Section]:
        folded = self.folded
        items = (item for items in folded.items.values() for item in items)
        own = [self._entry(i, KIND_WORDS[i.change.kind]) for i in items if folded.comes_with_units(i.change)]
        own[:0] = map(self._menu, self._menus(new=True))
        yield Section("Added or removed with their units", own, minor=True)
        lists = [self._entry(item, KIND_WORDS[kind]) for kind in RAW_MENU_KINDS for item in folded.of(kind)]
        lists += (abridged(self._entry(item)) for item in folded.pages)
        yield Section("Menu files, entry by entry", lists, minor="menu" in folded.items)
        yield Section("No effect in the game", list(self._idle()), minor=True)
        others = [f for f in self.report.not_analysed if "changed" not in map(folded.status_of, f.units)]
        yield Section("Not analysed", list(other_files(others)), minor=True)
        moves = [Entry(move.new, [Line("was", move.old)]) for move in self.report.real_moves]
        yield Section("Moved files", moves, minor=True)

    def _apart(self, kind: str) -> Iterator[Section]:
        """The changes of a kind that are not told under units."""
        folded = self.folded
        items = [i for i in folded.of(kind) if not (i.goes_under_units or folded.comes_with_units(i.change))]
        nouns = plural(2, KIND_WORDS[kind]).removeprefix("2 ")
        beside_others = len(folded.items) > 1
        for status, heading in (
            ("changed", nouns.capitalize()),
            ("added", f"New {nouns}".replace("other ", "")),
            ("removed", f"Removed {nouns}".replace("other ", "")),
        ):
            if (kind, status) == ("weapon", "changed"):
                continue
            entries = self._entries(item for item in items if item.change.status == status)
            if kind == "file" and beside_others:
                entries = list(map(abridged, entries))
            lesser = status != "changed" or kind_weight(kind) < MAJOR
            yield Section(heading, entries, minor=beside_others and lesser and len(entries) > MANY)

    def _entries(self, items: Iterable[Item]) -> list[Entry]:
        told = (
            i for i in items if i.fields or i.change.notes or i.change.renamed_from or not i.change.fields
        )
        return ranked(map(self._entry, told))

    def _entry(self, item: Item, noun: str = "") -> Entry:
        change = item.change
        lines = change_lines(change, item.fields)
        if self._is_long and len(minor := [line for line in lines if line.minor]) >= _FEWEST_COSMETIC:
            labels = some_of(tuple(line.label for line in minor), _MOST_COSMETIC)
            lines[-len(minor) :] = [Line("art, sounds or text:", labels, minor=True)]
        if change.highlights:
            lines.insert(0, Line(", ".join(change.highlights)))
        if lines:
            lines += (Line(remark, minor=True) for remark in item.remarks)
        if lines and (labels := ", ".join(f.label for f in item.swept if importance(f) >= GAMEPLAY)):
            lines.append(Line("also", labels, note="as in many others", minor=True))
        return Entry(
            f"{noun} {named(change.title, change.id)}".lstrip(),
            lines,
            "" if change.id == change.file else place_of(change.file, 0 if change.fields else change.line),
            change.status,
            tuple(swap_entry(field) for field in item.fields if field.swap),
            tuple(unit_named(self.report, unit) for unit in change.affects),
            presence_weight(change),
        ).weighed()

    def _units(self) -> Iterator[Entry]:
        """Each changed unit, with the weapons and wrecks that few others share."""
        parts = group(
            (unit, entry)
            for kind, noun in _NOUNS.items()
            for item in self.folded.of(kind)
            if item.goes_under_units
            and (item.fields or item.change.notes or item.change.renamed_from)
            and (entry := self._entry(item, noun)._replace(units=()))
            for unit in item.change.affects
        )
        entries = {item.change.id: self._entry(item) for item in self.folded.of("unit", "changed")}
        for unit in entries | parts:
            entry = entries.get(unit) or Entry(unit_named(self.report, unit), [])
            own = (*entry.parts, *parts.get(unit, ()))
            told = {line[:2] for part in own for line in part.lines}
            if own or entry.lines:
                yield entry._replace(
                    lines=[x for x in entry.lines if x.place != DERIVED or x[:2] not in told], parts=own
                ).weighed()

    def _menu(self, change: Change) -> Entry:
        verbs = (("can now build", change.added), ("can no longer build", change.removed))
        lines = [
            Line(verb, some_of(tuple(unit_named(self.report, unit) for unit in units)))
            for verb, units in verbs
            if units
        ]
        if len(change.added) == 1 == len(change.buttons):
            _, page, button = change.buttons[0]
            lines[0] = lines[0]._replace(key=f"MENU={page}, BUTTON={button}")
        lines += map(Line, change.notes)
        status = "changed" if change.notes else "menu"  # a menu's one line continues its heading
        place = place_of(change.file, change.line)
        return Entry(named(change.title, change.id), lines, place, status, weight=MAJOR / 2)

    def _idle(self) -> Iterator[Entry]:
        """What follows a rename is left to the summary, which counts it."""
        idle = [(c, f) for c in self.report.changes for f in c.fields if f.reason not in ("", FOLLOWS_RENAME)]
        alike = group(((c.kind, *map(fold, f.path), f.old, f.new, f.reason), (c, f)) for c, f in idle)
        sweeps = [Sweep(members) for members in alike.values() if len(members) >= FEWEST_ALIKE]
        yield from (sweep_entry(self.report, sweep) for sweep in sweeps)
        single = {id(field) for _, field in idle} - {
            id(field) for sweep in sweeps for _, field in sweep.members
        }
        for change in self.report.changes:
            lines = [field_line(field, change.file) for field in change.fields if id(field) in single]
            if change.reason not in ("", FOLLOWS_RENAME) and not change.fields:
                lines = [Line(change.reason)]
            if lines:
                noun = "" if change.kind in ("unit", "file") else f"{KIND_WORDS[change.kind]} "
                place = "" if change.id == change.file else change.file
                yield Entry(noun + named(change.title, change.id), lines, place, change.status)
