"""What a rule reads. A diff uses this to avoid linting both versions whole.

A scope is asked whether a change can alter the rule's findings in text that was not edited. If it cannot,
the rule is given only what was. The default is always right; a narrower one is only quicker.
"""

from collections.abc import Callable, Hashable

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
    """Also which definitions of this kind exist and are loaded, and their values for these keys."""

    def names(view: EditedView) -> Hashable:
        edited = view.edited(kind)
        states = sorted(
            (d.key, why.code if why else "", *(d.texts().get(k, "") for k in keys)) for d, why in edited
        )
        role = view.game.index.roles.get(kind)
        broken = [
            tree.data for path, tree in view.files.items() if not tree.ok and view.mod.role(path) == role
        ]
        return tuple(states), tuple(broken), view.names.can_see(kind)

    return lambda change: names(change) != names(change.other)
