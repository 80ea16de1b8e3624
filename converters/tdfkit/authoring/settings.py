"""Writes the tdfkit.yaml of an imported mod."""

import yaml

from ..sources.config import PROJECT_VERSION
from ..sources.mod import Mod


def settings_text(mod: Mod, base: str | None, includes: list[str]) -> bytes:
    """The dialect is always named, so that it never depends on which files the project has later."""
    config = mod.config
    is_placed = config.root is not None or config.folders
    settings = {
        "project": PROJECT_VERSION,
        "dialect": mod.dialect,
        "encoding": mod.encoding,
        "root": mod.root[:-1] if is_placed else None,
        "base": base,
        "folders": {role: folder or "." for role, folder in config.folders.items()},
        "lint": dict(config.lint),
        "include": includes,
    }
    given = {key: value for key, value in settings.items() if value}
    return yaml.safe_dump(given, sort_keys=False, allow_unicode=True).encode()
