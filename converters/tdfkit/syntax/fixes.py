"""The edits that mend a fault of syntax, where there is only one thing that its author can have meant."""

import re
from functools import lru_cache

from ..text.diagnostics import Diagnostic
from ..text.encodings import BOM
from ..text.spans import Span, TextEdit
from .lines import Lines
from .nodes import Node, NodeTable
from .recovery import NEXT_STATEMENT

_NUMBER_BEFORE_KEY = re.compile(rb"[-+.0-9]++(?=[ \t]++\w++[ \t]*+=)")
_ONLY_BRACES_AND_COMMENTS = re.compile(rb"(?s)(?:[\s}]|//[^\n]*+|/\*.*?\*/)*+")


def certain_fix(tree: NodeTable, diagnostic: Diagnostic) -> list[TextEdit]:
    """Edits to `tree.data` for one of the tree's own diagnostics; none where a person has to decide."""
    fix = _FIXES.get(diagnostic.code)
    if fix is None or diagnostic.span is None or tree.made_from is not None:
        return []
    return fix(tree, diagnostic.span)


@lru_cache(maxsize=1)
def _unended_fields(tree: NodeTable) -> list[Node]:
    """TA reads on past a missing semicolon, so even a tree that is `ok` may have such fields."""
    view = tree.rescan(tree.data, True)
    return [view.node(index) for code, index, _, _ in view.notes if code == "missing-semicolon" and index]


def _missing_semicolon(tree: NodeTable, span: Span) -> list[TextEdit]:
    stops = [
        field.end
        for field in _unended_fields(tree)
        if span.start <= field.end <= span.stop
        and re.fullmatch(r"[^=\n]*(?<![:,])", field.value)
        and re.compile(NEXT_STATEMENT).match(tree.data, field.end)
    ]
    if number := _NUMBER_BEFORE_KEY.match(tree.data, span.start):
        stops.append(number.end())
    return [TextEdit(Span(stop, stop), b";") for stop in stops]


def _extra_semicolon(tree: NodeTable, span: Span) -> list[TextEdit]:
    extra = re.compile(rb";+").match(tree.data, span.start)
    return [TextEdit(Span(*extra.span()), b"")] if extra else []


def _bom(tree: NodeTable, span: Span) -> list[TextEdit]:
    """Without its BOM, TA would show UTF-8 text garbled."""
    is_safe = tree.reads_utf8 or tree.data[len(BOM) :].isascii()
    return [TextEdit(Span(0, len(BOM)), b"")] if is_safe else []


def _repeated_key(tree: NodeTable, span: Span) -> list[TextEdit]:
    for code, index, offset, earlier in tree.notes:
        if code == "repeat" and offset == span.start:
            first, again = tree.node(earlier), tree.node(index)
            if re.search(r"[=\n]", again.value) or re.search(r"[;\s]", again.name):
                return []  # it has a fault of its own, which is to be mended first
            if not (first.is_section or again.is_section) and (first.value, first.value_kind) == (
                again.value,
                again.value_kind,
            ):
                lines = _lines(tree)
                has_comment = lines.tail(again.end).strip() or tree.rules.inner_comments(again.text)
                if not has_comment:
                    return [TextEdit(lines.removal(index, False), b"")]
                if again.source.count(b"/") == again.value.count("/"):
                    return [TextEdit(lines.whole_lines(again.start, again.end), b"")]
    return []


_lines = lru_cache(maxsize=1)(Lines)


def _stray_brace(tree: NodeTable, span: Span) -> list[TextEdit]:
    """A brace too many elsewhere shows here too, but then the fields after it stand outside any section."""
    if tree.root.fields() and not tree.rules.is_acs:
        return []
    if not _ONLY_BRACES_AND_COMMENTS.fullmatch(tree.data, span.start):
        return []
    view = tree.rescan(tree.data, True)
    if not tree.ok and any(note[0] != "stray-brace" for note in view.notes):
        return []  # another fault may be the cause, so that is mended first
    lines = _lines(tree)
    return [
        TextEdit(lines.whole_lines(offset, offset + 1), b"")
        for code, _, offset, _ in view.notes
        if code == "stray-brace" and offset >= span.start
    ]


_FIXES = {
    "bom": _bom,
    "extra-semicolon": _extra_semicolon,
    "missing-equals": _extra_semicolon,
    "missing-semicolon": _missing_semicolon,
    "repeated-key": _repeated_key,
    "semicolon-after-section": _extra_semicolon,
    "stray-brace": _stray_brace,
}
FIXABLE = frozenset(_FIXES)
