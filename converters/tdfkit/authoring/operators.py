"""Values made from inherited ones: `$scale` for a number, `$add` and `$remove` for a list of words."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache

from ..fields.table import NUMERIC_TYPES, field_table, list_separator
from ..syntax.codes import DIRECTIVE, FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.rules import Rules
from ..text.diagnostics import excerpt
from ..text.encodings import fold
from ..text.errors import InputError
from ..text.suggestions import did_you_mean

NUMBER = re.compile(r"[+-]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_FINEST = Decimal("1e-9")


def arguments(directive: Entry) -> list[str]:
    """The one name or the list of names that a directive is given."""
    names = [directive.value] if directive.items is None else directive.items
    if directive.children is not None or not all(names):
        message = f"{directive.name} takes a name, or a list of names such as [a, b]"
        raise InputError(directive.error("bad-directive", message))
    return names


def list_hint(directive: Entry, name: str) -> str:
    """For a name that was not found, and may be several written as one."""
    names = name.replace(",", " ").split()
    is_several = directive.items is None and 1 < len(names) < 10 and len(name) < 200
    return f"For several, write [{', '.join(names)}]." if is_several else ""


def derive(entry: Entry, inherited: Entry | None, section: str, rules: Rules) -> tuple[Entry, str]:
    """The field that a mapping of operators makes of the inherited one, and those operators in words."""
    result = Entry(FIELD, entry.name, inherited.value if inherited else "")
    result.take_place(entry)
    result.comment = entry.comment
    result.quoted = inherited.quoted if inherited else rules.is_acs
    done = []
    for operator in entry.children or ():
        if operator.kind == DIRECTIVE and operator.name == "$scale":
            result.value = _scale(operator, entry, result.value if inherited else None, section, rules)
        elif operator.kind == DIRECTIVE and operator.name in ("$add", "$remove"):
            _check_is_list(operator, entry, section, rules)
            result.value = _edit_words(operator, result, list_separator(rules.name, fold(entry.name)))
        elif operator.kind in (FIELD, SECTION, DIRECTIVE):
            message = f"{excerpt(entry.name)} is a value here, so it can hold only $scale, $add and $remove"
            hint = did_you_mean(operator.name, ("$scale", "$add", "$remove"))
            if operator.name.isdigit():
                hint = "Write a number with a point and no commas, such as 1.5."
            raise InputError(operator.error("bad-directive", message, hint))
        else:
            continue
        done.append(f"{operator.name} {operator.value}")
    return result, ", ".join(done)


def _scale(operator: Entry, entry: Entry, text: str | None, section: str, rules: Rules) -> str:
    if not NUMBER.fullmatch(operator.value):
        raise InputError(operator.error("bad-directive", "$scale takes a number, such as 1.5"))
    if text is None:
        message = f"there is no inherited {excerpt(entry.name)} to scale"
        raise InputError(operator.error("nothing-to-scale", message, "Write the number itself."))
    if not NUMBER.fullmatch(text):
        message = f"the inherited {excerpt(entry.name)} is {excerpt(text)}, which is not a number"
        raise InputError(operator.error("nothing-to-scale", message))
    return scaled(text, operator.value, _types_of(entry, section, rules) == {"int"})


def scaled(number: str, factor: str, whole: bool) -> str:
    """The exact product of two texts that match NUMBER, rounded."""
    return round_number(_EXACT.multiply(Decimal(number), Decimal(factor)), whole)


def round_number(number: Decimal, whole: bool) -> str:
    """Halves round away from zero. `whole` is for a key of which the engine would cut a fraction off."""
    rounded = _EXACT.quantize(number, Decimal(1) if whole else _FINEST)
    return format(_EXACT.normalize(rounded), "f") if rounded else "0"


def _check_is_list(operator: Entry, entry: Entry, section: str, rules: Rules) -> None:
    """`{$add: 100}` on a cost would make "180 100", which the engine reads as 180."""
    types = _types_of(entry, section, rules)
    if types and types <= NUMERIC_TYPES:
        message = f"{operator.name} edits a list of words, and {excerpt(entry.name)} is a number"
        raise InputError(operator.error("bad-directive", message, "Use $scale, or write the number itself."))


def _types_of(entry: Entry, section: str, rules: Rules) -> set[str]:
    """The types that the engine gives a key, in whichever kinds of definition have it."""
    types = _types_by_key(rules.name)
    return (
        types.get(f"{fold(section)}.{fold(entry.name)}")
        or types.get(f"{fold(section)}.*")
        or types.get(fold(entry.name), set())
    )


@cache
def _types_by_key(dialect: str) -> dict[str, set[str]]:
    types: dict[str, set[str]] = {}
    for field in field_table(dialect).fields:
        types.setdefault(field.key.lower(), set()).add(field.type)
    return types


def split_words(text: str, separator: str) -> list[str]:
    return [word.strip() for word in text.split(separator.strip() or None) if word.strip()]


def add_words(words: list[str], given: list[str]) -> list[str]:
    """A word that is there already, in any letter case, is not added again."""
    present = set(map(fold, words))
    return words + [word for key, word in {fold(word): word for word in given}.items() if key not in present]


def remove_words(words: list[str], given: list[str]) -> list[str]:
    unwanted = set(map(fold, given))
    return [word for word in words if fold(word) not in unwanted]


def _edit_words(operator: Entry, field: Entry, separator: str) -> str:
    words = split_words(field.value, separator)
    given = [word for text in arguments(operator) for word in split_words(text, separator)]
    if operator.name == "$add":
        return separator.join(add_words(words, given))
    for word in remove_words(given, words)[:1]:
        message = f"the inherited {excerpt(field.name)} has no word {excerpt(word)} to remove"
        raise InputError(operator.error("nothing-to-remove", message, did_you_mean(word, words)))
    return separator.join(remove_words(words, given))
