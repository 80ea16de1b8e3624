"""The findings that a change introduces, and the number that it fixes."""

from collections.abc import Hashable, Iterable

from ..game.model import Game
from ..mods.layouts.rules import ROLES
from ..mods.mod import Mod
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from .edited import EditedView, without
from .findings import Finding
from .linter import Linter, in_order
from .repairs import with_repairs
from .view import View


def introduced_findings(
    old_game: Game, new_game: Game, changed_paths: Iterable[str] | None
) -> tuple[list[Diagnostic], int]:
    """The new side's findings that the old side lacks, and how many of the old side's are gone.

    `changed_paths` must hold every path that both sides have with different bytes; with None, both sides
    are linted whole. Both are judged by the new side's levels, so turning a rule on introduces nothing.
    """
    old_mod, new_mod = old_game.mod, new_game.mod
    changed = set(old_mod.paths).symmetric_difference(new_mod.paths)
    changed.update(new_mod.paths if changed_paths is None else changed_paths)
    old_game, untouched = with_repairs(old_game, new_game, changed)
    linter = Linter(new_mod)
    old, new = View(old_game), View(new_game)
    new.names.earlier = old_game
    if changed_paths is None or not _read_alike(old_mod, new_mod):
        before, after = linter.run(old), linter.run(new)
    else:
        old_part, new_part = EditedView.pair(old, new, changed)
        whole = {code for code, rule in linter.rules.items() if rule.scope(new_part)}
        before = linter.run(old_part, lambda rule: old if rule.code in whole else old_part)
        after = linter.run(new_part, lambda rule: new if rule.code in whole else new_part)
        old, new = old_part, new_part
    was_broken, broken = ({path for path, tree in view.files.items() if not tree.ok} for view in (old, new))

    def in_same_file(found: Finding) -> Hashable:
        # In a file that cannot be parsed, nothing has an owner.
        ownerless = isinstance(found.at, Diagnostic) and (found.path in broken or found.path in was_broken)
        return _problem(found), "" if ownerless else _owner(found), found.path

    def in_any_file(found: Finding) -> Hashable:
        # A file's own findings follow it only when it has gone from one path and come to another.
        moved = found.about or not (old_mod.find(found.path) and new_mod.find(found.path))
        return _problem(found), _owner(found), None if moved else found.path.lower()

    for found in (before, after):
        found.sort(key=lambda found: found.path)
    for identity in (in_same_file, in_any_file):
        before, after = without(before, after, identity), without(after, before, identity)

    # The scanner never reached what followed the fault in a file that is now repaired.
    after = [f for f in after if not (isinstance(f.at, Diagnostic) and (f.path, _owner(f)) in untouched)]
    # A file that can no longer be read has hidden its findings, not fixed them.
    fixed = sum(found.path not in broken or found.path in was_broken for found in before)
    faults = without(linter.config_faults(), Linter(old_mod).config_faults(), lambda fault: fault.message)
    return in_order([*faults, *linter.diagnose(after)]), fixed


def _problem(found: Finding) -> Hashable:
    return found.code, found.key, fold(found.message) if found.detail is None else found.detail


def _owner(found: Finding) -> str:
    return f"{found.about.kind} {found.about.key}" if found.about else ""


def _read_alike(old: Mod, new: Mod) -> bool:
    """Whether a file that has not changed means the same in both."""

    def settings(mod: Mod) -> object:
        return mod.dialect, mod.dialect_assumed, mod.encoding, mod.base, [*map(mod.folder, ROLES)]

    return not (old.loose or new.loose) and settings(old) == settings(new)
