"""Which rules are on, and at which level, by a mod's tdfkit.yaml and a caller's filters."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, cast

from ..mods.mod import Mod
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.errors import UsageError
from ..text.suggestions import did_you_mean
from .findings import Finding
from .registry import RULES, Level, Rule, rules_for
from .severity import SEVERITIES

# Raised while a mod is opened and parsed. Their levels can be set too.
READING_CODES = frozenset(
    """
    acs-comment bad-encoding bad-key binary-config comment-hides-lines comment-in-value empty-name
    merge-conflict missing-brace missing-key not-text nul-byte
    quoted-value stray-text text-after-string too-deep too-many-diagnostics
    unclosed-comment unclosed-name unclosed-quote unclosed-section utf8-text
    ambiguous-folder archive-mounted archive-not-mounted archive-trailer case-clash mostly-unread several-mods
    shadowed-files skipped-file tdf-in-yaml value-cut-by-comment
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


class Levels:
    def __init__(self, mod: Mod, filters: Filters) -> None:
        if unknown := [name for name in (*filters.select, *filters.ignore) if not _is_rule(name)]:
            raise UsageError(*(_no_such_rule(name)._replace(code="bad-option") for name in unknown))
        self._mod, self._filters = mod, filters
        self._chosen = cast("dict[str, Level]", mod.config.lint)

    def is_on(self, code: str, usual: Level) -> bool:
        if code in self._filters.ignore:
            return False
        if self._filters.select:
            return code in self._filters.select
        return self.is_wanted(self._chosen.get(code, usual))

    def is_wanted(self, level: Level) -> bool:
        return level != "off" and SEVERITIES.index(level) <= SEVERITIES.index(self._filters.level)

    def chosen(self, code: str, usual: Severity) -> Severity:
        level = self._chosen.get(code, usual)
        return usual if level == "off" else level

    def of(self, found: Finding, rule: Rule | None) -> Severity:
        ceilings = [found.at_most]
        if self._mod.dialect == "kingdoms" and not isinstance(found.at, Diagnostic):
            ceilings.append("warning")  # little of its loader has been traced
        if rule:
            ceilings.append("warning" if rule.level == "off" else rule.level)
        return self.chosen(found.code, max(ceilings, key=SEVERITIES.index))

    def config_faults(self) -> Iterator[Diagnostic]:
        """An error for each name in the settings that is no rule."""
        config = self._mod.config
        for name in (name for name in self._chosen if not _is_rule(name)):
            yield _no_such_rule(name)._replace(file=config.file, line=config.lines.get(f"lint.{name}", 0))


def _all_codes() -> list[str]:
    return sorted(READING_CODES.union(rule.code for rule in rules_for()))


def _is_rule(name: str) -> bool:
    """The rules of the other dialects are imported only for a name that those at hand lack."""
    return name in READING_CODES or any(rule.code == name for rule in RULES) or name in _all_codes()


def _no_such_rule(name: str) -> Diagnostic:
    hint = did_you_mean(name, _all_codes())
    return Diagnostic("bad-config", "error", f"there is no rule named {excerpt(name)}", hint=hint)
