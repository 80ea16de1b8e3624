"""Resolves the `base` of a tdfkit.yaml."""

import os
import posixpath
from contextlib import AbstractContextManager

from ..storage.limits import Budget
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.errors import InputError
from .config import Config
from .mod import Mod
from .origins import Origin, open_origin, open_within


def open_base(mod: Mod, origin: Origin, budget: Budget) -> AbstractContextManager[Origin] | None:
    """The source that the mod's settings name as its base, or None with a diagnostic saying why not.

    Only a file on disk may name a path on disk: uploads, archives and revisions are other people's work.
    """
    config = mod.config
    base = config.base or ""
    inherited = config is origin.around.config  # from a folder above, so its path is already whole
    if origin.revision:
        whole, folder = origin.revision
        file = config.file if inherited else folder + config.file
        path = posixpath.normpath(posixpath.join(posixpath.dirname(file), base))
        inside = any(name == path or name.startswith(f"{path}/") for name in whole.paths)
        if inside:
            return open_within(whole, path, f"{mod.label} ({path})", budget)
        reason = "it is not in this revision"
    elif inherited or (origin.location and config.file in origin.files.paths):
        file = os.path.join(origin.location or "", config.file)
        path = os.path.normpath(os.path.join(os.path.dirname(file), os.path.expanduser(base)))
        if not os.path.exists(path):
            raise InputError(base_fault(config, "error", f"the base {excerpt(base)} does not exist"))
        return None if inherited and path == origin.location else open_origin(path, budget)
    else:
        reason = "an upload or an archive may not name a path"
    mod.diagnostics.append(base_fault(config, "warning", f"the base {excerpt(base)} was not used: {reason}"))
    return None


def base_fault(config: Config, severity: Severity, message: str) -> Diagnostic:
    """A diagnostic at the `base` line."""
    hint = "name the base with the 'base' option"
    return Diagnostic("bad-base", severity, message, config.file, config.lines["base"], hint=hint)
