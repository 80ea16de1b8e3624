"""Reads lossless JSON, plain JSON and any hand-written object."""

import json
import re
from array import array
from collections.abc import Iterator
from typing import Any

from ..syntax.codes import (
    COMMENT,
    DIRECTIVE,
    EMPTY_LINE,
    FIELD,
    FORM_GROWTH,
    MAX_DEPTH,
    MAX_NOTES,
    RAW,
    SECTION,
)
from ..syntax.entries import Entry, new_entry
from ..syntax.names import is_directive, real_name, repeat_number
from ..syntax.nodes import check_size
from ..syntax.outline import Outline
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.encodings import fold
from ..text.errors import InputError
from ..text.origins import Origin, TextOrigin
from .authored import BATCH_SIZE, NotSimple, decode, duplicate_errors, refuse_conflicts, settle_value
from .header import Choices, make_outline
from .plain import read_acs_value

# An object is read as a tuple of pairs, so that no duplicate is dropped, and a number as its text.
Pairs = tuple[tuple[str, Any], ...]

_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_float=str, parse_int=str)
_OWN_START = rb'\{"format":"tdfkit",[^\n]*,"nodes":\['
_BEFORE_TOP_SECTION = b',\n {"type":"section"'

# For each type of node: its kind, the members that it needs, and all that it may have, as attributes of its entry.
_SPACING = {"comment": "comment", "shape": "shape", "source": "source"}
_NODES = {
    "field": (FIELD, ("name", "value"), {"name": "name", "value": "value", **_SPACING}),
    "section": (
        SECTION,
        ("name", "nodes"),
        {"name": "name", "open": "open_shape", "close": "close_shape", **_SPACING},
    ),
    "comment": (COMMENT, ("text",), {"text": "value", "shape": "shape"}),
    "blank": (EMPTY_LINE, (), {"shape": "shape"}),
    "raw": (RAW, ("text",), {"text": "value"}),
}


class PathOrigin(Origin):
    """An offset numbers a member, and a diagnostic names it by its JSON Pointer."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.parents = array("i", [0])
        self.keys: list[str | int] = [""]

    def diagnostic(
        self, offset: int, code: str, severity: Severity, message: str, hint: str = "", stop: int = 0
    ) -> Diagnostic:
        path = ""
        while offset:
            offset, key = self.parents[offset], self.keys[offset]
            path = "/" + excerpt(str(key).replace("~", "~0").replace("/", "~1"))[1:-1] + path
        return Diagnostic(code, severity, f"at {path}: {message}" if path else message, self.name, hint=hint)


def read_json(data: bytes, name: str, choices: Choices) -> Outline:
    check_size(len(data), name, FORM_GROWTH)
    text = decode(data, name, "JSON")
    try:
        document = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        refuse_conflicts(data, name)
        if not text.strip():
            raise InputError(Diagnostic("bad-json", "error", "the document is empty", name, 1)) from None
        message = f"this is not valid JSON: {error.msg.removesuffix(' at')}"
        hint = 'JSON has no comments or trailing commas, and a number such as .04 needs quotes: ".04".'
        raise InputError(
            TextOrigin(name, text).diagnostic(error.pos, "bad-json", "error", message, hint)
        ) from None
    except RecursionError:
        raise InputError(
            Diagnostic("too-deep", "error", f"this is nested more than {MAX_DEPTH} deep", name)
        ) from None
    del text  # several times the size of the file that it describes
    return _Reader(name).document(document, choices)


def read_json_in_batches(data: bytes, name: str, choices: Choices) -> tuple[Outline, Iterator[list[Entry]]]:
    """An outline without its entries, and those a few at a time. Either may raise NotSimple."""
    check_size(len(data), name, FORM_GROWTH)
    start = re.match(_OWN_START, data)
    if not (start and data.endswith(b"]}\n")):
        raise NotSimple
    reader = _Reader(name)
    return reader.document(_fragment(start[0] + b"]}"), choices), _batches(reader, data, start.end())


def _batches(reader: "_Reader", data: bytes, start: int) -> Iterator[list[Entry]]:
    """A cut in the wrong place leaves brackets unmatched, which the decoder notices."""
    count, end = 0, len(data) - len(b"]}\n")
    while start < end:
        stop = data.find(_BEFORE_TOP_SECTION, start + BATCH_SIZE)
        stop = end if stop < 0 else stop
        batch = reader.top_nodes(_fragment(b"[%s]" % data[start:stop]), count)
        count, start = count + len(batch), stop + 1
        yield batch


def _fragment(data: bytes) -> Any:
    try:
        return _DECODER.decode(data.decode())
    except (ValueError, RecursionError):
        raise NotSimple from None


class _Reader:
    def __init__(self, name: str) -> None:
        self.origin = PathOrigin(name)
        self.duplicates: list[tuple[Entry, Entry]] = []

    def member(self, kind: int, parent: Entry | None, key: str | int, depth: int) -> Entry:
        entry = new_entry(kind, "", "")
        entry.origin = self.origin
        if parent is not None:
            entry.offset = len(self.origin.keys)
            self.origin.parents.append(parent.offset)
            self.origin.keys.append(key)
        if depth > MAX_DEPTH:
            raise InputError(entry.error("too-deep", f"this is nested more than {MAX_DEPTH} deep"))
        return entry

    def document(self, document: Any, choices: Choices) -> Outline:
        root = self.member(SECTION, None, "", 0)
        if not isinstance(document, tuple):
            raise InputError(root.error("bad-json", "the document is not a JSON object"))
        members = dict(document)
        is_lossless = members.get("format") == "tdfkit" and isinstance(members.get("nodes"), list)
        outline = make_outline([], self.header(root, document) if is_lossless else {}, root, choices)
        self.rules, self.is_acs = outline.rules, outline.rules.is_acs
        if is_lossless:
            outline.entries = self.top_nodes(members["nodes"], 0)
        else:
            outline.entries = self.plain_members(root, document, 0)
        if errors := duplicate_errors(self.duplicates, self.rules):
            raise InputError(*errors)
        return outline

    def unique(self, entry: Entry, pairs: Any) -> dict[str, Any]:
        if not isinstance(pairs, tuple):
            raise InputError(entry.error("bad-json", "this must be an object"))
        members = dict(pairs)
        if len(members) < len(pairs):
            raise InputError(entry.error("duplicate-key", "this object has one member twice"))
        return members

    def header(self, root: Entry, document: Pairs) -> dict[str, object]:
        members = self.unique(root, document)
        place = self.member(SECTION, root, "style", 0)
        header = self.unique(place, members.pop("style", ()))
        if "usual" in header:
            header["usual"] = self.unique(place, header["usual"])
        for name, setting in (("version", "v"), ("dialect", "dialect"), ("encoding", "encoding")):
            if name in members:
                header[setting] = members[name]
        return header

    def top_nodes(self, nodes: Any, first: int) -> list[Entry]:
        return self.nodes(self.member(SECTION, None, "", 0), nodes, 0, first)

    def nodes(self, parent: Entry, nodes: Any, depth: int, first: int) -> list[Entry]:
        place = self.member(SECTION, parent, "nodes", depth)
        if not isinstance(nodes, list):
            raise InputError(place.error("bad-json", "this must be an array"))
        for index in range(len(nodes)):  # in place, so that each object is freed once it is read
            nodes[index] = self.node(self.member(FIELD, place, first + index, depth), nodes[index], depth)
        return nodes

    def node(self, entry: Entry, pairs: Any, depth: int) -> Entry:
        members = self.unique(entry, pairs)
        node_type = members.pop("type", None)
        if not isinstance(node_type, str) or node_type not in _NODES:
            raise InputError(entry.error("bad-json", f"a node's type is one of {', '.join(_NODES)}"))
        entry.kind, needed, attributes = _NODES[node_type]
        for name in needed:
            if name not in members:
                raise InputError(entry.error("bad-json", f"a {node_type} needs {name}"))
        if entry.kind == SECTION:
            entry.children = self.nodes(entry, members.pop("nodes"), depth + 1, 0)
        value_kind = members.pop("kind", None) if entry.kind == FIELD else None
        for name, value in members.items():
            if name not in attributes:
                raise InputError(entry.error("bad-json", f"a {node_type} has no member {excerpt(name)}"))
            if not isinstance(value, str):
                raise InputError(entry.error("bad-json", f"{name} must be a string"))
            setattr(entry, attributes[name], value)
        if entry.kind == FIELD and self.is_acs:
            actual = self.rules.bare_kind(entry.value)
            entry.quoted = value_kind == "string"
            if value_kind not in (None, "string", actual):
                message = f"{excerpt(entry.value)} is of the kind {actual}, not {excerpt(str(value_kind))}"
                raise InputError(entry.error("bad-json", message))
        return entry

    def plain_members(self, parent: Entry, pairs: Pairs, depth: int) -> list[Entry]:
        entries = []
        seen: dict[str, Entry] = {}
        for key, value in pairs:
            entry = self.member(FIELD, parent, key, depth)
            entry.name, entry.repeat = real_name(key), repeat_number(key)
            if is_directive(key):
                entry.kind, entry.name = DIRECTIVE, key
            elif isinstance(value, tuple):
                entry.kind, entry.children = SECTION, self.plain_members(entry, value, depth + 1)
            else:
                self.plain_value(entry, value)
            earlier = seen.setdefault(fold(key), entry)
            if earlier is not entry and len(self.duplicates) < MAX_NOTES:
                self.duplicates.append((earlier, entry))
            entries.append(entry)
        return entries

    def plain_value(self, entry: Entry, value: Any) -> None:
        rules = self.rules
        if isinstance(value, str):
            entry.value = value
            if rules.is_acs:
                entry.value, entry.quoted = read_acs_value(entry.value, rules.bare_kind(entry.value))
        elif isinstance(value, bool):
            entry.value = str(value).lower()
            settle_value(entry, rules)
        elif isinstance(value, list):
            if set(map(type, value)) - {str}:
                hint = "Write a repeated section as name, name~2, name~3."
                raise InputError(entry.error("bad-list", "a list may hold only strings and numbers", hint))
            entry.items = value
            settle_value(entry, rules)
        elif value is not None or not rules.is_acs:
            hint = 'Write "" for an empty value, or leave the key out for its default.'
            raise InputError(
                entry.error("bad-json", f"{json.dumps(value)} is no value in {rules.engine}", hint)
            )
