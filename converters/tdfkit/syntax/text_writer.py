"""Writes an outline as TDF or ACS text, and refuses whatever the engine would not read back as it was given."""

import re
import unicodedata

from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import WINDOWS_1252, decode_as_spring, unix_newlines
from ..text.errors import InputError
from .codes import (
    BLANK_ROLE,
    CLOSE_ROLE,
    COMMENT,
    COMMENT_ROLE,
    EMPTY_LINE,
    FIELD,
    FIELD_ROLE,
    HEAD_ROLE,
    MAX_DEPTH,
    MAX_NOTES,
    MORE_ROLE,
    OPEN_ROLE,
    RAW,
    ROLES,
    SECTION,
)
from .entries import Entry, new_entry, tdf_habit_hint
from .nodes import NodeTable
from .outline import Outline, hoisted_comment
from .rules import UnwritableError
from .shapes import Shape, read_shape


def _is_word(name: str) -> bool:
    """Whether every TDF dialect can hold this name. Most are such, and skip the dialect's checks."""
    for char in name:
        if not ("a" <= char <= "z" or "A" <= char <= "Z" or "0" <= char <= "9" or char == "_"):
            return False
    return len(name) > 0


def _is_harmless(value: str) -> bool:
    """Likewise for a value."""
    last = "x"
    for char in value:
        if not " " <= char <= "~" or char in ';"/':
            return False
        last = char
    return last != " " and not value.startswith(" ")


class TextWriter:
    """Without `keeps_shapes`, every entry is spaced as the style says."""

    def __init__(self, outline: Outline, keeps_shapes: bool) -> None:
        self.rules = outline.rules
        self.codec = outline.codec
        self.is_acs = outline.rules.is_acs
        self.has_comments = outline.rules.has_comments
        self.reads_utf8 = outline.rules.reads_utf8 and outline.codec is WINDOWS_1252
        self.has_encoding = outline.has_encoding
        self.style = outline.style
        self.newline = outline.style.newline
        self.keeps_shapes = keeps_shapes
        self.usual: list[Shape | None] = []
        self.parts: list[str] = []
        self.line_end = ""  # owed by the last piece, unless the next one joins its line
        self.joinable = self.in_line_comment = False
        self.printed: list[Entry | None] = [None]  # by node
        self.raw: Entry | None = None
        self.problems: list[Diagnostic] = []
        # Whether anything was written whose reading depends on its neighbours.
        self.needs_check = self.is_acs

    def check(self) -> None:
        """Raise InputError for whatever has been refused."""
        if self.problems:
            problems, self.problems = self.problems, []
            raise InputError(*problems)

    def fragment(self, entry: Entry, depth: int) -> str:
        """One field or section, without a last line end."""
        self.parts, self.printed, self.line_end, self.joinable = [], [], "", False
        self.body([entry], depth)
        self.check()
        return "".join(self.parts)

    def batch(self, entries: list[Entry]) -> bytes:
        """The next top-level entries. The last line end is left to the next batch, or to `ending`."""
        self.parts, self.printed = [], [None]
        self.body(entries, 0)
        self.check()
        text = "".join(self.parts)
        self.parts = []
        # Names and values were checked, so only a comment can need the escape.
        return text.encode("ascii") if text.isascii() else self.codec.encode(text, "backslashreplace")

    def ending(self) -> bytes:
        if self.raw is not None:
            return (self.newline.encode() if self.in_line_comment else b"") + WINDOWS_1252.encode(
                self.raw.value
            )
        return self.line_end.encode() if self.style.final_newline else b""

    def first_misread(self, tree: NodeTable) -> Entry | None:
        tree.attach()
        count = tree.node_count
        for index in range(1, len(self.printed)):
            entry = self.printed[index]
            if entry is None:
                return self.printed[index - 1] or new_entry(RAW, "", "")
            if entry.kind == RAW or (self.raw is not None and index < count and tree.kind_at(index) == RAW):
                break  # unread bytes are the author's own, and may spoil the whole file
            if not tree.holds(index, entry):
                return entry
        return None

    def refuse(self, entry: Entry, code: str, message: str, hint: str = "") -> None:
        if len(self.problems) < MAX_NOTES:
            self.problems.append(entry.error(code, message, hint))

    def shape(self, text: str | None, role: int, depth: int) -> Shape:
        if text is not None and self.keeps_shapes:
            own = read_shape(self.rules, role, text)
            if own is not None:
                return own
        piece = depth * ROLES + role
        while len(self.usual) <= piece:
            self.usual.append(None)
        shape = self.usual[piece]
        if shape is None:
            habit = self.style.usual.get(piece)
            shape = None if habit is None else read_shape(self.rules, role, habit)
            if shape is None:
                shape = self.regular(role, depth)
            self.usual[piece] = shape
        return shape

    def regular(self, role: int, depth: int) -> Shape:
        shape = read_shape(self.rules, role, self.style.regular(depth * ROLES + role))
        assert shape is not None
        return shape

    def begin(self, shape: Shape, depth: int) -> None:
        if shape.joins and self.joinable:
            self.needs_check = True
            self.parts.append(shape.lead)
        else:
            self.parts.append(self.line_end)
            self.parts.append(self.style.indent * depth if shape.joins else shape.lead)

    def end(self, shape: Shape, in_line_comment: bool) -> None:
        if shape.tail:
            self.parts.append(shape.tail)
        self.line_end = shape.line_end if shape.has_line_end else self.newline
        self.joinable = shape.joinable and not in_line_comment
        self.in_line_comment = in_line_comment

    def body(self, entries: list[Entry], depth: int) -> None:
        index = 0
        while index < len(entries):
            entry = entries[index]
            index += 1
            if entry.kind == COMMENT or entry.kind == EMPTY_LINE:
                if self.raw is None:
                    index = self.trivia(entries, index - 1, depth)
            elif self.raw is not None:
                self.refuse(
                    entry, "misplaced-raw", "nothing can follow $raw, which runs to the end of the file"
                )
            elif entry.kind == FIELD:
                self.field(entry, depth)
            elif entry.kind == SECTION:
                self.section(entry, depth)
            elif entry.kind == RAW:
                self.unread(entry)
            else:
                message = f"{excerpt(entry.name)} is a directive that only a project's build can follow"
                self.refuse(entry, "unknown-directive", f"{message}; a name that begins with $ is written $$")

    def unread(self, entry: Entry) -> None:
        try:
            WINDOWS_1252.encode(entry.value)
        except UnicodeEncodeError:
            self.refuse(entry, "unwritable", "$raw holds bytes, each written as its Windows-1252 character")
        self.raw = entry

    def field(self, entry: Entry, depth: int) -> None:
        self.printed.append(entry)
        if entry.source is not None and self.from_source(entry, FIELD_ROLE, depth):
            return
        shape = self.shape(entry.shape, FIELD_ROLE + self.shows_comment(entry), depth)
        name, value, between = self.name(entry), entry.value, shape.between
        if self.is_acs or not _is_harmless(value):
            value = self.unusual_value(entry)
            if shape.has_quotes and '"' in entry.value:
                shape = self.regular(FIELD_ROLE, depth)
                between = shape.between
            elif shape.has_quotes:
                value = entry.value
            elif shape.pads or (value and not between and not entry.quoted):
                between = " " * max(1, self.rules.value_column - 1 - len(shape.lead) - len(name))
        self.begin(shape, depth)
        self.parts.append(f"{name}{between}{value}{shape.behind}")
        self.comment_after(entry, shape)

    def section(self, entry: Entry, depth: int) -> None:
        if depth == MAX_DEPTH:
            self.refuse(entry, "too-deep", f"sections are nested more than {MAX_DEPTH} deep")
            return
        self.printed.append(entry)
        if entry.source is None or not self.from_source(entry, HEAD_ROLE, depth):
            shape = self.shape(entry.shape, HEAD_ROLE + self.shows_comment(entry), depth)
            self.begin(shape, depth)
            self.parts.append(f"{shape.before}{self.name(entry)}{shape.between}")
            self.comment_after(entry, shape)
        children = entry.children or []
        shape = self.shape(entry.open_shape, OPEN_ROLE, depth)
        lifted = 0
        while lifted < min(shape.lifted, len(children)) and children[lifted].kind in (COMMENT, EMPTY_LINE):
            lifted += 1
        if lifted:
            self.body(children[:lifted], depth + 1)
            children = children[lifted:]
        self.brace(shape, depth)
        self.body(children, depth + 1)
        if self.raw is None:
            self.brace(self.shape(entry.close_shape, CLOSE_ROLE, depth), depth)

    def brace(self, shape: Shape, depth: int) -> None:
        self.begin(shape, depth)
        self.parts.append(shape.before)
        self.end(shape, False)

    def name(self, entry: Entry) -> str:
        if not self.is_acs and _is_word(entry.name):
            return entry.name
        try:
            entry.name = self.respelt(entry.name)
            self.rules.check_name(entry.name, entry.kind == SECTION)
            return self.encodable(entry.name)
        except UnwritableError as error:
            self.refuse(entry, "unwritable", f"the name {excerpt(entry.name)} cannot be written: {error}")
            return ""

    def value(self, entry: Entry) -> str:
        return self.unusual_value(entry) if self.is_acs or not _is_harmless(entry.value) else entry.value

    def unusual_value(self, entry: Entry) -> str:
        entry.value = self.respelt(entry.value)
        try:
            return self.encodable(self.rules.spell_value(entry.value, entry.quoted))
        except UnwritableError as error:
            message = f"the value of {excerpt(entry.name)} cannot be written: {error}"
            self.refuse(entry, "unwritable", message, tdf_habit_hint(entry))
            return ""

    def respelt(self, text: str) -> str:
        """The text in characters of the encoding, where there is a way."""
        if text.isascii():
            return text
        if not self.can_encode(text):
            # macOS stores é as e and an accent, which most code pages hold only as one character.
            text = unicodedata.normalize("NFC", text)
        if self.reads_utf8 and not re.search("[\ud800-\udfff]", text):
            # Spring would read a Windows-1252 dash or curly quote as a control character of Latin-1.
            shown = decode_as_spring(self.codec.encode(text, "ignore"))
            if not self.can_encode(text) or (not self.has_encoding and re.search("[\x80-\x9f]", shown)):
                return self.codec.decode(text.encode())
        return text

    def can_encode(self, text: str) -> bool:
        return self.codec.decode(self.codec.encode(text, "ignore")) == text

    def encodable(self, text: str) -> str:
        try:
            self.codec.encode(text)
        except UnicodeEncodeError as error:
            char = text[error.start]
            # The name shows up a character that cannot be seen.
            code = f"U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()
            raise UnwritableError(f"{self.codec.name} has no character {char!r} ({code})") from None
        # It may pair with a later quote, or pass for a BOM.
        self.needs_check |= '"' in text or text.startswith("\xef")
        return unix_newlines(text).replace("\n", self.newline) if "\n" in text else text

    def from_source(self, entry: Entry, role: int, depth: int) -> bool:
        """Write the entry as it was spelt, unless it has been edited since."""
        source = entry.source or ""
        try:
            data = self.codec.encode(source + (" {}" if role == HEAD_ROLE else ""))
        except UnicodeEncodeError:
            return False
        tree = NodeTable.__new__(NodeTable)
        tree.scan(b" " + data, self.rules, self.codec, "", False, False)
        if not (self.keeps_shapes and tree.node_count == 2 and tree.root.children() and tree.holds(1, entry)):
            return False
        node, inner = tree.node(1), hoisted_comment(self.rules, source)
        if (node.start, node.end) != (1, len(tree.data)) or inner not in (None, entry.comment):
            return False
        kind = "string" if entry.quoted else self.rules.bare_kind(entry.value)
        if role == FIELD_ROLE and node.value_kind != kind:
            return False
        shape = self.shape(entry.shape, role + (inner is None and self.shows_comment(entry)), depth)
        self.needs_check = True
        self.begin(shape, depth)
        self.parts.append(source)
        if inner is None:
            self.comment_after(entry, shape)
        else:
            self.end(shape, False)
        return True

    def shows_comment(self, entry: Entry) -> bool:
        if entry.comment is None:
            return False
        return self.has_comments or (self.keeps_shapes and "#" in (entry.shape or ""))

    def comment_after(self, entry: Entry, shape: Shape) -> None:
        if not self.shows_comment(entry):
            self.end(shape, False)
            return
        text = entry.comment or ""
        self.parts.append(shape.gap)
        self.comment(
            entry, text, shape, self.opens_block(text, shape) and text.find("*/", 2) == len(text) - 2
        )

    def opens_block(self, text: str, shape: Shape) -> bool:
        return text.startswith("/*") and self.has_comments and not shape.forces_line_comment

    def comment(self, entry: Entry, text: str, shape: Shape, in_block: bool) -> None:
        if "\n" in text:
            self.refuse(entry, "unwritable", "a comment's text is one line")
        elif "\0" in text:
            self.needs_check = True
        self.parts.append(text if in_block else self.rules.line_comment + text)
        self.end(shape, not in_block)

    def trivia(self, entries: list[Entry], index: int, depth: int) -> int:
        """Write a run of comments and empty lines, and return the entry after it."""
        block_stop = searched = 0
        while index < len(entries):
            entry = entries[index]
            if entry.kind == EMPTY_LINE:
                shape = self.shape(entry.shape, BLANK_ROLE, depth)
                self.joinable = False
                self.begin(shape, 0)
                self.end(shape, False)
            elif entry.kind != COMMENT:
                break
            elif self.has_comments or (self.keeps_shapes and entry.shape is not None):
                shape = self.shape(entry.shape, MORE_ROLE if index < block_stop else COMMENT_ROLE, depth)
                if index >= searched and self.opens_block(entry.value, shape):
                    searched = _closing_line(entries, index) + 1
                    if _closes_block(entries, index, searched - 1):
                        block_stop = searched
                    else:
                        searched -= 1
                self.begin(shape, depth)
                self.comment(entry, entry.value, shape, index < block_stop)
            index += 1
        return index


def _closing_line(entries: list[Entry], first: int) -> int:
    """The first line from here with a */ in it, or else the entry after this run of comments."""
    index = first
    while index < len(entries) and entries[index].kind in (COMMENT, EMPTY_LINE):
        if entries[index].value.find("*/", 2 if index == first else 0) >= 0:
            break
        index += 1
    return index


def _closes_block(entries: list[Entry], first: int, last: int) -> bool:
    """Text after the */ would be read as a key, so such lines stay line comments."""
    if last == len(entries) or entries[last].kind != COMMENT:
        return False
    text = entries[last].value
    return text.find("*/", 2 if last == first else 0) == len(text) - 2
