"""Changes to a tree that leave every other byte alone and follow the file's style."""

from collections.abc import Mapping

from ..text.encodings import fold
from .codes import FIELD, RAW, SECTION
from .entries import Entry
from .outline import Outline
from .outliner import outline
from .printer import print_outline
from .tree import Path, Tree


def set_value(tree: Tree, path: Path, value: object) -> Tree:
    document = outline(tree)
    siblings, name = _walk(document, path, create=True)
    fields = _named(siblings, name, FIELD)
    if isinstance(value, Mapping):
        raise TypeError("set changes a field; add makes a section")
    if fields and not (tree.rules.one_namespace and _named(siblings, name)[-1].kind == SECTION):
        new = _entry(name, value)
        fields[-1].value, fields[-1].quoted = new.value, new.quoted
    else:
        _append(siblings, _entry(name, value))
    return _print(document, tree)


def add(tree: Tree, path: Path, value: object) -> Tree:
    document = outline(tree)
    siblings, name = _walk(document, path, create=True)
    _append(siblings, _entry(name, value))
    return _print(document, tree)


def remove(tree: Tree, path: Path) -> Tree:
    document = outline(tree)
    siblings, name = _walk(document, path, create=False)
    # Where a key and a section can share a name, the key is meant, as in Tree.find.
    doomed = (not tree.rules.one_namespace and _named(siblings, name, FIELD)) or _named(siblings, name)
    if not doomed:
        raise KeyError(path)
    siblings[:] = [entry for entry in siblings if entry not in doomed]
    return _print(document, tree)


def _named(entries: list[Entry], name: str, *kinds: int) -> list[Entry]:
    return [
        entry
        for entry in entries
        if entry.kind in (kinds or (FIELD, SECTION)) and fold(entry.name) == fold(name)
    ]


def _walk(document: Outline, path: Path, create: bool) -> tuple[list[Entry], str]:
    """The entries of the section that holds the path's last name, and that name."""
    *parents, name = [path] if isinstance(path, str) else path
    siblings = document.entries
    for parent in parents:
        found = (
            _named(siblings, parent)[-1:]
            if document.rules.one_namespace
            else _named(siblings, parent, SECTION)
        )
        if not found or found[0].children is None:
            if not create:
                raise KeyError(path)
            found = [_entry(parent, {})]
            _append(siblings, found[0])
        assert found[0].children is not None
        siblings = found[0].children
    return siblings, name


def _entry(name: str, value: object) -> Entry:
    if isinstance(value, Mapping):
        entry = Entry(SECTION, name, "")
        entry.children = [_entry(str(key), child) for key, child in value.items()]
    else:
        entry = Entry(
            FIELD, name, "" if value is None else str(int(value) if isinstance(value, bool) else value)
        )
    return entry


def _append(siblings: list[Entry], entry: Entry) -> None:
    """A field goes after the last field and is spaced like it. A section goes last."""
    kinds = (FIELD,) if entry.kind == FIELD and not _named(siblings, entry.name) else (FIELD, SECTION)
    places = [index for index, sibling in enumerate(siblings) if sibling.kind in kinds]
    if not places:
        siblings.insert(len(siblings) - (bool(siblings) and siblings[-1].kind == RAW), entry)
        return
    last = siblings[places[-1]]
    if last.kind == entry.kind == FIELD:
        entry.shape = last.shape
    siblings.insert(places[-1] + 1, entry)


def _print(document: Outline, tree: Tree) -> Tree:
    edited = print_outline(document, tree.name)
    edited.made_from = None  # its nodes stand where its own text has them
    return edited
