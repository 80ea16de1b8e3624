"""The result of linting a mod."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import Any

from ..game.model import Game
from ..text.diagnostics import Diagnostic
from .linter import Linter, in_order
from .rules.keys import unknown_key
from .severity import SEVERITIES
from .view import View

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
            "diagnostics": [found.to_dict() for found in self],
        }


def lint_game(game: Game) -> LintReport:
    """Every finding in a mod's own files."""
    mod, view, linter = game.mod, View(game), Linter(game.mod)
    found = list(linter.diagnose(linter.run(view)))
    opening = [*linter.config_faults(), *linter.at_chosen_levels(mod.diagnostics)]
    # These name files from the top of the source, which may lie above the mod's root.
    for item in opening:
        above = mod.root and (item.file == mod.config.file or not mod.find(item.file)) and item.file
        found.append(
            item._replace(file=posixpath.relpath(f"/{item.file}", f"/{mod.root}")) if above else item
        )
    return LintReport(in_order(found), mod.dialect, len(view.files))


def unknown_keys(game: Game) -> set[str]:
    """The folded keys of a mod that the field table lacks."""
    return {found.key for found in unknown_key(View(game))}


def combine(reports: Sequence[LintReport], here: str) -> LintReport:
    """One report whose files are relative to the current folder, which is `here` in the repository."""
    if len(reports) == 1:
        return reports[0]
    diagnostics = in_order([found for report in reports for found in report.beneath(report.folder)])
    dialects = ", ".join(dict.fromkeys(report.dialect for report in reports))
    return LintReport(diagnostics, dialects, sum(report.files for report in reports), repository_folder=here)
