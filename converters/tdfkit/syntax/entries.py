"""A document as an editable outline: what JSON and YAML are made from, and what the printer takes."""

import re
from collections.abc import Mapping

from ..text.diagnostics import Diagnostic, excerpt
from ..text.origins import DecodedOrigin, Origin
from ..text.spans import Span
from .codes import FIELD, SECTION
from .names import split_repeat

_NOWHERE = Origin("")
_IS_COMPILED = not __file__.endswith(".py")


class Entry:
    """A field, a section, a line of comment, an empty line, unread bytes or a `$` directive (see codes.py).

    The meaning is in `name`, `value` and `children`. The shapes (see shapes.py) and `source` only say how it was
    spaced and spelt; None leaves that to the document's style.
    """

    def __init__(self, kind: int, name: str, value: str) -> None:
        self.reset(kind, name, value)

    def reset(self, kind: int, name: str, value: str) -> None:
        self.kind = kind
        self.name = name
        self.value = value  # or a comment's text; unread bytes are one Windows-1252 character each
        self.origin = _NOWHERE
        if _IS_COMPILED:
            return  # a C attribute begins as None or 0, and setting it again is a twentieth of a conversion
        self.quoted = False  # in ACS text, makes a string of what would be a number, a KUID or null
        self.children: list[Entry] | None = None
        self.comment: str | None = None  # on the same line
        self.items: list[str] | None = None  # the list that the value was joined from
        self.repeat = 0  # N of a name written as name~N
        self.shape: str | None = None
        self.open_shape: str | None = None
        self.close_shape: str | None = None
        self.source: str | None = None  # a spelling that no shape can give, kept while it means the same
        # Where its key begins and ends, and then its value, in the units of `origin`.
        self.offset = self.key_stop = self.value_start = self.stop = 0

    @property
    def span(self) -> Span:
        return self.span_of(self.offset, self.stop)

    @property
    def key_span(self) -> Span:
        return self.span_of(self.offset, self.key_stop)

    @property
    def value_span(self) -> Span:
        return self.span_of(max(self.offset, self.value_start), self.stop)

    def span_of(self, start: int, stop: int) -> Span:
        """Empty and at 0 where the origin has no offsets, as in JSON."""
        return self.origin.span(start, max(start, stop)) or Span(0, 0)

    def take_place(self, other: "Entry") -> None:
        """Count as written where the other entry is."""
        self.origin, self.offset, self.key_stop = other.origin, other.offset, other.key_stop
        self.value_start, self.stop = other.value_start, other.stop

    def copy(self) -> "Entry":
        """A copy that shares this entry's list of children."""
        twin = new_entry(self.kind, self.name, self.value)
        twin.quoted, twin.children, twin.comment = self.quoted, self.children, self.comment
        twin.items, twin.repeat, twin.source = self.items, self.repeat, self.source
        twin.shape, twin.open_shape, twin.close_shape = self.shape, self.open_shape, self.close_shape
        twin.take_place(self)
        return twin

    def error(self, code: str, message: str, hint: str = "") -> Diagnostic:
        return self.origin.diagnostic(self.offset, code, "error", message, hint, self.stop)


def new_entry(kind: int, name: str, value: str) -> Entry:
    """`Entry(...)` for compiled loops, in which it is several times as fast."""
    entry = Entry.__new__(Entry)
    entry.reset(kind, name, value)
    return entry


def value_text(value: object) -> str:
    """A Python value as a field's text."""
    if isinstance(value, str):
        return str(value)
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def make_entry(key: str, value: object) -> Entry:
    """A field, or a section for a mapping. A key such as `name~2` repeats a name."""
    name, repeat = split_repeat(key)
    if isinstance(value, str) or not isinstance(value, Mapping):
        entry = new_entry(FIELD, name, value_text(value))
    else:
        entry = new_entry(SECTION, name, "")
        entry.children = [make_entry(str(inner), child) for inner, child in value.items()]
    entry.repeat = repeat
    return entry


def tdf_habit_hint(entry: Entry) -> str:
    """For a YAML value that ends as a line of TDF does: with a semicolon, or a // comment."""
    habit = re.fullmatch(r"([^;\n]*?)(?:;+ *|;* +(?=//)|(?<=[0-9])(?=//))(?://(.*))?", entry.value[:300])
    if not habit or not isinstance(entry.origin, DecodedOrigin) or entry.quoted:
        return ""
    line = f"{entry.name}: {habit[1]}".rstrip() + ("" if habit[2] is None else f"  # {habit[2].strip()}")
    reason = "no semicolon ends a value" if habit[2] is None else "a comment begins with #"
    return f"In YAML {reason}. Write {excerpt(line)}."
