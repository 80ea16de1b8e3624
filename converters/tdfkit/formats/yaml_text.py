"""The text of new YAML keys and values, and the lines that an existing entry takes up."""

import re
from collections.abc import Iterator

from ..syntax.codes import COMMENT, DIRECTIVE, EMPTY_LINE
from ..syntax.entries import Entry
from ..syntax.names import mapping_key
from ..syntax.rules import Rules
from ..text.encodings import BOM
from .yaml_scalars import flow_scalar, quoted, text_scalar, value_scalar

TRIVIA = (COMMENT, EMPTY_LINE)

_TRIVIA_LINE = re.compile(rb"[ \t]*(?:#[^\n]*)?\r?(?:\n|\Z)")


def key_text(entry: Entry, in_flow: bool) -> str:
    key = entry.name if entry.kind == DIRECTIVE else mapping_key(entry.name, entry.repeat)
    return flow_scalar(key) if in_flow else text_scalar(key)


def scalar_text(text: str, rules: Rules, in_flow: bool) -> str:
    if rules.is_acs and rules.bare_kind(text) != "string":
        return f"[{text}]" if in_flow and "," in text else text
    return quoted(text) if rules.is_acs or (in_flow and re.search(r"[][{},:?]", text)) else value_scalar(text)


def inline_text(entry: Entry, rules: Rules, in_flow: bool) -> str:
    """An entry's value on one line."""
    if entry.children is not None:
        pairs = (f"{key_text(child, True)}: {inline_text(child, rules, True)}" for child in entry.children)
        return "{" + ", ".join(pairs) + "}"
    if entry.items is not None:
        return "[" + ", ".join(scalar_text(item, rules, True) for item in entry.items) + "]"
    if rules.is_acs and entry.quoted:
        return quoted(entry.value)
    return scalar_text(entry.value, rules, in_flow)


def block_lines(entry: Entry, rules: Rules, indent: str, step: str) -> Iterator[str]:
    """An entry as indented lines. Operators such as `{$scale: 2}` stay on their key's line."""
    key = f"{indent}{key_text(entry, False)}:"
    if any(child.kind != DIRECTIVE or child.name == "$extends" for child in entry.children or ()):
        yield key
        for child in entry.children or ():
            yield from block_lines(child, rules, indent + step, step)
    else:
        yield f"{key} {inline_text(entry, rules, False)}".rstrip()


def line_start(data: bytes, position: int) -> int:
    return data.rfind(b"\n", 0, position) + 1 or (len(BOM) if data.startswith(BOM) else 0)


def next_line(data: bytes, position: int) -> int:
    return data.find(b"\n", position) + 1 or len(data)


def past_trivia(data: bytes, position: int, count: int) -> int:
    """The start of the line that follows up to `count` empty lines and comments."""
    for _ in range(count):
        line = _TRIVIA_LINE.match(data, position)
        position = line.end() if line else position
    return position


def before_trivia(data: bytes, position: int, count: int) -> int:
    for _ in range(count):
        above = line_start(data, max(0, position - 1))
        position = above if _TRIVIA_LINE.match(data, above) else position
    return position


def trailing_trivia(entry: Entry) -> int:
    """How many comments and empty lines at a section's end are still inside it."""
    count = 0
    for child in reversed(entry.children or ()):
        if child.kind not in TRIVIA:
            return count + trailing_trivia(child)
        count += 1
    return count
