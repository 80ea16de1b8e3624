"""What a rule reads. A diff uses this to avoid linting both versions whole.

A scope is asked whether a change can alter the rule's findings in text that was not edited. If it cannot,
the rule is given only what was. The default is always right; a narrower one is only quicker.
"""

from collections.abc import Callable

from ..game.unreadable import possible_keys
from .edited import EditedView

Scope = Callable[[EditedView], bool]


def whole_mod(change: EditedView) -> bool:
    return True


def own_text(change: EditedView) -> bool:
    """Only the file or definition that is being checked, and whether the game loads it."""
    return False


def either(*scopes: Scope) -> Scope:
    return lambda change: any(scope(change) for scope in scopes)


def file_names_in(folder: str) -> Scope:
    """Also which files exist in the folders whose lower-case names begin so."""
    return lambda change: any(
        path.lower().startswith(folder) and not (change.mod.find(path) and change.other.mod.find(path))
        for path in change.changed_paths
    )


def files_ending(*suffixes: str) -> Scope:
    """Also the content of the files with these lower-case suffixes."""
    return lambda change: any(path.lower().endswith(suffixes) for path in change.changed_paths)


def files_of(*kinds: str) -> Scope:
    """Also the files that define these kinds."""
    return lambda change: any(map(change.touches, kinds))


def names_of(kind: str, *keys: str) -> Scope:
    """Also which names of this kind are absent, and why. With `keys`, also their definitions' values for those."""

    def status(view: EditedView, name: str) -> object:
        index = view.game.index
        if view.names.absent(kind, name):
            return [why and why.code for why in map(view.game.why_ignored, index.named(kind, name))]
        found = index.find(kind, name) if keys else None
        return found and tuple(map(found.texts().get, keys))

    def scope(change: EditedView) -> bool:
        views, names = (change, change.other), set[str]()
        for view in views:
            names.update(found.key for found, _ in view.edited(kind))
            for file in filter(None, map(view.game.files.file, view.faulty_files)):
                possible = possible_keys(file, kind) if file.role == view.game.index.roles.get(kind) else ()
                if possible is None:
                    return True
                names.update(possible)
        if change.names.can_see(kind) != change.other.names.can_see(kind):
            return True
        return any(status(change, name) != status(change.other, name) for name in names)

    return scope
