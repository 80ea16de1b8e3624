"""The findings that a build shows or stops at. After a small edit, only what it can reach is linted again."""

import posixpath
from collections.abc import Collection

from ..authoring.cache import BuildCache, Linted
from ..authoring.compiled import CompiledProject
from ..authoring.imported import findings_at_import
from ..authoring.project import in_file_order
from ..checks.introduced import introduced_findings
from ..checks.report import lint_game
from ..game.model import Game, load_game
from ..mods.mod import Mod
from ..output.rule import digest
from ..storage.files import overlay
from ..storage.names import is_text
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, LimitError

_MOST_CHANGED = 0.25  # the share of the documents beyond which a whole lint is quicker


def check_project(
    mod: Mod, files: CompiledProject, lenient: bool, cache: BuildCache | None
) -> list[Diagnostic]:
    """The warnings to show, or else an error with all that is wrong. Files are named from the project's top."""
    game = load_game(mod)
    # A base can change unseen, and an add-on is too small to gain from the cache.
    if cache is None or mod.base or files.errors:
        shown = _to_show(mod, files, _lint(game, files), lenient)
    else:
        shown = _check_again(game, files, lenient, cache)
    if any(found.severity == "error" for found in shown):
        faults = (found for found in shown if found.code != "imported-findings")
        raise (LimitError if files.is_past_limit else InputError)(*faults)
    return shown


def _check_again(game: Game, files: CompiledProject, lenient: bool, cache: BuildCache) -> list[Diagnostic]:
    """The last build's findings serve if the edits since have added, fixed and moved none."""
    mod, earlier = game.mod, cache.linted
    context = _context(mod, files)
    texts = {path: tree.data for path in files.project.documents if (tree := files.tree(path))}
    if earlier and earlier.context == context:
        before = {path: text for path, text in earlier.texts.items() if text != texts[path]}
        if not before or _has_same_findings(game, before, len(texts)):
            shown = _to_show(mod, files, earlier.findings, lenient)
            if _are_in_place(shown, mod, files, before):
                cache.linted = earlier._replace(texts=texts)
                return shown
    cache.linted = Linted(context, texts, _lint(game, files))
    return _to_show(mod, files, cache.linted.findings, lenient)


def _lint(game: Game, files: CompiledProject) -> list[Diagnostic]:
    return [_from_home(found, game.mod.root, files.project.home) for found in lint_game(game)]


def _to_show(mod: Mod, files: CompiledProject, findings: list[Diagnostic], lenient: bool) -> list[Diagnostic]:
    project = files.project
    errors = [_from_home(error, "", project.home) for error in files.errors]
    said = {(error.code, error.file, error.line) for error in errors}
    findings = [found for found in findings if (found.code, found.file, found.line) not in said]
    known = findings_at_import(findings, mod)
    shown = list(errors)
    for index, found in enumerate(findings):
        # No YAML writes the line of a patched file that a finding names: it is the base's own.
        is_of_base = project.home + found.file in files.patched
        if found.severity == "error" and (lenient or is_of_base or index in known):
            remark = " (as it was when imported)" if index in known else ""
            shown.append(found._replace(severity="warning", message=found.message + remark))
        elif index not in known and not is_of_base:
            shown.append(found)
    shown = in_file_order(shown)
    if old := sum(findings[index].severity != "error" for index in known):
        message = f"not shown: {old} of the warnings and notes that the mod had when it was imported"
        shown.append(Diagnostic("imported-findings", "note", message, hint="'tdfkit lint' lists them."))
    return shown


def _from_home(found: Diagnostic, folder: str, home: str) -> Diagnostic:
    """`folder` is the one from which the file is named now."""
    if folder == home or not found.file:
        return found
    return found._replace(file=posixpath.relpath(f"/{folder}{found.file}", f"/{home}"))


def _context(mod: Mod, files: CompiledProject) -> str:
    project = files.project
    copies = [path for path in files.paths if path not in project.documents]
    read = [project.providers[path][1] for path in copies if is_text(path) or path.lower().endswith(".lua")]
    settings = (mod.dialect, mod.encoding, mod.root, mod.config, mod.diagnostics, files.paths)
    contents = [digest(data) for _, data in project.source.read_many([*project.templates, *read])]
    return digest(ascii((settings, contents, [*map(files.size, copies)])).encode())


def _has_same_findings(game: Game, before: dict[str, bytes], documents: int) -> bool:
    """Whether the mod had the same findings with these earlier texts. False where a whole lint is quicker."""
    mod = game.mod
    # An engine with scripts loads a mod as a whole, and a comment that names tdfkit may switch a rule off.
    if len(before) > max(1, _MOST_CHANGED * documents) or game.index.scripts is not None:
        return False
    if any(b"tdfkit" in text + mod.container.read(path) for path, text in before.items()):
        return False
    changed = {path.removeprefix(mod.root) for path in before}
    old_mod = mod.replace(container=overlay(mod.container, before))
    old_game = load_game(old_mod, twin=game, identical=set(mod.paths) - changed)
    return not any(introduced_findings(old_game, game, changed))


def _are_in_place(
    findings: list[Diagnostic], mod: Mod, files: CompiledProject, changed: Collection[str]
) -> bool:
    """Whether each still has its text at its line, and cites no line of a document that has changed."""
    project = files.project
    edited = {project.documents[path] for path in changed}
    cited = [path.removeprefix(mod.root) for path in changed]
    paths = list({project.home + found.file for found in findings}.intersection(project.documents.values()))
    texts = zip(paths, mod.parses.texts(project.source, paths), strict=True)
    lines = {path: text.decode("utf-8-sig").splitlines() for path, text in texts if isinstance(text, bytes)}
    for found in findings:
        path, words = project.home + found.file, f"{found.message} {found.hint}"
        if path in lines and found.line and lines[path][found.line - 1 : found.line] != [found.source_line]:
            return False
        if any(name in words for name in cited) or (path in edited and "line" in words):
            return False
    return True
