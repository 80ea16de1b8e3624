"""One file that a user wrote, TDF or YAML, with the edits made to it so far.

Both are addressed by the nodes of the text that the game gets, which in a project is compiled from the YAML.
"""

from collections.abc import Callable, Iterator, Mapping, MutableSet, Sequence
from typing import NamedTuple

from ..authoring.operators import arguments
from ..formats.documents import write_document
from ..formats.yaml_changes import YamlChangeSet
from ..syntax.changes import ChangeSet
from ..syntax.codes import DIRECTIVE, FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.names import mapping_key
from ..syntax.parser import parse
from ..syntax.tree import Node, Tree
from ..text.encodings import fold
from ..text.spans import Span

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


class TdfDocument:
    """`form` is "tdf", or the format in which a project is to hold the text."""

    def __init__(self, tree: Tree, form: str = "tdf") -> None:
        if tree.made_from:
            tree = parse(tree.data, tree.dialect, encoding=tree.encoding, name=tree.name)
        self._tree, self._form = tree, form
        self._changes = ChangeSet(tree)

    def set(self, sections: Sections, path: Sequence[str], content: Content) -> None:
        if isinstance(content, str):
            self._changes.set(self._own(sections), tuple(path), content)
        else:
            self._changes.insert(self._own(sections), path[-1], content)

    def remove(self, sections: Sections, path: Sequence[str]) -> None:
        """With its repeats, one of which would take its place."""
        self._changes.delete(self._own(sections), path)

    def parents(self, sections: Sections) -> list[str]:
        return []

    def items(self) -> Iterator[Item]:
        return self._items(self._tree.root, ())

    def copy_of(self, section: Node, name: str) -> bytes:
        """The text of a section under another name, with the edits made to it."""
        self._changes.rename(self._own([section]), name)
        return self._changes.text_of(self._own([section]))

    def result(self) -> bytes:
        edited = self._changes.apply()
        assert isinstance(edited, Tree)
        return write_document(edited, self._form)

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


class YamlDocument:
    def __init__(self, data: bytes, name: str, dialect: str) -> None:
        self.changes = YamlChangeSet(data, name, dialect)
        self._removals: dict[tuple[str, ...], list[str]] = {}

    def set(self, sections: Sections, path: Sequence[str], content: Content) -> None:
        """A key that is inherited gets an override."""
        *parents, key = *self._keys(sections), *path
        if own := self._values(parents, key):
            self.changes.set_value(own[-1], content)
        else:
            self.changes.set(self.changes.root, (*parents, key), content)

    def remove(self, sections: Sections, path: Sequence[str]) -> None:
        """Removes the key where it is written here, and else keeps it from being inherited."""
        *parents, key = *self._keys(sections), *path
        own = self._values(parents, key)
        for entry in own:
            self.changes.remove(entry)
        if not own:
            self._removals.setdefault(tuple(parents), []).append(key)

    def parents(self, sections: Sections) -> list[str]:
        """The folded names that a section, or the file around it, extends."""
        found = (self.changes.find(*self._keys(sections), "$extends"), self.changes.find("$extends"))
        return [fold(name).partition("/")[0] for entry in found if entry for name in arguments(entry)]

    def items(self) -> Iterator[Item]:
        return self._items(self.changes.root, (), set())

    def result(self) -> bytes:
        while self._removals:
            parents, keys = self._removals.popitem()
            present = self.changes.find(*parents, "$remove")
            listed = [*(arguments(present) if present else ()), *keys]
            self.changes.set(self.changes.root, (*parents, "$remove"), listed)
        return self.changes.apply()

    def _keys(self, sections: Sections) -> list[str]:
        """The keys that lead to a section. The file may not have them yet, if it inherits the section."""
        if not sections:
            return []
        node = sections[-1]
        entry = self.changes.at(node.key_span.start) if node.file == self.changes.name else None
        if entry is None or entry.kind != SECTION or fold(entry.name) != node.key:
            return [mapping_key(section.name, 0) for section in sections]
        keys = []
        while entry is not self.changes.root:
            keys.append(mapping_key(entry.name, entry.repeat))
            entry = self.changes.parent_of(entry)
        return keys[::-1]

    def _values(self, parents: Sequence[str], key: str) -> list[Entry]:
        """The entries of a key that a section writes itself, repeats included."""
        section, folded = self.changes.find(*parents), fold(key)
        named = (entry for entry in (section and section.children) or () if fold(entry.name) == folded)
        return [entry for entry in named if _is_value(entry) and self.changes.parent_of(entry) is section]

    def _items(self, section: Entry, parents: tuple[str, ...], seen: MutableSet[Span]) -> Iterator[Item]:
        for entry in section.children or ():
            if entry.kind in (FIELD, SECTION, DIRECTIVE) and entry.key_span not in seen:
                seen.add(entry.key_span)  # an alias shows its anchor's entries again
                yield self._item(entry, parents)
                yield from self._items(entry, (*parents, entry.name), seen)

    def _item(self, entry: Entry, parents: tuple[str, ...]) -> Item:
        return Item(
            parents,
            entry.name,
            entry.value if _is_value(entry) else None,
            () if entry.children is not None else [entry.value] if entry.items is None else entry.items,
            lambda: entry.origin.line(entry.offset),
            lambda name: self.changes.rename(entry, name),
            lambda values: self.changes.set_value(entry, values[0] if entry.items is None else list(values)),
        )


Document = TdfDocument | YamlDocument


def _is_value(entry: Entry) -> bool:
    """A field, or the operators that make one of an inherited value."""
    if entry.children is None:
        return True
    names = {child.name for child in entry.children if child.name}
    return not names.isdisjoint(("$scale", "$add")) or (names == {"$remove"} and fold(entry.name) != "damage")
