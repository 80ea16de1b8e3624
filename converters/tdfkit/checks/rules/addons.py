"""What a mod does to the game beneath it."""

from ...editing.plan import some_of
from ...game.definitions import Definition
from ...game.loading import group
from ...text.diagnostics import Severity
from ..findings import Finding, Findings, finding
from ..registry import rule
from ..view import View
from .syntax import says_the_same

_NOUNS = {
    "moveclass": "movement class",
    "sound": "sound category",
    "armor": "armour class",
    "buildlist": "build list",
}


def noun_of(definition: Definition) -> str:
    return _NOUNS.get(definition.kind, definition.kind)


@rule("hides-base", "error", "Give the file a name of its own, or copy what is lost into it.")
def hides_base(view: View) -> Findings:
    """A file takes the place of one of the base's, and lacks definitions or menu entries that it had."""
    if not view.account:
        return
    # A weapon that loses its ID is a `weapon-id-taken`.
    hidden = ((loss.path, loss) for loss in view.account.lost if loss.path and not loss.by)
    for path, losses in group(hidden).items():
        losses.sort(key=lambda loss: not loss.users)
        lost = some_of([f"{noun_of(loss.definition)} {loss.definition.name}" for loss in losses])
        users = some_of(sorted({user.name for loss in losses for user in loss.users}))
        message = f"this file hides the base's {losses[0].definition.path}, so the game loses {lost}"
        tree = view.mod.tree(path)
        # An empty file is the way to remove things on purpose.
        level: Severity = "error" if users or tree.data.strip() else "note"
        message += f"; used by {users}" if users else ""
        detail = " ".join(sorted(loss.definition.key for loss in losses))
        yield Finding(
            message, path, next(iter(tree.root.children()), tree.root), detail=detail, at_most=level
        )
    for path, entries in group((path, entry) for entry, path in view.account.lost_entries).items():
        lost = some_of([f"{entry.unit} from {entry.builder}" for entry in entries])
        message = f"this file hides the base's {entries[0].source.path}, so the menus lose {lost}"
        root = view.mod.tree(path).root
        yield Finding(message, path, next(iter(root.children()), root), at_most="warning")


@rule("base-wins", "warning", "Give it a name of its own. To replace the base's, copy that file and edit it.")
def base_wins(view: View) -> Findings:
    """A definition has the name of one of the base's, and the game keeps the base's."""
    for own, replaced, in_effect in view.account.overridden if view.account else ():
        if not (in_effect or says_the_same(own.node, replaced.node)):
            yield finding(own, f"the base's {noun_of(own)} of that name, in {replaced.path}, is used instead")


@rule("overrides-base", "note", "Nothing to do if that is meant. Otherwise give it a name of its own.")
def overrides_base(view: View) -> Findings:
    """A definition replaces one of the base's."""
    for own, replaced, in_effect in view.account.overridden if view.account else ():
        if in_effect and not says_the_same(own.node, replaced.node):
            yield finding(own, f"it replaces the base's {noun_of(own)} in {replaced.path}")
