"""Says what an author probably did, where YAML refuses a text or would read it otherwise than it looks."""

import re

from yaml import MarkedYAMLError
from yaml.reader import ReaderError

from ..syntax.names import real_name
from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import InputError
from ..text.origins import TextOrigin

COLON_HINT = "Write key: value, with a space after the colon."
_QUOTE_HINT = 'Put a value in quotes if it holds ": " or " #", or begins with one of [ { * & ! % @.'
_TAB_HINT = "Indent with spaces; YAML allows no tabs there, even on an empty line."
_ALIGN_HINT = "Indent the keys of one section by the same number of spaces."
# Two letters or more and no //, so that a path or an address can stand below its key.
_KEY_WITHOUT_SPACE = r"\n *([A-Za-z_$]\w+ *(?:=|:(?!//)))"


def syntax_error(error: MarkedYAMLError, text: str, origin: TextOrigin) -> Diagnostic:
    problem, context = error.problem or "", error.context or ""
    # An unclosed quote or bracket, or a line that lacks its colon, is noticed later than it is made.
    began_earlier = context and "block" not in context and "tab" not in problem and "escape" not in problem
    mark = error.context_mark if began_earlier else error.problem_mark
    offset = min(mark.index, len(text)) if mark else 0
    _, column, line = origin.locate(offset)
    lead = line[: len(line) - len(line.lstrip())]
    if "\t" in lead:
        hint = _TAB_HINT
    elif "simple key" in context:
        hint = COLON_HINT
    elif "escape" in problem or "hex" in problem:
        hint = "In double quotes a backslash begins an escape. Use single quotes, or write \\\\."
    elif re.fullmatch(r" *[^\s:]*", line[: column - 1]) and (
        "block" in context or "mapping values" in problem
    ):
        hint = _ALIGN_HINT
    else:
        hint = _QUOTE_HINT
    message = f"this is not valid YAML: {problem} {context}".rstrip()
    return origin.diagnostic(offset, "bad-yaml", "error", message, hint)


def control_character(error: ReaderError, text: str, origin: TextOrigin) -> Diagnostic:
    offset = len(text.encode()[: error.position].decode(errors="ignore"))
    hint = "Save the file as UTF-8. Inside double quotes, write such a character as \\x01."
    return origin.diagnostic(offset, "bad-yaml", "error", "YAML cannot hold this control character", hint)


def check_wrapped_value(name: str, text: str, start: int, stop: int, origin: TextOrigin) -> None:
    """Refuse an unquoted value that has swallowed a line such as `Side:ARM` or `Side=ARM;`."""
    if swallowed := re.compile(_KEY_WITHOUT_SPACE).search(text, start, stop):
        message = (
            f"{excerpt(swallowed[1])} is no key to YAML, which reads it into the value of {excerpt(name)}"
        )
        hint = f"{COLON_HINT} If it is part of the value, put that in quotes."
        raise InputError(origin.diagnostic(swallowed.start(1), "bad-yaml", "error", message, hint))


def false_indent(offset: int, origin: TextOrigin) -> InputError:
    message = "this line is indented with no-break or wide spaces, which YAML reads as part of the key"
    hint = "Type ordinary spaces in their place. They come with text that is copied from a web page."
    return InputError(origin.diagnostic(offset, "bad-yaml", "error", message, hint))


def top_level_names(data: bytes) -> list[str]:
    """The sections that a document seems to have, for one that cannot be read."""
    text = data.decode("utf-8-sig", "replace")
    return [real_name(key.rstrip()) for key in re.findall(r"""(?m)^['"]?(\w[^:'"#\r\n]*)""", text)]
