# cython: wraparound=False, initializedcheck=False
"""The lossless tree: the input's bytes, and a flat array of offsets into them. Nodes are views, made on demand."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..text.diagnostics import Diagnostic, Severity
from ..text.encodings import Codec, fold
from ..text.origins import Origin, TextOrigin
from .codes import (
    FIELD,
    KIND_MASK,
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
from .messages import explain

if TYPE_CHECKING:
    from array import array

    from .entries import Entry
    from .rules import Rules
    from .scanner import Note

Path = str | Sequence[str]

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


class Tree:
    """A parsed file. `bytes(tree)` is the input, whatever that was. Edits return a new tree."""

    def __init__(
        self,
        data: bytes,
        name: str,
        rules: "Rules",
        codec: Codec,
        storage: "array[int]",
        notes: "list[Note]",
        ok: bool,
        bom: bool,
        assumed: bool,
    ) -> None:
        self.data = data
        self.name = name
        self.rules = rules
        self.codec = codec
        self.ok = ok  # whether the engine could parse it
        self.bom = bom
        self.assumed = assumed  # whether nothing named the dialect
        self.notes = notes
        self.storage = storage
        self.attached = False
        self.made_from: list[Entry | None] | None = None  # by node, when compiled from YAML or JSON
        self._origin: TextOrigin | None = None
        self._diagnostics: list[Diagnostic] | None = None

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
    def diagnostics(self) -> list[Diagnostic]:
        if self._diagnostics is None:
            self._diagnostics = explain(self) if self.notes else []
        return self._diagnostics

    @property
    def origin(self) -> TextOrigin:
        if self._origin is None:
            self._origin = TextOrigin(self.name, self.data, self.codec)
        return self._origin

    def find(self, *path: str) -> "Node | None":
        """The field, or else the section, that the engine finds under these names."""
        node: Node | None = self.root
        for depth, name in enumerate(path, 1):
            node = node and ((node.field(name) if depth == len(path) else None) or node.section(name))
        return node

    def set(self, path: Path, value: object) -> "Tree":
        """Change the field that the engine reads at this path, or add it, with any sections on the way."""
        from . import edits

        return edits.set_value(self, path, value)

    def add(self, path: Path, value: object | Mapping[str, Any]) -> "Tree":
        """Add a field, or a section for a mapping, even where the name is taken."""
        from . import edits

        return edits.add(self, path, value)

    def remove(self, path: Path) -> "Tree":
        """Remove the entry at this path, and any repeats that would take its place. KeyError if there is none."""
        from . import edits

        return edits.remove(self, path)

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
        bracketed = index > 0 and self.kind_at(index) == SECTION and self.rules.has_brackets
        return self.slot(index, NAME_START) - bracketed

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

    def name_at(self, index: int) -> str:
        name = self.short_text(self.slot(index, NAME_START), self.slot(index, NAME_STOP))
        return self.rules.clean(name) if self.slot(index, TAG) & ODD else name

    def key_at(self, index: int) -> str:
        word = self.word(self.slot(index, NAME_START), self.slot(index, NAME_STOP))
        return fold(self.name_at(index)) if word is None or self.slot(index, TAG) & ODD else word.key

    def value_at(self, index: int) -> str:
        value = self.text(self.slot(index, VALUE_START), self.slot(index, VALUE_STOP))
        return self.rules.clean(value) if self.slot(index, TAG) & ODD else value

    def place(self, index: int, offset: int) -> tuple[Origin, int]:
        """Where the author wrote what stands at this offset of this node."""
        entry = self.made_from[index] if self.made_from else None
        return (self.origin, offset) if entry is None else (entry.origin, entry.offset)


class Node:
    """A field or a section."""

    def __init__(self, tree: Tree, index: int) -> None:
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
    def value_kind(self) -> str:
        """null, number, numbers, kuid or string. In TDF every value is a string."""
        return "string" if self.tree.slot(self.index, TAG) & QUOTED else self.tree.rules.bare_kind(self.value)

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
        origin, offset = self.tree.place(self.index, self.tree.start_at(self.index))
        return origin.diagnostic(offset, code, severity, message, hint)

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
        tree = self.tree
        key = fold(name)
        # Comparing lengths first saves making a string for nearly every child.
        length = len(key) if key.isascii() else -1
        one_namespace = tree.rules.one_namespace
        found = 0
        child, stop = self.index + 1, tree.after(self.index)
        while child < stop:
            child_kind = tree.kind_at(child)
            if (
                (child_kind == kind or (one_namespace and child_kind != RAW))
                and (
                    tree.slot(child, NAME_STOP) - tree.slot(child, NAME_START) == length
                    or length < 0
                    or tree.slot(child, TAG) & ODD
                )
                and tree.key_at(child) == key
            ):
                found = child
                if kind == SECTION and not one_namespace:
                    break
            child = tree.after(child)
        return Node(tree, found) if found and tree.kind_at(found) == kind else None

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
