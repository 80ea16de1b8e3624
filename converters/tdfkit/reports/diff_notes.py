"""Release notes for players, in Markdown: by side, with no keys, files or line numbers."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..compare.changes import KIND_WORDS, Change, FieldChange
from ..compare.model import Report
from ..game.loading import group
from ..text.plural import plural
from .diff_folding import MANY, Folded, Item, Sweep
from .diff_phrases import Phrase, change_phrases, field_phrase, listed
from .diff_ranking import MAJOR, felt_fields, total_weight
from .diff_wording import percent_text, spread_text, sweep_weight
from .markdown import escape

LONGEST_NOTES = 19_500
"""Bytes, unless the caller gives another limit: what people still read to the end."""

_ALWAYS = 2  # a weight above that of every change
_FEWEST_ROWS, _MOST_COLUMNS = 5, 4
_MOST_NAMES = 12
_OTHER_KINDS = ("map", "asset", "moveclass", "armor", "side", "feature")


class _Note(NamedTuple):
    """What is said of one subject. `name` is Markdown; `parts` are a unit's weapons."""

    name: str
    phrases: tuple[Phrase, ...]
    parts: tuple["_Note", ...] = ()
    least_weight: float = 0
    """How much it matters that the name is given, even with nothing to say."""
    family: str = ""
    """A unit's display name, where `name` adds the ID to tell it from others."""

    @property
    def weight(self) -> float:
        return total_weight([*(p.weight for p in self.phrases), *(part.weight for part in self.parts)])

    def all_phrases(self) -> Iterator[Phrase]:
        yield from self.phrases
        for part in self.parts:
            yield from part.phrases

    def above(self, weight: float) -> "_Note":
        parts = tuple(kept for part in self.parts if (kept := part.above(weight)).phrases)
        return self._replace(phrases=tuple(p for p in self.phrases if p.weight >= weight), parts=parts)


_Sections = list[tuple[str, list[_Note]]]


def render_notes(report: Report, limit: int | None = None) -> str:
    """The least weighty changes are left out, and counted, until the notes fit."""
    limit = LONGEST_NOTES if limit is None else limit
    writers = {folder: _Writer(part) for folder, part in (report.parts or {"": report}).items()}
    sections = [
        (f"{escape(folder.rstrip('/'))}: {heading}" if folder else heading, notes)
        for folder, writer in writers.items()
        for heading, notes in writer.sections()
    ]
    notes = [note for _, notes in sections for note in notes]
    weights = sorted({0, _ALWAYS + 1, *(p.weight for note in notes for p in note.all_phrases())})
    weights = sorted({*weights, *(note.least_weight for note in notes)})

    def text(least: float) -> str:
        return _print(report, sections, least, sum(writer.untold for writer in writers.values()))

    fitting = bisect_left(weights, True, key=lambda least: len(text(least).encode()) <= limit)
    return text(weights[fitting]) if fitting < len(weights) else text(weights[-1])[: max(limit, 0)]


class _Writer:
    """Gathers the notes of each section."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.folded = Folded(report)
        self.untold = 0  # changes for which there are no players' words
        self._titles = Counter((self._side(unit), name.title) for unit, name in report.units.items())
        self._all_sides = set(map(self._side, report.units))

    def sections(self) -> Iterator[tuple[str, list[_Note]]]:
        yield from self._by_side("New units", self._new_units())
        gone = (item.change.id for item in self.folded.of("unit", "removed"))
        yield from self._by_side("Removed units", ((u, self._note(u, least_weight=_ALWAYS)) for u in gone))
        yield "Changes to many units", [note for sweep in self.folded.sweeps for note in self._sweep(sweep)]
        changed = list(self._changed_units())
        shared = [item for item in self.folded.of("weapon", "changed") if not item.goes_under_units]
        for item in shared:
            if len(set(map(self._side, item.change.affects))) == 1:
                changed.append((item.change.affects[0], self._shared_weapon(item)))
        sides = group((self._side(unit), note) for unit, note in changed)
        for side in sorted(sides, key=lambda side: (not side, side)):
            yield escape(side) or ("Other units" if len(sides) > 1 else "Units"), sides[side]
        across = [item for item in shared if len(set(map(self._side, item.change.affects))) != 1]
        yield "Shared weapons", list(map(self._shared_weapon, across))
        for kind in _OTHER_KINDS:
            yield plural(2, KIND_WORDS[kind]).removeprefix("2 ").capitalize(), list(self._others(kind))
        self.untold += sum(len(self.folded.of(kind)) for kind in ("file", "sound"))

    def _side(self, unit: str) -> str:
        return self.report.units[unit].side.upper() if unit in self.report.units else ""

    def _name(self, unit: str, with_side: bool = False) -> str:
        """Its display name; with its ID only where two units of the report would look alike."""
        title, side = self.report.units[unit].title if unit in self.report.units else "", self._side(unit)
        name = f"{title} ({unit})" if title and self._titles[side, title] > 1 else title or unit
        twins = with_side and sum(self._titles[other, title] for other in self._all_sides) > 1
        return escape(" ".join((f"{side} {name}" if twins else name).split()))

    def _note(self, unit: str, phrases: tuple[Phrase, ...] = (), least_weight: float = 0) -> _Note:
        family = escape(self.report.units[unit].title) if unit in self.report.units else ""
        return _Note(self._name(unit), phrases, (), least_weight, family)

    def _names(self, units: Iterable[str], most: int = _MOST_NAMES, with_side: bool = True) -> str:
        """Units of one display name are named once."""
        known = self.report.units
        titles = (
            escape(known[u].title) if u in known and known[u].title and not with_side else self._name(u, True)
            for u in units
        )
        return listed(list(dict.fromkeys(titles)), most)

    def _by_side(self, heading: str, notes: Iterable[tuple[str, _Note]]) -> Iterator[tuple[str, list[_Note]]]:
        for side, own in sorted(group((self._side(unit), note) for unit, note in notes).items()):
            yield f"{heading}: {escape(side)}" if side and len(self._all_sides) > 1 else heading, own

    def _phrases(self, change: Change, fields: Sequence[FieldChange]) -> tuple[Phrase, ...]:
        phrases, untold = change_phrases(change, fields)
        self.untold += untold
        return phrases

    def _new_units(self) -> Iterator[tuple[str, _Note]]:
        added = [item.change for item in self.folded.of("unit", "added")]
        builders = group((u, item.change.id) for item in self.folded.of("menu") for u in item.change.added)
        weight = _ALWAYS if len(added) <= MANY else MAJOR / 10  # of a whole new side, the names are the news
        for change in added:
            texts = [escape(text) for text in (change.description, *change.highlights) if text]
            texts = [text for text in texts if not text.startswith("weapon ")]
            if change.id in builders:
                texts.append(f"built by {self._names(builders[change.id], 4, with_side=False)}")
            phrases = (Phrase("", ", ".join(texts), weight, counted=False),) if texts else ()
            yield change.id, self._note(change.id, phrases, _ALWAYS)

    def _changed_units(self) -> Iterator[tuple[str, _Note]]:
        folded = self.folded
        own = {item.change.id: self._unit(item) for item in folded.of("unit", "changed")}
        for item in folded.of("menu"):
            if folded.status_of(item.change.id) == "changed":
                note = own.get(item.change.id) or self._note(item.change.id)
                own[item.change.id] = note._replace(phrases=(*note.phrases, *self._menu(item.change)))
        for item in (*folded.of("weapon"), *folded.of("feature")):
            if item.goes_under_units:
                name = "wreck" if item.change.kind == "feature" else _weapon_name(item.change)
                part = _Note(name, self._phrases(item.change, item.fields))
                for unit in item.change.affects:
                    if folded.status_of(unit) == "changed" and part.phrases:
                        note = own.get(unit) or self._note(unit)
                        own[unit] = note._replace(parts=(*note.parts, part))
        for unit, note in own.items():
            told = {(phrase.label, phrase.text) for part in note.parts for phrase in part.phrases}
            yield unit, note._replace(phrases=tuple(p for p in note.phrases if p[:2] not in told))

    def _unit(self, item: Item) -> _Note:
        parts = []
        for field in item.fields:
            if swap := field.swap:
                name = f"new weapon {_weapon_name(swap)}" if field.group == "combat" else f"new {field.label}"
                parts.append(_Note(name, change_phrases(swap, felt_fields(swap))[0]))
        phrases = self._phrases(item.change, [field for field in item.fields if not field.swap])
        return self._note(item.change.id, phrases)._replace(parts=tuple(parts))

    def _menu(self, menu: Change) -> Iterator[Phrase]:
        """A unit that is new or gone has its own note."""
        for verb, units in (("can now build", menu.added), ("can no longer build", menu.removed)):
            if old := [unit for unit in units if self.folded.status_of(unit) == "changed"]:
                yield Phrase("", f"{verb} {self._names(old, with_side=False)}", MAJOR)

    def _shared_weapon(self, item: Item) -> _Note:
        change = item.change
        if not change.affects:  # only a map or a script can fire it
            self.untold += len(item.fields)
            return _Note("", ())
        carriers = self._names(change.affects, 4, with_side=False)
        return _Note(carriers, (), (_Note(_weapon_name(change), self._phrases(change, item.fields)),))

    def _sweep(self, sweep: Sweep) -> Iterator[_Note]:
        first, field = sweep.members[0]
        phrase = field_phrase(first.kind, field)
        if phrase is None:
            self.untold += len(sweep.members)
            return
        text = phrase.text if sweep.likeness == "values" else spread_text(sweep)
        phrases = [phrase := Phrase(phrase.label, text, sweep_weight(sweep))]
        if first.kind == "unit" and sweep.outliers:
            outliers = [f"{self._name(c.id, True)} {percent_text(f.percent or 0)}" for c, f in sweep.outliers]
            phrases.append(Phrase("", f"outliers: {listed(outliers, 3)}", phrase.weight / 2, counted=False))
        units = [u for c, _ in sweep.members for u in ((c.id,) if c.kind == "unit" else c.affects)]
        name = plural(len(sweep.members), "wreck" if first.kind == "feature" and units else first.kind)
        if units and len(set(units)) <= MANY:
            names = self._names(units, MANY, with_side=False)
            name = names if first.kind == "unit" else f"{name} of {names}"
        swap = field.swap if sweep.likeness == "values" else None
        if swap:
            phrases += change_phrases(swap, felt_fields(swap))[0]
        yield _Note(name, tuple(phrases))

    def _others(self, kind: str) -> Iterator[_Note]:
        for item in self.folded.of(kind):
            change = item.change
            name = escape(change.title or change.id)
            if kind == "feature" and change.affects:
                self.untold += 0 if item.goes_under_units or change.status != "changed" else len(item.fields)
            elif change.status != "changed":
                weight = _ALWAYS if kind in ("map", "asset", "side") else MAJOR / 20
                yield _Note(name, (Phrase("", change.status, weight),))
            elif kind == "armor":
                yield _Note(name, tuple(self._members(item)))
            else:
                yield _Note(name, self._phrases(change, item.fields))

    def _members(self, armor: Item) -> Iterator[Phrase]:
        known = {unit.lower(): unit for unit in self.report.units}
        joined = [name for field in armor.fields for name in field.added]
        left = [name for field in armor.fields for name in field.removed]
        for verb, names in (("now has", joined), ("no longer has", left)):
            units = [known[name.lower()] for name in names if name.lower() in known]
            if old := [unit for unit in units if self.folded.status_of(unit) == "changed"]:
                yield Phrase("", f"{verb} {self._names(old)}", MAJOR / 2)


def _weapon_name(weapon: Change) -> str:
    return escape(" ".join((weapon.title or weapon.id.replace("_", " ").lower()).split()))


def _print(report: Report, sections: _Sections, least: float, untold: int) -> str:
    """The notes with every change of at least this weight."""
    blocks = []
    for heading, notes in sections:
        kept = [note.above(least) for note in notes]
        untold += _count(notes, 0) - _count(kept, least)
        kept = [note for note in kept if note.phrases or note.parts or note.least_weight >= max(least, MAJOR)]
        if kept:
            kept.sort(key=lambda note: (-note.weight, note.name.lower()))
            blocks.append(f"## {heading}\n\n" + "\n".join(_section(kept)))
    if not blocks and not (untold or report.has_differences):
        blocks.append("No changes to the game.\n")
    ending = [f"Also {plural(untold, 'smaller or technical change')}."] if untold else []
    if report.not_analysed:
        ending.append(f"{plural(len(report.not_analysed), 'script, art or other file')} changed.")
    ending += report.caveats
    return "\n".join(["# Release notes\n", *blocks, *([" ".join(ending) + "\n"] if ending else [])])


def _count(notes: list[_Note], least: float) -> int:
    named = sum(note.least_weight >= max(least, MAJOR) for note in notes)
    return named + sum(phrase.counted for note in notes for phrase in note.all_phrases())


def _section(notes: list[_Note]) -> Iterator[str]:
    """Tables of the figures that many of these change, and then a list of the rest."""
    unit_columns = _columns(notes)
    part_columns = _columns([part for note in notes for part in note.parts])
    if unit_columns:
        yield _table("Unit", [(note, "", note) for note in notes], unit_columns)
    if part_columns:
        rows = [(note, part.name, part) for note in notes for part in note.parts]
        yield _table("Weapon", rows, part_columns)
    bodies = []
    for note in notes:
        parts = ((part.name, _sentence(part, part_columns)) for part in note.parts)
        own, rest = _sentence(note, unit_columns), dict.fromkeys(f"{n}: {text}" for n, text in parts if text)
        if len(rest) == 1 and not own:
            bodies.append((f", {next(iter(rest))}", note))
        elif own or rest or not (note.phrases or note.parts):
            bodies.append((f"{': ' if own else ''}{own}" + "".join(f"\n  - {x}" for x in rest), note))
    alike = group(bodies).items()  # those of which the same is said share a line
    if alike:
        yield "".join(f"- {_strong(_joined(subjects), body)}{body}\n" for body, subjects in alike)


def _joined(notes: list[_Note]) -> str:
    families = group((note.family or note.name, note.name) for note in notes).items()
    return ", ".join(
        names[0] if len(set(names)) == 1 else f"{family} ({len(names)} kinds)" for family, names in families
    )


def _strong(names: str, body: str) -> str:
    return f"**{names}**" if body else names


def _columns(notes: list[_Note]) -> list[str]:
    """The figures that enough of these notes give to fill a table, in the order of a changelog."""
    counts = Counter(p.label for note in notes for p in note.phrases if p.column)
    columns: list[str] = []
    for label, count in counts.most_common(_MOST_COLUMNS):
        rows = sum(any(p.column and p.label in (*columns, label) for p in note.phrases) for note in notes)
        if count >= max(_FEWEST_ROWS, rows / 3):
            columns.append(label)
    places = {p.label: p.column for note in notes for p in note.phrases if p.column}
    return sorted(columns, key=places.__getitem__)


def _table(subject: str, rows: list[tuple[_Note, str, _Note]], columns: list[str]) -> str:
    """A row is a unit, the name of its part if that is the subject, and the note with the figures."""
    filled = []
    for unit, part, note in rows:
        texts = {phrase.label: phrase.text for phrase in note.phrases if phrase.column}
        if any(cells := tuple(texts.get(label, "") for label in columns)):
            filled.append(((part, cells), unit))
    lines = [[subject, *(label[0].upper() + label[1:] for label in columns)], ["---"] * (len(columns) + 1)]
    for (part, cells), units in group(filled).items():
        lines.append([f"{_joined(units)}: {part}" if part else _joined(units), *cells])
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def _sentence(note: _Note, columns: list[str]) -> str:
    return "; ".join(
        str(phrase) for phrase in note.phrases if not (phrase.column and phrase.label in columns)
    )
