"""The result of linting a mod."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import Any

from ..game.model import Game
from ..text.diagnostics import Diagnostic
from .checker import checker_for
from .findings import diagnose, in_order
from .rules import Levels
from .severity import SEVERITIES

FORMAT_VERSION = 1


class LintReport:
    """Findings in file order. Iterating gives the diagnostics, whose files are relative to the mod."""

    def __init__(
        self,
        diagnostics: list[Diagnostic],
        dialect: str,
        files: int,
        *,
        folder: str = "",
        repository_folder: str = "",
    ) -> None:
        self.diagnostics = diagnostics
        self.dialect = dialect
        self.files = files
        """How many data files were checked."""
        self.folder = folder
        """Where the mod's paths start, as seen from the current folder."""
        self.repository_folder = repository_folder
        """The same, as seen from the top of the git repository."""

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self.diagnostics)

    def __len__(self) -> int:
        return len(self.diagnostics)

    def counts(self) -> dict[str, int]:
        return {level: sum(found.severity == level for found in self) for level in SEVERITIES}

    def beneath(self, folder: str) -> list[Diagnostic]:
        """The diagnostics with `folder` put before each file."""
        return [
            found._replace(file=posixpath.normpath(posixpath.join(folder, found.file)))
            if found.file
            else found
            for found in self
        ]

    def to_dict(self) -> dict[str, Any]:
        """The report as lint.schema.json describes it."""
        return {
            "version": FORMAT_VERSION,
            "dialect": self.dialect,
            "files": self.files,
            "counts": self.counts(),
            "diagnostics": [found._asdict() for found in self],
        }


def lint_game(game: Game) -> LintReport:
    """Every finding in a mod's own files."""
    mod = game.mod
    levels = Levels(mod.config)
    checker = checker_for(game, levels)
    scope = checker.everything()
    found = list(diagnose(checker.run(scope), levels))
    opening = levels.faults() + [
        item._replace(severity=levels.severity(item.code, item.severity))
        for item in mod.diagnostics
        if item.code not in levels.off
    ]
    # These name files from the top of the source, which may lie above the mod's root.
    for item in opening:
        above = mod.root and (item.file == mod.config.file or not mod.find(item.file)) and item.file
        found.append(
            item._replace(file=posixpath.relpath(f"/{item.file}", f"/{mod.root}")) if above else item
        )
    return LintReport(in_order(found), mod.dialect, len(scope.paths))


def combine(reports: Sequence[LintReport], here: str) -> LintReport:
    """One report whose files are relative to the current folder, which is `here` in the repository."""
    if len(reports) == 1:
        return reports[0]
    diagnostics = in_order([found for report in reports for found in report.beneath(report.folder)])
    dialects = ", ".join(dict.fromkeys(report.dialect for report in reports))
    return LintReport(diagnostics, dialects, sum(report.files for report in reports), repository_folder=here)
