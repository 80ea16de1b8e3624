"""Chooses how a mod's edits are written."""

from ...mods.mod import Mod
from .draft import Draft


def open_draft(mod: Mod) -> Draft:
    if mod.compiled_from is None:
        return Draft(mod)
    from .project_draft import ProjectDraft  # it loads PyYAML

    return ProjectDraft(mod)
