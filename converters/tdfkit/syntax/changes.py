"""Edits to a tree, addressed by node. They follow the file's style and leave every other byte alone."""

import re
from collections.abc import Mapping, Sequence
from operator import attrgetter

from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import decode_as_spring, fold
from ..text.errors import InputError
from ..text.spans import Span, TextEdit
from .codes import FIELD, NAME_START, NAME_STOP, ODD, QUOTED, RAW, SECTION, TAG, VALUE_START, VALUE_STOP
from .entries import Entry, make_entry, new_entry, value_text
from .lines import Lines
from .names import split_repeat
from .nodes import Node, NodeTable
from .outline import Outline
from .outliner import flat_outline, newline_of
from .style import Style
from .text_writer import TextWriter

Path = str | Sequence[str]

_INDEXED_SIZE = 200  # a section with more nodes than this gets an index of its children's names
_ORDER = attrgetter("start", "stop")


class _Edit:
    """A text edit, with what the tree must hold once it is applied."""

    def __init__(self, owner: int, index: int, start: int, stop: int) -> None:
        self.owner = owner  # the node whose removal makes the edit void
        self.index = index  # the node that it changes, or that its new nodes go before
        self.start = start
        self.stop = stop
        self.text = b""
        self.growth = 0  # in nodes
        self.expected: list[Entry] = []  # the nodes from `index` on


class _Insertion:
    """New entries or text, which is written only when the set is applied, since `set` may add to a new section."""

    def __init__(self, parent: int, anchor: int, is_before: bool, entry: Entry | None, text: bytes) -> None:
        self.parent = parent
        self.anchor = anchor  # the child that it goes next to; 0 in an empty section
        self.is_before = is_before
        self.entry = entry
        self.text = text


class ChangeSet:
    """Collects edits to one tree's nodes. `apply` makes them all in one splice, and checks the result once.

    InputError is raised for a tree that is not `ok`, and for text that the dialect cannot hold.
    """

    def __init__(self, tree: NodeTable) -> None:
        if not tree.ok:
            offset = tree.notes[-1][2] if tree.notes else 0
            message = "the file cannot be edited, since it cannot be parsed"
            raise InputError(tree.origin.diagnostic(offset, "unparsed", "error", message, "Mend it first."))
        self.tree = tree
        self.lines = Lines(tree)
        style = Style(tree.rules)
        style.newline = newline_of(tree.data)
        self.newline = style.newline.encode()
        self.writer = TextWriter(Outline([], tree.rules, tree.codec, style), True)
        self.styled: TextWriter | None = None
        self.values: dict[int, _Edit] = {}  # each of these three by node
        self.names: dict[int, _Edit] = {}
        self.removals: dict[int, _Edit] = {}
        self.insertions: list[_Insertion] = []
        self.added: dict[tuple[int, str], Entry] = {}  # by parent and key
        self.children: dict[int, dict[str, list[int]]] = {}

    def set_value(self, node: Node, value: object) -> None:
        """Give a field another value. True and False are 1 and 0, and None is the empty value."""
        self.change_value(self.own(node), value)

    def rename(self, node: Node, name: str) -> None:
        tree, index = self.tree, self.own(node)
        start, stop = self.narrowed(index, tree.slot(index, NAME_START), tree.slot(index, NAME_STOP))
        edit = self.names[index] = _Edit(index, index, start, stop)
        entry = new_entry(tree.kind_at(index), self.as_written(name), node.written_value)
        edit.text = self.encoded(self.writer.name(self.located(entry, index)))
        edit.expected.append(entry)

    def remove(self, node: Node, comments: bool = False) -> None:
        """Remove a node with the comment on its line and, if asked, the lines of comment directly above it."""
        index = self.own(node)
        start, stop = self.lines.removal(index, comments)
        edit = self.removals[index] = _Edit(self.lines.parent(index), index, start, stop)
        edit.growth = index - self.tree.after(index)

    def insert(
        self, parent: Node, name: str, value: object, after: Node | None = None, before: Node | None = None
    ) -> None:
        """Add a field, or a section for a mapping. A field goes after the last field, and a section last."""
        self.insert_entry(self.own(parent), make_entry(name, value), after, before)

    def insert_text(
        self, parent: Node, text: bytes, after: Node | None = None, before: Node | None = None
    ) -> None:
        """Add lines such as `text_of` gives, by default last. They take this file's line ends."""
        index, anchor = self.own(parent), before or after
        place = self.own(anchor) if anchor else self.last_child(index, SECTION)
        text = re.sub(rb"\r?\n", self.newline, text.rstrip(b"\r\n"))
        self.insertions.append(_Insertion(index, place, before is not None, None, text))

    def set(self, parent: Node, path: Path, value: object) -> None:
        """Change the field that the engine reads at this path, or add it, with any sections on the way."""
        if not isinstance(value, str) and isinstance(value, Mapping):
            raise TypeError("set changes a field; add makes a section")
        section, rest = self.descend(self.own(parent), path)
        field = self.pick(section, rest[0], FIELD) if len(rest) == 1 else 0
        if field:
            self.change_value(field, value)
        else:
            self.add_below(section, rest, value, True)

    def add(self, parent: Node, path: Path, value: object) -> None:
        """As `insert`, with any sections on the way, and even where the name is taken."""
        section, rest = self.descend(self.own(parent), path)
        self.add_below(section, rest, value, False)

    def delete(self, parent: Node, path: Path) -> None:
        """Remove the entry at this path, and any repeats that would take its place. KeyError if there is none."""
        tree = self.tree
        section, rest = self.descend(self.own(parent), path)
        found = self.named(section, rest[0]) if len(rest) == 1 else []
        if not found:
            raise KeyError(path)
        # Where a key and a section can share a name, the key is meant, as in `find`.
        fields_only = not tree.rules.one_namespace and tree.engine_choice(found, FIELD) > 0
        for index in found:
            if not fields_only or tree.kind_at(index) == FIELD:
                self.remove(tree.node(index))

    def text_of(self, node: Node) -> bytes:
        """A node's lines and the comments above them, with the edits so far."""
        index = self.own(node)
        start, stop = self.lines.removal(index, True)
        edits = [edit for edit in self.collect() if index <= edit.owner < self.tree.after(index)]
        return self.splice(edits, start, stop)

    @property
    def edits(self) -> list[TextEdit]:
        return [TextEdit(Span(edit.start, edit.stop), edit.text) for edit in self.collect()]

    def apply(self) -> NodeTable:
        """The edited file, as a tree of the same class."""
        edits = self.collect()
        edited = self.tree.rescan(self.splice(edits, 0, len(self.tree.data)), False)
        growth = 0
        for edit in edits:
            for offset, entry in enumerate(edit.expected):
                if not edited.holds(edit.index + growth + offset, entry):
                    raise InputError(self.misread(edit))
            growth += edit.growth
        if not edited.ok or edited.node_count != self.tree.node_count + growth:
            raise InputError(self.misread(edits[0]))
        return edited

    def misread(self, edit: _Edit) -> Diagnostic:
        message = "this edit cannot be written so that the file is read back as it was meant"
        return self.tree.origin.diagnostic(edit.start, "unwritable", "error", message)

    def own(self, node: Node) -> int:
        if node.tree is not self.tree:
            raise ValueError("the node belongs to another tree")
        return node.index

    def named(self, section: int, name: str) -> list[int]:
        tree = self.tree
        if tree.after(section) - section > _INDEXED_SIZE:
            if section not in self.children:
                self.children[section] = tree.children_by_key(section)
            found = self.children[section].get(fold(name))
            if found is not None:
                return found
            if "~" not in name:
                return []
        return tree.named(section, name)

    def pick(self, section: int, name: str, kind: int) -> int:
        return self.tree.engine_choice(self.named(section, name), kind)

    def descend(self, section: int, path: Path) -> tuple[int, list[str]]:
        """The deepest section on the path that exists, and the names that are left."""
        names = [path] if isinstance(path, str) else list(path)
        while len(names) > 1:
            child = self.pick(section, names[0], SECTION)
            if not child:
                break
            section = child
            del names[0]
        return section, names

    def add_below(self, section: int, names: list[str], value: object, replaces: bool) -> None:
        """Add an entry at a path whose first name the section lacks, unless this set has added it already."""
        name, repeat = split_repeat(names[0])
        if repeat > len(self.named(section, name)) + 1:
            raise KeyError(names[0])
        for inner in reversed(names[1:]):
            value = {inner: value}
        entry = make_entry(names[0], value)
        earlier = self.added.get((section, fold(names[0])))
        if earlier is None or not _absorb(earlier, entry, len(names) - 1, replaces):
            self.added[section, fold(names[0])] = entry
            self.insert_entry(section, entry, None, None)

    def insert_entry(self, parent: int, entry: Entry, after: Node | None, before: Node | None) -> None:
        anchor = before or after
        if anchor is not None:
            place = self.own(anchor)
        else:
            place = self.last_child(parent, SECTION if self.named(parent, entry.name) else entry.kind)
        self.insertions.append(_Insertion(parent, place, before is not None, entry, b""))

    def last_child(self, section: int, kind: int) -> int:
        """The last child, or 0. For FIELD, the last field if there is one."""
        tree = self.tree
        last = field = 0
        child, stop = section + 1, tree.after(section)
        while child < stop and tree.kind_at(child) != RAW:
            last = child
            if tree.kind_at(child) == FIELD:
                field = child
            child = tree.after(child)
        return field if kind == FIELD and field else last

    def change_value(self, index: int, value: object) -> None:
        tree = self.tree
        if tree.kind_at(index) != FIELD:
            raise TypeError("only a field has a value")
        entry = new_entry(FIELD, tree.written_name(index), self.as_written(value_text(value)))
        start, stop = self.narrowed(index, tree.slot(index, VALUE_START), tree.slot(index, VALUE_STOP))
        entry.quoted = (
            isinstance(value, str) and tree.slot(index, TAG) & QUOTED != 0
        )  # an ACS string stays one
        text = self.writer.value(self.located(entry, index))
        if tree.slot(index, TAG) & QUOTED:
            if self.writer.is_acs or '"' in text:
                start, stop = start - 1, stop + 1
                stop = stop if self.writer.is_acs else tree.data.index(b";", stop)
        elif start == stop and self.writer.is_acs and text:
            width = stop - self.lines.blanks_start(tree.start_at(index))
            text = " " * max(1, tree.rules.value_column - 1 - width) + text
        if self.writer.is_acs and not text:
            start = tree.slot(index, NAME_STOP)
        edit = self.values[index] = _Edit(index, index, start, stop)
        edit.text = self.encoded(text)
        edit.expected.append(entry)

    def narrowed(self, index: int, start: int, stop: int) -> tuple[int, int]:
        """A name or a value without the blanks and comments that TA ignores at its ends."""
        tree = self.tree
        if not (tree.slot(index, TAG) & ODD and tree.rules.values_wrap):
            return start, stop
        text = tree.data[start:stop].decode("latin-1")
        for comment in tree.rules.inner_comments(text):
            text = text.replace(comment, " " * len(comment), 1)
        if "\n" in text.strip() and ("=" in text or ";" in text):
            message = (
                f"{excerpt(tree.name_at(index))} runs on into the next lines, which an edit would delete"
            )
            raise InputError(tree.origin.diagnostic(start, "unwritable", "error", message, "Mend it first."))
        kept = text.strip(tree.rules.spaces)
        start += text.index(kept)
        return start, start + len(kept)

    def located(self, entry: Entry, index: int) -> Entry:
        entry.origin, entry.offset = self.tree.origin, self.tree.start_at(index)
        return entry

    def as_written(self, text: str) -> str:
        """Spring reads both UTF-8 and Latin-1, so new text takes the one that the file has."""
        tree = self.tree
        if text.isascii() or not tree.reads_utf8:
            return text
        is_utf8 = decode_as_spring(tree.data) != tree.data.decode("latin-1")
        return tree.codec.decode(text.encode(errors="replace")) if is_utf8 else text

    def encoded(self, text: str) -> bytes:
        self.writer.check()
        return text.encode() if text.isascii() else self.tree.codec.encode(text)

    def collect(self) -> list[_Edit]:
        """The edits in file order, without those inside a removed node."""
        for index in self.values.keys() & self.names.keys():
            renamed, changed = self.names[index].expected[0], self.values[index].expected[0]
            renamed.value, changed.name = changed.value, renamed.name
        edits = [*self.names.values(), *self.values.values()]
        for insertion in self.insertions:
            edits.append(self.write_insertion(insertion))
        edits += self.removals.values()
        edits.sort(key=_ORDER)
        if not self.removals:
            return edits
        kept, done = [], 0
        for edit in edits:
            owner = edit.owner
            while owner and owner not in self.removals:
                owner = self.lines.parent(owner)
            if not owner:
                # Two nodes on one line both claim the blanks between them.
                edit.start, edit.stop = max(edit.start, done), max(edit.stop, done)
                done = edit.stop
                kept.append(edit)
        self.keep_last_line_unended(kept)
        return kept

    def keep_last_line_unended(self, edits: list[_Edit]) -> None:
        """A file without a final line end stays so when its last lines are removed."""
        data = self.tree.data
        start, first = len(data), None
        for edit in reversed(edits):
            if edit.stop != start or edit.growth >= 0:
                break
            start, first = edit.start, edit
        if (
            first is not None
            and not data.endswith(b"\n")
            and data.endswith(b"\n", 0, start)
            and all(other.stop != start for other in edits)
        ):
            first.start -= 1 + data.endswith(b"\r\n", 0, start)

    def splice(self, edits: list[_Edit], start: int, stop: int) -> bytes:
        data = self.tree.data
        pieces = []
        for edit in edits:
            pieces.append(data[start : edit.start])
            pieces.append(edit.text)
            start = edit.stop
        pieces.append(data[start:stop])
        return b"".join(pieces)

    def write_insertion(self, insertion: _Insertion) -> _Edit:
        tree, lines, newline = self.tree, self.lines, self.newline
        parent, anchor, entry = insertion.parent, insertion.anchor, insertion.entry
        if insertion.is_before:
            index, position = anchor, tree.start_at(anchor)
            line = lines.comments_start(anchor)
        else:
            index = tree.after(anchor) if anchor else parent + 1
            position = tree.end_at(anchor) if anchor else lines.body_start(parent)
            line = len(tree.data) if tree.node_count == 1 else lines.next_line(position)
        edit = _Edit(parent, index, position, position)
        text = self.write_text(insertion, edit) if entry is None else self.write_entry(insertion, edit)
        is_field = entry is not None and entry.kind == FIELD
        if line < 0 and is_field and not self.writer.is_acs:
            start = tree.start_at(anchor)
            gap = b" " if lines.begins_line(start) else tree.data[lines.blanks_start(start) : start]
            edit.text = text.lstrip() + gap if insertion.is_before else gap * bool(anchor) + text.lstrip()
        elif line < 0:
            edit.text = newline + text + newline
        else:
            edit.start = edit.stop = line
            is_spaced = not is_field and anchor > 0 and lines.follows_empty_line(anchor)
            gap = newline if is_spaced and lines.previous(anchor) else b""
            if insertion.is_before:
                edit.text = text + newline + gap
            elif line == lines.first or tree.data[line - 1] == ord("\n"):
                edit.text = gap + text + newline
            else:
                edit.text = newline + gap + text
        return edit

    def write_text(self, insertion: _Insertion, edit: _Edit) -> bytes:
        edit.growth = self.tree.rescan(insertion.text, False).node_count - 1
        return insertion.text

    def write_entry(self, insertion: _Insertion, edit: _Edit) -> bytes:
        assert insertion.entry is not None
        entry = self.prepared(insertion.entry, insertion.anchor or insertion.parent)
        depth = self.lines.depth(insertion.parent)
        writer = self.writer
        if entry.kind == FIELD and insertion.anchor and self.tree.kind_at(insertion.anchor) == FIELD:
            entry.shape = self.shape_like(insertion.anchor, depth)
        if entry.shape is None:
            writer = self.styled_writer()
        text = writer.fragment(entry, depth)
        edit.expected = [printed for printed in writer.printed if printed is not None]
        edit.growth = len(edit.expected)
        return self.encoded(text)

    def prepared(self, entry: Entry, index: int) -> Entry:
        """A copy for the writer, which may respell it."""
        twin = new_entry(entry.kind, self.as_written(entry.name), self.as_written(entry.value))
        if entry.children is not None:
            twin.children = []
            for child in entry.children:
                twin.children.append(self.prepared(child, index))
        return self.located(twin, index)

    def shape_like(self, index: int, depth: int) -> str | None:
        """The spacing of a field, for its new neighbour. None if it is too unusual to follow."""
        tree = self.tree
        start, name_stop = tree.start_at(index), tree.slot(index, NAME_STOP)
        between = tree.short_text(name_stop, tree.slot(index, VALUE_START))
        behind = tree.short_text(tree.slot(index, VALUE_STOP), tree.end_at(index))
        if "/" in between or "\n" in between or "\n" in behind or not between:
            return None
        if self.lines.begins_line(start):
            lead = tree.short_text(self.lines.blanks_start(start), start)
        else:
            lead = self.styled_writer().style.indent * depth
        if self.writer.is_acs:
            between, behind = (
                tree.rules.column_gap(lead, tree.written_name(index), between.removesuffix('"')),
                "",
            )
        return f"{lead}_{between}_{behind}"

    def styled_writer(self) -> TextWriter:
        """Finding the file's style takes a pass over all of it, so most edits do without."""
        if self.styled is None:
            self.styled = TextWriter(
                Outline([], self.tree.rules, self.tree.codec, flat_outline(self.tree)[1]), True
            )
        return self.styled


def _absorb(earlier: Entry, entry: Entry, depth: int, replaces: bool) -> bool:
    """Put what lies `depth` sections down in a new entry into one that was added before, if it fits there."""
    if not depth:
        fits = replaces and earlier.kind == FIELD
        earlier.value = entry.value if fits else earlier.value
        return fits
    if earlier.children is None or not entry.children:
        return False
    child = entry.children[0]
    for known in reversed(earlier.children):
        if fold(known.name) == fold(child.name) and _absorb(known, child, depth - 1, replaces):
            return True
    earlier.children.append(child)
    return True
