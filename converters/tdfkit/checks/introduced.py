"""The findings that a change introduces, and the number that it fixes."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from ..game.model import Game
from ..text.diagnostics import Diagnostic
from .checker import checker_for
from .findings import Finding, diagnose, in_order
from .repairs import with_repairs
from .rules import Levels
from .scope import affected


def introduced_findings(
    old_game: Game, new_game: Game, changed_paths: Iterable[str] | None
) -> tuple[list[Diagnostic], int]:
    """The new side's findings that the old side lacks, and how many of the old side's are gone.

    `changed_paths` must hold every path that both sides have with different bytes; with None, both sides
    are linted whole. Both are judged by the new side's levels, so turning a rule on introduces nothing.
    """
    changed = None if changed_paths is None else list(changed_paths)
    old_game, untouched = with_repairs(old_game, new_game, new_game.mod.paths if changed is None else changed)
    levels = Levels(new_game.mod.config)
    new = checker_for(new_game, levels)
    old = checker_for(old_game, levels, new.keys if old_game.dialect == new_game.dialect else None)
    old.other_game, new.other_game = new_game, old_game
    new.references.earlier = old_game
    scopes = None if changed is None else affected(old, new, changed)
    old_scope, new_scope = scopes or (old.everything(), new.everything())
    before, after = old.run(old_scope), new.run(new_scope)
    was_broken = {path for path in old_scope.paths if not old.tree(path).ok}
    broken = {path for path in new_scope.paths if not new.tree(path).ok}

    def in_place(found: Finding) -> Hashable:
        # In a file that cannot be parsed, nothing has an owner.
        ownerless = _of_syntax(found) and (found.path in broken or found.path in was_broken)
        return found.code, "" if ownerless else found.owner, found.detail, found.path

    def anywhere(found: Finding) -> Hashable:
        # A file's own findings follow it only when it has gone from one path and come to another.
        moved = found.owner or not (old.mod.find(found.path) and new.mod.find(found.path))
        return found.code, found.owner, found.detail, None if moved else found.path.lower()

    for identity in (in_place, anywhere):
        before, after = _without(before, after, identity), _without(after, before, identity)

    # The scanner never reached what followed the fault in a file that is now repaired.
    after = [found for found in after if not (_of_syntax(found) and (found.path, found.owner) in untouched)]
    # A file that can no longer be read has hidden its findings, not fixed them.
    fixed = sum(found.path not in broken or found.path in was_broken for found in before)
    known = {fault.message for fault in Levels(old_game.mod.config).faults()}
    faults = [fault for fault in levels.faults() if fault.message not in known]
    return in_order([*faults, *diagnose(after, levels)]), fixed


def _of_syntax(found: Finding) -> bool:
    return isinstance(found.place, Diagnostic)


def _without(
    findings: list[Finding], others: list[Finding], identity: Callable[[Finding], Hashable]
) -> list[Finding]:
    """The findings that are left when each of the others has cancelled one of its own identity."""
    counts = Counter(map(identity, others))
    left = []
    for found in sorted(findings, key=lambda found: found.path):
        key = identity(found)
        if counts[key]:
            counts[key] -= 1
        else:
            left.append(found)
    return left
