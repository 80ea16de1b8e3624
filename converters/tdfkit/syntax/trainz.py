"""Trainz's ACS text."""

import re

from ..text.encodings import find_codec
from . import acs_values
from .rules import Rules, UnwritableError
from .trainz_scanner import LONGEST_KEY, TrainzScanner


class TrainzRules(Rules):
    name = "trainz"
    engine = "Trainz"
    scanner_class = TrainzScanner
    text_format = "acs"
    codec = find_codec("utf-8")
    wants_bom = True
    has_brackets = False
    is_acs = True
    keeps_repeats = True
    line_comment = ";"
    has_comments = False
    indent = "  "
    value_column = 41
    field_shape = "_|_"
    head_shape = "_"
    field_pattern = r"_(?:\||[ \t\r\n]*)_"
    head_pattern = "_"

    def clean(self, token: str) -> str:
        # YAML could not show a tab in a list of numbers without quotes, which would make a string of it.
        if "\t" in token and self.bare_kind(token) == "numbers":
            return token.replace("\t", " ")
        return super().clean(token)

    def bare_kind(self, text: str) -> str:
        return acs_values.bare_kind(text)

    def check_name(self, name: str, of_section: bool) -> None:
        if not name or name.startswith(";"):
            raise UnwritableError("a key is not empty and does not begin with ;")
        if re.search(r"[A-Z]", name):
            raise UnwritableError("a key has no upper-case letters")
        if re.search(r'[\0- {}"]', name):
            raise UnwritableError("a key has no blanks, control characters, braces or quotes")
        if len(name.encode(errors="replace")) > LONGEST_KEY:
            raise UnwritableError(f"a key has at most {LONGEST_KEY} bytes")

    def spell_value(self, value: str, quoted: bool) -> str:
        if not quoted:
            if self.bare_kind(value) != "string":
                return value
            if value[:5].lower() == "<kuid":
                raise UnwritableError(
                    "a KUID is <kuid:user:content> or <kuid2:user:content:version>, in range"
                )
        if '"' in value or "\0" in value:
            raise UnwritableError('ACS text has no escape for " or NUL')
        return f'"{value}"'
