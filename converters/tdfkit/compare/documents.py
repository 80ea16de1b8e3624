"""Compares what no definition covers: other TDF files, other sections, and text that the engine skips."""

import re
from collections.abc import Iterator

from ..game.model import Game
from ..sources.roles import role_by_content
from ..syntax.parser import parse
from ..syntax.tree import Node, Tree
from .entries import either
from .files import Pair, Version
from .matching import Matcher
from .model import Change, FieldChange, Status
from .scopes import plain_scope

_SKIPPED = "$raw"
_TRIVIA = rb"(?s)//[^\n]*|/\*.*?(?:\*/|\Z)"
_ORDERED_SUFFIX = ".gui"  # gadgets are drawn, and referred to, in their order


def compare_documents(
    old: Version, new: Version, old_game: Game, new_game: Game, pairs: list[Pair]
) -> Iterator[tuple[Change, Pair]]:
    """A change of kind "file" for each of these readable pairs that has one."""
    single = Matcher((a for a, b in pairs if a and not b), (b for a, b in pairs if b and not a))
    renamed = single.take(lambda path: _defined(old_game, path), lambda path: _defined(new_game, path))
    scope = plain_scope(new_game.dialect)
    for before, after in [*((a, b) for a, b in pairs if a and b), *renamed, *single.unpaired()]:
        if before and after and old.contents[before] == new.contents[after]:
            continue
        olds, news = _uncovered(old, old_game, before), _uncovered(new, new_game, after)
        trees = (old.tree(before) if before else None, new.tree(after) if after else None)
        path, game = (after, new_game) if after else (before or "", old_game)
        status: Status = "changed" if before and after else "added" if after else "removed"
        fields = (*scope.compare(olds, news, ()), *_compare_skipped(*trees))
        notes = (
            []
            if game.mod.loose or game.mod.role(path) or not _looks_loaded(trees)
            else ["it lies outside the folders that the game loads"]
        )
        reordered = path.lower().endswith(_ORDERED_SUFFIX) and _reordered(olds, news)
        if reordered:
            notes.append("its sections are in another order")
        if fields or reordered:
            file = fields[0].file if fields else path
            reason = fields[0].reason if not reordered and all(field.reason for field in fields) else ""
            moved = before if before and before != path else ""
            change = Change("file", path, status, "", file, 0, moved, "", reason, tuple(notes), fields=fields)
            yield change, (before, after)


def _looks_loaded(trees: tuple[Tree | None, Tree | None]) -> bool:
    return any(tree and role_by_content(tree) in ("units", "weapons", "features", "maps") for tree in trees)


def _defined(game: Game, path: str) -> tuple[tuple[str, str], ...] | None:
    return tuple((found.kind, found.key) for found in game.definitions_in(path)) or None


def _uncovered(version: Version, game: Game, path: str | None) -> list[Node]:
    if path is None:
        return []
    return game.leftovers(path) if game.mod.role(path) else version.tree(path).root.children()


def _reordered(olds: list[Node], news: list[Node]) -> bool:
    before, after = (dict.fromkeys(node.key for node in nodes if node.is_section) for nodes in (olds, news))
    return [key for key in before if key in after] != [key for key in after if key in before]


def _compare_skipped(old: Tree | None, new: Tree | None) -> Iterator[FieldChange]:
    """What follows a surplus `}` in TA."""
    before, after = _skipped(old), _skipped(new)
    texts = [
        b" ".join(re.sub(_TRIVIA, b" ", node.source).split()) if node else b"" for node in (before, after)
    ]
    if texts[0] == texts[1]:
        return
    node = either(before, after)
    tree, note = node.tree, "in text that the engine skips"
    tails = [parse(text.lstrip(b"} "), tree.dialect, encoding=tree.encoding) for text in texts]
    if all(tail.ok and not _skipped(tail) for tail in tails):
        olds, news = (tail.root.children() for tail in tails)
        for change in plain_scope(tree.dialect).compare(olds, news, (_SKIPPED,)):
            yield change._replace(file=node.file, line=node.line, note=note)
    else:
        was, now = (tree.codec.decode(text) or None for text in texts)
        yield FieldChange((_SKIPPED,), was, now, node.file, node.line, note=note)


def _skipped(tree: Tree | None) -> Node | None:
    """The unparsed rest of a file, which is a last node beyond all of its entries."""
    if tree is None or not tree.notes or tree.node_count == 1:
        return None
    last, entries = tree.node(tree.node_count - 1), tree.root.children()
    return last if not entries or (last != entries[-1] and last.start >= entries[-1].end) else None
