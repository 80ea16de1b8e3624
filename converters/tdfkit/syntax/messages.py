"""Turns a scanner's notes into diagnostics: what the engine does with the text, and what is lost by it."""

import re
from operator import attrgetter, itemgetter

from ..text import conflicts
from ..text.diagnostics import Diagnostic, excerpt
from ..text.spans import Span
from .codes import MAX_DEPTH, MAX_NOTES
from .nodes import Node, NodeTable
from .rules import UnwritableError
from .scanner import Note

Wording = tuple[str, str, str]  # code, message, hint

ASSUMED_DIALECT = "; the dialect ta was only assumed (--dialect)"
_SPRING_HINT = " Spring reads this otherwise; if it is a Spring file, pass --dialect spring."
_SPRING_DIFFERS = ("comment-in-value", "quoted-value", "repeated-section")
_LOOK_AHEAD = 2000
_FILE_NAME = rb"[^\n]{1,250}\.\w{2,4}"
_OFFSET = itemgetter(2)
_LINE = attrgetter("line")

# {engine} is the dialect's, {text} the rest of the line.
_FIXED = {
    "acs-comment": (
        "ACS text has no comments, so the game may flag this line",
        "Delete it before you publish.",
    ),
    "bad-encoding": (
        "this is not UTF-8 text",
        "Save the file as UTF-8, or name its code page, as in --encoding windows-1252.",
    ),
    "binary-config": (
        "this is a binary config.chump, not ACS text",
        "Open the asset for editing in Content Manager to get its config.txt.",
    ),
    "bom": (
        "the file begins with a byte order mark, so {engine} cannot read it",
        "Save it as Windows-1252 (ANSI), without a BOM.",
    ),
    "comment-hides-lines": (
        "no line feed ends this comment, so it hides the text after it",
        "Save the file with CRLF or LF line ends. With curl, send it by --data-binary, since -d drops them.",
    ),
    "empty-name": ("{text} has no name", "Give it one."),
    "merge-conflict": (conflicts.MESSAGE, conflicts.HINT),
    "missing-brace": ("no {{ follows {text}", "A section's name is followed by its body in braces."),
    "missing-equals": (
        "{text} is not a field, a section or a comment",
        "Write key=value; or delete the text.",
    ),
    "missing-key": ("{text} has no key before it", "Each value and each container follows a key."),
    "missing-semicolon": ("no ; ends {text}", "End the value with a semicolon."),
    "not-text": (
        "this is not text: it holds NUL bytes",
        "Only TDF and ACS text is read: not models, pictures, or the few binary .gui files.",
    ),
    "nul-byte": (
        "{engine} stops reading at this NUL byte",
        "Delete it, and what follows unless that is wanted.",
    ),
    "stray-brace": (
        "this }} closes no section, so {engine} cannot read the file",
        "Delete it, or add its {{.",
    ),
    "text-after-string": ("text follows the closing quote in {text}", 'A string cannot hold a ".'),
    "too-deep": (f"sections are nested more than {MAX_DEPTH} deep", "Look for missing closing braces."),
    "too-many-diagnostics": (
        f"more than {MAX_NOTES} places look wrong, and the rest are not listed",
        "Mend these first.",
    ),
    "unclosed-comment": ("this comment is never closed, and hides the rest of the file", "End it with */."),
    "unclosed-name": ("no ] ends the name {text}", "Close the bracket."),
    "unclosed-quote": ("the string {text} is not closed where it should be", 'End it with a ".'),
}


def explain(tree: NodeTable) -> list[Diagnostic]:
    if not tree.ok and tree.notes[-1][0] == "merge-conflict":
        # Whatever else looks wrong is most likely the markers' doing.
        return [_error(tree, note) for note in tree.notes if note[0] == "merge-conflict"]
    found = []
    for note in tree.notes if len(tree.notes) == 1 else sorted(tree.notes, key=_OFFSET):
        code, index, offset, other = note
        if not tree.ok and index + 1 == tree.node_count and code not in _NEVER_FATAL:
            found += _errors(tree, note)
            continue
        describe = _WARNINGS.get(code)
        wording = describe(tree.node(index), tree.node(other)) if describe else _fixed(tree, code, offset)
        if wording:
            code, message, hint = wording
            if tree.assumed and code in _SPRING_DIFFERS:
                message += ASSUMED_DIALECT
                hint += _SPRING_HINT
            found.append(tree.diagnostic(index, offset, code, "warning", message, hint))
    return found


def _fixed(tree: NodeTable, code: str, offset: int) -> Wording:
    message, hint = _FIXED[code]
    if code == "stray-brace" and tree.ok:
        message = "this }} closes no section, and {engine} reads nothing after it"
    line = tree.codec.decode(tree.data[offset : offset + _LOOK_AHEAD], "replace").partition("\n")[0]
    return code, message.format(engine=tree.rules.engine, text=excerpt(line)), hint.format()


def _errors(tree: NodeTable, note: Note) -> list[Diagnostic]:
    """The fault that stops the engine, and those after it."""
    code, index, offset, parent = note
    if tree.data.startswith((b"\xff\xfe", b"\xfe\xff")):
        message = f"this is UTF-16, which {tree.rules.engine} cannot read"
        return [tree.origin.diagnostic(0, "not-text", "error", message, f"Save it as {tree.encoding}.")]
    if code != "binary-config" and b"\0" in tree.data:
        return [_error(tree, ("not-text", index, tree.data.index(b"\0"), 0))]
    first = _error(tree, ("unclosed-section", parent, offset, 0) if code == "unclosed-section" else note)
    if code in _NOT_RECOVERED or tree.made_from is not None:
        return [first]
    view = tree.recovered
    later = [fault for fault in view.notes if fault[2] > offset or fault[0] == "unclosed-section"]
    errors = sorted((_error(view, fault) for fault in later[: MAX_NOTES - 1]), key=_LINE)
    if code == "unclosed-section":
        return errors or [first]  # TA may have read a } into a value, which has its own warning
    if code == "missing-semicolon":  # the span ends with the value, where the semicolon belongs
        ends = [view.node(fault[1]).end for fault in view.notes if fault[0] == code and fault[2] == offset]
        first = first._replace(span=Span(offset, ends[0])) if ends else first
    return [first, *errors]


def _error(tree: NodeTable, note: Note) -> Diagnostic:
    code, index, offset, _ = note
    if code == "unclosed-section":
        section = tree.node(index)
        message = f"the section {excerpt(section.name)}, which begins at line {section.line}, is never closed"
        return section.diagnostic(code, "error", message, "A } is missing in it or at its end.")
    code, message, hint = _fixed(tree, code, offset)
    line = tree.data[offset : offset + _LOOK_AHEAD].partition(b"\n")[0]
    if code == "missing-equals" and line.startswith(b";"):
        hint = "Delete this semicolon: none follows a section, and only one ends a value."
    elif code == "missing-equals" and re.fullmatch(_FILE_NAME, tree.data):
        hint = "This looks like a file's name, not its text. With curl, write @ before the name."
    elif code == "missing-semicolon" and tree.rules.values_wrap and b";" in line:
        message += ", since a comment hides it"
        hint = "A value cannot hold // or /*." + (_SPRING_HINT if tree.assumed else "")
    elif tree.assumed and code != "merge-conflict" and _quotes_a_semicolon(tree, offset):
        hint += _SPRING_HINT
    return tree.diagnostic(index, offset, code, "error", message, hint)


def _quotes_a_semicolon(tree: NodeTable, offset: int) -> bool:
    near = tree.data[max(0, offset - _LOOK_AHEAD) : offset + _LOOK_AHEAD]
    return re.search(rb'=[ \t]*"[^"\n]*;', near) is not None


def _repeat(node: Node, earlier: Node) -> Wording:
    rules = node.tree.rules
    line = earlier.line
    again = f"{excerpt(node.name)} is given again"
    there = f"at line {line}" if line else "before it"
    if rules.keeps_repeats:
        message = f"{again}, after the one {there}; which of them the game uses is not known"
    elif not node.is_section and not earlier.is_section:
        message = f"{again}, so the value {excerpt(earlier.value)} {there} is lost"
    elif rules.one_namespace:
        message = f"{again}, so all of the one {there} is lost"
    else:
        message = f"{again}; they are never merged, and a look-up by name finds only the one {there}"
    return "repeated-section" if node.is_section else "repeated-key", message, "Keep one of them."


def _stray_text(node: Node, _: Node) -> Wording | None:
    name = node.name
    lost = re.split(r"[ \t\r\n;{}\]]", name)[-1]
    if lost == name:
        return None  # only a comment stood between the key and its =
    message = f"becomes part of the next key, so {excerpt(lost)} is lost"
    if sections := re.findall(r"\[([^\[\]]*)\]", name):
        message += f", and the section {excerpt(sections[0])} with it"
    if not name.startswith(";"):
        return (
            "stray-text",
            f"{excerpt(name.removesuffix(lost))} {message}",
            "Delete it, or make it a comment.",
        )
    if node.tree.data[max(0, node.start - _LOOK_AHEAD) : node.start].rstrip().endswith(b"}"):
        return (
            "semicolon-after-section",
            f"the ; after }} {message}",
            "Delete it: no semicolon follows a section.",
        )
    return "extra-semicolon", f"this ; ends no value and {message}", "Delete it."


def _crowded_value(node: Node, _: Node) -> Wording | None:
    value = node.value
    # What a missing ; leaves: `key=` on a new line, after a brace, or after a number on the same line.
    lost = re.findall(r"(?:[\n{]|^[-+.0-9]++[ \t])[ \t]*+([^\s=\[\]{}]++)[ \t]*+=", value)
    lost += re.findall(r"[\n}][ \t]*+(\[[^\[\]]*+\])\s*+\{", value)
    losses = f"{', '.join(map(excerpt, lost[:5]))} {'is' if len(lost) == 1 else 'are'} lost"
    if any(text.startswith("//") and ";" in text for text in node.tree.rules.inner_comments(node.text)):
        message = f"// in the value of {excerpt(node.name)} begins a comment that hides its ;"
        return "comment-in-value", f"{message}, so {losses}" if lost else message, "A value cannot hold //."
    if not lost:
        return None
    return (
        "missing-semicolon",
        f"no ; ends {excerpt(node.name)}, so {losses}",
        "End the value with a semicolon.",
    )


def _quoted_value(node: Node, _: Node) -> Wording:
    message = f"{node.tree.rules.engine} has no quoting, so the quotes are part of the value of {excerpt(node.name)}"
    return "quoted-value", message, "Delete them, unless they are meant to be shown."


def _utf8_text(node: Node, _: Node) -> Wording | None:
    if node.tree.encoding == "utf-8":
        return None
    try:
        meant = node.tree.codec.encode(node.value).decode("utf-8")
    except UnicodeDecodeError:
        return None
    message = f"{excerpt(meant)} is saved as UTF-8, so the game will show {excerpt(node.value)}"
    return "utf8-text", message, f"Save the file as {node.tree.encoding}."


def _bad_key(node: Node, _: Node) -> Wording | None:
    if node.index == node.tree.node_count - 1 and not node.tree.ok:
        return None
    try:
        node.tree.rules.check_name(node.name, node.is_section)
    except UnwritableError as error:
        return "bad-key", f"the game may refuse {excerpt(node.name)}: {error}", "Use a-z, 0-9, -, / and _."
    return None


def _bare_value(node: Node, _: Node) -> Wording:
    return (
        "unquoted-string",
        f"the value {excerpt(node.value)} has no quotes",
        "Put text between double quotes.",
    )


_WARNINGS = {
    "bad-key": _bad_key,
    "bare-value": _bare_value,
    "crowded-value": _crowded_value,
    "quoted-value": _quoted_value,
    "repeat": _repeat,
    "stray-text": _stray_text,
    "utf8-text": _utf8_text,
}
_NEVER_FATAL = ("bad-key", "too-many-diagnostics")
_NOT_RECOVERED = ("bad-encoding", "binary-config", "too-deep")
