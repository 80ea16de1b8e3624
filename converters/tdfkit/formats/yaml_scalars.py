"""Text as YAML scalars and comments, quoted wherever a reader of YAML 1.1 or 1.2 would see another value."""

import re

_KEYWORDS = frozenset(b"y n yes no on off true false null".split())
_NOT_PRINTABLE = "\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
_ESCAPES = {"\t": r"\t", "\n": r"\n", "\r": r"\r", '"': r"\"", "\\": r"\\"}
# YAML comments have no escapes, so these are ours: what YAML cannot hold, and the backslash before a look-alike.
_COMMENT_CODE = r"x(?:0[0-8B-F]|1[0-9A-F]|5C|7F|[89][0-9A-F])|u(?:202[89]|FEFF|FFF[EF])"
LONGEST_SIMPLE_KEY = 1000  # YAML allows 1024
LONGEST_EXACT_NUMBER = 15

# Classes of bytes, as bits.
BEGINS_WORD, BEGINS_KEYWORD, NOT_IN_NUMBER, COLON = 1, 2, 4, 8
CONTROL, WIDE, NOT_IN_COMMENT = 16, 32, 64
_MEMBERS = {
    BEGINS_WORD: b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$/(" + bytes(range(128, 256)),
    BEGINS_KEYWORD: b"ynotfYNOTF",
    NOT_IN_NUMBER: b" ghijklmnpqrstuvwyzGHIJKLMNPQRSTUVWYZ",
    COLON: b":",
    CONTROL: bytes([*range(32), 127]),
    WIDE: bytes(range(128, 256)),
    NOT_IN_COMMENT: bytes([*range(9), *range(10, 32), ord("\\"), *range(127, 256)]),
}
_BYTE_CLASSES = bytes(sum(bit for bit, members in _MEMBERS.items() if byte in members) for byte in range(256))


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


def is_exact_number(text: bytes, start: int, stop: int) -> bool:
    """Whether every reader gives this number back as it is written: 230, -1, 1.5 and .04, but not 010 or 1.10."""
    if not 0 < stop - start <= LONGEST_EXACT_NUMBER:
        return False
    digits = start + (text[start] == ord("-"))
    point = stop
    for position in range(digits, stop):
        if text[position] == ord(".") and point == stop:
            point = position
        elif not ord("0") <= text[position] <= ord("9"):
            return False
    whole = point - digits
    if (whole > 1 and text[digits] == ord("0")) or (digits > start and not whole):
        return False
    if point == stop:
        return digits == start or text[digits] != ord("0")
    return point < stop - 1 and (text[stop - 1] != ord("0") or (whole > 0 and point == stop - 2))


def is_plain_text(text: bytes, start: int, stop: int) -> bool:
    """Whether every reader takes this UTF-8, unquoted, as that very string."""
    if start == stop:
        return False
    last = text[start]
    is_word = _BYTE_CLASSES[last] & BEGINS_WORD != 0
    first_digit = text[start + 1] if last == ord("-") and stop > start + 1 else last
    if not is_word and not ord("0") <= first_digit <= ord("9"):
        return False
    classes = 0
    for position in range(start, stop):
        byte = text[position]
        if (byte == ord(" ") and last == ord(":")) or (byte == ord("#") and last == ord(" ")):
            return False
        classes |= _BYTE_CLASSES[byte]
        last = byte
    if classes & CONTROL or last == ord(" ") or last == ord(":"):
        return False
    if not is_word and (classes & COLON or not classes & NOT_IN_NUMBER):
        return False
    if classes & WIDE:
        decoded = text[start:stop].decode("utf-8", "surrogatepass")
        # A wide space would pass for an indent.
        return not (
            re.search(f"[{_NOT_PRINTABLE}]", decoded) or decoded[0].isspace() or "\x7f" < decoded[0] < "\xc0"
        )
    may_be_keyword = stop - start <= 5 and _BYTE_CLASSES[text[start]] & BEGINS_KEYWORD
    return not (may_be_keyword and text[start:stop].lower() in _KEYWORDS)


def text_scalar(text: str) -> str:
    """A scalar that every reader takes as a string."""
    data = text.encode("utf-8", "surrogatepass")
    return text if is_plain_text(data, 0, len(data)) else quoted(text)


def value_scalar(text: str) -> str:
    """Likewise, but a number that survives other readers goes unquoted, as a person would type it."""
    data = text.encode("utf-8", "surrogatepass")
    return text if is_exact_number(data, 0, len(data)) else text_scalar(text)


def is_plain_comment(text: bytes, start: int, stop: int) -> bool:
    """Whether `comment_text` surely leaves it as it is."""
    for position in range(start, stop):  # noqa: SIM110 - Cython compiles no generator in a C function
        if _BYTE_CLASSES[text[position]] & NOT_IN_COMMENT:
            return False
    return True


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
