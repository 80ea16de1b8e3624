"""What can be known of the old version of a file that could not be parsed until this change."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from ..game.model import Game
from ..syntax.tree import Tree
from ..text.encodings import fold

_HEADER = re.compile(r"\[([^\[\]\n]*)\]")
_WITHOUT_PUNCTUATION = str.maketrans("", "", '{}[];="')


def with_repairs(old: Game, new: Game, paths: Iterable[str]) -> tuple[Game, set[tuple[str, str]]]:
    """The old game, holding those definitions of each repaired file whose text it had already.

    The others then count as added, with all their findings. Also gives the path and owner of each definition
    that is untouched even in its punctuation, and so has no new fault of syntax.
    """
    assumed = {}
    untouched: set[tuple[str, str]] = set()
    for path in paths:
        before, after = old.files.file(path), new.files.file(path)
        if not (before and after) or before.tree.ok or not after.tree.ok:
            continue
        definitions = new.index.definitions_of(after)
        sections = {found.node.key for found in definitions}
        was, now = _texts(before.tree, sections), _texts(after.tree, sections)
        edited = {key for key in sections if was[key] != now[key]}
        untouched.update(
            (path, f"{found.kind} {found.key}") for found in definitions if found.node.key not in edited
        )
        if len(edited) == 1 and all(_words(was[key]) == _words(now[key]) for key in edited):
            edited.clear()  # it is the repair itself
        assumed[before] = [found for found in definitions if found.node.key not in edited]
    if assumed:
        old = Game(old.files)
        for file, definitions in assumed.items():
            old.index.assume(file, definitions)
    return old, untouched


def _texts(tree: Tree, sections: Collection[str]) -> dict[str, list[str]]:
    """The text from each of these headers to the next, without blanks. What precedes them all is under ""."""
    parts = _HEADER.split(tree.codec.decode(tree.data, "replace"))
    texts = defaultdict(list, {"": ["".join(parts[0].split())]})
    key = ""
    for name, body in zip(parts[1::2], parts[2::2], strict=True):
        if (folded := fold(name.strip())) in sections:
            key = folded
        texts[key].append("".join(f"[{name}]{body}".split()))
    return texts


def _words(text: list[str]) -> str:
    return "".join(text).translate(_WITHOUT_PUNCTUATION)
