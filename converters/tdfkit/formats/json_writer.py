# cython: wraparound=False
"""Writes JSON. The lossless form has one node to a line, and lossless.schema.json describes it."""

import orjson

from ..syntax.codes import COMMENT, EMPTY_LINE, FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..syntax.rules import Rules
from .header import FORMAT_VERSION
from .memo import remember
from .pieces import Pieces
from .plain import Plain

_AFTER_TEXT = '"},'
_UP_TO_VALUE: dict[str, str] = {}


def write_json(outline: Outline) -> bytes:
    parts = Pieces()
    parts.add(
        f'{{"format":"tdfkit","version":{FORMAT_VERSION},"dialect":"{outline.rules.name}",'
        f'"encoding":"{outline.codec.name}","style":{orjson.dumps(outline.style.settings()).decode()},'
    )
    _write_nodes(outline.entries, "\n ", outline.rules if outline.rules.is_acs else None, parts)
    parts.add("}\n")
    return parts.finish()


def write_plain_json(document: Plain) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _escaped(text: str) -> str:
    has_tab = False  # common in comments, and quicker to escape here
    for char in text:
        if char == "\t":
            has_tab = True
        elif char < " " or char == '"' or char == "\\":
            return orjson.dumps(text).decode().removeprefix('"').removesuffix('"')
    return text.replace("\t", "\\t") if has_tab else text


def _up_to_value(name: str) -> str:
    known = _UP_TO_VALUE.get(name)
    if known is None:
        return remember(_UP_TO_VALUE, name, f'field","name":"{_escaped(name)}","value":"')
    return known


def _write_text(opening: str, text: str | None, parts: Pieces) -> None:
    """A string, left open: what follows begins with its closing quote."""
    if text is not None:
        parts.add(opening)
        parts.add(_escaped(text))


def _write_nodes(entries: list[Entry], indent: str, acs: Rules | None, parts: Pieces) -> None:
    closing = '"nodes":['  # owed before the next node
    usual_opening = f'{_AFTER_TEXT}{indent}{{"type":"'
    for entry in entries:
        parts.add(usual_opening if closing is _AFTER_TEXT else f'{closing}{indent}{{"type":"')
        if entry.kind == FIELD:
            _write_text(_up_to_value(entry.name), entry.value, parts)
            if acs is not None:
                _write_text('","kind":"', "string" if entry.quoted else acs.bare_kind(entry.value), parts)
        elif entry.kind == SECTION:
            _write_text('section","name":"', entry.name, parts)
        elif entry.kind == COMMENT:
            _write_text('comment","text":"', entry.value, parts)
        elif entry.kind == EMPTY_LINE:
            parts.add("blank")
        else:
            _write_text('raw","text":"', entry.value, parts)
        if entry.comment is not None or entry.shape is not None or entry.source is not None:
            _write_text('","comment":"', entry.comment, parts)
            _write_text('","shape":"', entry.shape, parts)
            _write_text('","source":"', entry.source, parts)
        closing = _AFTER_TEXT
        if entry.kind == SECTION:
            _write_text('","open":"', entry.open_shape, parts)
            _write_text('","close":"', entry.close_shape, parts)
            parts.add('",')
            _write_nodes(entry.children or [], indent + " ", acs, parts)
            closing = "},"
    parts.add(closing.removesuffix(",") + "]")
