"""From a field's text to the value that the engine holds."""

import math
import re
import struct
from collections.abc import Hashable
from functools import lru_cache

from ..fields.table import NUMERIC_TYPES, Field
from ..syntax.numbers import leading_float, leading_int, whole_float
from ..text.encodings import fold

Value = bool | int | float | str | list[str] | None

_SINGLE = struct.Struct("f")
_LARGEST_SINGLE = 3.4028234e38
_WORDS_FOR_FLAGS = {"true": 1.0, "false": 0.0}
_WORD = re.compile(r"[^ \t-\r]+")
_LONGEST_REMEMBERED = 24
_FINE_SCALE = 64  # from here up, truncation loses less than anyone writes


def stored_value(field: Field, text: str) -> Hashable:
    """What the engine keeps of a text. Two texts with equal results are the same to the engine.

    Where the sources disagree or are silent on how a text is read, the result is the text itself.
    """
    if field.parse == "unknown" or field.read == "no":
        return text
    if field.type in NUMERIC_TYPES:
        return (_remembered if len(text) <= _LONGEST_REMEMBERED else _number)(field, text)[0]
    kept = cut(field, text)
    if field.type == "set":
        return frozenset(_members(field, fold(kept)))
    if field.type == "yardmap":
        return "".join(words(kept))
    return fold(kept) if field.type == "name" or field.target else kept


def typed_value(field: Field, text: str) -> Value:
    """The engine's value in the units that files use: a reload time of 0.43 is 0.4, and a flag of 2 is False.

    None stands for a text that gives no finite number.
    """
    if field.type not in NUMERIC_TYPES:
        kept = cut(field, text)
        return _members(field, kept) if field.type in ("set", "list") else kept
    return (_remembered if len(text) <= _LONGEST_REMEMBERED else _number)(field, text)[1]


def words(text: str) -> list[str]:
    """Split at blanks as C does: a no-break space is part of a word."""
    return _WORD.findall(text)


def _members(field: Field, text: str) -> list[str]:
    return [word for word in text.split(" ") if word] if field.parse == "spaces" else words(text)


def _number(field: Field, text: str) -> tuple[Hashable, Value]:
    """The stored and the typed value."""
    number = _read_number(field, text)
    if number is None:
        return text, None
    kept = _store(field, number)
    return kept, _as_written(field, number, kept)


def _as_written(field: Field, number: float, kept_number: float) -> Value:
    if field.type == "flag":
        return bool(kept_number)
    if field.scale == 1:
        return tidy(number if isinstance(kept_number, float) else kept_number)
    if field.scale >= _FINE_SCALE and kept_number and kept_number == int(number * field.scale):
        return tidy(number)
    return tidy(round(kept_number / field.scale, 4))


_remembered = lru_cache(maxsize=16384)(_number)  # mods repeat their numbers


def overflows(field: Field, text: str) -> bool:
    """Is the text a number that wraps, or a string that is cut, in this field's width?"""
    if field.type not in NUMERIC_TYPES:
        return cut(field, text) != text
    if not field.width.startswith(("u", "i", "bits")):
        return False
    number = leading_float(text) if field.type in ("float", "fixed") else _unwrapped(text)
    return abs(number) >= 2**63 or _store(field, number) != int(number * field.scale)


def cut(field: Field, text: str) -> str:
    """As much of a text as fits the field's buffer."""
    return text[: int(field.width[6:])] if field.width.startswith("chars") else text


def tidy(number: float) -> float:
    """A whole number as an int, so that it prints as one."""
    return int(number) if abs(number) < 2**53 and number == int(number) else number


def _unwrapped(text: str) -> float:
    """The integer that a text starts with, before it wraps at 32 bits."""
    return leading_float(fold(text).replace("d", "e").partition("e")[0])


def _read_number(field: Field, text: str) -> float | None:
    number: float | None
    if field.type == "flag" and field.parse != "prefix" and fold(text) in _WORDS_FOR_FLAGS:
        return _WORDS_FOR_FLAGS[fold(text)]
    if field.parse == "whole":
        number = whole_float(text)
        if number is None and field.type != "flag":
            return 0.0  # only a switch takes its default for a text that cannot be read
    elif field.parse == "prefix" and field.type in ("int", "flag"):
        return leading_int(text)
    else:
        number = leading_float(text)
    return number if number is not None and abs(number) <= _LARGEST_SINGLE else None


def _store(field: Field, number: float) -> float:
    width = field.width
    if width == "f32":
        single: float = _SINGLE.unpack(_SINGLE.pack(number))[0]
        return single
    if width in ("", "f64"):
        if field.type == "flag":
            return int(number != 0)
        return math.trunc(number) if field.type == "int" and field.parse != "unknown" else float(number)
    bits = int(width[5:] if width[0] == "b" else width[1:])
    kept = math.trunc(number * field.scale) & ((1 << bits) - 1)
    return kept - (1 << bits) if width[0] == "i" and kept >> (bits - 1) else kept
