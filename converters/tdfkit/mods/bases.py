"""Resolves the `base` of a tdfkit.yaml."""

import os
import posixpath

from ..storage.files import Files
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.errors import InputError
from .config import Config
from .sources import OpenedSource


def find_base(config: Config, opened: OpenedSource) -> str | tuple[Files, str] | Diagnostic | None:
    """The base that the settings name: a path on disk, a path in the same revision, or why it is not used.

    Only a file on disk may name a path on disk: uploads, archives and revisions are other people's work.
    """
    if not config.base:
        return None
    inherited = config.file == opened.around.config.file  # from a folder above, so its path is already whole
    if opened.revision:
        whole, folder = opened.revision
        file = config.file if inherited else folder + config.file
        path = posixpath.normpath(posixpath.join(posixpath.dirname(file), config.base))
        if any(name == path or name.startswith(f"{path}/") for name in whole.paths):
            return None if inherited and folder in (path, f"{path}/") else (whole, path)
        reason = "it is not in this revision"
    elif inherited or (opened.location and config.file in opened.files.paths):
        file = os.path.join(opened.location or "", config.file)
        path = os.path.normpath(os.path.join(os.path.dirname(file), os.path.expanduser(config.base)))
        if not os.path.exists(path):
            raise InputError(base_fault(config, "error", f"the base {excerpt(config.base)} does not exist"))
        return None if inherited and path in (opened.location, opened.file) else path
    else:
        reason = "an upload or an archive may not name a path"
    return base_fault(config, "warning", f"the base {excerpt(config.base)} was not used: {reason}")


def base_fault(config: Config, severity: Severity, message: str) -> Diagnostic:
    """A diagnostic at the `base` line."""
    hint = "Name the base with --base."
    return Diagnostic("bad-base", severity, message, config.file, config.lines["base"], hint=hint)


def as_base_warning(fault: Diagnostic) -> Diagnostic:
    """The fault of a base's file or archive, as the mod over it reports it."""
    message = f"the base is read without {fault.file}: {fault.message}"
    return Diagnostic(fault.code, "warning", message, hint=fault.hint)
