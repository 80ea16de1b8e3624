"""Bytes as text: encodings, letter case and line ends."""

import codecs
import re
from functools import lru_cache

from .diagnostics import Diagnostic, excerpt
from .errors import UsageError

BOM = codecs.BOM_UTF8

_ASCII = "".join(map(chr, range(128)))
_LOWER_CASE = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
_LINE_END = re.compile(r"(?<!\r)\r+\n")
_PRIVATE_USE = 0xF700


def fold(name: str) -> str:
    """Lower-case A to Z and nothing else, as the engines do."""
    return name.lower() if name.isascii() else name.translate(_LOWER_CASE)


def unix_newlines(text: str) -> str:
    return _LINE_END.sub("\n", text) if "\r" in text else text


def decode_as_spring(data: bytes) -> str:
    """Spring reads UTF-8, and takes each byte that is not valid there for Latin-1."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        escaped = data.decode("utf-8", "surrogateescape")
        return re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00), escaped)


class Codec:
    """UTF-8. Both directions raise UnicodeError unless told otherwise."""

    name = "utf-8"

    def decode(self, data: bytes, errors: str = "strict") -> str:
        return data.decode("utf-8", errors)

    def encode(self, text: str, errors: str = "strict") -> bytes:
        return text.encode("utf-8", errors)

    def first_invalid(self, data: bytes) -> int:
        """The offset of the first byte that is not text in this encoding, or -1."""
        try:
            data.decode("utf-8")
        except UnicodeDecodeError as error:
            return error.start
        return -1


class CodePage(Codec):
    """A single-byte encoding in which every byte, assigned or not, has a character of its own."""

    def __init__(self, name: str, characters: str) -> None:
        self.name = name
        self._characters = "".join(
            chr(byte if chr(byte) not in characters else _PRIVATE_USE + byte) if char == "\ufffd" else char
            for byte, char in enumerate(characters)
        )
        self._bytes = codecs.charmap_build(self._characters)

    def decode(self, data: bytes, errors: str = "strict") -> str:
        return codecs.charmap_decode(data, errors, self._characters)[0]

    def encode(self, text: str, errors: str = "strict") -> bytes:
        return codecs.charmap_encode(text, errors, self._bytes)[0]

    def first_invalid(self, data: bytes) -> int:
        return -1


@lru_cache(maxsize=64)
def find_codec(encoding: str) -> Codec:
    """UTF-8, or a code page that extends ASCII: in any other, a letter's bytes could pass for syntax."""
    try:
        name = codecs.lookup(encoding).name
        if name in ("utf-8", "utf-8-sig"):
            return Codec()
        b"a".decode(name, "replace")  # refuses codecs that are not for text
        decoder = codecs.getincrementaldecoder(name)("replace")
        characters = [decoder.decode(bytes([byte])) for byte in range(256)]
    except (LookupError, ValueError):
        message = f"{excerpt(encoding)} is not the name of an encoding"
    else:
        table = "".join(characters)
        assigned = table.replace("\ufffd", "")
        if all(characters) and table.startswith(_ASCII) and len(set(assigned)) == len(assigned):
            return CodePage(re.sub(r"^cp(125\d)$", r"windows-\1", name), table)
        message = f"{excerpt(encoding)} is neither UTF-8 nor a single-byte encoding that extends ASCII"
    raise UsageError(Diagnostic("bad-encoding", "error", message, hint="Try windows-1252 or utf-8."))


WINDOWS_1252 = find_codec("windows-1252")
