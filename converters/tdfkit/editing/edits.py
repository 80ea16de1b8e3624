"""The edits that `set` takes, such as `MaxDamage*=1.1`, and the text that each makes of a value."""

import re
import unicodedata
from decimal import Context, Decimal
from typing import NamedTuple

from ..authoring.operators import NUMBER, add_words, remove_words, round_number, split_words
from ..fields.table import NUMERIC_TYPES, Field, list_separator
from ..game.values import typed_value
from ..text.diagnostics import Diagnostic, excerpt
from ..text.encodings import fold
from ..text.errors import UsageError

REMOVE = "remove"

# `DAMAGE.*=5` assigns to every entry, and `DAMAGE.**=2` doubles each.
_EDIT = re.compile(r"(?s)(?P<key>[^=]*?(?:\.\*|[^=.\s]))\s*(?P<operator>[*/+-]?=)(?P<operand>.*)")
_KEY = re.compile(r"(?:[^\s.*=;\[\]{}][^.*=;\[\]{}\r\n]*\.)*(?:\*(?<=\.\*)|[^\s.*=;\[\]{}]+)")
_EXACT = Context(prec=400)
_FLAGS = {"true": "1", "false": "0"}
_FORMS = "Write KEY=VALUE, KEY*=1.1, KEY/=2, KEY+=5, KEY-=5, or KEY+=WORD for a list."


class Edit(NamedTuple):
    path: tuple[str, ...]
    """The key as typed, after the sections that hold it. "*" is every key that is written there."""
    operator: str  # =, *=, /=, +=, -= or REMOVE
    operand: str = ""

    def __str__(self) -> str:
        key = ".".join(self.path)
        return key if self.operator == REMOVE else f"{key}{self.operator}{self.operand}"


class NotANumberError(ValueError):
    """The value that an edit would compute with."""


def parse_edit(text: str) -> Edit:
    _check_characters(text)
    match = _EDIT.fullmatch(unicodedata.normalize("NFC", text).strip())
    if match is None:
        raise bad_edit(f"{excerpt(text)} is not an edit", _FORMS)
    edit = Edit(_parse_key(match["key"]), match["operator"], match["operand"].strip())
    if edit.operator in ("*=", "/="):
        _check_number(edit)
    if (edit.operator == "/=" and not Decimal(edit.operand)) or (edit.operator != "=" and not edit.operand):
        raise bad_edit(f"{excerpt(text)} {'divides by zero' if edit.operand else 'lacks a value'}", _FORMS)
    return edit


def parse_removal(key: str) -> Edit:
    _check_characters(key)
    return Edit(_parse_key(key.strip()), REMOVE)


def check_edit(edit: Edit, field: Field | None) -> None:
    """Refuse what does not fit the type of the key."""
    if field is None or edit.operator == REMOVE:
        return
    if field.type not in NUMERIC_TYPES:
        if edit.operator in ("*=", "/=") and field.read == "yes":
            raise bad_edit(f"in {excerpt(str(edit))}, the key holds a text, which cannot be scaled")
    elif field.type == "flag":
        if edit.operator != "=" or _FLAGS.get(fold(edit.operand), edit.operand) not in ("0", "1"):
            raise bad_edit(f"in {excerpt(str(edit))}, the key is a switch", "Set it to 1 or 0.")
    else:
        _check_number(edit)


def edited_text(edit: Edit, text: str | None, field: Field | None, dialect: str) -> str | None:
    """`text` is None for an absent key, and so is the result. A value that comes out the same keeps its spelling."""
    if edit.operator == REMOVE:
        return None
    if edit.operator == "=":
        return (
            _FLAGS.get(fold(edit.operand), edit.operand) if field and field.type == "flag" else edit.operand
        )
    if is_on_words(edit, text, field):
        separator = list_separator(dialect, fold(edit.path[-1]))
        words, given = split_words(text or "", separator), split_words(edit.operand, separator)
        edited = (add_words if edit.operator == "+=" else remove_words)(words, given)
        return text if edited == words else separator.join(edited)
    if text is None:
        return None
    number, operand = _number_in(text, field), Decimal(edit.operand)
    operation = {"*=": _EXACT.multiply, "/=": _EXACT.divide, "+=": _EXACT.add, "-=": _EXACT.subtract}
    result = round_number(
        operation[edit.operator](number, operand), field is not None and field.type == "int"
    )
    return text if Decimal(result) == number else result


def is_on_words(edit: Edit, text: str | None, field: Field | None) -> bool:
    """Whether `+=` or `-=` edits a list. For a key that is not known, the texts tell."""
    if edit.operator not in ("+=", "-="):
        return False
    if field and field.read == "yes":
        return field.type not in NUMERIC_TYPES
    return not (NUMBER.fullmatch(edit.operand) and NUMBER.fullmatch(text or "0"))


def bad_edit(message: str, hint: str = "") -> UsageError:
    return UsageError(Diagnostic("bad-edit", "error", message, hint=hint))


def _check_characters(text: str) -> None:
    """Python keeps the bytes of an argument that it cannot decode as lone surrogates."""
    if re.search("[\ud800-\udfff]", text):
        raise bad_edit(f"{excerpt(text)} holds bytes that are no text in this terminal's encoding")


def _parse_key(key: str) -> tuple[str, ...]:
    if not _KEY.fullmatch(key):
        raise bad_edit(f"{excerpt(key)} is not a key", "Write MaxDamage, DAMAGE.default or DAMAGE.*.")
    return tuple(key.split("."))


def _check_number(edit: Edit) -> None:
    if not NUMBER.fullmatch(edit.operand):
        hint = "For 10% more, write *=1.1." if "%" in edit.operand else "Write it with a point and no commas."
        raise bad_edit(f"in {excerpt(str(edit))}, {excerpt(edit.operand)} is not a number", hint)


def _number_in(text: str, field: Field | None) -> Decimal:
    """The number as written, or else what the engine reads of a text such as `12abc`."""
    if NUMBER.fullmatch(text.strip()):
        return Decimal(text)
    value = typed_value(field, text) if field and field.type in NUMERIC_TYPES else None
    if not isinstance(value, int | float):
        raise NotANumberError(text)
    return Decimal(repr(value))
