"""Compares what no definition covers: other TDF files, other sections, and text that the engine skips."""

import re
from collections.abc import Iterator, Sequence

from ..game.elements import Element
from ..game.model import Game
from ..mods.mod import Mod
from ..mods.roles import role_by_content
from ..syntax.parser import parse
from ..syntax.tree import Node, Tree
from .changes import Change, FieldChange, status_of
from .comparers import plain_comparer
from .entries import content
from .files import Pair
from .matching import Matcher
from .renames import Renames

_Defined = tuple[tuple[str, str], ...] | None  # kinds and keys, in file order

_SKIPPED = "$raw"
_TRIVIA = rb"(?s)//[^\n]*|/\*.*?(?:\*/|\Z)"
_ORDERED_SUFFIX = ".gui"  # gadgets are drawn, and referred to, in their order


def compare_documents(
    old: Game, new: Game, pairs: list[Pair], renames: Renames
) -> Iterator[tuple[Change, Pair]]:
    """A change of kind "file" for each of these readable pairs that has one."""
    single = Matcher((a for a, b in pairs if a and not b), (b for a, b in pairs if b and not a))
    renamed = single.take(lambda path: _defined(old, path), lambda path: _defined(new, path))
    renamed += single.take(lambda p: content(old.mod.tree(p).root), lambda p: content(new.mod.tree(p).root))
    for pair in [*((a, b) for a, b in pairs if a and b), *renamed, *single.unpaired()]:
        if change := _compare(old, new, renames, *pair):
            yield change, pair


def _compare(old: Game, new: Game, renames: Renames, before: str | None, after: str | None) -> Change | None:
    trees = (old.mod.tree(before) if before else None, new.mod.tree(after) if after else None)
    renamed = bool(before and after and _found_by(old.mod, before) != _found_by(new.mod, after))
    renamed = renamed and not renames.explains(before or "", after or "")
    same = trees[0] and trees[1] and trees[0].data == trees[1].data
    if same and not renamed:
        return None
    olds, news = old.index.leftovers(before) if before else [], new.index.leftovers(after) if after else []
    comparer = plain_comparer(new.dialect)
    fields = () if same else renames.follow((*comparer.compare(olds, news, ()), *_compare_skipped(*trees)))
    path, game = (after, new) if after else (before or "", old)
    stray = not (game.mod.loose or game.mod.role(path)) and _looks_loaded(trees)
    notes = []
    if renamed and olds and news and not stray:
        notes.append(f"moved from {before}, and the game finds such a file by its name")
    if path.lower().endswith(_ORDERED_SUFFIX) and _reordered(olds, news):
        notes.append("its sections are in another order")
    notes += _now_or_no_longer(
        old.index.blocking_effect(before or ""), new.index.blocking_effect(after or "")
    )
    if before and after and _is_permuted(_defined(old, before), _defined(new, after)):
        notes += _now_or_no_longer(old.index.order_effect(before), new.index.order_effect(after))
    if not ((before and after) or olds or news or fields or game.index.definitions_in(path)):
        notes.append("it holds nothing, and so blanks any file of its name in an archive or a base")
    if not (fields or notes):
        return None
    reason = fields[0].reason if not notes and all(field.reason for field in fields) else ""
    if stray:
        notes.append("it lies outside the folders that the game loads")
    if not reason and (maps := game.maps.reading(path)):
        notes.append(f"used by {', '.join(f'{found.kind} {found.name}' for found in maps)}")
    return Change(
        "file",
        path,
        status_of(before, after),
        file=fields[0].file if fields else path,
        old_file=before if before and before != path else "",
        reason=reason,
        notes=tuple(notes),
        fields=fields,
    )


def _now_or_no_longer(was: str, now: str) -> list[str]:
    return [] if was == now else [now or f"no longer so: {was}"]


def _is_permuted(old: _Defined, new: _Defined) -> bool:
    return old != new and sorted(old or ()) == sorted(new or ())


def _found_by(mod: Mod, path: str) -> tuple[str | None, str]:
    """How the game comes upon a file: by listing a folder, or else by its name."""
    role = mod.role(path)
    return role, path.rpartition("/")[2].lower() if role in (None, "gamedata", "guis") else ""


def _looks_loaded(trees: tuple[Tree | None, Tree | None]) -> bool:
    return any(tree and role_by_content(tree) in ("units", "weapons", "features", "maps") for tree in trees)


def _defined(game: Game, path: str) -> _Defined:
    return tuple((found.kind, found.key) for found in game.index.definitions_in(path)) or None


def _reordered(olds: Sequence[Element], news: Sequence[Element]) -> bool:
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
    node = after or before
    assert node
    tree, note = node.tree, "in text that the engine skips"
    tails = [parse(text.lstrip(b"} "), tree.dialect, encoding=tree.encoding) for text in texts]
    if all(tail.ok and not _skipped(tail) for tail in tails):
        olds, news = (tail.root.children() for tail in tails)
        for change in plain_comparer(tree.dialect).compare(olds, news, (_SKIPPED,)):
            yield change._replace(file=node.file, line=node.line, note=note)
    else:
        was, now = (tree.codec.decode(text, "replace") or None for text in texts)
        yield FieldChange((_SKIPPED,), was, now, node.file, node.line, note=note)


def _skipped(tree: Tree | None) -> Node | None:
    """The unparsed rest of a file, which is a last node beyond all of its entries."""
    if tree is None or not tree.notes or tree.node_count == 1:
        return None
    last, entries = tree.node(tree.node_count - 1), tree.root.children()
    return last if not entries or (last != entries[-1] and last.start >= entries[-1].end) else None
