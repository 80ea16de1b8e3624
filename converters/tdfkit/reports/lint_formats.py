"""A lint report as text, JSON, GitHub annotations or SARIF."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..checks.report import LintReport
from ..checks.rules.addons import noun_of
from ..checks.rules.syntax import says_the_same
from ..checks.severity import SEVERITIES, gravest_first
from ..editing.plan import some_of
from ..game.addons import Account
from ..game.loading import group
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import UsageError
from ..text.plural import plural
from .sarif import sarif_log
from .terminal import format_diagnostic, paint, safe

FORMATS = ("text", "json", "github", "sarif")

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_OTHER_PLACES = 3
_MOST_WARNINGS = 90  # at five lines each at most, a report that people still read to its end

Finding = list[Diagnostic]  # the places of one cause


def render_lint(
    report: LintReport, format: str, *, colour: bool = False, everything: bool = False, advice: bool = True
) -> str:
    """The report, ending in a line break unless it is empty.

    JSON is always complete. The others leave notes out, and text some places and warnings too, unless
    `everything` is asked for. Without `advice`, options and settings go unmentioned.
    """
    if format not in FORMATS:
        message = f"unknown format {excerpt(format)}; expected one of {', '.join(FORMATS)}"
        raise UsageError(Diagnostic("bad-option", "error", message))
    if format == "text":
        return "".join(f"{line}\n" for line in _text(report, colour, everything, advice))
    listed = [
        found for found in report.beneath(report.repository_folder) if everything or found.severity != "note"
    ]
    if format == "github":
        return render_annotations(listed)
    import json  # slow to import, and text does without it

    return (
        json.dumps(report.to_dict() if format == "json" else sarif_log(listed, report, advice), indent=2)
        + "\n"
    )


def render_annotations(diagnostics: Iterable[Diagnostic]) -> str:
    """Workflow commands, the gravest first, since GitHub shows only the first few."""
    return "".join(map(_annotation, gravest_first(diagnostics)))


def _annotation(found: Diagnostic) -> str:
    properties = {"file": found.file, "line": found.line, "col": found.column, "title": found.code}
    listed = ",".join(f"{k}={safe(str(v)).translate(_IN_PROPERTY)}" for k, v in properties.items() if v)
    message = "\n".join(safe(part) for part in (found.message, found.hint) if part)
    return f"::{_COMMANDS[found.severity]} {listed}::{message.translate(_IN_MESSAGE)}\n"


def _text(report: LintReport, colour: bool, everything: bool, advice: bool) -> Iterator[str]:
    diagnostics = report.beneath(report.folder)
    findings = [[diagnostics[position] for position in places] for places in report.findings()]
    listed, left_out = (findings, []) if everything else _shortened(findings)
    for first, *others in listed:
        yield format_diagnostic(first, colour)
        also = paint("also:", "dim", colour)
        if everything:
            yield from (f"  {also} {safe(found.place)}: {safe(found.message)}" for found in others)
        elif others:
            more = f" and {len(others) - _OTHER_PLACES:,} more" if others[_OTHER_PLACES:] else ""
            yield f"  {also} {', '.join(safe(_line(found)) for found in others[:_OTHER_PLACES])}{more}"
    for level in SEVERITIES:
        if codes := Counter(first.code for first, *_ in left_out if first.severity == level):
            counts = ", ".join(f"{count:,} {code}" for code, count in codes.most_common())
            yield f"{level.capitalize()}s not listed: {counts}."
    if left_out and advice:
        yield "List them with --all, or one rule's with --select."
    if report.fixable and advice:
        yield f"--fix mends {plural(report.fixable, 'place')}."
    if report.account:
        yield from map(safe, _over_base(report.account))
    yield _totals(report, findings)


def _over_base(account: Account) -> Iterator[str]:
    # A copy of a base's file overrides all that it holds, most of it with the same text.
    overrides = [
        each for each in account.overridden if not says_the_same(each.definition.node, each.replaced.node)
    ]
    overridden = [override.definition for override in overrides]
    lost = [loss.definition for loss in account.lost]
    for verb, definitions in (("Adds", account.added), ("Overrides", overridden), ("Hides", lost)):
        by_kind = group((noun_of(found), found.name) for found in definitions)
        if parts := [f"{plural(len(names), noun)} ({some_of(names)})" for noun, names in by_kind.items()]:
            yield f"{verb} {', '.join(parts)}."
    if idle := [own.name for own, _, in_effect in overrides if not in_effect]:
        yield f"The game keeps the base's {some_of(idle)} all the same."
    if account.replaced_files:
        yield f"Replaces {plural(len(account.replaced_files), 'file')} of the base ({some_of(account.replaced_files)})."


def _shortened(findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """What is listed and what is only counted. Warnings are cut from the rules that have the most."""
    seen: Counter[str] = Counter()
    ranks = {}
    for position, (first, *_) in enumerate(findings):
        if first.severity == "warning":
            seen[first.code] += 1
            ranks[position] = seen[first.code]
    kept = set(sorted(ranks, key=ranks.__getitem__)[:_MOST_WARNINGS])
    kept.update(position for position, places in enumerate(findings) if places[0].severity == "error")
    return [findings[at] for at in sorted(kept)], [
        found for at, found in enumerate(findings) if at not in kept
    ]


def _line(found: Diagnostic) -> str:
    return found._replace(column=0).place


def _totals(report: LintReport, findings: list[Finding]) -> str:
    counts = Counter(first.severity for first, *_ in findings)
    found = ", ".join(plural(counts[level], level) for level in SEVERITIES if counts[level]) or "No findings"
    places = f" at {len(report):,} places" if len(report) > len(findings) else ""
    change = "" if report.fixed is None else f" Only what is new is reported; {report.fixed:,} fixed."
    return f"{found}{places} in {plural(report.files, 'file')}, read as {report.dialect}.{change}"
