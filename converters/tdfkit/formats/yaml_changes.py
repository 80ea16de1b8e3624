"""Edits to a YAML document, addressed by entry. They leave every other byte alone, but keep `$layout` in step."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, MutableSet, Sequence
from typing import NamedTuple

from ..syntax.codes import (
    BLANK_ROLE,
    DIRECTIVE,
    EMPTY_LINE,
    FIELD,
    ROLES,
    SECTION,
)
from ..syntax.entries import Entry, value_text
from ..syntax.names import is_directive, real_name, repeat_number
from ..syntax.outline import Outline
from ..syntax.printer import print_outline
from ..text.diagnostics import Diagnostic
from ..text.encodings import fold
from ..text.errors import InputError
from ..text.spans import Span, TextEdit, apply_edits
from .yaml_document import YamlDocument, written_key
from .yaml_layout import apply_exceptions
from .yaml_reader import read_yaml
from .yaml_text import (
    TRIVIA,
    block_lines,
    inline_text,
    key_text,
    next_line,
)
from .yaml_values import new_lines, on_key_line, quoted_like, value_edits, with_comma
from .yaml_writer import exceptions_of, layout_settings, layout_text


class _Insertion(NamedTuple):
    anchor: Entry | None  # the child that it goes next to
    is_before: bool
    entry: Entry | None
    text: bytes = b""


class YamlChangeSet(YamlDocument):
    """The counterpart of `ChangeSet` for a YAML file as it is written, before any template is followed.

    A name is a key as YAML has it, such as `$extends` or `range~2`. A value is text, a list or a mapping.
    """

    def __init__(self, data: bytes, name: str = "", dialect: str | None = None) -> None:
        super().__init__(data, name, dialect)
        self._values: dict[Entry, Entry] = {}  # each with what takes its place
        self._names: dict[Entry, Entry] = {}
        self._removals: dict[Entry, bool] = {}  # whether the comments above it go too
        self._insertions: dict[Entry, list[_Insertion]] = defaultdict(list)
        self._taken: dict[Entry, MutableSet[str]] = {}  # its folded keys after the edits so far

    def set_value(self, entry: Entry, value: object) -> None:
        new = self._values[entry] = _make_entry(written_key(entry), value)
        if self.rules.is_acs and isinstance(value, str) and entry.children is None and entry.items is None:
            new.quoted = entry.quoted or self.rules.bare_kind(entry.value) == "string"  # a string stays one
        new.take_place(entry)

    def rename(self, entry: Entry, name: str) -> None:
        parent = self._parents[entry]
        self._taken_in(parent).discard(fold(written_key(self._names.get(entry, entry))))
        new = self._names[entry] = self._numbered(parent, _make_entry(name, ""))
        new.kind = entry.kind if new.kind == FIELD else new.kind
        new.take_place(entry)

    def remove(self, entry: Entry, comments: bool = False) -> None:
        self._taken_in(self._parents[entry]).discard(fold(written_key(entry)))
        self._removals[entry] = comments

    def insert(
        self, parent: Entry, name: str, value: object, after: Entry | None = None, before: Entry | None = None
    ) -> None:
        entry = self._numbered(parent, _make_entry(name, value))
        own = list(self._children(parent).values())
        fields = [child for child in own if child.children is None] if entry.children is None else []
        last = [None, *(fields if fields and not entry.repeat else own)][-1]
        self._insertions[parent].append(_Insertion(before or after or last, before is not None, entry))

    def insert_text(
        self, parent: Entry, text: bytes, after: Entry | None = None, before: Entry | None = None
    ) -> None:
        """Add lines such as `text_of` gives. The game's text for them is spaced like the entry they go next to."""
        last = [None, *self._children(parent).values()][-1]
        self._insertions[parent].append(_Insertion(before or after or last, before is not None, None, text))

    def set(self, parent: Entry, path: str | Sequence[str], value: object) -> None:
        """Change the entry at this path, or add it, with any sections on the way."""
        key, *rest = [path] if isinstance(path, str) else path
        child = self.find(key, parent=parent)
        if child is not None and not rest:
            self.set_value(child, value)
        elif child is not None and child.children is not None:
            self.set(child, rest, value)
        else:
            added = [insertion.entry for insertion in self._insertions.get(parent, ()) if insertion.entry]
            if not _set_within(added, [key, *rest], value):
                self.insert(parent, key, _nested(rest, value))

    def text_of(self, entry: Entry) -> bytes:
        """An entry's lines and the comments above them, with the edits so far."""
        if self.is_flow(self._parents[entry]):
            start, stop = entry.span
        else:
            start, stop = self._lines(entry, True)
        inner = _clipped([*self._entry_edits(entry)])
        return apply_edits(self.data[:stop], inner)[start:]

    @property
    def edits(self) -> list[TextEdit]:
        edits = list(self._section_edits(self.root))
        layout = self._outline.layout
        if layout and layout.stop and (self._names or self._removals or self._insertions):
            spelt = self.data[slice(*layout.span)]
            if b"except" in spelt or b"usual" in spelt:
                exceptions = exceptions_of(self._edited(self.root, 0))
                if exceptions != exceptions_of(self._outline.entries):
                    text = layout_text(layout_settings(self._outline), exceptions)
                    edits.append(TextEdit(layout.span, text.rstrip().replace(b"\n", self.newline)))
        return _clipped(edits)

    def apply(self) -> bytes:
        """The edited file. InputError for text that the dialect cannot hold."""
        added = [insertion.entry for found in self._insertions.values() for insertion in found]
        new = [*self._values.values(), *self._names.values(), *filter(None, added)]
        print_outline(Outline(list(_as_game_text(new)), self.rules, self._outline.codec, self._outline.style))
        data = apply_edits(self.data, self.edits)
        found = read_yaml(data, self.name, self._choices).entries
        has_aliases = re.search(rb"[\s\[,]\*\w", data)  # which repeat an edit elsewhere
        if not has_aliases and _meaning(found) != _meaning(self._edited(self.root, 0)):
            message = "this edit cannot be written so that the file is read back as it was meant"
            raise InputError(Diagnostic("unwritable", "error", message, self.name, hint="Make it by hand."))
        return data

    def _taken_in(self, section: Entry) -> MutableSet[str]:
        if section not in self._taken:
            self._taken[section] = {*self._children(section)}
        return self._taken[section]

    def _numbered(self, parent: Entry, entry: Entry) -> Entry:
        """Give a repeated name its ~N."""
        taken = self._taken_in(parent)
        while fold(written_key(entry)) in taken and entry.kind != DIRECTIVE:
            entry.repeat = max(entry.repeat, 1) + 1
        taken.add(fold(written_key(entry)))
        return entry

    def _is_spaced(self, insertion: _Insertion) -> bool:
        """Whether a new section gets an empty line, as its neighbour has."""
        if insertion.anchor is None or (insertion.entry and insertion.entry.children is None):
            return False
        siblings, first, _ = self._neighbours(insertion.anchor)
        if not first or not any(sibling.kind not in TRIVIA for sibling in siblings[:first]):
            return False
        return siblings[first - 1].kind == EMPTY_LINE

    def _entry_edits(self, entry: Entry) -> Iterator[TextEdit]:
        in_flow = (
            self.is_flow(self._parents[entry]) if entry in self._names or entry in self._values else False
        )
        if entry in self._names:
            old = self.data[slice(*entry.key_span)]
            text = quoted_like(old, written_key(entry), written_key(self._names[entry])) or key_text(
                self._names[entry], in_flow
            )
            yield TextEdit(entry.key_span, text.encode())
        if entry in self._values:
            yield from value_edits(self, entry, self._values[entry], in_flow)
        elif entry.children is not None or entry in self._insertions:
            yield from self._section_edits(entry)

    def _section_edits(self, section: Entry) -> Iterator[TextEdit]:
        own = self._children(section).values()
        kept = [child for child in own if child not in self._removals]
        for child in kept:
            yield from self._entry_edits(child)
        insertions = self._insertions.get(section, [])
        if len(kept) == len(own) and not insertions:
            return
        start = self.value_start(section)
        is_empty = section is not self.root and self.data.startswith(b"{}", start)
        if self.data.startswith(b"*", start):
            alias = self.data[start : section.span.stop]
            pairs = b", ".join([b"<<: " + alias, *map(self._flow_pair, insertions)])
            yield TextEdit(section.value_span, b"{" + pairs + b"}")
        elif self.is_flow(section) and not (is_empty and not self.is_flow(self._parents[section])):
            yield from self._flow_edits(section, kept, insertions)
        else:
            if is_empty:
                yield TextEdit(Span(start - 1, start + 2), b"")
            yield from self._block_edits(section, insertions)

    def _flow_pair(self, insertion: _Insertion) -> bytes:
        if insertion.entry is None:
            return insertion.text.strip()
        return f"{key_text(insertion.entry, True)}: {inline_text(insertion.entry, self.rules, True)}".encode()

    def _flow_edits(
        self, section: Entry, kept: list[Entry], insertions: list[_Insertion]
    ) -> Iterator[TextEdit]:
        for child in self._children(section).values():
            if child in self._removals:
                yield TextEdit(with_comma(self, child.span), b"")
        leading = []
        for insertion in insertions:
            anchor = insertion.anchor if insertion.anchor not in self._removals else [None, *kept][-1]
            if anchor is None:
                leading.append(self._flow_pair(insertion))
            elif insertion.is_before:
                yield TextEdit(Span(anchor.span.start, anchor.span.start), self._flow_pair(insertion) + b", ")
            else:
                yield TextEdit(Span(anchor.span.stop, anchor.span.stop), b", " + self._flow_pair(insertion))
        if leading:
            start = self.value_start(section) + 1
            yield TextEdit(Span(start, start), b", ".join(leading) + b", " * self._keeps_entries(section))

    def _keeps_entries(self, section: Entry) -> bool:
        return any(
            child.kind not in TRIVIA and child not in self._removals for child in section.children or ()
        )

    def _block_edits(self, section: Entry, insertions: list[_Insertion]) -> Iterator[TextEdit]:
        own = list(self._children(section).values())
        for child in own:
            if child in self._removals:
                yield TextEdit(self._lines(child, self._removals[child]), b"")
        if section is self.root:
            layout = self._outline.layout
            top = layout.span.start if layout and layout.stop else len(self.data)
            indent = self._indent(own[0]) if own else b""
        else:
            top = next_line(self.data, section.key_span.stop)
            below = re.compile(rb"(?m)^( +)[^\s#]").search(self.data, top, section.span.stop)
            indent = below[1] if below else self._indent(section) + self._step.encode()
            if not insertions and not self._keeps_entries(section):
                yield on_key_line(self, section, "{}")
        for insertion in insertions:
            if insertion.entry is None:
                lines = _indented(insertion.text, indent)
            else:
                made = block_lines(insertion.entry, self.rules, indent.decode(), self._step)
                lines = [line.encode() for line in made]
            gap = [b""] * self._is_spaced(insertion)
            place = self._lines(insertion.anchor, True)[not insertion.is_before] if insertion.anchor else top
            yield new_lines(self, place, lines + gap if insertion.is_before else gap + lines)

    def _edited(self, section: Entry, depth: int) -> list[Entry]:
        """The entries that a section will have, with the shapes that they will need."""
        children = section.children or []
        added: dict[int, list[Entry]] = defaultdict(list)
        for insertion in self._insertions.get(section, ()):
            empty = Entry(EMPTY_LINE, "", "")
            empty.shape = "" if self._outline.style.shape(depth * ROLES + BLANK_ROLE) else None
            gap = [empty] * self._is_spaced(insertion)
            new = self._inserted(insertion, depth)
            if insertion.anchor is None:
                added[len(children) if section is self.root else 0] += new
            else:
                _, first, last = self._neighbours(insertion.anchor)
                added[first if insertion.is_before else last] += (
                    new + gap if insertion.is_before else gap + new
                )
        gone = set[int]()
        for child in self._children(section).values():
            if child in self._removals:
                _, first, last = self._neighbours(child)
                gone.update(range(first if self._removals[child] else self._positions[child], last))
        entries: list[Entry] = []
        for place, child in enumerate(children):
            entries += added.get(place, ())
            if place not in gone:
                entries.append(self._edited_entry(child, depth) if child in self._parents else child)
        return entries + added[len(children)]

    def _edited_entry(self, entry: Entry, depth: int) -> Entry:
        has_children = entry.children is not None or entry in self._insertions
        if not (has_children or entry in self._names or entry in self._values):
            return entry
        twin = entry.copy()
        if entry in self._names:
            twin.name, twin.repeat = self._names[entry].name, self._names[entry].repeat
        if entry in self._values:
            new = self._values[entry]
            twin.kind, twin.value, twin.items, twin.children = new.kind, new.value, new.items, new.children
        elif has_children:
            twin.children = self._edited(entry, depth + 1)
        return twin

    def _inserted(self, insertion: _Insertion, depth: int) -> list[Entry]:
        entry, anchor = insertion.entry, insertion.anchor
        if entry is not None:
            if entry.kind == FIELD and anchor is not None and anchor.kind == FIELD:
                entry.shape = self._outline.style.neighbour_shape(anchor, depth)
            return [entry]
        text = b"\n".join([*_indented(insertion.text, b""), b"$layout: {}"])  # keeps the last empty lines
        entries = read_yaml(text, self.name, self._choices).entries
        if anchor is None:
            return entries
        spacing = exceptions_of([anchor]).get(written_key(anchor))
        return apply_exceptions(
            entries, {written_key(new): spacing for new in entries if new.kind == anchor.kind}, {}
        )


def _make_entry(key: str, value: object) -> Entry:
    entry = Entry(DIRECTIVE, key, "") if is_directive(key) else Entry(FIELD, real_name(key), "")
    entry.repeat = repeat_number(key)
    if isinstance(value, Mapping):
        entry.kind = SECTION if entry.kind == FIELD else entry.kind
        entry.children = [_make_entry(str(inner), child) for inner, child in value.items()]
    elif isinstance(value, list | tuple):
        entry.items = list(map(value_text, value))
    else:
        entry.value = value_text(value)
    return entry


def _nested(path: Sequence[str], value: object) -> object:
    return {path[0]: _nested(path[1:], value)} if path else value


def _set_within(added: list[Entry], path: Sequence[str], value: object) -> bool:
    """Set a path that begins with one of these new entries."""
    entry = next((entry for entry in added if fold(written_key(entry)) == fold(path[0])), None)
    if entry is None or (len(path) > 1 and entry.children is None):
        return False
    if len(path) == 1:
        new = _make_entry(path[0], value)
        entry.kind, entry.value, entry.items, entry.children = new.kind, new.value, new.items, new.children
    elif entry.children is not None and not _set_within(entry.children, path[1:], value):
        entry.children.append(_make_entry(path[1], _nested(path[2:], value)))
    return True


def _indented(text: bytes, indent: bytes) -> list[bytes]:
    lines = re.split(rb"\r?\n", text.removesuffix(b"\n").removesuffix(b"\r"))
    first = re.search(rb"(?m)^( *)[^\s#]", text)
    old = first[1] if first else b""
    return [indent + line.removeprefix(old) if line.strip() else line for line in lines]


def _clipped(edits: list[TextEdit]) -> list[TextEdit]:
    """Two neighbours that are removed may both claim the comma between them."""
    done, clipped = 0, []
    for (start, stop), text in sorted(edits, key=lambda edit: edit.span):
        clipped.append(TextEdit(Span(max(start, done), max(stop, done)), text))
        done = max(stop, done)
    return clipped


def _as_game_text(entries: list[Entry]) -> Iterator[Entry]:
    """Each new name and value as an entry of its own, for the printer to refuse what the game cannot hold."""
    for entry in entries:
        if entry.kind != DIRECTIVE:
            flat = Entry(entry.kind, entry.name, " ".join(entry.items or [entry.value]))
            flat.take_place(entry)
            yield flat
            yield from _as_game_text(entry.children or [])


def _meaning(entries: list[Entry]) -> list[tuple[str, object]]:
    return [
        (entry.name, entry.items or entry.value if entry.children is None else _meaning(entry.children))
        for entry in entries
        if entry.kind not in TRIVIA
    ]
