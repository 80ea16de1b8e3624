"""The findings that a change introduces, and the number that it fixes."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from ..game.model import Game
from ..syntax.diagnostics import Diagnostic
from .checker import Checker, checker_for
from .findings import Finding, in_order
from .rules import Levels
from .scope import Scope, affected


def introduced_findings(
    old_game: Game, new_game: Game, changed_paths: Iterable[str] | None
) -> tuple[list[Diagnostic], int]:
    """The new side's findings that the old side lacks, and how many of the old side's are gone.

    `changed_paths` must hold every path that both sides have with different bytes; with None, both sides
    are linted whole. Both are judged by the new side's levels, so turning a rule on introduces nothing.
    """
    levels = Levels(new_game.mod.config)
    new = checker_for(new_game, levels)
    old = checker_for(old_game, levels, new.keys if old_game.dialect == new_game.dialect else None)
    scope = None if changed_paths is None else affected(old, new, changed_paths)
    before, after = _run(old, scope), _run(new, scope)

    def in_place(found: Finding) -> Hashable:
        return found[:4]

    def anywhere(found: Finding) -> Hashable:
        # A file's own findings follow it only when it has gone from one path and come to another.
        moved = found.owner or not (old_game.mod.find(found.path) and new_game.mod.find(found.path))
        return found[:3], None if moved else found.path.lower()

    for identity in (in_place, anywhere):
        before, after = _without(before, after, identity), _without(after, before, identity)

    # A file that can no longer be read has hidden its findings, not fixed them.
    hidden = {found.path for found in before if _is_unreadable(new_game, found.path)}
    fixed = sum(found.path not in hidden for found in before)
    known = {fault.message for fault in Levels(old_game.mod.config).faults()}
    faults = [fault for fault in levels.faults() if fault.message not in known]
    return in_order(faults + [found.diagnostic(levels) for found in after]), fixed


def _run(checker: Checker, scope: Scope | None) -> list[Finding]:
    if scope is None:
        return checker.run_all()
    mod = checker.mod
    alone, joined = (
        sorted(path for path in paths if mod.find(path) == path and mod.is_data(path)) for paths in scope[:2]
    )
    return checker.run(alone, joined, menus=scope.menus)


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


def _is_unreadable(game: Game, path: str) -> bool:
    if game.mod.find(path) != path:
        return False
    file = game.files.file(path)
    return not (file.tree if file else game.mod.tree(path)).ok
