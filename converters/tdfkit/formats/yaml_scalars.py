"""Text as YAML scalars and comments, quoted wherever a reader of YAML 1.1 or 1.2 would see another value."""

import re

_KEYWORDS = frozenset(("y", "n", "yes", "no", "on", "off", "true", "false", "null"))
_NOT_PRINTABLE = "\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
_ESCAPES = {"\t": r"\t", "\n": r"\n", "\r": r"\r", '"': r"\"", "\\": r"\\"}
# YAML comments have no escapes, so these are ours: what YAML cannot hold, and the backslash before a look-alike.
_COMMENT_CODE = r"x(?:0[0-8B-F]|1[0-9A-F]|5C|7F|[89][0-9A-F])|u(?:202[89]|FEFF|FFF[EF])"
LONGEST_SIMPLE_KEY = 1000  # YAML allows 1024
LONGEST_EXACT_NUMBER = 15


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or _code(match)


def _code(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code:02X}" if code < 256 else f"\\u{code:04X}"


def _is_printable(char: str) -> bool:
    return " " <= char <= "~" or (char >= "\xa0" and char not in "\u2028\u2029\ufeff\ufffe\uffff")


def quoted(text: str) -> str:
    for char in text:
        if char == '"' or char == "\\" or (char != "\t" and not _is_printable(char)):
            return '"' + re.sub(f'[{_NOT_PRINTABLE}\t"\\\\]', _escape, text) + '"'
    escaped = text.replace("\t", r"\t")
    return f'"{escaped}"'


def _is_exact_number(text: str) -> bool:
    """Whether every reader gives this number back as it is written: 230, -1, 1.5 and .04, but not 010 or 1.10."""
    length = len(text)
    start = 1 if text[0] == "-" else 0
    point = -1
    for position in range(start, length):
        if text[position] == "." and point < 0:
            point = position
        elif not "0" <= text[position] <= "9":
            return False
    whole = (length if point < 0 else point) - start
    if length > LONGEST_EXACT_NUMBER or (whole > 1 and text[start] == "0") or (start and not whole):
        return False
    if point < 0:
        return text != "-0"
    return point < length - 1 and (text[length - 1] != "0" or (whole > 0 and point == length - 2))


def _is_plain_text(text: str) -> bool:
    """Whether every reader takes this, unquoted, as that very string."""
    first = text[0]
    is_word = "a" <= first <= "z" or "A" <= first <= "Z" or first in "_$/("
    is_word = is_word or (first >= "\xc0" and not first.isspace())  # a wide space would pass for an indent
    if not is_word and not (
        "0" <= first <= "9" or (first == "-" and len(text) > 1 and "0" <= text[1] <= "9")
    ):
        return False
    unlike_number = is_word
    last = first
    for char in text:
        if not _is_printable(char) or (char == " " and last == ":") or (char == "#" and last == " "):
            return False
        if char == ":" and not is_word:
            return False
        unlike_number = unlike_number or char in " ghijklmnpqrstuvwyzGHIJKLMNPQRSTUVWYZ"
        last = char
    return unlike_number and last not in " :" and not (len(text) <= 5 and text.lower() in _KEYWORDS)


def text_scalar(text: str) -> str:
    """A scalar that every reader takes as a string."""
    return text if len(text) > 0 and _is_plain_text(text) else quoted(text)


def value_scalar(text: str) -> str:
    """Likewise, but a number that survives other readers goes unquoted, as a person would type it."""
    return text if len(text) > 0 and (_is_exact_number(text) or _is_plain_text(text)) else quoted(text)


def flow_scalar(text: str) -> str:
    """A key or a word inside braces."""
    for char in text:
        if char in ",[]{}:?":
            return quoted(text)
    return text_scalar(text)


def comment_text(text: str) -> str:
    for char in text:
        if char == "\\" or (char != "\t" and not _is_printable(char)):
            return re.sub(rf"[{_NOT_PRINTABLE}]|\\(?={_COMMENT_CODE})", _code, text)
    return text


def read_comment_text(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(rf"\\({_COMMENT_CODE})", _character, text)


def _character(match: re.Match[str]) -> str:
    return chr(int(match[1][1:], 16))
