"""Runs the registered rules, and turns their findings into diagnostics."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator

from ..game.elements import Element
from ..mods.mod import Mod
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.spans import TextEdit
from .findings import Finding
from .ignoring import Ignored
from .levels import Filters, Levels
from .registry import Rule, rules_for
from .rules.syntax import scanned
from .view import View


class Linter:
    def __init__(self, mod: Mod, filters: Filters | None = None) -> None:
        filters = filters or Filters()
        self._mod = mod
        self.levels, self._ignored = Levels(mod, filters), Ignored(mod, filters.exclude)
        self._rules = rules_for(mod.dialect)
        self.by_code = {rule.code: rule for rule in self._rules}
        self.causes: dict[tuple[str, str], str] = {}
        """By code and message, the cause of each diagnostic that `diagnose` has given."""
        self.edits: dict[str, set[TextEdit]] = {}
        """By path, the edits that fix some of them."""
        self.fixable: Counter[str] = Counter()
        """How many those are, by code."""

    def run(
        self, view: View, view_for: Callable[[Rule], View] | None = None, *, fixable_only: bool = False
    ) -> list[Finding]:
        """The findings of every rule that is on, and the scanner's faults that no rule takes up."""
        found = [
            f for f in scanned(view) if f.code not in self.by_code and self.levels.is_on(f.code, "error")
        ]
        for rule in self._rules:
            if self.levels.is_on(rule.code, rule.level) and (rule.fix or not fixable_only):
                found += (
                    f._replace(code=rule.code) for f in rule.check(view_for(rule) if view_for else view)
                )
        return found

    def diagnose(self, findings: Iterable[Finding]) -> list[Diagnostic]:
        """The findings that are not silenced, each with its level, its line and its hint."""
        indexes: dict[Element, dict[str, Element] | None] = {}
        # A template's line is at fault once, however many definitions inherit it.
        by_line: dict[Hashable, list[tuple[Finding, Diagnostic]]] = {}
        for found in findings:
            severity, at = self.levels.of(found, self.by_code.get(found.code)), found.at
            if isinstance(at, Diagnostic):
                placed = at._replace(severity=severity)
            else:
                placed = _pointed_at(at, found.key, indexes).diagnostic(found.code, severity, _named(found))
            if self.levels.is_wanted(severity) and not self._ignored.covers(placed, found.path):
                line = found.code, placed.place, found.message, placed.line or found.about
                by_line.setdefault(line, []).append((found, placed))
        return [
            self._completed(*alike[0], len({found.about for found, _ in alike})) for alike in by_line.values()
        ]

    def filtered(self, diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
        """The faults of opening a mod, at their chosen levels and without those that are left out."""
        for found in diagnostics:
            severity = self.levels.chosen(found.code, found.severity)
            is_on = self.levels.is_on(found.code, severity) and self.levels.is_wanted(severity)
            if is_on and not self._ignored.has_path(found.file):
                yield found._replace(severity=severity)

    def _completed(self, found: Finding, placed: Diagnostic, definitions: int) -> Diagnostic:
        """With its hint. Its cause and its fix are recorded."""
        rule = self.by_code.get(found.code)
        self.causes[placed.code, placed.message] = fold(found.cause or found.message)
        if rule and rule.fix and (edits := rule.fix(self._mod.tree(found.path), placed)):
            self.edits.setdefault(found.path, set()).update(edits)
            self.fixable[found.code] += 1
        hint = (found.hint if isinstance(found.hint, str) else found.hint()) or (rule.hint if rule else "")
        if definitions > 1 and not isinstance(found.at, Diagnostic):
            hint += f" {definitions} definitions inherit this line."
        return placed._replace(hint=hint)


def _pointed_at(section: Element, key: str, indexes: dict[Element, dict[str, Element] | None]) -> Element:
    """The section's field, if it has one. A section is indexed at its second look-up: there may be thousands."""
    if not key:
        return section
    if section not in indexes:
        indexes[section] = None
        return section.field(key) or section
    index = indexes[section] = indexes[section] or {field.key: field for field in section.fields()}
    return index.get(fold(key), section)


def _named(found: Finding) -> str:
    if found.about is None:
        return found.message
    name = found.about.name
    return f"{name if name.isprintable() and 0 < len(name) < 64 else excerpt(name)}: {found.message}"


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """By file and line, without repeats. A template's errors come first, since others follow from them."""

    def order(found: Diagnostic) -> tuple[object, ...]:
        is_template_error = found.severity == "error" and "/templates/" in f"/{found.file.lower()}"
        return not is_template_error, found.file.lower(), found.file, found.line, found.column, found[:3]

    return sorted(dict.fromkeys(diagnostics), key=order)
