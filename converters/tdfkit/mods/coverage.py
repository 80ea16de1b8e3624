"""Keeps a source that was hardly read from passing for a clean mod."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from ..storage.names import ARCHIVE_SUFFIXES, ending_with, folder_of
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError
from .layouts.rules import ROLES
from .mod import Mod

_DEFINITION_SUFFIXES = (".fbi", ".tdf", ".ota", ".smd")
_LEAST_SHARE_READ = 0.2
_MOST_NAMED = 10


def check_has_data(mod: Mod) -> None:
    """Refuse a source with nothing to read, so that a wrong path cannot pass for a clean mod."""
    is_laid_out = not mod.loose and mod.config.root is None and not mod.config.folders
    if _has_data(mod) or is_laid_out:  # a mod of Kingdoms' menus has no such text, and gets only a warning
        return
    message = "it holds no files of TDF or ACS text" if mod.container.paths else "it is empty"
    raise InputError(Diagnostic("no-files", "error", message, mod.label), *mod.diagnostics)


def _has_data(mod: Mod) -> bool:
    return any(map(mod.is_data, mod.paths)) or any(map(mod.layout.is_script, mod.paths))


def check_is_one_mod(mod: Mod) -> None:
    """Refuse to guess which of several mods is meant."""
    if mod.is_ambiguous:
        roots = sorted(root[:-1] for root in (mod.root, *mod.other_roots))
        more = f" and {len(roots) - _MOST_NAMED} more" if len(roots) > _MOST_NAMED else ""
        message = f"it holds several mods: {', '.join(map(repr, roots[:_MOST_NAMED]))}{more}"
        raise UsageError(
            Diagnostic("several-mods", "error", message, mod.label, hint="Choose one with --root.")
        )


def unread_warnings(mod: Mod) -> Iterator[Diagnostic]:
    """Says so if next to none of what may hold definitions was read."""
    if mod.lone:
        return
    read = sum(len(mod.files(role)) for role in ROLES if role != "guis")
    if not (read or mod.loose or _has_data(mod)):
        message = f"it holds no files that {mod.dialect} reads as definitions, so nothing was checked"
        yield Diagnostic(
            "mostly-unread", "warning", message, hint="If it is for another game, use --dialect."
        )
    closed = mod.container.ending_with(ARCHIVE_SUFFIXES)
    if read >= len(closed) and read >= _LEAST_SHARE_READ * len(
        mod.container.ending_with(_DEFINITION_SUFFIXES)
    ):
        return
    read += sum(map(mod.layout.is_script, mod.paths))
    if read < len(closed) > 1:
        message = f"{len(closed)} archives were not opened, which is more than the data files that were read"
        yield Diagnostic("mostly-unread", "warning", message, hint="Give each by itself to read it.")
    skipped = [f"{folder}/" for folder in mod.layout.other_folders]
    if mod.config.base:
        base = posixpath.normpath(folder_of(mod.config.file) + mod.config.base)
        skipped.append(f"{base.removeprefix(mod.root).lower()}/")
    unread = [
        path
        for path in ending_with(mod.paths, _DEFINITION_SUFFIXES)
        if mod.is_data(path) and not (mod.role(path) or path.lower().startswith(tuple(skipped)))
    ]
    if read < _LEAST_SHARE_READ * (read + len(unread)):
        folder = mod.root + Counter(map(folder_of, unread)).most_common(1)[0][0]
        message = f"{len(unread)} of its {read + len(unread)} data files are not where {mod.dialect} finds definitions"
        message += f"; most are in '{folder}'" if folder else ""
        hint = "If the mod begins elsewhere, name its folder with --root. If it is for another game, use --dialect."
        yield Diagnostic("mostly-unread", "warning", message, hint=hint)
