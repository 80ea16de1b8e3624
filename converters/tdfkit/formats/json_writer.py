"""Writes JSON. The lossless form has one node to a line, and lossless.schema.json describes it."""

import orjson

from ..syntax.codes import COMMENT, EMPTY_LINE, FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.outline import Outline
from ..syntax.rules import Rules
from .header import FORMAT_VERSION
from .plain import Plain


def write_json(outline: Outline) -> bytes:
    parts = [
        f'{{"format":"tdfkit","version":{FORMAT_VERSION},"dialect":"{outline.rules.name}",'
        f'"encoding":"{outline.codec.name}","style":{orjson.dumps(outline.style.settings()).decode()},'
    ]
    _write_nodes(outline.entries, "\n ", outline.rules if outline.rules.has_kinds else None, parts)
    parts.append("}\n")
    return "".join(parts).encode()


def write_plain_json(document: Plain) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _escaped(text: str) -> str:
    for char in text:
        if char < " " or char == '"' or char == "\\":
            return orjson.dumps(text).decode()[1:-1]
    return text


def _optional(name: str, text: str | None) -> str:
    return "" if text is None else f',"{name}":"{_escaped(text)}"'


def _write_nodes(entries: list[Entry], indent: str, acs: Rules | None, parts: list[str]) -> None:
    parts.append('"nodes":[')
    separator, later = indent, "," + indent
    for entry in entries:
        extras = ""
        if entry.comment is not None or entry.shape is not None or entry.source is not None:
            extras = _optional("comment", entry.comment) + _optional("shape", entry.shape)
            extras += _optional("source", entry.source)
        if entry.kind == FIELD:
            if acs is not None:
                extras = f',"kind":"{"string" if entry.quoted else acs.bare_kind(entry.value)}"{extras}'
            name, value = _escaped(entry.name), _escaped(entry.value)
            parts.append(f'{separator}{{"type":"field","name":"{name}","value":"{value}"{extras}}}')
        elif entry.kind == SECTION:
            extras += _optional("open", entry.open_shape) + _optional("close", entry.close_shape)
            parts.append(f'{separator}{{"type":"section","name":"{_escaped(entry.name)}"{extras},')
            _write_nodes(entry.children or [], indent + " ", acs, parts)
            parts.append("}")
        elif entry.kind == EMPTY_LINE:
            parts.append(f'{separator}{{"type":"blank"{extras}}}')
        else:
            kind = "comment" if entry.kind == COMMENT else "raw"
            parts.append(f'{separator}{{"type":"{kind}","text":"{_escaped(entry.value)}"{extras}}}')
        separator = later
    parts.append("]")
