"""Values that the game does not read as they are written."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ...fields.table import NUMERIC_TYPES, Field
from ...game.values import cut, overflows, typed_value, words
from ...syntax.numbers import leading_float, whole_float
from ...text.diagnostics import excerpt
from ..findings import Findings, finding
from ..registry import Check, rule
from ..scopes import own_text
from ..view import View

_INTEGER = re.compile(r"[+-]?[0-9]+(?:\.0*)?|[+-]?\.0+")
_FRACTION = re.compile(r"[+-]?[0-9]*\.[0-9]+")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eEdD][+-]?[0-9]+)?")
_WORDS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}


class Verdict(NamedTuple):
    message: str
    hint: str = ""
    cause: str = ""


Judge = Callable[[Field, str], Verdict | None]


def each_value(applies: Callable[[Field], bool]) -> Callable[[Judge], Check]:
    """Makes a rule of a test on the text of one field. Mods repeat themselves, so each text is tested once."""

    def as_check(judge: Judge) -> Check:
        def check(view: View) -> Findings:
            for type_, texts_by_key in view.texts.items():
                verdicts: dict[tuple[str, str], Verdict] = {}
                for key, texts in texts_by_key.items():
                    field = view.game.index.table.field(type_.kind, key, type_.child)
                    if field and field.read == "yes" and applies(field):
                        verdicts |= {(key, text): found for text in texts if (found := judge(field, text))}
                for about, node, written in view.sections[type_] if verdicts else ():
                    for key, text in sorted(written.items() & verdicts.keys()):
                        message, hint, cause = verdicts[key, text]
                        detail = f"{type_.child} {text}"
                        yield finding(
                            about, message, key=key, node=node, detail=detail, hint=hint, cause=cause
                        )

        check.__name__, check.__doc__ = judge.__name__, judge.__doc__
        return check

    return as_check


@rule("dirty-number", "warning", "Write a number alone.", own_text)
@each_value(lambda field: field.type in NUMERIC_TYPES)
def dirty_number(field: Field, text: str) -> Verdict | None:
    """A number holds other text, or is empty."""
    if text.isascii() and text.isdecimal() and len(text) < 20:
        return None
    whole = field.parse == "prefix" and field.type in ("int", "flag")
    if whole and (_INTEGER.fullmatch(text) or _FRACTION.fullmatch(text)):
        return None
    if field.parse == "whole":
        if not text or _is_whole_number(field, text):
            return None
    elif "=" in text or (not whole and _DECIMAL.fullmatch(text)):
        return None  # a lost semicolon is reported by the scanner
    if not text and (field.default == "0" or field.parse != "prefix"):
        return None
    if field.type == "flag" and text.lower().strip() in _WORDS:
        return None
    hint = "Write a point for decimals, and nothing between thousands." if "," in text else ""
    return Verdict(_misread(field, text), hint)


@rule("word-for-flag", "warning", "Write 1 or 0.", own_text)
@each_value(lambda field: field.type == "flag")
def word_for_flag(field: Field, text: str) -> Verdict | None:
    """A switch is written as a word, such as true, that is not read as 1."""
    word = text.lower().strip()
    if word in _WORDS and (field.parse != "whole" or not _is_whole_number(field, text)):
        return Verdict(_misread(field, text), f"Write {_WORDS[word]}.")
    return None


@rule("fraction-dropped", "note", "Write a whole number.", own_text)
@each_value(lambda field: field.parse == "prefix" and field.type in ("int", "flag"))
def fraction_dropped(field: Field, text: str) -> Verdict | None:
    """A fraction is given where the game reads a whole number."""
    if "." in text and _FRACTION.fullmatch(text) and not (_INTEGER.fullmatch(text) or overflows(field, text)):
        return Verdict(_misread(field, text), cause=field.key)
    return None


@rule("value-wraps", "warning", "Write a number that fits.", own_text)
@each_value(lambda field: field.parse == "prefix" and field.width.startswith(("u", "i", "bits")))
def value_wraps(field: Field, text: str) -> Verdict | None:
    """A number does not fit the bits that the game keeps."""
    low, high = _bounds(field)
    if not _DECIMAL.fullmatch(text) or low <= leading_float(text) <= high or not overflows(field, text):
        return None
    if field.type == "flag":
        return None if typed_value(field, text) else Verdict(_misread(field, text), "Write 1 or 0.")
    return Verdict(
        f"{_misread(field, text)}, as it does not fit", f"Write a number from {low} to {high}.", field.key
    )


@cache
def _bounds(field: Field) -> tuple[int, int]:
    bits = int(field.width.removeprefix("bits:").lstrip("ui"))
    least = -(1 << bits - 1) if field.width[0] == "i" else 0
    low, high = (int(bound / field.scale) for bound in (least, least + (1 << bits) - 1))
    return low, high


@rule("several-categories", "warning", "Name one, and give it to every unit that is meant.", own_text)
@each_value(lambda field: field.target == "category" and field.width.startswith("chars"))
def several_categories(field: Field, text: str) -> Verdict | None:
    """A key that takes one category holds several."""
    if len(words(text)) < 2 or _runs_on(text):
        return None
    return Verdict(f"{_written(field, text)} is read as one category, which no unit can have")


@rule("name-cut", "warning", "Shorten it.", own_text)
@each_value(lambda field: field.type != "string" and field.width.startswith("chars"))
def name_cut(field: Field, text: str) -> Verdict | None:
    """A name or a category list is longer than the game keeps."""
    return _cut_short(field, text)


@rule("text-cut", "note", "Shorten it.", own_text)
@each_value(lambda field: field.type == "string" and field.width.startswith("chars"))
def text_cut(field: Field, text: str) -> Verdict | None:
    """A text for players is longer than the game keeps."""
    return _cut_short(field, text)


def _cut_short(field: Field, text: str) -> Verdict | None:
    kept = len(cut(field, text))
    if kept == len(text) or _runs_on(text):
        return None
    return Verdict(
        f"{_name(field)} keeps {kept} characters, so {excerpt(text[kept:])} is lost", cause=field.key
    )


def _is_whole_number(field: Field, text: str) -> bool:
    """Whether Spring can read all of the text."""
    return whole_float(text) is not None or (field.type == "flag" and text.lower() in ("true", "false"))


def _runs_on(text: str) -> bool:
    """Whether a value has lost its semicolon, which the scanner reports."""
    return "=" in text and "\n" in text


def _name(field: Field) -> str:
    return "the value" if "*" in field.key or "<" in field.key else field.key


def _written(field: Field, text: str) -> str:
    return f"{_name(field)} {excerpt(text)}"


def _misread(field: Field, text: str) -> str:
    if field.parse == "unknown":
        return f"{_written(field, text)} is not a number"
    if field.parse == "whole":
        return f"{_written(field, text)} is not a number, so {'the default' if field.type == 'flag' else 0} is used"
    value = typed_value(field, text)
    shown = "infinite" if value is None else int(value) if isinstance(value, bool) else value
    return f"{_written(field, text)} is read as {shown}"
