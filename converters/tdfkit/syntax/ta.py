"""Total Annihilation's text, which TA: Kingdoms shares."""

import re

from ..text.encodings import unix_newlines
from .numbers import leading_float, leading_int
from .rules import Rules, UnwritableError
from .ta_scanner import TaScanner

_COMMENT = r"(?s)//[^\n]*|/\*.*?\*/"
_GAP = r"[ \t\r\n]*"


class TaRules(Rules):
    name = "ta"
    engine = "TA"
    scanner_class = TaScanner
    one_namespace = False
    values_wrap = True
    field_pattern = rf"_{_GAP}={_GAP}_{_GAP};"
    head_pattern = rf"\[{_GAP}_{_GAP}\]"

    def clean(self, token: str) -> str:
        token = unix_newlines(token)
        if "/" in token:
            token = unix_newlines(re.sub(_COMMENT, lambda comment: " " * len(comment[0]), token))
        return token.strip(self.spaces)

    def inner_comments(self, source: str) -> list[str]:
        return re.findall(_COMMENT, source)

    def check_name(self, name: str, of_section: bool) -> None:
        self._check(name, "]" if of_section else "=")
        if not of_section and name.startswith(("[", "}")):
            raise UnwritableError(f"a key cannot begin with {name[0]}")

    def spell_value(self, value: str, quoted: bool) -> str:
        self._check(value, ";")
        return value

    def _check(self, token: str, delimiter: str) -> None:
        if delimiter in token:
            raise UnwritableError(f"{self.engine} has no quoting, so its {delimiter} would end it")
        for marker in ("//", "/*"):
            if marker in token:
                raise UnwritableError(f"{self.engine} reads {marker} as the start of a comment")
        if "\0" in token:
            raise UnwritableError(f"{self.engine} stops reading at a NUL character")
        if token != token.strip(self.spaces):
            raise UnwritableError(f"{self.engine} drops the blanks at its ends")

    def read_int(self, text: str, default: int) -> int:
        return leading_int(text)

    def read_float(self, text: str, default: float) -> float:
        return leading_float(text)

    def read_flag(self, text: str, default: bool) -> bool:
        return bool(leading_int(text) & 1)


class KingdomsRules(TaRules):
    name = "kingdoms"
    engine = "TA: Kingdoms"
