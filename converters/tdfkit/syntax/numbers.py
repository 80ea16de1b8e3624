"""Numbers as the engines read them. Python's int and float accept too much: 1_000, nan, other scripts' digits."""

import re

_SPACE = r"[ \t\n\v\f\r]*"
_DECIMAL = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_LEADING_INT = re.compile(rf"{_SPACE}([+-]?)([0-9]+)")
_LEADING_FLOAT = re.compile(rf"{_SPACE}({_DECIMAL})(?:[eEdD]([+-]?[0-9]+))?")
_WHOLE_FLOAT = re.compile(
    rf"{_SPACE}(?:({_DECIMAL}(?:[eE][+-]?[0-9]+)?)|([+-]?0[xX][0-9a-fA-F]{{1,64}})){_SPACE}"
)


def leading_int(text: str) -> int:
    """The digits that the text begins with, wrapped to a signed 32-bit integer: 12abc is 12, abc is 0."""
    match = _LEADING_INT.match(text)
    if not match:
        return 0
    # 2**32 divides 10**32, so earlier digits cannot change the result.
    number = int(match[1] + match[2][-32:])
    return (number + 2**31) % 2**32 - 2**31


def leading_float(text: str) -> float:
    """The decimal number that the text begins with: 1,5 is 1 and 1.5d2 is 150."""
    match = _LEADING_FLOAT.match(text)
    return float(f"{match[1]}e{match[2] or 0}") if match else 0.0


def whole_float(text: str) -> float | None:
    """The number that the whole text spells, as Lua reads one; None when anything else is there."""
    match = _WHOLE_FLOAT.fullmatch(text)
    if not match:
        return None
    return float(match[1]) if match[1] else float(int(match[2], 16))
