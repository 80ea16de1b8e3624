# cython: wraparound=False, initializedcheck=False
"""The lossless tree: the input's bytes, and a flat array of offsets into them. Nodes are views, made on demand."""

from collections.abc import Sequence
from typing import Self

from ..text.conflicts import conflict_offsets
from ..text.diagnostics import Diagnostic, Severity
from ..text.encodings import BOM, WINDOWS_1252, Codec, decode_as_spring, fold, unix_newlines
from ..text.errors import LimitError
from ..text.origins import Origin, TextOrigin
from ..text.spans import Span
from .codes import (
    FIELD,
    KIND_MASK,
    MAX_DOCUMENT_BYTES,
    MAX_NOTES,
    NAME_START,
    NAME_STOP,
    ODD,
    QUOTED,
    RAW,
    SECTION,
    SLOTS,
    TAG,
    TAG_BITS,
    VALUE_START,
    VALUE_STOP,
)
from .entries import Entry
from .names import split_repeat
from .recovery import Recovery
from .rules import Rules
from .scanner import Note, Scanner

LONGEST_WORD = 40


class Word:
    """A short ASCII name or run of blanks. The same few hundred fill every file, so each is decoded once."""

    def __init__(self, spelling: bytes) -> None:
        self.spelling = spelling
        self.text = spelling.decode("ascii")
        self.key = self.text.lower()


ASCII = [chr(code) for code in range(128)]
WORD_PLACES = 8192
WORDS = [Word(b"")] * WORD_PLACES


def check_size(size: int, name: str, growth: int = 1) -> None:
    if size > MAX_DOCUMENT_BYTES * growth:
        message = f"the document is larger than the limit of {MAX_DOCUMENT_BYTES * growth:,} bytes"
        raise LimitError(Diagnostic("too-large", "error", message, name))


class NodeTable:
    """A file's bytes and nodes. `parse` makes the subclass `Tree`, which adds diagnostics and edits."""

    def scan(
        self, data: bytes, rules: Rules, codec: Codec, name: str, assumed: bool, recovering: bool
    ) -> None:
        """Fill a new table. Compiled, this is much faster than a call to `__init__`."""
        if len(data) > MAX_DOCUMENT_BYTES:
            check_size(len(data), name)
        self.data, self.rules, self.codec, self.name = data, rules, codec, name
        self.assumed = assumed  # whether nothing named the dialect
        self.bom = data.startswith(BOM)
        self.reads_utf8 = codec is WINDOWS_1252 and rules.reads_utf8
        self.attached = False
        self.made_from: Sequence[Entry | None] | None = None  # by node, when compiled from YAML or JSON
        self.explained: list[Diagnostic] | None = None
        self._origin: TextOrigin | None = None
        self._recovered: Self | None = None
        idle = rules.idle_scanners
        try:
            scanner: Scanner = idle.pop()
        except IndexError:
            scanner = rules.scanner_class()
        scanner.reset(data)
        start = len(BOM) if self.bom else 0
        if self.bom and not rules.wants_bom:
            scanner.note("bom", 0, start, 0)
        invalid = -1 if codec is WINDOWS_1252 else codec.first_invalid(data)
        if recovering:
            self.codec = codec if invalid < 0 else WINDOWS_1252
            Recovery(scanner, rules.is_acs, rules.values_wrap).run(start)
        elif invalid < 0:
            scanner.scan(start)
        else:
            scanner.fail("bad-encoding", invalid, start)
        notes = scanner.notes
        self.storage = scanner.finish()
        self.notes: list[Note] = notes
        self.ok = not (scanner.failed or recovering)  # whether the engine could parse it
        if scanner.is_reusable():
            idle.append(scanner)
        if ord("<") in data and (conflicts := conflict_offsets(data, MAX_NOTES)):
            self.ok = False
            notes += [("merge-conflict", 0, offset, 0) for offset in conflicts]

    def rescan(self, data: bytes, recovering: bool) -> Self:
        """Other bytes, read as these were."""
        table = type(self).__new__(type(self))
        NodeTable.scan(table, data, self.rules, self.codec, self.name, self.assumed, recovering)
        return table

    @property
    def recovered(self) -> Self:
        """The file as its author probably meant it, with the nodes after each fault. Itself if it is `ok`."""
        if self.ok or not self.data:
            return self
        if self._recovered is None:
            self._recovered = self.rescan(self.data, True)
        return self._recovered

    def __bytes__(self) -> bytes:
        return self.data

    def __repr__(self) -> str:
        return f"<Tree {self.name!r}, {self.dialect}, {len(self.data)} bytes>"

    @property
    def dialect(self) -> str:
        return self.rules.name

    @property
    def encoding(self) -> str:
        return self.codec.name

    @property
    def root(self) -> "Node":
        """The whole file, as a section without a name."""
        return self.node(0)

    @property
    def node_count(self) -> int:
        return len(self.storage) // SLOTS

    @property
    def origin(self) -> TextOrigin:
        if self._origin is None:
            self._origin = TextOrigin(self.name, self.data, self.codec)
        return self._origin

    def find(self, *path: str) -> "Node | None":
        """The field, or else the section, that the engine finds under these names."""
        self.attach()
        index = 0
        for depth, name in enumerate(path, 1):
            found = self.named(index, name)
            index = (depth == len(path) and self.engine_choice(found, FIELD)) or self.engine_choice(
                found, SECTION
            )
            if not index:
                return None
        return Node(self, index)

    def named(self, section: int, name: str) -> list[int]:
        """A section's children of this name, in any letter case. `name~2` is only the second of them."""
        key = fold(name)
        # Comparing lengths first saves making a string for nearly every child.
        length = len(key) if key.isascii() else -1
        found = []
        child, stop = section + 1, self.after(section)
        while child < stop:
            if (
                self.slot(child, NAME_STOP) - self.slot(child, NAME_START) == length
                or length < 0
                or self.slot(child, TAG) & ODD
            ) and (self.kind_at(child) != RAW and self.key_at(child) == key):
                found.append(child)
            child = self.after(child)
        if found or "~" not in name:
            return found
        name, repeat = split_repeat(name)
        return self.named(section, name)[repeat - 1 : repeat] if repeat else found

    def engine_choice(self, namesakes: list[int], kind: int) -> int:
        """The one of these siblings that the engine finds when it wants this kind, or 0."""
        if not namesakes:
            return 0
        if self.rules.one_namespace:
            last = namesakes[len(namesakes) - 1]
            return last if self.kind_at(last) == kind else 0
        found = 0
        for index in namesakes:
            if self.kind_at(index) == kind and not (found and kind == SECTION):
                found = index
        return found

    def children_by_key(self, section: int) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        child, stop = section + 1, self.after(section)
        while child < stop and self.kind_at(child) != RAW:
            found.setdefault(self.key_at(child), []).append(child)
            child = self.after(child)
        return found

    def holds(self, index: int, entry: Entry) -> bool:
        """Whether this node is what the entry was written as."""
        self.attach()
        if index * SLOTS >= len(self.slots) or self.kind_at(index) != entry.kind:
            return False
        name = self.written_name(index)
        if name != entry.name and name != unix_newlines(entry.name):
            return False
        if entry.kind != FIELD:
            return True
        value = self.written_value(index)
        return value == entry.value or value == unix_newlines(entry.value)

    def node(self, index: int) -> "Node":
        self.attach()
        return Node(self, index)

    def attach(self) -> None:
        """Taking a C view of the storage costs as much as parsing a small file, so it waits for a reader."""
        if not self.attached:
            self.slots = self.storage
            self.attached = True

    def slot(self, index: int, which: int) -> int:
        return self.slots[index * SLOTS + which]

    def kind_at(self, index: int) -> int:
        return self.slot(index, TAG) & KIND_MASK

    def end_at(self, index: int) -> int:
        return self.slot(index, TAG) >> TAG_BITS

    def start_at(self, index: int) -> int:
        start = self.slot(index, NAME_START)
        # A recovered name may lack its bracket.
        return start - (start > 0 and self.kind_at(index) == SECTION and self.data[start - 1] == ord("["))

    def after(self, index: int) -> int:
        """The node that follows this one and all that it holds."""
        return self.slot(index, VALUE_STOP) if self.kind_at(index) == SECTION else index + 1

    def text(self, start: int, stop: int) -> str:
        text = self.data[start:stop].decode("latin-1")
        return text if text.isascii() else self.codec.decode(self.data[start:stop])

    def word(self, start: int, stop: int) -> Word | None:
        data, length = self.data, stop - start
        if not 0 < length <= LONGEST_WORD:
            return None
        sample = data[start] * 9973 + data[start + length // 2] * 1031 + data[stop - 1] * 17 + length * 613
        sample += data[start + length // 3] * 4409 + data[stop - 1 - length // 5] * 263
        place = sample & (WORD_PLACES - 1)
        word = WORDS[place]
        if len(word.spelling) != length or not data.startswith(word.spelling, start):
            spelling = data[start:stop]
            if not spelling.isascii():
                return None
            word = WORDS[place] = Word(spelling)
        return word

    def short_text(self, start: int, stop: int) -> str:
        """As `text`, for what is likely to recur."""
        if stop - start == 1 and self.data[start] < 128:
            return ASCII[self.data[start]]
        if stop == start:
            return ""
        word = self.word(start, stop)
        return self.text(start, stop) if word is None else word.text

    def written_name(self, index: int) -> str:
        """The name in the file's recorded encoding, as the lossless forms have it."""
        name = self.short_text(self.slot(index, NAME_START), self.slot(index, NAME_STOP))
        return self.rules.clean(name) if self.slot(index, TAG) & ODD else name

    def key_at(self, index: int) -> str:
        word = self.word(self.slot(index, NAME_START), self.slot(index, NAME_STOP))
        return fold(self.name_at(index)) if word is None or self.slot(index, TAG) & ODD else word.key

    def written_value(self, index: int) -> str:
        value = self.text(self.slot(index, VALUE_START), self.slot(index, VALUE_STOP))
        return self.rules.clean(value) if self.slot(index, TAG) & ODD else value

    def name_at(self, index: int) -> str:
        return self.as_read(self.written_name(index))

    def value_at(self, index: int) -> str:
        return self.as_read(self.written_value(index))

    def as_read(self, text: str) -> str:
        return decode_as_spring(self.codec.encode(text)) if self.reads_utf8 and not text.isascii() else text

    def entry_at(self, index: int) -> Entry | None:
        return self.made_from[index] if self.made_from is not None else None

    def diagnostic(
        self, index: int, offset: int, code: str, severity: Severity, message: str, hint: str
    ) -> Diagnostic:
        """About the text from this offset to the node's end, placed where its author wrote it."""
        self.attach()
        entry = self.entry_at(index)
        if entry is not None:
            return entry.origin.diagnostic(entry.offset, code, severity, message, hint, entry.stop)
        stop = self.end_at(index) if index else offset
        return self.origin.diagnostic(offset, code, severity, message, hint, stop)

    def place(self, index: int, offset: int) -> tuple[Origin, int]:
        """Where the author wrote what stands at this offset of this node."""
        entry = self.entry_at(index)
        return (self.origin, offset) if entry is None else (entry.origin, entry.offset)


class Node:
    """A field or a section."""

    def __init__(self, tree: NodeTable, index: int) -> None:
        self.tree = tree
        self.index = index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and other.tree is self.tree and other.index == self.index

    def __hash__(self) -> int:
        return hash((id(self.tree), self.index))

    def __repr__(self) -> str:
        return f"<Node [{self.name}]>" if self.is_section else f"<Node {self.name}={self.value!r}>"

    @property
    def is_section(self) -> bool:
        return self.tree.kind_at(self.index) == SECTION

    @property
    def name(self) -> str:
        return self.tree.name_at(self.index)

    @property
    def key(self) -> str:
        """The name as look-ups compare it."""
        return self.tree.key_at(self.index)

    @property
    def value(self) -> str:
        """A field's text as the engine reads it, with any line break as LF. Empty for a section."""
        return self.tree.value_at(self.index) if self.tree.kind_at(self.index) == FIELD else ""

    @property
    def written_value(self) -> str:
        return self.tree.written_value(self.index) if self.tree.kind_at(self.index) == FIELD else ""

    @property
    def value_kind(self) -> str:
        """null, number, numbers, kuid or string. In TDF every value is a string."""
        is_quoted = self.tree.slot(self.index, TAG) & QUOTED and not self.is_section
        return "string" if is_quoted else self.tree.rules.bare_kind(self.value)

    @property
    def start(self) -> int:
        return self.tree.start_at(self.index)

    @property
    def end(self) -> int:
        return self.tree.end_at(self.index)

    @property
    def source(self) -> bytes:
        return self.tree.data[self.tree.start_at(self.index) : self.tree.end_at(self.index)]

    @property
    def text(self) -> str:
        return self.tree.codec.decode(self.source)

    @property
    def span(self) -> Span:
        """Its bytes in `file`, which in a project is the YAML. `start` and `end` are always in the tree's own."""
        entry = self.tree.entry_at(self.index)
        return Span(self.start, self.end) if entry is None else entry.span

    @property
    def key_span(self) -> Span:
        tree, entry = self.tree, self.tree.entry_at(self.index)
        if entry is not None:
            return entry.key_span
        return Span(tree.slot(self.index, NAME_START), tree.slot(self.index, NAME_STOP))

    @property
    def value_span(self) -> Span:
        """A field's value with any quotes, or a section's body with its braces."""
        tree, entry = self.tree, self.tree.entry_at(self.index)
        if entry is not None:
            return entry.value_span
        if self.is_section:
            return Span(tree.slot(self.index, VALUE_START), self.end)
        quotes = tree.slot(self.index, TAG) & QUOTED != 0
        return Span(tree.slot(self.index, VALUE_START) - quotes, tree.slot(self.index, VALUE_STOP) + quotes)

    @property
    def file(self) -> str:
        return self.tree.place(self.index, 0)[0].name

    @property
    def line(self) -> int:
        origin, offset = self.tree.place(self.index, self.tree.start_at(self.index))
        return origin.line(offset)

    @property
    def column(self) -> int:
        origin, offset = self.tree.place(self.index, self.tree.start_at(self.index))
        return origin.locate(offset)[1]

    def diagnostic(self, code: str, severity: Severity, message: str, hint: str = "") -> Diagnostic:
        return self.tree.diagnostic(self.index, self.tree.start_at(self.index), code, severity, message, hint)

    def children(self) -> "list[Node]":
        """Fields and sections in file order, repeats included."""
        return self.children_but(RAW)

    def fields(self) -> "list[Node]":
        return self.children_but(SECTION)

    def sections(self) -> "list[Node]":
        return self.children_but(FIELD)

    def children_but(self, unwanted: int) -> "list[Node]":
        tree = self.tree
        found = []
        child, stop = self.index + 1, tree.after(self.index)
        while child < stop:
            if tree.kind_at(child) != unwanted and tree.kind_at(child) != RAW:
                found.append(Node(tree, child))
            child = tree.after(child)
        return found

    def field(self, name: str) -> "Node | None":
        """The field of this name that the engine reads, in any letter case."""
        return self.pick(name, FIELD)

    def section(self, name: str) -> "Node | None":
        """The section of this name that the engine finds, in any letter case."""
        return self.pick(name, SECTION)

    def pick(self, name: str, kind: int) -> "Node | None":
        found = self.tree.engine_choice(self.tree.named(self.index, name), kind)
        return Node(self.tree, found) if found else None

    def values(self) -> dict[str, str]:
        """The text that the engine reads for each field, by key."""
        tree = self.tree
        values: dict[str, str] = {}
        child, stop = self.index + 1, tree.after(self.index)
        while child < stop:
            if tree.kind_at(child) == FIELD:
                values[tree.key_at(child)] = tree.value_at(child)
            elif values and tree.kind_at(child) == SECTION and tree.rules.one_namespace:
                values.pop(tree.key_at(child), None)
            child = tree.after(child)
        return values

    def get(self, name: str, default: str | None = None) -> str | None:
        field = self.pick(name, FIELD)
        return default if field is None else field.value

    def get_int(self, name: str, default: int = 0) -> int:
        """The field as the dialect's engine reads an integer: in TA, 12abc is 12."""
        text = self.get(name)
        return default if text is None else self.tree.rules.read_int(text, default)

    def get_float(self, name: str, default: float = 0.0) -> float:
        text = self.get(name)
        return default if text is None else self.tree.rules.read_float(text, default)

    def get_flag(self, name: str, default: bool = False) -> bool:
        text = self.get(name)
        return default if text is None else self.tree.rules.read_flag(text, default)
