"""One file that a user wrote, with the edits made to it so far."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from ...syntax.changes import ChangeSet
from ...syntax.parser import parse
from ...syntax.tree import Node, Tree

Sections = Sequence[Node]
"""A section, after those that hold it. Empty for the file itself."""

Content = str | Mapping[str, str]


class Item(NamedTuple):
    """A field, a section or a directive, as it is written."""

    parents: tuple[str, ...]  # the names of the sections around it
    name: str
    value: str | None  # None for a section
    values: Sequence[str]  # the items of a list in YAML, or else the value alone
    line: Callable[[], int]
    rename: Callable[[str], None]
    set_values: Callable[[Sequence[str]], None]


class Document(Protocol):
    """It is addressed by nodes of the text that the game gets, which in a project is compiled from it."""

    def set(self, sections: Sections, path: Sequence[str], content: Content) -> None: ...
    def remove(self, sections: Sections, path: Sequence[str]) -> None: ...
    def items(self) -> Iterator[Item]: ...
    def result(self) -> bytes: ...


class TdfDocument:
    """`encode` gives the file's bytes, which a project may want in another format."""

    def __init__(self, tree: Tree, encode: Callable[[Tree], bytes] = bytes) -> None:
        if tree.made_from:
            tree = parse(tree.data, tree.dialect, encoding=tree.encoding, name=tree.name)
        self._tree, self._encode = tree, encode
        self._changes = ChangeSet(tree)

    def set(self, sections: Sections, path: Sequence[str], content: Content) -> None:
        if isinstance(content, str):
            self._changes.set(self._own(sections), tuple(path), content)
        else:
            self._changes.insert(self._own(sections), path[-1], content)

    def remove(self, sections: Sections, path: Sequence[str]) -> None:
        """With its repeats, one of which would take its place."""
        self._changes.delete(self._own(sections), path)

    def items(self) -> Iterator[Item]:
        return self._items(self._tree.root, ())

    def copy_of(self, section: Node, name: str) -> bytes:
        """The text of a section under another name, with the edits made to it."""
        self._changes.rename(self._own([section]), name)
        return self._changes.text_of(self._own([section]))

    def result(self) -> bytes:
        edited = self._changes.apply()
        assert isinstance(edited, Tree)
        return self._encode(edited)

    def _own(self, sections: Sections) -> Node:
        return self._tree.node(sections[-1].index if sections else 0)

    def _items(self, section: Node, parents: tuple[str, ...]) -> Iterator[Item]:
        for node in section.children():
            yield self._item(node, parents)
            if node.is_section:
                yield from self._items(node, (*parents, node.name))

    def _item(self, node: Node, parents: tuple[str, ...]) -> Item:
        value = None if node.is_section else node.value
        return Item(
            parents,
            node.name,
            value,
            () if value is None else (value,),
            lambda: node.line,
            lambda name: self._changes.rename(node, name),
            lambda values: self._changes.set_value(node, values[0]),
        )
