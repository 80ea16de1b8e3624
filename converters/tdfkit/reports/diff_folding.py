"""Shortens a report: a consequence folds into its cause, and an edit that many share is told once."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Literal, NamedTuple

from ..compare.changes import Change, FieldChange
from ..compare.model import Report
from ..game.loading import group
from ..text.encodings import fold
from ..text.plural import plural
from .diff_ranking import COSMETIC, GAMEPLAY, STATS, importance

FEWEST_ALIKE, MANY = 4, 20

_MOST_CARRIERS = 3  # a weapon or wreck of more units is told once, and not under each of them
_SWEPT_KINDS = ("unit", "weapon", "feature", "moveclass", "sound")
_BANDS = ((10, 0.8), (1.5, 0.3))  # a spread of percentages, and the share of all edits that it must hold
_FEWEST_IN_SECTION = 3
_ROUNDING = 0.01  # how far a value may be from an exact ratio and still follow it


class Item:
    """A change, with the fields that are left to tell of it."""

    __slots__ = ("change", "fields", "remarks", "swept")

    def __init__(self, change: Change) -> None:
        self.change = change
        self.fields = [field for field in change.fields if not field.reason]
        self.remarks: list[str] = []
        """What was folded into it."""
        self.swept: list[FieldChange] = []
        """Its fields that a `Sweep` tells."""

    @property
    def goes_under_units(self) -> bool:
        change = self.change
        carried = change.kind in ("weapon", "feature") and change.status == "changed"
        return (
            carried
            and not (change.renamed_from and not self.fields)
            and 0 < len(change.affects) <= _MOST_CARRIERS
        )


Edit = tuple[Change, FieldChange]


class Sweep(NamedTuple):
    """One key changed alike in many definitions of a kind."""

    members: list[Edit]
    likeness: Literal["values", "percentage", "key"] = "values"
    """What the members have in common. If it is roughly their percentage, they are sorted by that."""
    outliers: tuple[Edit, ...] = ()
    """Those in which the key changed by another percentage, the largest first. They keep their own lines."""


class Folded:
    """The changes that have an effect, by kind. A unit is among them if only its script or art changed."""

    def __init__(self, report: Report) -> None:
        self.items = group((change.kind, Item(change)) for change in report.changes if not change.reason)
        self.units = {item.change.id: item for item in self.of("unit")}
        self._attach_files(report)
        for kind, items in self.items.items():
            for item in items:
                _fold_sections(item)
                if kind == "weapon":
                    _fold_damage(item)
                elif kind in ("unit", "buildlist", "armor"):
                    _fold_list(item)
        self._fold_wrecks()
        menu_files = {item.change.file for item in self.of("menu")}
        self.pages = [item for item in self.of("file") if item.change.file in menu_files]
        """The build pages whose change a menu's tells."""
        if self.pages:
            self.items["file"] = [item for item in self.of("file") if item.change.file not in menu_files]
        self.sweeps = [sweep for kind in _SWEPT_KINDS for sweep in _sweeps(self.of(kind))]

    def of(self, kind: str, status: str = "") -> list[Item]:
        return [item for item in self.items.get(kind, ()) if status in ("", item.change.status)]

    def status_of(self, unit: str) -> str:
        return self.units[unit].change.status if unit in self.units else "changed"

    def comes_with_units(self, change: Change) -> bool:
        """Whether it is a weapon or the like that came or went only with the units that use it."""
        statuses = {self.status_of(unit) for unit in change.affects}
        return change.status != "changed" and statuses == {change.status}

    def _attach_files(self, report: Report) -> None:
        for file in report.not_analysed:
            for unit in (unit for unit in file.units if self.status_of(unit) == "changed"):
                if unit not in self.units:
                    self.units[unit] = Item(Change("unit", unit, "changed", report.units[unit].title))
                    self.items.setdefault("unit", []).append(self.units[unit])
                old, new = (None if file.status == absent else "" for absent in ("added", "removed"))
                subject = "" if file.role == "script" else "art"
                field = FieldChange((file.role,), old, new, file.file, 0, "", file.role, "", subject)
                fields = self.units[unit].fields
                if not any(known.section and known.path == field.path for known in fields):  # .bos and .cob
                    fields.append(field._replace(section=True, type="file"))

    def _fold_wrecks(self) -> None:
        """A wreck's value that changed in proportion to its unit's cost or hit points."""
        following: Counter[str] = Counter()
        causes = {
            name: [f for f in item.fields if f.group in ("cost", "combat") and f.percent]
            for name, item in self.units.items()
        }
        for wreck in self.of("feature", "changed"):
            kept = []
            for field in wreck.fields:
                units = (
                    u for u in wreck.change.affects if any(_follows(field, f) for f in causes.get(u, ()))
                )
                if unit := next(units, None):
                    following[unit] += 1
                else:
                    kept.append(field)
            wreck.fields = kept
        for unit, count in following.items():
            self.units[unit].remarks.append(f"{plural(count, 'value')} of its wrecks changed in proportion")


def _follows(field: FieldChange, cause: FieldChange) -> bool:
    if not (field.percent and cause.percent and field.percent * cause.percent > 0):
        return False
    (old, new), (was, now) = field.numbers, cause.numbers
    return bool(old and new and was and now and abs(old * now / was - new) <= max(1, new * _ROUNDING))


def _fold_damage(weapon: Item) -> None:
    """Damage against a unit or an armour class that changed in proportion to the default damage."""
    table = [field for field in weapon.fields if len(field.path) == 2 and field.group == "damage"]
    default = next((field for field in table if field.path[1].lower() == "default"), None)
    if default and (following := {id(f) for f in table if f is not default and _follows(f, default)}):
        weapon.fields = [field for field in weapon.fields if id(field) not in following]
        weapon.remarks.append(f"damage against {plural(len(following), 'target')} changed in proportion")


def _fold_sections(item: Item) -> None:
    """A section that came or went as a whole is one line, unless players feel its values."""
    if not any(field.section_depth for field in item.fields):
        return
    sections = group(
        ((f.path[: f.section_depth], f.old is None) if f.section_depth else at, f)
        for at, f in enumerate(item.fields)
    )
    item.fields = []
    for fields in sections.values():
        first = fields[0]
        if len(fields) >= _FEWEST_IN_SECTION and max(map(importance, fields)) < GAMEPLAY:
            whole = FieldChange(first.path[: first.section_depth], *first[1:5], section=True, via=first.via)
            fields = [whole._replace(note=plural(len(fields), "value"))]
        item.fields += fields


def _fold_list(item: Item) -> None:
    """A build list or an armour class is one line of who joined and left, whatever was renumbered."""
    kind = item.change.kind
    entries = [f for f in item.fields if kind != "unit" or f.path[0].lower() == "buildoptions"]
    if len(entries) < (2 if kind == "buildlist" else 1):
        return
    if kind == "armor":
        olds, news = ([f.path[-1] for f in entries if f[side] is not None] for side in (1, 2))
    else:
        olds, news = [f.old for f in entries if f.old], [f.new for f in entries if f.new]
    stayed = set(map(fold, olds)) & set(map(fold, news))
    added, removed = (tuple(name for name in names if fold(name) not in stayed) for names in (news, olds))
    label = "members" if kind == "armor" else "build list"
    note = f"{plural(len(stayed), 'entry')} renumbered" if stayed else ""
    first, listed = entries[0], set(map(id, entries))
    whole = FieldChange((label,), "", "", first.file, first.line, section=True, type="list", via=first.via)
    item.fields = [field for field in item.fields if id(field) not in listed]
    item.fields.append(whole._replace(added=added, removed=removed, note=note))


def _sweeps(items: list[Item]) -> list[Sweep]:
    """Take the edits that many of these share out of them."""
    fewest = max(FEWEST_ALIKE, min(sum(bool(item.fields) for item in items) // 10, MANY))
    by_key = group((f.label or fold(".".join(f.path)), (i.change, f)) for i in items for f in i.fields)
    sweeps = [sweep for edits in by_key.values() if len(edits) >= fewest for sweep in _alike(edits, fewest)]
    swept = {id(field) for sweep in sweeps for _, field in sweep.members}
    for item in items if swept else ():
        item.swept = [field for field in item.fields if id(field) in swept]
        item.fields = [field for field in item.fields if id(field) not in swept]
    return sweeps


def _alike(edits: list[Edit], fewest: int) -> Iterator[Sweep]:
    """First those of about one percentage, then those of the same values, and then a mass of lesser edits."""
    values = Counter(_values(field) for _, field in edits)
    if len(edits) >= MANY and len(values) > 2 and importance(edits[0][1]) <= COSMETIC:
        yield Sweep(edits, "key")
        return
    # A fifth of them with the very same values is a decision of its own, and no part of a band.
    common = {value for value, count in values.items() if count >= max(fewest, len(edits) / 5)}
    yield from map(Sweep, group((_values(e[1]), e) for e in edits if _values(e[1]) in common).values())
    edits = [edit for edit in edits if _values(edit[1]) not in common]
    scaled = sorted((edit for edit in edits if edit[1].percent), key=_percent)
    bands = []
    while band := _widest_band(scaled):
        bands.append(scaled[band])
        del scaled[band]
    rest = []
    for members in group(
        (_values(e[1]), e) for e in (*scaled, *(e for e in edits if not e[1].percent))
    ).values():
        if len(members) >= fewest:
            yield Sweep(members)
        else:
            rest += members
    outliers = tuple(sorted(filter(_percent, rest), key=lambda edit: -abs(_percent(edit))))
    for members in bands:
        yield Sweep(members, "percentage", outliers if members is bands[0] else ())
    lesser = [e for e in rest if importance(e[1]) < (GAMEPLAY if e[1].percent else STATS) and not e[1].swap]
    if len(lesser) >= MANY:
        yield Sweep(lesser, "key")


def _widest_band(scaled: list[Edit]) -> slice | None:
    """The most of these sorted edits that have about one percentage, if that is no balance pass made by hand."""
    percents = list(map(_percent, scaled))
    starts = {percent: at for at, percent in reversed(list(enumerate(percents)))}
    for width, least_share in _BANDS:
        bands = [(at, bisect_right(percents, percent + width)) for percent, at in starts.items()]
        start, stop = max(bands, key=lambda band: band[1] - band[0], default=(0, 0))
        if stop - start >= max(MANY, len(scaled) * least_share):
            return slice(start, stop)
    return None


def _percent(edit: Edit) -> float:
    return edit[1].percent or 0


def _values(field: FieldChange) -> Hashable:
    return (field.added, field.removed) if field.added or field.removed else (field.old, field.new)
