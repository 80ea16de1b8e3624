"""The findings that a change introduces, and the number that it fixes."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from ..game.model import Game
from ..mods.layouts.rules import ROLES
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from .edited import EditedView, without
from .findings import Finding
from .linter import Linter, in_order
from .view import View

_WORD = re.compile(r"\w+")


class _Identified(NamedTuple):
    """A finding with what makes it the same in another version, wherever its text has moved to."""

    found: Finding
    problem: Hashable
    owner: Hashable


def introduced_findings(
    old_game: Game,
    new_game: Game,
    changed_paths: Iterable[str] | None,
    renamed: Mapping[str, Mapping[str, str]] | None = None,
    linter: Linter | None = None,
) -> tuple[list[Diagnostic], int]:
    """The new side's findings that the old side lacks, and how many of the old side's are gone.

    `changed_paths` must hold every path that both sides have with different bytes; with None, both sides
    are linted whole. Both are judged by the new side's levels, so turning a rule on introduces nothing.
    `renamed` gives the new key of a definition, by its kind and then its old key.
    """
    old_mod, new_mod = old_game.mod, new_game.mod
    linter = linter or Linter(new_mod)
    changed = set(old_mod.paths).symmetric_difference(new_mod.paths)
    changed.update(new_mod.paths if changed_paths is None else changed_paths)
    was_broken, broken = (_unparsed(game, changed) for game in (old_game, new_game))
    # A repair brings definitions back into sight, and with them the findings that they already had.
    repaired = was_broken - broken
    old, new = View(old_game.recovering(repaired) if repaired else old_game), View(new_game)
    old.names.may_define = old_game.index.may_define  # what could not be reported then is new now
    new.names.earlier = old.game
    if changed_paths is None or not all(_read_alike(game, new_game) for game in (old_game, old.game)):
        old_findings, new_findings = linter.run(old), linter.run(new)
    else:
        old_part, new_part = EditedView.pair(old, new, changed)
        whole = cache(lambda scope: scope(new_part))
        old_findings = linter.run(old_part, lambda rule: old if whole(rule.scope) else old_part)
        new_findings = linter.run(new_part, lambda rule: new if whole(rule.scope) else new_part)

    def in_same_file(each: _Identified) -> Hashable:
        # In a file that cannot be parsed, nothing has an owner.
        path = each.found.path
        ownerless = isinstance(each.found.at, Diagnostic) and (path in broken or path in was_broken)
        return each.problem, None if ownerless else each.owner, path

    def in_any_file(each: _Identified) -> Hashable:
        # A file's own findings follow it only when it has gone from one path and come to another.
        path = each.found.path
        moved = each.owner or not (old_mod.find(path) and new_mod.find(path))
        return each.problem, each.owner, None if moved else path.lower()

    before, after = _identified(old_findings, renamed or {}), _identified(new_findings, {})
    for identity in (in_same_file, in_any_file):
        before, after = without(before, after, identity), without(after, before, identity)
    # A file that can no longer be read has hidden its findings, not fixed them.
    fixed = sum(each.found.path not in broken or each.found.path in was_broken for each in before)
    faults = without(
        linter.levels.config_faults(), Linter(old_mod).levels.config_faults(), lambda fault: fault.message
    )
    return in_order([*faults, *linter.diagnose(each.found for each in after)]), fixed


def _identified(findings: list[Finding], renamed: Mapping[str, Mapping[str, str]]) -> list[_Identified]:
    new_names = {old: new for keys in renamed.values() for old, new in keys.items()}

    def respelt(text: str) -> str:
        return _WORD.sub(lambda word: new_names.get(word[0], word[0]), text) if new_names else text

    identified = []
    for found in sorted(findings, key=lambda found: found.path):
        about, detail = found.about, fold(found.message) if found.detail is None else found.detail
        owner = about and (about.kind, renamed.get(about.kind, {}).get(about.key, about.key))
        if about and about.kind not in ("unit", "weapon", "feature"):
            owner = about.kind, respelt(about.key)  # menus go by the names of units
        identified.append(_Identified(found, (found.code, respelt(found.key), respelt(detail)), owner))
    return identified


def _unparsed(game: Game, paths: Collection[str]) -> set[str]:
    mod = game.mod
    own = [path for path in mod.paths if path in paths and mod.is_data(path)]
    return {path for path, tree in zip(own, mod.trees(own), strict=True) if not tree.ok}


def _read_alike(old: Game, new: Game) -> bool:
    """Whether a file that has not changed means the same in both."""

    def settings(game: Game) -> object:
        mod, scripts = game.mod, game.index.scripts
        folders = [mod.folder(role) for role in (*ROLES, "unitpics")]
        loading = scripts and (scripts.failed, scripts.unknown, game.index.is_whole)
        return mod.dialect, mod.dialect_assumed, mod.encoding, mod.base, mod.parts, folders, loading

    return not (old.mod.loose or new.mod.loose) and settings(old) == settings(new)
