"""Runs the registered rules at the levels that a mod's tdfkit.yaml sets, and words their findings."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from ..game.elements import Element
from ..mods.mod import Mod
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.encodings import fold
from ..text.suggestions import did_you_mean
from . import dialects, rules  # noqa: F401 (importing them registers the rules)
from .findings import Finding
from .registry import RULES, Level, Rule
from .rules.syntax import scanned
from .severity import SEVERITIES
from .view import View

# Raised while a mod is opened and parsed. Their levels can be set too.
READING_CODES = frozenset(
    """
    acs-comment bad-encoding bad-key binary-config comment-hides-lines comment-in-value empty-name
    extra-semicolon missing-brace missing-equals missing-key missing-semicolon not-text nul-byte
    quoted-value repeated-key
    semicolon-after-section stray-brace stray-text text-after-string too-deep too-many-diagnostics
    unclosed-comment unclosed-name unclosed-quote unclosed-section utf8-text
    ambiguous-folder archive-mounted archive-not-mounted archive-trailer case-clash several-mods
    shadowed-files skipped-file
    """.split()  # noqa: SIM905
)


class Linter:
    def __init__(self, mod: Mod) -> None:
        self._config = mod.config
        self._chosen = cast("dict[str, Level]", mod.config.lint)
        self.rules = {rule.code: rule for rule in RULES if not rule.dialects or mod.dialect in rule.dialects}
        # Little of the Kingdoms loader has been traced, so only a file that it cannot parse is surely wrong.
        self._gravest: Severity = "warning" if mod.dialect == "kingdoms" else "error"

    def run(self, view: View, view_for: Callable[[Rule], View] | None = None) -> list[Finding]:
        """The findings of every rule that is on, and the scanner's faults that no rule takes up."""
        found = [f for f in scanned(view) if f.code not in self.rules and self._chosen.get(f.code) != "off"]
        for code, rule in self.rules.items():
            if self._chosen.get(code, rule.level) != "off":
                found += (f._replace(code=code) for f in rule.check(view_for(rule) if view_for else view))
        return found

    def diagnose(self, findings: Iterable[Finding]) -> Iterator[Diagnostic]:
        """Each finding with its level, its line and its hint."""
        fields: dict[Element, dict[str, Element] | None] = {}
        for found in findings:
            at, rule, severity = found.at, self.rules.get(found.code), self._severity(found)
            hint = (found.hint if isinstance(found.hint, str) else found.hint()) or (
                rule.hint if rule else ""
            )
            if isinstance(at, Diagnostic):
                yield at._replace(severity=severity, hint=hint)
                continue
            if found.key and at not in fields:
                fields[at] = None
                at = at.field(found.key) or at
            elif found.key:  # a second look-up in one section, of which there may be thousands
                index = fields[at] = fields[at] or {field.key: field for field in at.fields()}
                at = index.get(fold(found.key), at)
            yield at.diagnostic(found.code, severity, _named(found), hint)

    def at_chosen_levels(self, diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
        for found in diagnostics:
            if (level := self._chosen.get(found.code, found.severity)) != "off":
                yield found._replace(severity=level)

    def config_faults(self) -> Iterator[Diagnostic]:
        """An error for each name in the settings that is no rule."""
        known = [*(rule.code for rule in RULES), *sorted(READING_CODES)]
        for name in (name for name in self._chosen if name not in known):
            message, line = (
                f"there is no rule named {excerpt(name)}",
                self._config.lines.get(f"lint.{name}", 0),
            )
            yield Diagnostic(
                "bad-config", "error", message, self._config.file, line, hint=did_you_mean(name, known)
            )

    def _severity(self, found: Finding) -> Severity:
        if (chosen := self._chosen.get(found.code, "off")) != "off":
            return chosen
        levels = [found.at_most, "error" if isinstance(found.at, Diagnostic) else self._gravest]
        if rule := self.rules.get(found.code):
            levels.append("warning" if rule.level == "off" else rule.level)
        return max(levels, key=SEVERITIES.index)


def _named(found: Finding) -> str:
    if found.about is None:
        return found.message
    name = found.about.name
    return f"{name if name.isprintable() and 0 < len(name) < 64 else excerpt(name)}: {found.message}"


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted by file and line, without repeats."""
    return sorted(set(diagnostics), key=lambda d: (d.file.lower(), d.file, d.line, d.column, d[:3]))
