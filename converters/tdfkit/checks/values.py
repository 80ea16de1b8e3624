"""What is wrong with one field's text, by how the engine reads it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..fields.table import NUMERIC_TYPES, Field
from ..game.values import cut, overflows, typed_value, words
from ..text.diagnostics import excerpt

_INTEGER = re.compile(r"[+-]?[0-9]+(?:\.0*)?|[+-]?\.0+")
_FRACTION = re.compile(r"[+-]?[0-9]*\.[0-9]+")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eEdD][+-]?[0-9]+)?")
_PLAIN = re.compile(r"-?[0-9]{0,20}\.?[0-9]{1,20}")
_WORDS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}


class Verdict(NamedTuple):
    code: str
    message: str
    hint: str = ""


Judge = Callable[[Field, str], Verdict | None]


def judge_for(field: Field) -> Judge | None:
    """The check for a field's texts; None if any text will do."""
    if field.type in NUMERIC_TYPES:
        return {"prefix": _leading_number, "whole": _whole_number}.get(field.parse, _untraced_number)
    return _text if field.width.startswith("chars") else None


def _leading_number(field: Field, text: str) -> Verdict | None:
    whole = field.type in ("int", "flag")
    if (_INTEGER if whole else _DECIMAL).fullmatch(text):
        if not overflows(field, text):
            return None
        if field.type == "flag":
            return (
                Verdict("value-wraps", _read_as(field, text), "Write 1 or 0.")
                if _is_off(field, text)
                else None
            )
        return Verdict("value-wraps", f"{_read_as(field, text)}, as it does not fit")
    if "=" in text or (not text and field.default == "0"):
        return None  # a lost semicolon is reported by the scanner
    if field.type == "flag" and text.lower() in _WORDS:
        return Verdict("word-for-flag", _read_as(field, text), f"Write {_WORDS[text.lower()]}.")
    if _FRACTION.fullmatch(text):
        code = "value-wraps" if overflows(field, text) else "fraction-dropped"
        return Verdict(code, _read_as(field, text), "Write a whole number.")
    hint = "Write a point for decimals, and nothing between thousands." if "," in text else ""
    return Verdict("dirty-number", _read_as(field, text), hint)


def _whole_number(field: Field, text: str) -> Verdict | None:
    if _PLAIN.fullmatch(text) or typed_value(field, text) is not None or not text:
        return None
    message = f"{_written(field, text)} is not a number, so the default is used"
    if field.type == "flag" and (word := text.lower().strip()) in _WORDS:
        return Verdict("word-for-flag", message, f"Write {_WORDS[word]}.")
    return Verdict("dirty-number", message)


def _untraced_number(field: Field, text: str) -> Verdict | None:
    if _DECIMAL.fullmatch(text) or not text or "=" in text:
        return None
    message = f"{_written(field, text)} is not a number"
    if field.type == "flag" and text.lower() in _WORDS:
        return Verdict("word-for-flag", message, f"Write {_WORDS[text.lower()]}.")
    return Verdict("dirty-number", message)


def _text(field: Field, text: str) -> Verdict | None:
    if "=" in text and "\n" in text:
        return None
    if field.target == "category" and len(words(text)) > 1:
        message = f"{_written(field, text)} is read as one category, which no unit can have"
        return Verdict("several-categories", message, "Name one, and give it to every unit that is meant.")
    kept = cut(field, text)
    if kept == text:
        return None
    message = f"{_name(field)} keeps {len(kept)} characters, so {excerpt(text[len(kept) :])} is lost"
    return Verdict("text-cut" if field.type == "string" else "name-cut", message)


def _is_off(field: Field, text: str) -> bool:
    return not typed_value(field, text)


def _name(field: Field) -> str:
    return "the value" if "*" in field.key or "<" in field.key else field.key


def _written(field: Field, text: str) -> str:
    return f"{_name(field)} {excerpt(text)}"


def _read_as(field: Field, text: str) -> str:
    value = typed_value(field, text)
    shown = "infinite" if value is None else int(value) if isinstance(value, bool) else value
    return f"{_written(field, text)} is read as {shown}"
