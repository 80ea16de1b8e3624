"""Narrows a report to some kinds, units and keys, counting what it leaves out."""

import glob
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import translate

from ..game.model import Game
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from ..text.suggestions import did_you_mean
from .changes import KINDS, Change
from .model import Report


class Names:
    """Patterns that ignore case and may hold `*` and `?`. With no pattern, every name matches."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self.patterns = [patterns] if isinstance(patterns, str) else list(patterns)
        self._match = re.compile("|".join(map(translate, self.patterns)), re.IGNORECASE).match

    def __bool__(self) -> bool:
        return bool(self.patterns)

    def match(self, *names: str) -> bool:
        return not self.patterns or any(map(self._match, names))


class Filters:
    def __init__(self, kinds: Iterable[str], units: Iterable[str], keys: Iterable[str]) -> None:
        self.kinds = Names(kind.strip() for listed in Names(kinds).patterns for kind in listed.split(","))
        self.units, self.keys = Names(units), Names(keys)
        for kind in self.kinds.patterns:
            if kind.lower() not in KINDS:
                message = f"{excerpt(kind)} is not a kind of change; choose from {', '.join(KINDS)}"
                raise UsageError(Diagnostic("bad-filter", "error", message))

    def apply(self, report: Report) -> None:
        """Unreadable files and findings are never hidden."""
        if not (self.kinds or self.units or self.keys):
            return
        kept = [narrowed for change in report.changes if (narrowed := self._narrow(report, change))]
        files = []
        if self.units and not self.keys and self.kinds.match("unit"):
            files = [file._replace(units=self._chosen(report, file.units)) for file in report.not_analysed]
            files = [file for file in files if file.units]
        report.hidden += _count(report.changes) - _count(kept) + len(report.not_analysed) - len(files)
        report.changes, report.not_analysed = kept, files
        named = {name for c in kept for name in (c.id, *c.affects, *c.added, *c.removed)}
        named.update(unit for file in files for unit in file.units)
        report.units = {unit: name for unit, name in report.units.items() if unit in named}

    def unmatched(self, games: Sequence[Game]) -> Iterator[Diagnostic]:
        """A warning for each unit that no version has, and for each key that is a slip away from a known one."""
        units = [unit for game in games for unit in game.index.loaded("unit").values()] if self.units else []
        names = [name for unit in units for name in (unit.name, unit.name.rpartition("/")[2], unit.title)]
        yield from unmatched("unit", self.units.patterns, names)
        keys = [name for field in games[0].index.table.fields for name in (field.key, field.label)]
        yield from (found for found in unmatched("key", self.keys.patterns, keys) if found.hint)

    def follow_renames(self, report: Report) -> None:
        """From now on, also take the chosen units by the names that they had before this change."""
        for change in report.changes if self.units else ():
            if change.kind == "unit" and change.renamed_from and self._chosen(report, [change.id]):
                self.units = Names([*self.units.patterns, glob.escape(change.renamed_from)])

    def _narrow(self, report: Report, change: Change) -> Change | None:
        own = [*change.id.partition("~")[0].split("/"), change.renamed_from]
        is_own = change.kind in ("unit", "menu", "buildlist", "menuentry") and self._chosen(report, own)
        affects, added, removed = (
            self._chosen(report, u) for u in (change.affects, change.added, change.removed)
        )
        if not self.kinds.match(change.kind) or (self.units and not (is_own or affects or added or removed)):
            return None
        change = change._replace(affects=affects)
        if not is_own:
            change = change._replace(added=added, removed=removed)
        if not self.keys:
            return change
        fields = tuple(f for f in change.fields if self.keys.match(*f.path, ".".join(f.path), f.label))
        figures = tuple(figure for figure in change.figures if self.keys.match(figure.label))
        if fields == change.fields and fields:
            return change
        reason = fields[0].reason if fields and not figures and all(field.reason for field in fields) else ""
        return change._replace(fields=fields, figures=figures, reason=reason) if fields or figures else None

    def _chosen(self, report: Report, units: Iterable[str]) -> tuple[str, ...]:
        """A unit goes by its ID or its display name, and a Crusades unit also by its ID without the folder."""
        return tuple(
            unit
            for unit in filter(None, units)
            if self.units.match(unit, unit.rpartition("/")[2], report.units.get(unit, (unit,))[0])
        )


def unmatched(noun: str, patterns: Iterable[str], names: Sequence[str]) -> Iterator[Diagnostic]:
    """So that a slip in a filter does not pass for an empty result."""
    for pattern in patterns:
        if not Names([pattern]).match(*names):
            message = f"no {noun} matches {excerpt(pattern)}"
            yield Diagnostic("no-match", "warning", message, hint=did_you_mean(pattern, names))


def _count(changes: list[Change]) -> int:
    return sum(len(change.fields) or 1 for change in changes)
