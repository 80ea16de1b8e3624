"""The text edits that put a new value in place of an old one in YAML."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

import yaml

from ..syntax.entries import Entry
from ..text.spans import Span, TextEdit
from .yaml_document import YamlDocument
from .yaml_scalars import quoted, value_scalar
from .yaml_text import (
    inline_text,
    line_start,
    next_line,
    scalar_text,
)

_COLON = re.compile(rb"\s*:(?:[ \t]+&\S+)?")
_COMMA = re.compile(rb"\s*,[ \t]*")


def value_edits(document: YamlDocument, entry: Entry, new: Entry, in_flow: bool) -> Iterator[TextEdit]:
    data, start, stop = document.data, document.value_start(entry), entry.span.stop
    old = data[start:stop]
    if entry.items and new.items and not old.startswith(b"*"):
        yield from _item_edits(document, entry.items, new.items, start, stop)
        return
    text = inline_text(new, document.rules, in_flow)
    if new.children is None and new.items is None and not document.rules.is_acs:
        text = quoted_like(old, entry.value, new.value) or text
    below = next_line(data, entry.key_span.stop)
    if old and not in_flow and (start >= below or data[start:below].strip()[:1] in b"#"):
        yield on_key_line(document, entry, text)
        yield TextEdit(Span(below, next_line(data, stop - 1)), b"")
    else:
        blank = "" if old or not text or data[start - 1] == ord(" ") else " "
        yield TextEdit(
            Span(start - (not text and data[start - 1] == ord(" ")), stop), (blank + text).encode()
        )


def on_key_line(document: YamlDocument, entry: Entry, text: str) -> TextEdit:
    """Put a value after the key and any anchor, and before any comment."""
    colon = _COLON.match(document.data, entry.key_span.stop)
    place = colon.end() if colon else entry.key_span.stop
    return TextEdit(Span(place, place), f" {text}".rstrip().encode())


def _item_edits(
    document: YamlDocument, old: list[str], new: list[str], start: int, stop: int
) -> Iterator[TextEdit]:
    data = document.data
    in_flow = data.startswith(b"[", start)
    indent = " " * (start - line_start(data, start))
    text = indent + data[start:stop].decode()
    spans = [
        Span(
            *(
                start + len(text[len(indent) : mark.index].encode())
                for mark in (e.start_mark, e.end_mark)
                if mark
            )
        )
        for e in yaml.parse(text, yaml.CBaseLoader)
        if isinstance(e, yaml.ScalarEvent | yaml.AliasEvent)
    ]
    for _, first, last, new_first, new_last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for place, item in zip(range(first, last), new[new_first:new_last], strict=False):
            if item != old[place]:
                like = quoted_like(data[slice(*spans[place])], old[place], item)
                yield TextEdit(spans[place], (like or scalar_text(item, document.rules, in_flow)).encode())
        kept = min(last - first, new_last - new_first)
        for span in spans[first + kept : last]:
            lines = Span(line_start(data, span.start), next_line(data, span.stop))
            yield TextEdit(with_comma(document, span) if in_flow else lines, b"")
        for item in new[new_first + kept : new_last]:
            spelt = scalar_text(item, document.rules, in_flow).encode()
            if in_flow:
                place = spans[last - 1].stop if last else spans[0].start
                yield TextEdit(Span(place, place), b", " + spelt if last else spelt + b", ")
            else:
                place = next_line(data, spans[last - 1].stop) if last else line_start(data, start)
                yield new_lines(document, place, [indent.encode() + b"- " + spelt])


def with_comma(document: YamlDocument, span: Span) -> Span:
    """A member of a flow collection with the comma before it, or else the one after it."""
    comma = line_start(document.data, span.start)
    before = document.data[comma : span.start].rstrip()
    if before.endswith(b",") and not _COMMA.match(document.data, span.stop):
        return Span(comma + len(before) - 1, span.stop)
    after = _COMMA.match(document.data, span.stop)
    return Span(span.start, after.end() if after else span.stop)


def new_lines(document: YamlDocument, position: int, lines: list[bytes]) -> TextEdit:
    text = document.newline.join(lines)
    is_unended = position > line_start(document.data, position)
    return TextEdit(
        Span(position, position), document.newline + text if is_unended else text + document.newline
    )


def quoted_like(spelt: bytes, old: str, new: str) -> str | None:
    """The new text in the quotes that the old one had by its author's choice, if it had such."""
    if value_scalar(old) != old or not new.isprintable():
        return None
    if spelt.startswith(b"'"):
        return "'" + new.replace("'", "''") + "'"
    return quoted(new) if spelt.startswith(b'"') else None
