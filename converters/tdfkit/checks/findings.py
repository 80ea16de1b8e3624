"""A finding: a problem with an identity, whose place and hint are worked out only if it is shown."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..game.definitions import Definition
from ..game.elements import Element
from ..text.diagnostics import Diagnostic, Severity, excerpt
from ..text.encodings import fold
from .rules import RULES, Levels

Hint = str | Callable[[], str]


class Finding(NamedTuple):
    """`code`, `owner` and `detail` say which problem it is, wherever its text has moved to."""

    code: str
    owner: str
    """The kind and key of the definition that has the problem; empty if it is the file's."""
    detail: str
    path: str
    place: Element | Diagnostic
    key: str = ""
    """The field of `place` to point at, if it has one."""
    message: str = ""
    hint: Hint = ""
    unsure: bool = False
    """It rests on files that we cannot see, or on disputed sources."""


def finding(
    code: str,
    about: Definition,
    message: str,
    *,
    key: str = "",
    node: Element | None = None,
    detail: str = "",
    hint: Hint = "",
    unsure: bool = False,
) -> Finding:
    """A finding in a definition, at its field `key` or at a node within it. The message gets its name."""
    name = about.name if about.name.isprintable() and 0 < len(about.name) < 64 else excerpt(about.name)
    place = node or about.node
    return Finding(code, owner_of(about), detail, about.path, place, key, f"{name}: {message}", hint, unsure)


def owner_of(definition: Definition) -> str:
    return f"{definition.kind} {definition.key}"


def diagnose(findings: Iterable[Finding], levels: Levels) -> Iterator[Diagnostic]:
    """Each finding with its level, its place and its hint."""
    fields: dict[Element, dict[str, Element] | None] = {}
    for found in findings:
        place = found.place
        if isinstance(place, Diagnostic):
            severity = levels.severity(found.code, place.severity)
            yield place if severity == place.severity else place._replace(severity=severity)
            continue
        if found.key and place not in fields:
            fields[place] = None
            place = place.field(found.key) or place
        elif found.key:  # a second look-up in one section, of which there may be thousands
            index = fields[place] = fields[place] or {field.key: field for field in place.fields()}
            place = index.get(fold(found.key), place)
        level = RULES[found.code].level
        usual: Severity = "warning" if level == "off" or (found.unsure and level == "error") else level
        hint = found.hint if isinstance(found.hint, str) else found.hint()
        yield place.diagnostic(found.code, levels.severity(found.code, usual), found.message, hint)


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Sorted by place. A template's fault is listed once, however many files inherit it."""
    return sorted(set(diagnostics), key=lambda d: (d.file.lower(), d.file, d.line, d.column, d))
