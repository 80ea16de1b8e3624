"""Operators that change several inherited keys at once: `$scale` on a section, and edits to a build list."""

import re
from collections.abc import Iterator

from ..syntax.codes import DIRECTIVE, FIELD, SECTION
from ..syntax.entries import Entry
from ..syntax.rules import Rules
from ..text.encodings import fold
from .operators import derive
from .steps import Step

_CANBUILD_KEY = re.compile(r"(?i)canbuild([0-9]{1,9})")

Made = tuple[Entry, Step | None]  # an entry, with the step that made it unless it is inherited as it was


def directive_of(section: Entry, name: str) -> Entry | None:
    return next((e for e in section.children or () if e.kind == DIRECTIVE and e.name == name), None)


def scale_section(section: str, inherited: list[Entry], scale: Entry, rules: Rules) -> Iterator[Made]:
    """The inherited entries of `DAMAGE: {$scale: 1.5}` and the like."""
    # Kingdoms multiplies the default damage by each other entry, so scaling both would scale twice.
    only_default = rules.name == "kingdoms" and fold(section) == "damage"
    for entry in inherited:
        if entry.kind != FIELD or (only_default and fold(entry.name) != "default"):
            yield entry, None
            continue
        operation = Entry(SECTION, entry.name, "")
        operation.children = [scale]
        operation.take_place(scale)
        made, words = derive(operation, entry, section, rules)
        yield made, Step(scale, "", words, entry)


def list_operator(entry: Entry) -> Entry | None:
    """The first operator of `canbuild: {$add: [A]}`; None for any other section, such as [CANBUILD] itself."""
    if fold(entry.name) != "canbuild" or any(child.kind == SECTION for child in entry.children or ()):
        return None
    return directive_of(entry, "$add") or directive_of(entry, "$remove")


def list_number(entry: Entry) -> int | None:
    """N of a field canbuildN."""
    match = _CANBUILD_KEY.fullmatch(entry.name) if entry.kind == FIELD else None
    return int(match[1]) if match else None


def edit_build_list(entry: Entry, operator: Entry, inherited: list[Entry], rules: Rules) -> Iterator[Made]:
    """The fields canbuild1, canbuild2 and so on, edited as one list and numbered afresh."""
    old = sorted(inherited, key=lambda field: list_number(field) or 0)
    edited, words = derive(entry, Entry(FIELD, entry.name, " ".join(field.value for field in old)), "", rules)
    for number, name in enumerate(edited.value.split(), 1):
        previous = old[number - 1] if number <= len(old) else None
        if previous and (fold(previous.name), previous.value) == (f"canbuild{number}", name):
            yield previous, None
        else:
            made = Entry(FIELD, f"{entry.name}{number}", name)
            made.take_place(entry)
            yield made, Step(operator, "", words, previous)
