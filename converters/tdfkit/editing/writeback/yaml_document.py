"""A YAML file of a project, with the edits made to it so far."""

from collections.abc import Iterator, MutableSet, Sequence

from ...authoring.operators import arguments, split_words
from ...fields.table import list_separator
from ...formats.yaml_changes import YamlChangeSet
from ...syntax.codes import DIRECTIVE, FIELD, SECTION
from ...syntax.entries import Entry
from ...syntax.names import mapping_key
from ...text.diagnostics import excerpt
from ...text.encodings import fold
from ...text.errors import InputError
from ...text.spans import Span
from .documents import Content, Item, Sections


class YamlDocument:
    def __init__(self, data: bytes, name: str, dialect: str) -> None:
        self.changes = YamlChangeSet(data, name, dialect)
        self._dialect = dialect
        self._copied: MutableSet[tuple[str, ...]] = set()
        self._removals: dict[tuple[str, ...], list[str]] = {}

    def set(self, sections: Sections, path: Sequence[str], content: Content) -> None:
        """A key that is inherited gets an override."""
        *parents, key = *self._keys(sections), *path
        if own := self._values(parents, key):
            self.changes.set_value(own[-1], self._like(own[-1], content))
        else:
            self._copy_merged_section(parents)
            self.changes.set(self.changes.root, (*parents, key), content)

    def remove(self, sections: Sections, path: Sequence[str]) -> None:
        """Removes the key where it is written here, and else keeps it from being inherited."""
        *parents, key = *self._keys(sections), *path
        own = self._values(parents, key)
        for entry in own:
            self.changes.remove(entry)
        if not own and (merged := self._merged([*parents, key])):
            message = f"{excerpt(key)} comes from an anchor, and cannot be removed for one of its users alone"
            raise InputError(merged[1].error("cannot-edit", message, "Use $extends in place of the anchor."))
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
            keys.append(_key_of(entry))
            entry = self.changes.parent_of(entry)
        return keys[::-1]

    def _like(self, entry: Entry, content: Content) -> object:
        """A list stays a list."""
        if not (entry.items and content and isinstance(content, str)):
            return content
        separator = list_separator(self._dialect, fold(entry.name))
        words = split_words(content, separator)
        return words if separator.join(words) == content else content

    def _merged(self, keys: Sequence[str]) -> tuple[int, Entry] | None:
        """The first entry on a path that `<<` or an alias brings in, with the length of the path up to it."""
        section = self.changes.root
        for length, key in enumerate(keys, 1):
            own = self.changes.find(key, parent=section)
            if own is None:
                return next(((length, e) for e in section.children or () if fold(e.name) == fold(key)), None)
            section = own
        return None

    def _copy_merged_section(self, keys: Sequence[str]) -> None:
        """`<<` is shallow, so a section that overrides a merged one must repeat all its entries."""
        merged = self._merged(keys)
        if merged and (path := tuple(map(fold, keys[: merged[0]]))) not in self._copied:
            self._copied.add(path)
            self.changes.set(self.changes.root, keys[: merged[0]], _content_of(merged[1]))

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


def _is_value(entry: Entry) -> bool:
    """A field, or the operators that make one of an inherited value."""
    if entry.children is None:
        return True
    names = {child.name for child in entry.children if child.name}
    return not names.isdisjoint(("$scale", "$add")) or (names == {"$remove"} and fold(entry.name) != "damage")


def _content_of(entry: Entry) -> object:
    if entry.children is None:
        return entry.items or entry.value
    children = (child for child in entry.children if child.kind in (FIELD, SECTION, DIRECTIVE))
    return {_key_of(child): _content_of(child) for child in children}


def _key_of(entry: Entry) -> str:
    return entry.name if entry.kind == DIRECTIVE else mapping_key(entry.name, entry.repeat)
