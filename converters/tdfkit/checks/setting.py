"""Whether two versions of a mod agree on all that bears on every one of their files."""

from ..mods.mod import Mod
from .checker import Checker

_TABLES = ("moveclass", "sound", "armor")


def same_setting(old: Checker, new: Checker, came_or_went: set[str]) -> bool:
    """Are the files that did not change read alike, in the same order and over the same base?"""
    if _manner(old.mod) != _manner(new.mod) or old.mod.loose or not _same_files(old.mod.base, new.mod.base):
        return False
    for role in set(old.game.index.roles.values()):
        before, after = (_in_both(one.mod, other.mod, role) for one, other in ((old, new), (new, old)))
        if before != after:
            return False
    if not came_or_went:
        return True
    if new.mod.base and any(old.mod.role(path) or new.mod.role(path) for path in came_or_went):
        # A file that comes or goes may hide or uncover one of the base.
        listed = (
            {
                file.path
                for role in side.game.index.roles.values()
                for file in side.game.files.listing(role)
                if file.from_base
            }
            for side in (old, new)
        )
        if next(listed) != next(listed):
            return False
    return _sight(old) == _sight(new)


def _manner(mod: Mod) -> tuple[object, ...]:
    return mod.dialect, mod.dialect_assumed, mod.encoding, mod.loose, mod.config.folders


def _sight(side: Checker) -> tuple[object, ...]:
    references = side.references
    tables = [references.can_see(kind) for kind in _TABLES]
    folders = [side.mod.folder(role) for role in side.game.index.roles.values()]
    return tables, folders, references.unsure, references.models.shipped, references.scripts.shipped


def _same_files(old: Mod | None, new: Mod | None) -> bool:
    if old is new or old is None or new is None:
        return old is new
    if old.paths != new.paths or _manner(old) != _manner(new):
        return False
    loaded = (path for path in old.paths if old.role(path))
    return not any(old.differs(path, new, path) for path in loaded) and _same_files(old.base, new.base)


def _in_both(mod: Mod, other: Mod, role: str) -> list[str]:
    return [path.lower() for path in mod.files(role) if other.find(path)]
