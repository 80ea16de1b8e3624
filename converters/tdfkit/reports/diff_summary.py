"""What a report opens with: its counts, and its gravest problems."""

from collections import Counter
from collections.abc import Iterator

from ..checks.severity import SEVERITIES, gravest_first
from ..compare.model import Move, Report
from ..text.diagnostics import Diagnostic
from .diff_wording import KIND_WORDS, RAW_MENU_KINDS
from .plural import plural

_MOST_PROBLEMS_FIRST = 20
_MOST_CLAUSES = 4  # in one sentence


def summary_of(report: Report) -> list[str]:
    """Sentences, none of which holds a user's text."""
    return [*_changes(report), *_caveats(report), *_files(report)]


def split_problems(report: Report) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The diagnostics to show before the changes, and those so many that they go after. The worst lead."""
    ordered = gravest_first(report.diagnostics)
    if len(ordered) <= _MOST_PROBLEMS_FIRST:
        return ordered, []
    levels = Counter(found.severity for found in ordered)
    first = max(levels["error"], min(len(ordered) - levels["note"], _MOST_PROBLEMS_FIRST))
    return ordered[:first], ordered[first:]


def real_moves(report: Report) -> list[Move]:
    """Those that change more than letter case."""
    return [move for move in report.moved if move.old.lower() != move.new.lower()]


def _changes(report: Report) -> list[str]:
    counts = Counter((change.kind, change.status) for change in report.changes if not change.reason)
    clauses = []
    for kind, noun in KIND_WORDS.items():
        found = [(counts[kind, s], s) for s in ("changed", "added", "removed") if counts[kind, s]]
        if found and not (kind in RAW_MENU_KINDS and counts["menu", "changed"]):
            rest = "".join(f", {number:,} {status}" for number, status in found[1:])
            clauses.append(f"{plural(found[0][0], noun)} {found[0][1]}{rest}")
    if len(clauses) > _MOST_CLAUSES:
        return [f"{clause}." for clause in clauses]
    if clauses:
        return [f"{'; '.join(clauses)}."]
    if report.unreadable or report.not_analysed or report.hidden:
        return ["No changes to the game in what was compared."]
    return ["No changes to the game." if report.changes else "No changes."]


def _caveats(report: Report) -> Iterator[str]:
    if report.unreadable:
        yield f"{plural(len(report.unreadable), 'file')} unreadable, so this report may be incomplete."
    levels = Counter(found.severity for found in report.introduced)
    if levels or report.fixed:
        new = ", ".join(plural(levels[level], level) for level in SEVERITIES if levels[level])
        yield f"Findings: {new or 'none'} introduced, {report.fixed:,} fixed."
    idle = (sum(1 for f in change.fields if f.reason) or bool(change.reason) for change in report.changes)
    if count := sum(idle):
        yield f"{plural(count, 'change')} with no effect."


def _files(report: Report) -> Iterator[str]:
    if report.not_analysed:
        yield f"{plural(len(report.not_analysed), 'other file')} changed, not analysed."
    if report.formatting_only:
        checksums = " (this still changes TA's multiplayer checksums)" if report.dialect == "ta" else ""
        yield f"{plural(len(report.formatting_only), 'file')} changed only in formatting{checksums}."
    if moves := len(real_moves(report)):
        yield f"{plural(moves, 'file')} moved or renamed."
    if respelt := len(report.moved) - moves:
        yield f"{plural(respelt, 'file name')} changed only in letter case."
    if report.hidden:
        yield f"The filters hide {plural(report.hidden, 'change')}."
