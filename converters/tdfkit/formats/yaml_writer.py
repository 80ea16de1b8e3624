"""Writes YAML directly: `yaml.dump` is slow, and cannot write comments."""

from typing import Any

from ..syntax.codes import COMMENT, DIRECTIVE, EMPTY_LINE, FIELD, RAW
from ..syntax.dialects import DEFAULT_DIALECT, RULES
from ..syntax.entries import Entry
from ..syntax.names import mapping_key
from ..syntax.outline import Outline
from ..syntax.rules import Rules
from ..text.encodings import fold
from .header import FORMAT_VERSION
from .memo import remember
from .pieces import Pieces
from .plain import Plain, read_acs_value
from .yaml_layout import collect_exceptions
from .yaml_scalars import LONGEST_SIMPLE_KEY, comment_text, flow_scalar, quoted, text_scalar, value_scalar
from .yaml_text import inline_text

INDENT = "  "
LONGEST_ESCAPE = 6

_SPELLINGS: dict[str, tuple[str, str]] = {}
_FLOW_SCALARS: dict[str, str] = {}


def write_yaml(outline: Outline, with_layout: bool = True) -> bytes:
    """The lossless form; without its layout it keeps meaning and comments, but not spacing."""
    lines = Pieces()
    _write_entries(outline.entries, "", outline.rules.is_acs, lines)
    if with_layout:
        _write_layout(layout_settings(outline), collect_exceptions(outline.entries), lines)
    elif not _has_content(outline.entries):
        lines.add("{}\n")
    return lines.finish()


def _key(key: str, indent: str) -> str:
    key = text_scalar(key)
    return key if len(key) <= LONGEST_SIMPLE_KEY else f"? {key}\n{indent}"


def _spell(name: str) -> tuple[str, str]:
    """A name's folded form, and the key and colon for its first use."""
    return remember(_SPELLINGS, name, (fold(name), text_scalar(mapping_key(name, 1)) + ": "))


def _has_content(entries: list[Entry]) -> bool:
    for entry in entries:  # noqa: SIM110 - Cython compiles no generator in a C function
        if entry.kind != COMMENT and entry.kind != EMPTY_LINE:
            return True
    return False


def _write_entries(entries: list[Entry], indent: str, is_acs: bool, lines: Pieces) -> None:
    latest: dict[str, Entry] = {}  # by folded name
    for entry in entries:
        if entry.kind == EMPTY_LINE:
            lines.add("\n")
        elif entry.kind == COMMENT:
            _write_line(indent, "#", comment_text(entry.value), "\n", lines)
        elif entry.kind == RAW:
            lines.add(f"{indent}$raw: {quoted(entry.value)}\n")
        elif entry.kind == DIRECTIVE:
            lines.add(f"{indent}{entry.name}: {inline_text(entry, RULES[DEFAULT_DIALECT], False)}\n")
        else:
            spellings = _SPELLINGS.get(entry.name)
            folded, key = _spell(entry.name) if spellings is None else spellings
            entry.repeat = 1
            earlier = latest.setdefault(folded, entry)
            if earlier is not entry:
                entry.repeat, latest[folded] = earlier.repeat + 1, entry
            if entry.repeat > 1 or len(key) > LONGEST_SIMPLE_KEY:
                key = _key(mapping_key(entry.name, entry.repeat), indent) + ": "
            end = "\n" if entry.comment is None else f"  #{comment_text(entry.comment)}\n"
            if entry.kind != FIELD:
                children = entry.children or []
                _write_line(indent, key[:-1], "" if _has_content(children) else " {}", end, lines)
                _write_entries(children, indent + INDENT, is_acs, lines)
            elif is_acs:
                _write_line(indent, key[:-1], _acs_value(entry.value, entry.quoted), end, lines)
            else:
                _write_line(indent, key, value_scalar(entry.value), end, lines)


def _write_line(indent: str, key: str, value: str, end: str, lines: Pieces) -> None:
    lines.add(indent)
    lines.add(key)
    lines.add(value)
    lines.add(end)


def _acs_value(value: str, is_string: bool) -> str:
    """In ACS text quotes carry meaning, so the YAML has them where the file does."""
    return f" {quoted(value)}" if is_string else f" {value}" if value else ""


def _write_flow(value: Any, lines: Pieces) -> None:
    if isinstance(value, str):
        lines.add(_FLOW_SCALARS.get(value) or remember(_FLOW_SCALARS, value, flow_scalar(value)))
    elif isinstance(value, dict):
        lines.add("{")
        _write_pairs(value, ", ", lines)
        lines.add("}")
    elif isinstance(value, list):
        lines.add(f"[{', '.join(map(flow_scalar, value))}]")
    else:
        lines.add(str(value).lower())


def _write_pairs(pairs: dict[str, Any], separator: str, lines: Pieces) -> None:
    before = ""
    for key, value in pairs.items():
        may_be_long = len(key) * LONGEST_ESCAPE > LONGEST_SIMPLE_KEY
        lines.add(f"{before}? " if may_be_long else before)
        _write_flow(key, lines)
        lines.add(" : " if may_be_long else ": ")
        _write_flow(value, lines)
        before = separator


def layout_settings(outline: Outline) -> dict[str, Any]:
    header = {"v": FORMAT_VERSION, "dialect": outline.rules.name, "encoding": outline.codec.name}
    return header | outline.style.settings()


def layout_text(settings: dict[str, Any], exceptions: dict[str, Any]) -> bytes:
    lines = Pieces()
    _write_layout(settings, exceptions, lines)
    return lines.finish()


def _write_layout(settings: dict[str, Any], exceptions: dict[str, Any], lines: Pieces) -> None:
    lines.add("$layout: {")
    _write_pairs(settings, ", ", lines)
    if exceptions:
        # One line for each top-level entry, so that version control can merge changes to different ones.
        lines.add(", except: {\n  ")
        _write_pairs(exceptions, ",\n  ", lines)
        lines.add("}")
    lines.add("}\n")


def write_plain_yaml(document: Plain, rules: Rules) -> bytes:
    lines = Pieces()
    _write_plain(document, "", rules if rules.is_acs else None, lines)
    return lines.finish() or b"{}\n"


def _write_plain(section: Plain, indent: str, acs: Rules | None, lines: Pieces) -> None:
    for name, value in section.items():
        key = _key(name, indent)
        if isinstance(value, dict):
            lines.add(f"{indent}{key}:\n" if value else f"{indent}{key}: {{}}\n")
            _write_plain(value, indent + INDENT, acs, lines)
        elif acs is None:
            lines.add(f"{indent}{key}: {text_scalar(value)}\n")
        else:
            text, is_string = ("", False) if value is None else read_acs_value(value, acs.bare_kind(value))
            lines.add(f"{indent}{key}:{_acs_value(text, is_string)}\n")
