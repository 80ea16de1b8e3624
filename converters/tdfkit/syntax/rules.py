"""What a dialect must say about its text. The defaults are what the TDF dialects have in common."""

import math
from collections.abc import Callable

from ..text.encodings import WINDOWS_1252, Codec, fold, unix_newlines
from .numbers import whole_float
from .scanner import Scanner


class UnwritableError(Exception):
    """The dialect cannot hold a name or a value. The argument ends the sentence "it cannot be written: ..."."""


class Rules:
    name: str
    engine: str  # as messages name it
    scanner_class: Callable[[], Scanner]
    text_format = "tdf"
    codec: Codec = WINDOWS_1252
    wants_bom = False
    has_brackets = True  # around a section's name
    is_acs = False  # the grammar of Trainz, in which a value's quotes are part of its meaning
    values_wrap = False  # a value runs on over line ends and comments, to the next semicolon
    reads_utf8 = False  # whatever the code page, see `decode_as_spring`
    one_namespace = True  # the last key or section of a name replaces all before it
    keeps_repeats = False  # nothing says which repeat the engine takes, so the plain form has them all
    line_comment = "//"
    has_comments = True  # false where they are tolerated but never generated
    indent = "\t"
    value_column = 0

    # Spacing, in the notation of shapes.py: the default for a field and a section's head, and all that is valid.
    field_shape = "_=_;"
    head_shape = "[_]"
    field_pattern: str
    head_pattern: str
    spaces = " \t\r\n"

    def __init__(self) -> None:
        self.idle_scanners: list[Scanner] = []

    def column_gap(self, lead: str, name: str, gap: str) -> str:
        """The blanks before an ACS value in a shape: `|` if they reach just to the value column."""
        return "|" if gap == " " * max(1, self.value_column - 1 - len(lead) - len(name)) else gap

    def clean(self, token: str) -> str:
        """An unusual name or value as the engine reads it."""
        return unix_newlines(token)

    def inner_comments(self, source: str) -> list[str]:
        """The comments inside a field or a section's head, with their markers."""
        return []

    def bare_kind(self, text: str) -> str:
        return "string"

    def check_name(self, name: str, of_section: bool) -> None:
        """Raise UnwritableError unless the name would be read back as it is."""
        raise NotImplementedError

    def spell_value(self, value: str, quoted: bool) -> str:
        """The value as it is written in a file, or UnwritableError."""
        raise NotImplementedError

    def read_float(self, text: str, default: float) -> float:
        number = whole_float(text)
        return default if number is None else number

    def read_int(self, text: str, default: int) -> int:
        number = self.read_float(text, default)
        return int(number) if math.isfinite(number) else default

    def read_flag(self, text: str, default: bool) -> bool:
        word = fold(text)
        return word == "true" if word in ("true", "false") else self.read_float(text, default) != 0
