"""Find what the engine would punish."""

import os
from collections.abc import Sequence

from ..checks.report import LintReport, combine, lint_game
from ..game.model import load_game
from ..mods.mod import Mod
from ..storage.limits import Limits
from ..text.diagnostics import Diagnostic
from .opening import ModSource, check_has_data, open_mod


def lint(
    source: ModSource,
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    base: ModSource | None = None,
    limits: Limits | None = None,
) -> LintReport:
    """The findings in a mod or in one file. `base` is the game that it overlays, which is not checked."""
    with open_mod(source, dialect=dialect, encoding=encoding, base=base, limits=limits, partial=True) as mod:
        check_has_data(mod)
        report = lint_game(load_game(mod))
        if isinstance(source, str | os.PathLike):
            report.folder, report.repository_folder = _folders(source, mod)
        return report


def lint_several(
    sources: Sequence[ModSource],
    *,
    dialect: str | None = None,
    encoding: str | None = None,
    base: ModSource | None = None,
) -> LintReport:
    """One report on several mods or files, each checked by itself."""
    reports = [lint(source, dialect=dialect, encoding=encoding, base=base) for source in sources]
    return combine(reports, _within_repository(""))


def rebased(diagnostics: list[Diagnostic], source: str, dialect: str | None = None) -> list[Diagnostic]:
    """A mod's diagnostics, with their files as seen from the top of the git repository."""
    with open_mod(source, dialect=dialect, partial=True) as mod:
        return LintReport(diagnostics, mod.dialect, 0).beneath(_folders(source, mod)[1])


def _folders(source: str | os.PathLike[str], mod: Mod) -> tuple[str, str]:
    """Where the mod's paths start: from the current folder, and from the top of the repository."""
    if isinstance(source, str) and source.startswith("git:"):
        folder = "".join(source.split(":", 2)[2:]).replace("\\", "/")
        folder = _join(os.path.dirname(folder) if mod.lone else folder, mod.root)
        return folder, _within_repository(folder) if source.partition(":.")[1] else folder
    path = os.fspath(source)
    folder = _join(os.path.dirname(path) if mod.lone else path, mod.root)
    return folder, _within_repository(folder)


def _within_repository(folder: str) -> str:
    """A folder as seen from the top of its git repository; as given, if it is in none."""
    full = top = os.path.abspath(folder)
    while not os.path.exists(os.path.join(top, ".git")):
        top, name = os.path.split(top)
        if not name:
            return folder
    return _join(os.path.relpath(full, top))


def _join(*parts: str) -> str:
    path = os.path.normpath(os.path.join(*parts)).replace(os.sep, "/")
    return "" if path == "." else path
