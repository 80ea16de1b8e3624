"""Release notes for players, in Markdown: by side, with no keys, files or line numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..compare.changes import KIND_WORDS, Change, FieldChange
from ..compare.model import Report
from ..game.loading import group
from ..text.plural import plural
from .diff_folding import MANY, Folded, Item, Sweep
from .diff_ranking import MAJOR
from .diff_wording import percent_text, spread_text, sweep_weight
from .markdown import escape
from .notes_layout import ALWAYS, Note, lay_out
from .notes_phrases import Phrase, change_phrases, field_phrase, listed, swap_phrases

LONGEST_NOTES = 19_500
"""Bytes, unless the caller gives another limit: what people still read to the end."""

_MOST_NAMES = 12
_OTHER_KINDS = ("map", "asset", "moveclass", "armor", "side", "feature")


def render_notes(report: Report, limit: int | None = None) -> str:
    """The least weighty changes are left out, and counted, until the notes fit."""
    writers = {folder: _Writer(part) for folder, part in (report.parts or {"": report}).items()}
    sections = [
        (f"{escape(folder.rstrip('/'))}: {heading}" if folder else heading, notes)
        for folder, writer in writers.items()
        for heading, notes in writer.sections()
    ]
    untold = sum(writer.untold for writer in writers.values())
    return lay_out(report, sections, untold, LONGEST_NOTES if limit is None else limit)


class _Writer:
    """Gathers the notes of each section."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.folded = Folded(report)
        self.untold = 0  # changes for which there are no players' words
        self._titles = Counter((self._side(unit), name.title) for unit, name in report.units.items())
        self._all_sides = set(map(self._side, report.units))

    def sections(self) -> Iterator[tuple[str, list[Note]]]:
        yield from self._by_side("New units", self._new_units())
        gone = (item.change.id for item in self.folded.of("unit", "removed"))
        yield from self._by_side("Removed units", ((u, self._note(u, least_weight=ALWAYS)) for u in gone))
        yield "Changes to many units", list(self._sweeps())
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

    def _note(self, unit: str, phrases: tuple[Phrase, ...] = (), least_weight: float = 0) -> Note:
        family = escape(self.report.units[unit].title) if unit in self.report.units else ""
        return Note(self._name(unit), phrases, (), least_weight, family)

    def _names(self, units: Iterable[str], most: int = _MOST_NAMES, with_side: bool = True) -> str:
        """Units of one display name are named once."""
        known = self.report.units
        titles = (
            escape(known[u].title) if u in known and known[u].title and not with_side else self._name(u, True)
            for u in units
        )
        return listed(list(dict.fromkeys(titles)), most)

    def _by_side(self, heading: str, notes: Iterable[tuple[str, Note]]) -> Iterator[tuple[str, list[Note]]]:
        for side, own in sorted(group((self._side(unit), note) for unit, note in notes).items()):
            yield f"{heading}: {escape(side)}" if side and len(self._all_sides) > 1 else heading, own

    def _phrases(self, change: Change, fields: Sequence[FieldChange]) -> tuple[Phrase, ...]:
        phrases, untold = change_phrases(change, fields)
        self.untold += untold
        return phrases

    def _new_units(self) -> Iterator[tuple[str, Note]]:
        added = [item.change for item in self.folded.of("unit", "added")]
        builders = group((u, item.change.id) for item in self.folded.of("menu") for u in item.change.added)
        weight = ALWAYS if len(added) <= MANY else MAJOR / 10  # of a whole new side, the names are the news
        for change in added:
            texts = [
                escape(text)
                for text in (change.description, *change.highlights)
                if text not in ("", change.title)
            ]
            texts = [text for text in texts if not text.startswith("weapon ")]
            if change.id in builders:
                texts.append(f"built by {self._names(builders[change.id], 4, with_side=False)}")
            phrases = (Phrase("", ", ".join(texts), weight, changes=0),) if texts else ()
            note = self._note(change.id, phrases, ALWAYS if change.title or len(added) <= MANY else weight)
            yield change.id, note._replace(name=note.family or note.name)

    def _changed_units(self) -> Iterator[tuple[str, Note]]:
        folded = self.folded
        own = {item.change.id: self._unit(item) for item in folded.of("unit", "changed")}
        for item in folded.of("menu"):
            if folded.status_of(item.change.id) == "changed":
                note = own.get(item.change.id) or self._note(item.change.id)
                own[item.change.id] = note._replace(phrases=(*note.phrases, *self._menu(item.change)))
        for item in (*folded.of("weapon"), *folded.of("feature")):
            if item.goes_under_units:
                name = "wreck" if item.change.kind == "feature" else _weapon_name(item.change)
                part = Note(name, self._phrases(item.change, item.fields))
                for unit in item.change.affects:
                    if folded.status_of(unit) == "changed" and part.phrases:
                        note = own.get(unit) or self._note(unit)
                        own[unit] = note._replace(parts=(*note.parts, part))
        for unit, note in own.items():
            told = {(phrase.label, phrase.text) for part in note.parts for phrase in part.phrases}
            yield unit, note._replace(phrases=tuple(p for p in note.phrases if p[:2] not in told))

    def _unit(self, item: Item) -> Note:
        parts, plain = [], []
        for field in item.fields:
            if field.swap and (phrases := swap_phrases(field)):
                name = f"new weapon {_weapon_name(field.swap)}" if field.group == "combat" else field.label
                parts.append(Note(name, phrases))
            else:
                plain.append(field)
        return self._note(item.change.id, self._phrases(item.change, plain))._replace(parts=tuple(parts))

    def _menu(self, menu: Change) -> Iterator[Phrase]:
        """A unit that is new or gone has its own note."""
        for verb, units in (("can now build", menu.added), ("can no longer build", menu.removed)):
            if old := [unit for unit in units if self.folded.status_of(unit) == "changed"]:
                yield Phrase("", f"{verb} {self._names(old, with_side=False)}", MAJOR)

    def _shared_weapon(self, item: Item) -> Note:
        change = item.change
        if not change.affects:  # only a map or a script can fire it
            self.untold += len(item.fields)
            return Note("", ())
        carriers = self._names(change.affects, 4, with_side=False)
        return Note(carriers, (), (Note(_weapon_name(change), self._phrases(change, item.fields)),))

    def _sweeps(self) -> Iterator[Note]:
        notes = (
            (frozenset(c.id for c, _ in s.members), note)
            for s in self.folded.sweeps
            for note in self._sweep(s)
        )
        for alike in group(notes).values():  # those that reach the same units share a line
            yield alike[0]._replace(phrases=tuple(phrase for note in alike for phrase in note.phrases))

    def _sweep(self, sweep: Sweep) -> Iterator[Note]:
        first, field = sweep.members[0]
        phrase = field_phrase(first.kind, field)
        if phrase is None:
            self.untold += len(sweep.members)
            return
        text = phrase.text if sweep.likeness == "values" else spread_text(sweep)
        phrases = [phrase := Phrase(phrase.label, text, sweep_weight(sweep), changes=len(sweep.members))]
        if first.kind == "unit" and sweep.outliers:
            outliers = [f"{self._name(c.id, True)} {percent_text(f.percent or 0)}" for c, f in sweep.outliers]
            phrases.append(Phrase("", f"outliers: {listed(outliers, 3)}", phrase.weight / 2, changes=0))
        units = [u for c, _ in sweep.members for u in ((c.id,) if c.kind == "unit" else c.affects)]
        name = plural(
            len(sweep.members), "wreck" if first.kind == "feature" and units else KIND_WORDS[first.kind]
        )
        if units and len(set(units)) <= MANY:
            names = self._names(units, MANY, with_side=False)
            name = names if first.kind == "unit" else f"{name} of {names}"
        if sweep.likeness == "values":
            phrases += swap_phrases(field)
        elif sweep.likeness == "percentage" and first.kind == "unit" and len(units) <= 2 * MANY:
            figures = ((c.id, field_phrase(c.kind, f._replace(percent=None))) for c, f in sweep.members)
            alike = group((said.text, unit) for unit, said in figures if said).items()
            each = "; ".join(f"{self._names(own, MANY, with_side=False)} {text}" for text, own in alike)
            phrases.append(Phrase("", f"namely {each}", phrase.weight / 5, changes=0))
        yield Note(name, tuple(phrases))

    def _others(self, kind: str) -> Iterator[Note]:
        for item in self.folded.of(kind):
            change = item.change
            name = escape(change.title or change.id)
            if kind == "moveclass" and change.affects:
                name = self._names(change.affects, with_side=False)
            if kind == "feature" and change.affects:
                self.untold += 0 if item.goes_under_units or change.status != "changed" else len(item.fields)
            elif change.status != "changed" and kind in ("moveclass", "armor"):
                self.untold += 1
            elif change.status != "changed":
                weight = ALWAYS if kind in ("map", "asset", "side") else MAJOR / 20
                yield Note(name, (Phrase("", change.status, weight),))
            elif kind == "armor":
                yield Note(name, tuple(self._members(item)))
            else:
                yield Note(name, self._phrases(change, item.fields))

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
