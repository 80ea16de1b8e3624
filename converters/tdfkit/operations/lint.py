"""Find what the engine would punish."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Unpack

from ..checks.levels import Filters
from ..checks.report import LintReport, combine, lint_change, lint_game
from ..checks.severity import FAIL_LEVELS, SEVERITIES, reaches
from ..game.model import load_game
from ..mods.mod import Mod
from ..reports.lint_formats import FORMATS as LINT_FORMATS
from ..reports.lint_formats import render_annotations, render_lint
from ..text.diagnostics import Diagnostic, Severity
from ..text.errors import UsageError
from .opening import ModSource, Opener, ReadOptions, check_has_data

__all__ = [
    "FAIL_LEVELS",
    "LINT_FORMATS",
    "SEVERITIES",
    "LintOptions",
    "LintReport",
    "lint",
    "lint_several",
    "reaches",
    "render_annotations",
    "render_lint",
]


class LintOptions(ReadOptions, total=False):
    select: Iterable[str]
    """Only these rules, even if they are off. Here and in `ignore`, commas may join several."""
    ignore: Iterable[str]
    exclude: Iterable[str]
    """Patterns of paths, from the mod's root, whose findings are left out."""
    level: Severity
    """The lowest level to report."""
    since: str | None
    """A git revision. Only what the source, a path in that repository, has gained since then is reported."""


def lint(source: ModSource, **options: Unpack[LintOptions]) -> LintReport:
    """The findings in a mod or in one file. `base` is the game that it overlays, which is not checked."""
    return lint_several([source], **options)


def lint_several(
    sources: Sequence[ModSource],
    *,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    exclude: Iterable[str] = (),
    level: Severity = "note",
    since: str | None = None,
    **options: Unpack[ReadOptions],
) -> LintReport:
    """One report on several mods or files, each checked by itself."""
    filters = make_filters(select, ignore, exclude)._replace(level=level)
    if since and not options.get("repository") and isinstance(sources[0], str | os.PathLike):
        options["repository"] = _repository_of(sources[0])
    with Opener(**options) as opener:
        reports = [_lint(opener, source, filters, since) for source in sources]
    return combine(reports, _within_repository(""))


def make_filters(select: Iterable[str], ignore: Iterable[str], exclude: Iterable[str]) -> Filters:
    def listed(names: Iterable[str]) -> list[str]:
        return [names] if isinstance(names, str) else list(names)

    codes = (" ".join(listed(names)).lower().replace(",", " ").split() for names in (select, ignore))
    return Filters(
        next(codes), next(codes), [path.replace("\\", "/").rstrip("/") for path in listed(exclude)]
    )


def _lint(opener: Opener, source: ModSource, filters: Filters, since: str | None) -> LintReport:
    with opener.open(source) as mod:
        check_has_data(mod)
        report = (
            _lint_since(opener, since, source, mod, filters) if since else lint_game(load_game(mod), filters)
        )
        if isinstance(source, str | os.PathLike):
            report.folder, report.repository_folder = _folders(source, mod)
        return report


def _lint_since(opener: Opener, revision: str, source: ModSource, mod: Mod, filters: Filters) -> LintReport:
    if not isinstance(source, str | os.PathLike) or not _repository_of(source):
        message = "only a file or a folder in a git repository can be compared with a revision"
        raise UsageError(Diagnostic("bad-option", "error", message, mod.label))
    path = _within_repository(os.fspath(source))
    with ExitStack() as stack:
        try:
            old, new = stack.enter_context(opener.pairs(f"git:{revision}:{path}", mod, addon=False))[0]
        except UsageError as error:
            # A new file, or the first commit of a repository: everything is new.
            if error.diagnostics[0].code == "not-found" or (error.diagnostics[0].code, revision) == (
                "bad-revision",
                "HEAD",
            ):
                return replace(lint_game(load_game(mod), filters), fixed=0)
            raise
        identical = old.unchanged(new, set(old.paths).intersection(new.paths))
        old_game = load_game(old)
        new_game = load_game(new, twin=old_game, identical=identical)
        return lint_change(old_game, new_game, set(new.paths) - identical, filters)


def _folders(source: str | os.PathLike[str], mod: Mod) -> tuple[str, str]:
    """Where the mod's paths start: from the current folder, and from the top of the repository."""
    if isinstance(source, str) and source.startswith("git:"):
        folder = "".join(source.split(":", 2)[2:]).replace("\\", "/")
        folder = _join(os.path.dirname(folder) if mod.lone else folder, mod.root)
        return folder, _within_repository(folder) if source.partition(":.")[1] else folder
    path = os.fspath(source)
    folder = _join(os.path.dirname(path) if mod.lone else path, mod.root)
    return folder, _within_repository(folder)


def _repository_of(path: str | os.PathLike[str]) -> str | None:
    """The top folder of the git repository that holds a path."""
    top = os.path.abspath(path)
    while not os.path.exists(os.path.join(top, ".git")):
        top, name = os.path.split(top)
        if not name:
            return None
    return top


def _within_repository(path: str) -> str:
    """A path as seen from the top of its git repository; as given, if it is in none."""
    top = _repository_of(path)
    return _join(os.path.relpath(os.path.abspath(path), top)) if top else path


def _join(*parts: str) -> str:
    path = os.path.normpath(os.path.join(*parts)).replace(os.sep, "/")
    return "" if path == "." else path
