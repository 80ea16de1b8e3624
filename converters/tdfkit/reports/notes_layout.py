"""Prints release notes as tables and lists, within a length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..compare.model import Report
from ..game.loading import group
from ..text.plural import plural
from .diff_ranking import total_weight
from .notes_phrases import Phrase

ALWAYS = 2
"""A weight above that of every change."""

_FEWEST_ROWS, _MOST_COLUMNS = 5, 4
_LEAST_FILL = 0.3  # of a table's column
_MOST_SUBJECTS = 12  # that one line names


class Note(NamedTuple):
    """What is said of one subject. `name` is Markdown; `parts` are a unit's weapons."""

    name: str
    phrases: tuple[Phrase, ...]
    parts: tuple["Note", ...] = ()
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

    def is_named(self, least: float) -> bool:
        return self.least_weight > 0 and self.least_weight >= least

    def above(self, weight: float) -> "Note":
        parts = tuple(kept for part in self.parts if (kept := part.above(weight)).phrases)
        return self._replace(phrases=tuple(p for p in self.phrases if p.weight >= weight), parts=parts)


_Sections = list[tuple[str, list[Note]]]


def lay_out(report: Report, sections: _Sections, untold: int, limit: int) -> str:
    """`untold` counts the changes that have no note. Those of least weight join them until the text fits."""
    notes = [note for _, notes in sections for note in notes]
    weights = {phrase.weight for note in notes for phrase in note.all_phrases()}
    levels = sorted({0, ALWAYS + 1, *weights, *(note.least_weight for note in notes)})

    def fits(least: float) -> bool:
        return len(_print(report, sections, least, untold).encode()) <= limit

    fitting = 0 if fits(0) else bisect_left(levels, True, key=fits)
    text = _print(report, sections, levels[min(fitting, len(levels) - 1)], untold)
    return text if fitting < len(levels) else text[: max(limit, 0)]


def _print(report: Report, sections: _Sections, least: float, untold: int) -> str:
    """The notes with every change of at least this weight."""
    blocks = []
    for heading, notes in sections:
        kept = [note.above(least) for note in notes]
        untold += _count(notes, 0) - _count(kept, least)
        kept = [note for note in kept if note.phrases or note.parts or note.is_named(least)]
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


def _count(notes: list[Note], least: float) -> int:
    named = sum(note.is_named(least) for note in notes)
    return named + sum(phrase.changes for note in notes for phrase in note.all_phrases())


def _section(notes: list[Note]) -> list[str]:
    """Tables of the figures that many of these change, and a list of the rest; the weightiest first."""
    units, parts = _Table("Unit", notes), _Table("Weapon", [part for note in notes for part in note.parts])
    rest = [
        units.without(note)._replace(
            parts=tuple(left for p in note.parts if (left := parts.without(p)).phrases)
        )
        for note in notes
    ]
    rest = [
        left for left, note in zip(rest, notes, strict=True) if left.phrases or left.parts or left == note
    ]
    blocks = [
        (units.weight, units.text([(note, "", note) for note in notes])),
        (parts.weight, parts.text([(note, part.name, part) for note in notes for part in note.parts])),
        (max((note.weight for note in rest), default=0), _list(rest)),
    ]
    return [text for _, text in sorted(blocks, key=lambda block: -block[0]) if text]


class _Table:
    """The figures that many notes give. A note that is mostly about other things stays whole, in the list."""

    def __init__(self, subject: str, notes: list[Note]) -> None:
        self._subject = subject
        counts = Counter(phrase.label for note in notes for phrase in note.phrases if phrase.column)
        labels = [label for label, count in counts.most_common(_MOST_COLUMNS) if count >= _FEWEST_ROWS]
        while labels:
            self._labels = labels
            rows = [note for note in notes if 2 * len(self._cells(note)) >= len(note.phrases) > 0]
            filled = Counter(cell.label for note in rows for cell in self._cells(note))
            emptiest = min(reversed(labels), key=filled.__getitem__)
            if filled[emptiest] >= max(_FEWEST_ROWS, len(rows) * _LEAST_FILL):
                break
            labels = [label for label in labels if label != emptiest]
        places = {phrase.label: phrase.column for note in notes for phrase in note.phrases if phrase.column}
        self._labels = sorted(labels, key=places.__getitem__)
        self._rows = {id(note) for note in rows} if labels else set()
        self.weight = max(
            (c.weight for note in notes if id(note) in self._rows for c in self._cells(note)), default=0
        )

    def without(self, note: Note) -> Note:
        """What is left to say of a note."""
        cells = self._cells(note) if id(note) in self._rows else []
        return note._replace(phrases=tuple(phrase for phrase in note.phrases if phrase not in cells))

    def text(self, rows: list[tuple[Note, str, Note]]) -> str:
        """A row is a unit, the name of its part if that is the subject, and the note with the figures."""
        filled = []
        for unit, part, note in (row for row in rows if id(row[2]) in self._rows):
            texts = {cell.label: cell.text for cell in self._cells(note)}
            filled.append(((part, *(texts.get(label, "") for label in self._labels)), unit))
        lines = [[self._subject, *(label[0].upper() + label[1:] for label in self._labels)]]
        lines.append(["---"] * len(lines[0]))
        for (part, *cells), units in group(filled).items():
            lines.append([f"{_joined(units)}: {part}" if part else _joined(units), *cells])
        escaped = (" | ".join(cell.replace("|", "\\|") for cell in line) for line in lines)
        return "".join(f"| {line} |\n" for line in escaped) if filled else ""

    def _cells(self, note: Note) -> list[Phrase]:
        return [phrase for phrase in note.phrases if phrase.column and phrase.label in self._labels]


def _list(notes: list[Note]) -> str:
    """Those of which the same is said share a line."""
    bodies = []
    for note in notes:
        own = "; ".join(map(str, note.phrases))
        parts = dict.fromkeys(f"{part.name}: {'; '.join(map(str, part.phrases))}" for part in note.parts)
        if len(parts) == 1 and not own:
            bodies.append((f", {next(iter(parts))}", note))
        else:
            bodies.append((f"{': ' if own else ''}{own}" + "".join(f"\n  - {part}" for part in parts), note))
    return "".join(
        f"- **{_joined(subjects, _MOST_SUBJECTS)}**{body}\n" if body else f"- {_joined(subjects)}\n"
        for body, subjects in group(bodies).items()
    )


def _joined(notes: list[Note], most: int = 0) -> str:
    families = group(
        (note.family or note.name, note.name) for note in {id(note): note for note in notes}.values()
    ).items()
    names = [own[0] if len(own) == 1 else f"{family} ({len(own)} kinds)" for family, own in families]
    if most and len(names) > most + 1:
        return f"{', '.join(names[:most])} and {len(names) - most:,} more"
    return ", ".join(names)
