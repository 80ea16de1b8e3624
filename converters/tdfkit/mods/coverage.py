"""Keeps a source that was hardly read from passing for a clean mod."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from ..storage.names import ending_with, folder_of
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError
from .layouts.rules import ROLES
from .mod import Mod

_DEFINITION_SUFFIXES = (".fbi", ".tdf", ".ota", ".smd")
_LEAST_SHARE_READ = 0.2
_MOST_NAMED = 10


def check_has_data(mod: Mod) -> None:
    """Refuse a source with nothing to read, so that a wrong path cannot pass for a clean mod."""
    if any(map(mod.is_data, mod.paths)) or any(map(mod.layout.is_script, mod.paths)):
        return
    message = "it holds no files of TDF or ACS text" if mod.container.paths else "it is empty"
    raise InputError(Diagnostic("no-files", "error", message, mod.label), *mod.diagnostics)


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
    """Says so if the game would load next to none of the files that look like definitions."""
    found = mod.container.ending_with(_DEFINITION_SUFFIXES)
    if mod.lone or sum(len(mod.files(role)) for role in ROLES if role != "guis") >= _LEAST_SHARE_READ * len(
        found
    ):
        return
    base = f"{posixpath.normpath(folder_of(mod.config.file) + mod.config.base)}/" if mod.config.base else None
    ignored = (*(f"{folder}/" for folder in mod.layout.other_folders), *([base.lower()] if base else ()))
    paths = [path for path in ending_with(mod.paths, _DEFINITION_SUFFIXES) if mod.is_data(path)]
    unread = [path for path in paths if not (mod.role(path) or path.lower().startswith(ignored))]
    read = sum(map(bool, map(mod.role, paths))) + sum(map(mod.layout.is_script, mod.paths if unread else ()))
    if read < _LEAST_SHARE_READ * (read + len(unread)):
        folder = Counter(map(folder_of, unread)).most_common(1)[0][0]
        message = (
            f"{len(unread)} of its {read + len(unread)} data files were not read as definitions, since "
            f"a {mod.dialect} game does not load them; most are in '{mod.root + folder or './'}'"
        )
        hint = "If the mod begins elsewhere, name its folder with --root. If it is for another game, use --dialect."
        yield Diagnostic("mostly-unread", "warning", message, hint=hint)
