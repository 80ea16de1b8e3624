r"""Spacing, apart from meaning.

A shape is one piece of a file with its text taken out: `_` stands for the name and then the value, `#` for a
comment, and `|` for blanks up to the dialect's value column. So "\t_ = _; #" is an indented field with a comment.
The file's line end follows unless the shape ends in one of its own. Two pieces share a line only when the first
ends with + and the second begins with it, so that removing either leaves the other's line alone. Each ^ before
an opening brace moves one comment or empty line of the body above it. `//#` forces a line comment.
"""

import re
from functools import lru_cache

from .codes import (
    BLANK_ROLE,
    CLOSE_ROLE,
    COMMENT_ROLE,
    FIELD_ROLE,
    HEAD_ROLE,
    MORE_ROLE,
    NOTED_FIELD_ROLE,
    NOTED_HEAD_ROLE,
    OPEN_ROLE,
)
from .rules import Rules

_LONGEST_REMEMBERED = 200  # a server would otherwise keep thousands of strangers' longest lines


class Shape:
    """A shape taken apart for the printer."""

    def __init__(self, match: re.Match[str]) -> None:
        self.lifted = len(match["lifted"])
        self.joins = bool(match["joins"])
        self.lead = match["lead"]
        self.before, self.between, self.behind = [*match["core"].split("_"), "", ""][:3]
        self.pads = self.between == "|"
        self.has_quotes = self.between.endswith('"')
        self.gap = " " if match["gap"] is None else match["gap"]
        self.forces_line_comment = "//" in match[0]
        self.tail = match["tail"]
        self.has_line_end = bool(match["end"] and match["end"] != "+")
        self.line_end = match["end"] if self.has_line_end else ""
        self.joinable = match["end"] == "+"


def read_shape(rules: Rules, role: int, text: str) -> Shape | None:
    """None when the text is no shape for this role, as after a field was made a section."""
    return _remembered(rules, role, text) if len(text) <= _LONGEST_REMEMBERED else _read(rules, role, text)


def _read(rules: Rules, role: int, text: str) -> Shape | None:
    core = {
        FIELD_ROLE: rules.field_pattern,
        NOTED_FIELD_ROLE: rules.field_pattern,
        HEAD_ROLE: rules.head_pattern,
        NOTED_HEAD_ROLE: rules.head_pattern,
        OPEN_ROLE: r"\{",
        CLOSE_ROLE: r"\}",
        COMMENT_ROLE: "(?://)?#",
        MORE_ROLE: "#",
        BLANK_ROLE: "",
    }[role]
    blanks = "[" + rules.spaces.replace("\n", "") + "]*"
    match = re.fullmatch(
        rf"(?P<lifted>\^*)(?P<joins>\+?)(?P<lead>{blanks}+)(?P<core>{core})"
        rf"(?:(?P<gap>{blanks}+)(?://)?#)?(?P<tail>{blanks}+)(?P<end>\n|\+|)",
        text,
    )
    return Shape(match) if match else None


_remembered = lru_cache(maxsize=4096)(_read)
