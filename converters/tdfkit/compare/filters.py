"""Narrows a report to some kinds, units and keys, counting what it leaves out."""

import re
from collections.abc import Callable, Iterable
from fnmatch import translate

from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from .model import KINDS, Change, Report

Test = Callable[[Iterable[str]], bool]


def check_kinds(kinds: Iterable[str]) -> None:
    for kind in kinds:
        if kind.lower() not in KINDS:
            message = f"{excerpt(kind)} is not a kind of change; choose from {', '.join(KINDS)}"
            raise UsageError(Diagnostic("bad-filter", "error", message))


def apply_filters(report: Report, kinds: list[str], units: list[str], keys: list[str]) -> None:
    """Names may hold `*` and `?`, and ignore case. Unreadable files and findings are never hidden."""
    if not (kinds or units or keys):
        return
    is_kind, is_unit, is_key = _test(kinds), _test(units), _test(keys)
    kept = []
    for change in report.changes:
        if not (is_kind([change.kind]) and is_unit(_unit_names(report, change))):
            continue
        if units:
            change = change._replace(affects=tuple(u for u in change.affects if is_unit(_aliases(report, u))))
        fields = tuple(f for f in change.fields if is_key((*f.path, ".".join(f.path), f.label)))
        if fields == change.fields and (fields or not keys):
            kept.append(change)
        elif fields:
            reason = fields[0].reason if all(field.reason for field in fields) else ""
            kept.append(change._replace(fields=fields, figures=(), reason=reason))
    report.hidden += _count(report.changes) - _count(kept) + len(report.not_analysed)
    report.changes, report.not_analysed = kept, []
    named = {name for change in kept for name in (change.id, *change.affects, *change.added, *change.removed)}
    report.units = {unit: name for unit, name in report.units.items() if unit in named}


def _count(changes: list[Change]) -> int:
    return sum(len(change.fields) or 1 for change in changes)


def _test(patterns: list[str]) -> Test:
    if not patterns:
        return lambda names: True
    pattern = re.compile("|".join(map(translate, patterns)), re.IGNORECASE)
    return lambda names: any(map(pattern.match, names))


def _unit_names(report: Report, change: Change) -> list[str]:
    names = [*change.affects, *change.added, *change.removed]
    if change.kind in ("unit", "menu", "buildlist", "menuentry"):
        names += [*change.id.partition("~")[0].split("/"), change.renamed_from]
    return [alias for name in names if name for alias in _aliases(report, name)]


def _aliases(report: Report, unit: str) -> list[str]:
    names = [unit, unit.rpartition("/")[2]]  # a Crusades unit also goes by its plain name
    return [*names, report.units[unit].title] if unit in report.units else names
