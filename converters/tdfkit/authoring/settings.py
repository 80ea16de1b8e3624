"""Writes the tdfkit.yaml of an imported mod."""

from ..formats.yaml_scalars import text_scalar
from ..mods.config import PROJECT_VERSION
from ..mods.mod import Mod


def settings_text(mod: Mod, base: str | None, includes: list[str]) -> bytes:
    """The dialect is always named, so that it never depends on which files the project has later."""
    config = mod.config
    is_placed = config.root is not None or config.folders
    values = {
        "dialect": mod.dialect,
        "encoding": mod.encoding,
        "root": mod.root[:-1] if is_placed else None,
        "base": base,
        "hpi_version": None if mod.hpi_version in (None, mod.layout.hpi_version) else str(mod.hpi_version),
        "lua": None if config.lua else "false",
    }
    patterns = [f"  - {text_scalar(pattern)}" for pattern in config.lint_ignore]
    ignored = ["ignore:", *patterns] if patterns else []
    blocks = {
        "folders": [_pair(role, folder or ".") for role, folder in config.folders.items()],
        "lint": [_pair(rule, level) for rule, level in config.lint.items()] + ignored,
        "mod_options": [_pair(key, value) for key, value in config.mod_options.items()],
        "include": [f"- {text_scalar(pattern)}" for pattern in includes],
    }
    lines = [f"project: {PROJECT_VERSION}", *(_pair(key, text) for key, text in values.items() if text)]
    lines += ["\n  ".join([f"{key}:", *inner]) for key, inner in blocks.items() if inner]
    return "".join(f"{line}\n" for line in lines).encode()


def _pair(key: str, text: str) -> str:
    return f"{text_scalar(key)}: {text_scalar(text)}"
