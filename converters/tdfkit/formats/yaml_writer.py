"""Writes YAML directly: `yaml.dump` is slow, and cannot write comments."""

from typing import Any

from ..syntax.codes import (
    COMMENT,
    DIRECTIVE,
    EMPTY_LINE,
    FIELD,
    NONE,
    RAW,
    ROW_COMMENT,
    ROW_NAME,
    ROW_QUOTED,
    ROW_TAG,
    ROW_VALUE,
    SECTION,
)
from ..syntax.dialects import DEFAULT_DIALECT, RULES
from ..syntax.entries import Entry, new_entry
from ..syntax.names import mapping_key
from ..syntax.outline import Outline
from ..syntax.rows import Rows, rows_of
from ..syntax.rules import Rules
from ..text.buffer import Buffer
from .header import FORMAT_VERSION
from .memo import remember
from .plain import read_acs_value
from .yaml_layout import Exceptions, collect_exceptions
from .yaml_scalars import (
    LONGEST_SIMPLE_KEY,
    comment_text,
    flow_scalar,
    is_exact_number,
    is_plain_comment,
    is_plain_text,
    quoted,
    text_scalar,
)
from .yaml_text import inline_text

INDENT = 2
LONGEST_ESCAPE = 6

_FLOW_SCALARS: dict[str, bytes] = {}


def write_yaml(outline: Outline, with_layout: bool = True) -> bytes:
    """The lossless form; without its layout it keeps meaning and comments, but not spacing."""
    return write_rows(rows_of(_with_spelt_directives(outline.entries)), outline, with_layout)


def write_rows(rows: Rows, header: Outline, with_layout: bool) -> bytes:
    """As `write_yaml`, for rows in place of the outline's entries."""
    writer = _Writer(rows, header.rules.is_acs)
    writer.children(NONE, 0)
    if with_layout:
        _write_layout(layout_settings(header), collect_exceptions(rows, writer.repeats), writer.out)
    elif not writer.has_content(NONE, 0):
        writer.out.add(b"{}\n")
    return writer.out.finish()


def exceptions_of(entries: list[Entry]) -> Exceptions:
    """The `except` of `$layout` for entries that were read from YAML, and so have their ~N."""
    repeats = {row: entry.repeat for row, entry in enumerate(_in_file_order(entries, []))}
    return collect_exceptions(rows_of(entries), repeats)


def _in_file_order(entries: list[Entry], found: list[Entry]) -> list[Entry]:
    for entry in entries:
        found.append(entry)
        if entry.kind == SECTION:
            _in_file_order(entry.children or [], found)
    return found


def _with_spelt_directives(entries: list[Entry]) -> list[Entry]:
    """A row has no place for a list, so a directive's value becomes its YAML."""
    spelt = list(entries)
    for place, entry in enumerate(entries):
        if entry.kind == DIRECTIVE:
            spelt[place] = new_entry(DIRECTIVE, entry.name, inline_text(entry, RULES[DEFAULT_DIALECT], False))
        elif entry.children:
            spelt[place] = twin = entry.copy()
            twin.children = _with_spelt_directives(entry.children)
    return spelt


class _Writer:
    def __init__(self, rows: Rows, is_acs: bool) -> None:
        self.rows = rows
        self.text = self.rows.text
        self.is_acs = is_acs
        self.out = Buffer(True)
        self.repeats: dict[int, int] = {}  # N of each row whose key is name~N

    def has_content(self, section: int, depth: int) -> bool:
        row = section + 1
        while self.rows.is_at(row, depth) and self.rows.is_trivia(row):
            row += 1
        return self.rows.is_at(row, depth)

    def children(self, section: int, depth: int) -> int:
        """Write a section's children, and return the row after them."""
        rows, out = self.rows, self.out
        uses: dict[bytes, int] | None = {} if rows.has_repeats(section) else None
        row = section + 1
        while rows.is_at(row, depth):
            kind = rows.kind(row)
            if kind != EMPTY_LINE:
                out.add_blanks(depth * INDENT)
            if kind == FIELD:
                self.key(row, depth, uses)
                self.value(row)
            elif kind == SECTION:
                self.key(row, depth, uses)
                out.add(b":" if self.has_content(row, depth + 1) else b": {}")
            elif kind == COMMENT:
                self.comment(b"#", row, ROW_VALUE)
            elif kind == RAW:
                out.add(f"$raw: {quoted(rows.string(row, ROW_VALUE))}".encode())
            elif kind == DIRECTIVE:
                out.add(f"{rows.string(row, ROW_NAME)}: {rows.string(row, ROW_VALUE)}".encode())
            if rows.get(row, ROW_COMMENT) != NONE:
                self.comment(b"  #", row, ROW_COMMENT)
            out.add_byte(ord("\n"))
            row = self.children(row, depth + 1) if kind == SECTION else row + 1
        return row

    def key(self, row: int, depth: int, uses: dict[bytes, int] | None) -> None:
        text, start, stop = self.text, self.rows.get(row, ROW_NAME), self.rows.get(row, ROW_NAME + 1)
        repeat = 1
        if uses is not None:
            folded = text[start:stop].lower()
            repeat = uses[folded] = uses.get(folded, 0) + 1
        position = start
        while position < stop and text[position] != ord("~") and text[position] != ord("$"):
            position += 1
        is_bare = repeat == 1 and position == stop and stop - start <= LONGEST_SIMPLE_KEY
        if is_bare and is_plain_text(text, start, stop):
            self.out.copy(text, start, stop)
        else:
            self.repeats[row] = repeat
            self.out.add(_key(mapping_key(self.rows.string(row, ROW_NAME), repeat), depth).encode())

    def value(self, row: int) -> None:
        rows, text = self.rows, self.text
        start, stop = rows.get(row, ROW_VALUE), rows.get(row, ROW_VALUE + 1)
        if self.is_acs:
            self.out.add(
                _acs_value(rows.string(row, ROW_VALUE), rows.get(row, ROW_TAG) & ROW_QUOTED != 0).encode()
            )
            return
        self.out.add(b": ")
        if is_exact_number(text, start, stop) or is_plain_text(text, start, stop):
            self.out.copy(text, start, stop)
        else:
            self.out.add(quoted(rows.string(row, ROW_VALUE)).encode())

    def comment(self, marker: bytes, row: int, slot: int) -> None:
        start, stop = self.rows.get(row, slot), self.rows.get(row, slot + 1)
        self.out.add(marker)
        if is_plain_comment(self.text, start, stop):
            self.out.copy(self.text, start, stop)
        else:
            self.out.add(comment_text(self.rows.string(row, slot)).encode())


def _key(key: str, depth: int) -> str:
    key = text_scalar(key)
    return key if len(key) <= LONGEST_SIMPLE_KEY else f"? {key}\n{' ' * (depth * INDENT)}"


def _acs_value(value: str, is_string: bool) -> str:
    """From the colon on. In ACS text quotes carry meaning, so the YAML has them where the file does."""
    return f": {quoted(value)}" if is_string else f": {value}" if value else ":"


def _write_flow(value: Any, out: Buffer) -> None:
    if isinstance(value, str):
        out.add(_FLOW_SCALARS.get(value) or remember(_FLOW_SCALARS, value, flow_scalar(value).encode()))
    elif isinstance(value, dict):
        out.add(b"{")
        _write_pairs(value, b", ", out)
        out.add(b"}")
    elif isinstance(value, list):
        out.add(f"[{', '.join(map(flow_scalar, value))}]".encode())
    else:
        out.add(str(value).lower().encode())


def _write_pairs(pairs: dict[str, Any], separator: bytes, out: Buffer) -> None:
    before = b""
    for key, value in pairs.items():
        may_be_long = len(key) * LONGEST_ESCAPE > LONGEST_SIMPLE_KEY
        out.add(before + b"? " if may_be_long else before)
        _write_flow(key, out)
        out.add(b" : " if may_be_long else b": ")
        _write_flow(value, out)
        before = separator


def layout_settings(outline: Outline) -> dict[str, Any]:
    header = {"v": FORMAT_VERSION, "dialect": outline.rules.name, "encoding": outline.codec.name}
    return header | outline.style.settings()


def layout_text(settings: dict[str, Any], exceptions: Exceptions) -> bytes:
    out = Buffer(False)
    _write_layout(settings, exceptions, out)
    return out.finish()


def _write_layout(settings: dict[str, Any], exceptions: Exceptions, out: Buffer) -> None:
    out.add(b"$layout: {")
    _write_pairs(settings, b", ", out)
    if exceptions:
        # One line for each top-level entry, so that version control can merge changes to different ones.
        out.add(b", except: {\n  ")
        _write_pairs(exceptions, b",\n  ", out)
        out.add(b"}")
    out.add(b"}\n")


def write_plain_yaml(document: dict[str, Any], rules: Rules) -> bytes:
    out = Buffer(True)
    _write_plain(document, 0, rules if rules.is_acs else None, out)
    return out.finish() or b"{}\n"


def _write_plain(section: dict[str, Any], depth: int, acs: Rules | None, out: Buffer) -> None:
    for name, value in section.items():
        out.add_blanks(depth * INDENT)
        key = _key(name, depth)
        if isinstance(value, dict):
            out.add((f"{key}:\n" if value else f"{key}: {{}}\n").encode())
            _write_plain(value, depth + 1, acs, out)
        elif acs is None:
            out.add(f"{key}: {text_scalar(value)}\n".encode())
        else:
            text, is_string = ("", False) if value is None else read_acs_value(value, acs.bare_kind(value))
            out.add(f"{key}{_acs_value(text, is_string)}\n".encode())
