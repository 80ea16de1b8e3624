"""The result of linting a mod."""

import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..game.addons import Account
from ..game.loading import group
from ..game.model import Game
from ..text.diagnostics import Diagnostic, Severity
from .introduced import introduced_findings
from .levels import Filters
from .linter import Linter, in_order
from .rules.keys import unknown_key
from .severity import SEVERITIES
from .view import View

FORMAT_VERSION = 1


@dataclass
class LintReport:
    """Iterating gives the diagnostics, one for each place, whose files are relative to the mod."""

    diagnostics: list[Diagnostic]
    dialect: str
    files: int
    """How many data files were checked."""
    causes: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """What diagnostics of one rule must share to be one finding, by code and message."""
    fixed: int | None = None
    """In a report of what is new since a revision, how many of that revision's diagnostics are gone."""
    fixable: int = 0
    """How many diagnostics have a certain fix."""
    account: Account | None = None
    """With a base: what the mod adds to it, overrides and hides."""
    folder: str = ""
    """Where the mod's paths start, as seen from the current folder."""
    repository_folder: str = ""
    """The same, as seen from the top of the git repository."""

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self.diagnostics)

    def __len__(self) -> int:
        return len(self.diagnostics)

    def counts(self) -> dict[str, int]:
        return {level: sum(found.severity == level for found in self) for level in SEVERITIES}

    def findings(self) -> list[list[int]]:
        """For each cause, the positions in `diagnostics` of its places. The gravest come first."""
        causes = (
            (SEVERITIES.index(d.severity), d.code, self.causes.get((d.code, d.message), d.message))
            for d in self
        )
        groups = group((cause, position) for position, cause in enumerate(causes))
        return [groups[cause] for cause in sorted(groups, key=lambda cause: cause[0])]

    def beneath(self, folder: str) -> list[Diagnostic]:
        """The diagnostics with `folder` put before each file."""
        return [
            d._replace(file=posixpath.normpath(posixpath.join(folder, d.file))) if d.file else d for d in self
        ]

    def to_dict(self) -> dict[str, Any]:
        """The report as lint.schema.json describes it."""
        return {
            "version": FORMAT_VERSION,
            "dialect": self.dialect,
            "files": self.files,
            "counts": self.counts(),
            "diagnostics": [found.to_dict() for found in self],
            "findings": self.findings(),
            "fixable": self.fixable,
            **({"over_base": self.account.to_dict()} if self.account else {}),
            **({} if self.fixed is None else {"fixed": self.fixed}),
        }


def lint_game(
    game: Game,
    filters: Filters | None = None,
    *,
    level: Severity = "note",
    paths: Collection[str] | None = None,
) -> LintReport:
    """Every finding in a mod's own files, or in those `paths` of them."""
    view, linter = View(game, paths), Linter(game.mod, filters or Filters(level=level))
    found = linter.diagnose(linter.run(view)) + _from_opening(game, linter)
    return LintReport(
        in_order(found),
        game.dialect,
        len(view.files),
        linter.causes,
        None,
        linter.fixable.total(),
        view.account,
    )


def lint_change(old: Game, new: Game, changed_paths: Collection[str], filters: Filters) -> LintReport:
    """The findings that the new version has and the old one lacks."""
    linter = Linter(new.mod, filters)
    found, fixed = introduced_findings(old, new, changed_paths, linter=linter)
    known = {(fault.code, fault.message) for fault in _from_opening(old, Linter(old.mod))}
    found += [fault for fault in _from_opening(new, linter) if (fault.code, fault.message) not in known]
    return LintReport(
        in_order(found),
        new.dialect,
        sum(map(new.mod.is_data, new.mod.paths)),
        linter.causes,
        fixed,
        linter.fixable.total(),
    )


def unknown_keys(game: Game) -> set[str]:
    """The folded keys of a mod that the field table lacks."""
    return {found.key for found in unknown_key(View(game))}


def _from_opening(game: Game, linter: Linter) -> list[Diagnostic]:
    """These name files from the top of the source, which may lie above the mod's root."""
    mod, found = game.mod, []
    loading = [fault for fault in game.index.diagnostics if fault.code not in linter.by_code]
    for item in [
        *linter.levels.config_faults(),
        *linter.filtered([*mod.diagnostics, *loading]),
    ]:
        above = mod.root and (item.file == mod.config.file or not mod.find(item.file)) and item.file
        found.append(
            item._replace(file=posixpath.relpath(f"/{item.file}", f"/{mod.root}")) if above else item
        )
    return found


def combine(reports: Sequence[LintReport], here: str) -> LintReport:
    """One report whose files are relative to the current folder, which is `here` in the repository."""
    if len(reports) == 1:
        return reports[0]
    return LintReport(
        in_order(found for report in reports for found in report.beneath(report.folder)),
        ", ".join(dict.fromkeys(report.dialect for report in reports)),
        sum(report.files for report in reports),
        {key: cause for report in reports for key, cause in report.causes.items()},
        None if reports[0].fixed is None else sum(report.fixed or 0 for report in reports),
        sum(report.fixable for report in reports),
        repository_folder=here,
    )
