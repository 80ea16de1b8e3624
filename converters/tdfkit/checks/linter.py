"""Runs the registered rules at the levels that a mod's tdfkit.yaml sets, and words their findings."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, cast

from ..game.elements import Element
from ..mods.mod import Mod
from ..storage.patterns import path_matcher
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.encodings import fold
from ..text.errors import InputError, UsageError
from ..text.spans import TextEdit
from ..text.suggestions import did_you_mean
from .findings import Finding
from .ignoring import IgnoreComments
from .registry import RULES, Level, Rule, rules_for
from .rules.syntax import scanned
from .severity import SEVERITIES
from .view import View

# Raised while a mod is opened and parsed. Their levels can be set too.
READING_CODES = frozenset(
    """
    acs-comment bad-encoding bad-key binary-config comment-hides-lines comment-in-value empty-name
    merge-conflict missing-brace missing-key not-text nul-byte
    quoted-value stray-text text-after-string too-deep too-many-diagnostics
    unclosed-comment unclosed-name unclosed-quote unclosed-section utf8-text
    ambiguous-folder archive-mounted archive-not-mounted archive-trailer case-clash mostly-unread several-mods
    shadowed-files skipped-file
    """.split()  # noqa: SIM905
)


class Filters(NamedTuple):
    """What a caller leaves out, besides what the mod's own settings do."""

    select: Collection[str] = ()
    """Only these rules, even if they are off."""
    ignore: Collection[str] = ()
    exclude: Collection[str] = ()
    """Patterns of paths."""
    level: Severity = "note"
    """The lowest that is wanted."""


class Linter:
    def __init__(self, mod: Mod, filters: Filters | None = None) -> None:
        self._mod, self._filters = mod, filters or Filters()
        if faults := [
            _no_such_rule(n) for n in (*self._filters.select, *self._filters.ignore) if not _is_rule(n)
        ]:
            raise UsageError(*(fault._replace(code="bad-option") for fault in faults))
        self._chosen = cast("dict[str, Level]", mod.config.lint)
        self._excluded = path_matcher((*mod.config.lint_ignore, *self._filters.exclude))
        self._comments: dict[str, IgnoreComments] = {}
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
        found = [f for f in scanned(view) if f.code not in self.by_code and self._is_on(f.code, "error")]
        for rule in self._rules:
            if self._is_on(rule.code, rule.level) and (rule.fix or not fixable_only):
                found += (
                    f._replace(code=rule.code) for f in rule.check(view_for(rule) if view_for else view)
                )
        return found

    def diagnose(self, findings: Iterable[Finding]) -> list[Diagnostic]:
        """The findings that are not silenced, each with its level, its line and its hint."""
        fields: dict[Element, dict[str, Element] | None] = {}
        by_line: dict[tuple[object, ...], tuple[Diagnostic, set[object]]] = {}
        for found in findings:
            severity, at = self._severity(found), found.at
            if isinstance(at, Diagnostic):
                worded = at._replace(severity=severity)
            else:
                worded = _pointed_at(at, found.key, fields).diagnostic(found.code, severity, _named(found))
            if not self._is_wanted(worded, found.path) or self._is_silenced(worded, found.path):
                continue
            # A template's line is at fault once, however many definitions inherit it.
            line = (worded.code, worded.place, found.message, worded.line or found.about)
            if line not in by_line:
                hint = found.hint if isinstance(found.hint, str) else found.hint()
                rule = self.by_code.get(found.code)
                by_line[line] = worded._replace(hint=hint or (rule.hint if rule else "")), set()
                self.causes[worded.code, worded.message] = fold(found.cause or found.message)
                if rule and rule.fix and (edits := rule.fix(self._mod.tree(found.path), worded)):
                    self.edits.setdefault(found.path, set()).update(edits)
                    self.fixable[found.code] += 1
            if not isinstance(at, Diagnostic):
                by_line[line][1].add(found.about)
        return [
            found._replace(hint=f"{found.hint} {len(heirs)} definitions inherit this line.")
            if len(heirs) > 1
            else found
            for found, heirs in by_line.values()
        ]

    def at_chosen_levels(self, diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
        for found in diagnostics:
            level = self._chosen.get(found.code, "off")
            found = found if level == "off" else found._replace(severity=level)
            if self._is_on(found.code, found.severity) and self._is_wanted(found, found.file):
                yield found

    def config_faults(self) -> Iterator[Diagnostic]:
        """An error for each name in the settings that is no rule."""
        config = self._mod.config
        for name in (name for name in self._chosen if not _is_rule(name)):
            yield _no_such_rule(name)._replace(file=config.file, line=config.lines.get(f"lint.{name}", 0))

    def _is_on(self, code: str, usual: Level) -> bool:
        select, ignore, _, lowest = self._filters
        level = self._chosen.get(code, usual)
        if code in ignore or select:
            return code in select and code not in ignore
        return level != "off" and SEVERITIES.index(level) <= SEVERITIES.index(lowest)

    def _is_wanted(self, found: Diagnostic, path: str) -> bool:
        if self._excluded and found.file and (self._excluded.match(path) or self._excluded.match(found.file)):
            return False
        # A project that patches a file of its base ships a copy of it, whose other lines are not its author's.
        if found.severity != "error" and found.file in getattr(self._mod.container, "patched", ()):
            return False
        return SEVERITIES.index(found.severity) <= SEVERITIES.index(self._filters.level)

    def _is_silenced(self, found: Diagnostic, path: str) -> bool:
        if found.file not in self._comments:
            mod, data = self._mod, b""
            with suppress(InputError, KeyError, OSError):  # the file's own fault is reported elsewhere
                is_parsed = mod.is_data(path) and not mod.compiled_from
                data = mod.tree(path).data if is_parsed else mod.read_source(found.file)
            self._comments[found.file] = IgnoreComments(data)
        return self._comments[found.file].silence(found.code, found.line)

    def _severity(self, found: Finding) -> Severity:
        if (chosen := self._chosen.get(found.code, "off")) != "off":
            return chosen
        levels = [found.at_most]
        if self._mod.dialect == "kingdoms" and not isinstance(found.at, Diagnostic):
            levels.append("warning")  # little of its loader has been traced
        if rule := self.by_code.get(found.code):
            levels.append("warning" if rule.level == "off" else rule.level)
        return max(levels, key=SEVERITIES.index)


def _all_codes() -> list[str]:
    return sorted(READING_CODES.union(rule.code for rule in rules_for()))


def _is_rule(name: str) -> bool:
    """The rules of the other dialects are imported only for a name that those at hand lack."""
    return name in READING_CODES or any(rule.code == name for rule in RULES) or name in _all_codes()


def _no_such_rule(name: str) -> Diagnostic:
    hint = did_you_mean(name, _all_codes())
    return Diagnostic("bad-config", "error", f"there is no rule named {excerpt(name)}", hint=hint)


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
