"""The `except` part of `$layout`: the shapes that depart from a document's style.

Each is filed under something that other edits leave alone: a field or a section under its key, a comment under a
checksum of its text, an empty line under its number within its section.
"""

from typing import Any
from zlib import crc32

from ..syntax.codes import COMMENT, EMPTY_LINE, SECTION
from ..syntax.entries import Entry
from ..syntax.names import mapping_key

Exceptions = dict[str, Any]

_HEX = [f"{byte:02x}" for byte in range(256)]


def _label(entry: Entry, seen: dict[str, int]) -> str:
    if entry.kind == COMMENT:
        checksum = crc32(entry.value.rstrip().encode())
        label = f"$c{_HEX[checksum >> 8 & 0xFF]}{_HEX[checksum & 0xFF]}"
    elif entry.kind == EMPTY_LINE:
        label = "$blank"
    else:
        return mapping_key(entry.name, entry.repeat)
    number = seen[label] = seen.get(label, 0) + 1
    return label if number == 1 else f"{label}~{number}"


def _spelling(entry: Entry) -> str | list[str] | None:
    return entry.shape if entry.source is None else [entry.shape or "", entry.source]


def _empty_lines_from(entries: list[Entry], start: int) -> int:
    index = start
    while index < len(entries):
        entry = entries[index]
        if entry.kind != EMPTY_LINE:
            break
        index += 1
    return index - start


def _may_end_empty(section: Entry) -> bool:
    """Whether an empty line stands before this section's brace, or would with its last line removed.

    YAML does not show which side of the brace such a line is on, so `$after` counts those outside.
    """
    children = section.children or []
    for entry in children[-2:]:
        if entry.kind == EMPTY_LINE:
            return True
    return len(children) > 0 and children[-1].kind == SECTION and _may_end_empty(children[-1])


def collect_exceptions(entries: list[Entry]) -> Exceptions:
    found: Exceptions = {}
    numbered_kinds = 0  # as bits: the kinds of which some entry needs its number
    for entry in entries:
        if entry.shape is not None and entry.kind in (COMMENT, EMPTY_LINE):
            numbered_kinds |= 1 << entry.kind
    seen: dict[str, int] = {}
    for index, entry in enumerate(entries, 1):
        if entry.kind == SECTION:
            inner = _section_exceptions(entry, _empty_lines_from(entries, index))
            if inner:
                found[_label(entry, seen)] = inner
        elif entry.shape is not None or entry.source is not None:
            found[_label(entry, seen)] = _spelling(entry)
        elif numbered_kinds >> entry.kind & 1:
            _label(entry, seen)
    return found


def _section_exceptions(section: Entry, empty_lines_after: int) -> Exceptions:
    found = collect_exceptions(section.children or [])
    if section.shape is not None or section.source is not None:
        found["$head"] = _spelling(section)
    if section.open_shape is not None:
        found["$open"] = section.open_shape
    if section.close_shape is not None:
        found["$close"] = section.close_shape
    if _may_end_empty(section):
        found["$after"] = empty_lines_after
    return found


def apply_exceptions(entries: list[Entry], exceptions: Exceptions) -> list[Entry]:
    """The entries with their shapes. Whatever no longer fits an entry is passed over."""
    applied = []
    seen: dict[str, int] = {}
    index = 0
    while index < len(entries):
        entry = entries[index]
        index += 1
        applied.append(entry)
        exception = exceptions.get(_label(entry, seen))
        if exception is None:
            continue
        if entry.kind != SECTION:
            _set_spelling(entry, exception)
        elif isinstance(exception, dict):
            children = entry.children or []
            after = str(exception.get("$after"))
            if after.isascii() and after.isdigit() and len(after) < 10:
                inside = max(0, _empty_lines_from(entries, index) - int(after))
                children = children + entries[index : index + inside]
                index += inside
            _set_spelling(entry, exception.get("$head"))
            entry.open_shape = _text(exception.get("$open"))
            entry.close_shape = _text(exception.get("$close"))
            entry.children = apply_exceptions(children, exception)
    return applied


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def _set_spelling(entry: Entry, spelling: object) -> None:
    if isinstance(spelling, list) and len(spelling) == 2:
        entry.shape, entry.source = _text(spelling[0]) or None, _text(spelling[1])
    else:
        entry.shape = _text(spelling)
