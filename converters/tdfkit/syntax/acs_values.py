"""The kinds of value in ACS text, which only their spelling tells apart."""

import re
from typing import NamedTuple

_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_NUMBERS = rf"{_NUMBER}(?:[ \t]*,[ \t]*{_NUMBER})*+"
_KUID = r"(?ai)<kuid(2)?:(-?[0-9]{1,10}):(-?[0-9]{1,10})(?(1):([0-9]{1,10}))>"


class Kuid(NamedTuple):
    """An asset's identity. The plain form is version 0."""

    user: int
    content: int
    version: int


def read_kuid(text: str) -> Kuid | None:
    """The KUID that the text spells, or None when it is malformed or out of range."""
    match = re.fullmatch(_KUID, text)
    if not match:
        return None
    kuid = Kuid(int(match[2]), int(match[3]), int(match[4] or 0))
    in_range = -(2**24) <= kuid.user < 2**24 and -(2**31) <= kuid.content < 2**31 and kuid.version < 128
    return kuid if in_range else None


def bare_kind(text: str) -> str:
    """The kind of a value that stands without quotes. A malformed KUID is a string."""
    if not text:
        return "null"
    if re.fullmatch(_NUMBERS, text):
        return "numbers" if "," in text else "number"
    return "kuid" if read_kuid(text) else "string"
