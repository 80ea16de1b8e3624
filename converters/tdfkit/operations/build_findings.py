"""The findings that a build shows or stops at. After a small edit, only what it can reach is linted again."""

import posixpath

from ..authoring.cache import BuildCache, Linted
from ..authoring.compiled import CompiledProject
from ..authoring.imported import findings_at_import
from ..authoring.project import in_file_order
from ..checks.introduced import introduced_findings
from ..checks.report import lint_game
from ..game.model import load_game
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
    project = files.project
    # A base can change unseen, and an add-on is too small to gain from the cache.
    cache = None if mod.base or files.errors else cache
    now = Linted(_context(mod, files), _texts(files), []) if cache is not None else None
    earlier = cache.linted if cache is not None else None
    shown = _reused(mod, files, lenient, earlier, now) if earlier and now else None
    if shown is None:
        findings = [_from_home(found, mod.root, project.home) for found in lint_game(load_game(mod))]
        shown = _to_show(mod, files, findings, lenient)
    else:
        findings = earlier.findings if earlier else []
    if cache is not None and now:
        cache.linted = now._replace(findings=findings)
    if any(found.severity == "error" for found in shown):
        raise (LimitError if files.is_past_limit else InputError)(
            *(f for f in shown if f.code != "imported-findings")
        )
    return shown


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


def _texts(files: CompiledProject) -> dict[str, bytes]:
    return {path: tree.data for path in files.project.documents if (tree := files.tree(path))}


def _context(mod: Mod, files: CompiledProject) -> str:
    project = files.project
    copies = [path for path in files.paths if path not in project.documents]
    read = [project.providers[path][1] for path in copies if is_text(path) or path.lower().endswith(".lua")]
    settings = (mod.dialect, mod.encoding, mod.root, mod.config, mod.diagnostics, files.paths)
    contents = [digest(data) for _, data in project.source.read_many([*project.templates, *read])]
    return digest(ascii((settings, contents, [*map(files.size, copies)])).encode())


def _reused(
    mod: Mod, files: CompiledProject, lenient: bool, earlier: Linted, now: Linted
) -> list[Diagnostic] | None:
    """What to show of the earlier findings, if the edits since have added, fixed and moved none. Else None."""
    if earlier.context != now.context:
        return None
    before = {path: text for path, text in earlier.texts.items() if text != now.texts[path]}
    changed = {path.removeprefix(mod.root) for path in before}
    # A comment that names tdfkit may switch a rule off.
    if len(before) > max(1, _MOST_CHANGED * len(now.texts)) or any(
        b"tdfkit" in text + now.texts[path] for path, text in before.items()
    ):
        return None
    if before:
        game = load_game(mod)
        old_mod = mod.replace(container=overlay(files, before))
        old_game = load_game(old_mod, twin=game, identical=set(mod.paths) - changed)
        if any(introduced_findings(old_game, game, changed)):
            return None
    shown = _to_show(mod, files, earlier.findings, lenient)
    return shown if _are_in_place(shown, files, changed) else None


def _are_in_place(findings: list[Diagnostic], files: CompiledProject, changed: set[str]) -> bool:
    """Whether each still has its text at its line, and cites no line of a file that has changed."""
    project = files.project
    edited = {project.documents[path] for path in project.documents if any(map(path.endswith, changed))}
    names = {project.home + found.file for found in findings if found.line}
    lines = {
        path: data.decode("utf-8-sig", "replace").splitlines()
        for path, data in project.source.read_many(names.intersection(project.documents.values()))
    }
    for found in findings:
        path, words = project.home + found.file, f"{found.message} {found.hint}"
        if path in lines and found.line and lines[path][found.line - 1 : found.line] != [found.source_line]:
            return False
        if any(name in words for name in changed) or (path in edited and "line" in words):
            return False
    return True
