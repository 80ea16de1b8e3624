"""How a document is laid out wherever it does not say otherwise."""

import re
from collections.abc import Mapping

from ..text.diagnostics import excerpt
from .codes import (
    CLOSE_ROLE,
    COMMENT_ROLE,
    FIELD_ROLE,
    HEAD_ROLE,
    MORE_ROLE,
    NOTED_FIELD_ROLE,
    NOTED_HEAD_ROLE,
    OPEN_ROLE,
    ROLES,
)
from .entries import Entry
from .rules import Rules
from .shapes import read_shape

ROLE_NAMES = ("field", "field+", "head", "head+", "open", "close", "comment", "more", "blank")
NEWLINES = {"crlf": "\r\n", "lf": "\n"}
BRACES = ("aligned", "indented", "same-line")


class Style:
    """A new one is the dialect's tidy layout. A piece is its depth times ROLES, plus its role."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.newline = "\r\n"
        self.indent = rules.indent
        self.braces = "aligned"
        self.bom = rules.wants_bom
        self.final_newline = True
        self.usual: dict[int, str] = {}  # by piece, where the file's habit is not what `regular` gives

    def regular(self, piece: int) -> str:
        """The shape that follows from the indent and the brace style."""
        depth, role = piece // ROLES, piece % ROLES
        lead = self.indent * depth
        if role in (FIELD_ROLE, NOTED_FIELD_ROLE):
            return lead + self.rules.field_shape + (" #" if role == NOTED_FIELD_ROLE else "")
        if role == HEAD_ROLE:
            return lead + self.rules.head_shape + ("+" if self.braces == "same-line" else "")
        if role == NOTED_HEAD_ROLE:
            return lead + self.rules.head_shape + " #"
        if role == OPEN_ROLE and self.braces == "same-line":
            return "+ {"
        if role in (OPEN_ROLE, CLOSE_ROLE):
            return lead + (self.indent if self.braces == "indented" else "") + "{}"[role == CLOSE_ROLE]
        return lead + "#" if role == COMMENT_ROLE else "#" if role == MORE_ROLE else ""

    def shape(self, piece: int) -> str:
        return self.usual.get(piece) or self.regular(piece)

    def neighbour_shape(self, field: Entry, depth: int) -> str | None:
        """The shape of a new field that is spaced like this one, as `ChangeSet` writes it. None if it is the usual."""
        piece = depth * ROLES + FIELD_ROLE
        like = read_shape(
            self.rules, FIELD_ROLE, field.shape or self.shape(piece + (field.comment is not None))
        )
        if like is None or not like.between or "\n" in like.between + like.behind:
            return None
        core = f"_{like.between}_{like.behind}"
        if like.joinable and not self.rules.is_acs:
            shape = f"+{like.lead if like.joins else ' '}{core}+"
        else:
            shape = (self.indent * depth if like.joins else like.lead) + core
        return None if shape == self.shape(piece) else shape

    def adopt(self, habits: dict[int, str]) -> None:
        """Take on a file's most common shape for each piece."""
        nested = habits.get(ROLES + FIELD_ROLE) or habits.get(ROLES + NOTED_FIELD_ROLE)
        nested = nested or habits.get(ROLES + HEAD_ROLE)
        if nested and not nested.startswith("+"):
            self.indent = nested[: len(nested) - len(nested.lstrip(" \t"))][:16]
        brace = habits.get(OPEN_ROLE, "{")
        self.braces = "same-line" if brace[0] == "+" else "indented" if brace[0] in " \t" else "aligned"
        self.usual = {piece: shape for piece, shape in habits.items() if shape != self.regular(piece)}

    def settings(self) -> dict[str, str | bool | dict[str, str]]:
        """The line end, and whatever else differs from the tidy layout."""
        found: dict[str, str | bool | dict[str, str]] = {"newline": "lf" if self.newline == "\n" else "crlf"}
        if self.indent != self.rules.indent:
            found["indent"] = self.indent
        if self.braces != "aligned":
            found["braces"] = self.braces
        if self.bom != self.rules.wants_bom:
            found["bom"] = self.bom
        if not self.final_newline:
            found["final-newline"] = False
        if self.usual:
            found["usual"] = {
                f"{ROLE_NAMES[piece % ROLES]}{piece // ROLES}": shape
                for piece, shape in sorted(self.usual.items())
            }
        return found

    def apply(self, setting: str, value: object) -> None:
        """The inverse of `settings`, one at a time. ValueError says what is wrong."""
        word = str(value).lower()
        if setting == "newline" and word in NEWLINES:
            self.newline = NEWLINES[word]
        elif setting == "indent" and isinstance(value, str) and re.fullmatch(r"[ \t]{0,16}", value):
            self.indent = value
        elif setting == "braces" and word in BRACES:
            self.braces = word
        elif setting == "bom" and word in ("true", "false"):
            self.bom = word == "true"
        elif setting == "final-newline" and word in ("true", "false"):
            self.final_newline = word == "true"
        elif setting == "usual" and isinstance(value, Mapping):
            for name, shape in value.items():
                match = re.fullmatch(r"([a-z+]+)([0-9]{1,3})", name)
                if not (match and match[1] in ROLE_NAMES and isinstance(shape, str)):
                    raise ValueError(f"{excerpt(name)} is not a usual shape")
                self.usual[int(match[2]) * ROLES + ROLE_NAMES.index(match[1])] = shape
        else:
            raise ValueError(
                f"{excerpt(setting)} is not a layout setting, or cannot be {excerpt(str(value))}"
            )
