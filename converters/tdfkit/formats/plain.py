"""The plain form: nested mappings of what the engine reads."""

from typing import Any

from ..syntax.codes import FIELD, QUOTED, SECTION, TAG
from ..syntax.names import mapping_key
from ..syntax.tree import Tree

Plain = dict[str, Any]


def plain(tree: Tree) -> Plain:
    """Names are in lower case and values are strings. In ACS text null is None."""
    tree.attach()
    rules = tree.rules
    return _section(tree, 0, rules.one_namespace and not rules.keeps_repeats, rules.is_acs)


def _section(tree: Tree, section: int, last_wins: bool, is_acs: bool) -> Plain:
    found: Plain = {}
    uses: dict[str, int] | None = None
    index, stop = section + 1, tree.after(section)
    while index < stop:
        kind = tree.kind_at(index)
        if kind == FIELD and not is_acs:
            key = mapping_key(tree.key_at(index), 1)
            if uses is not None and isinstance(found.get(key), dict):
                _make_way(found, tree.key_at(index), uses)
            found[key] = tree.value_at(index)
        elif kind in (FIELD, SECTION):
            name = tree.key_at(index)
            key = mapping_key(name, 1)
            if not last_wins:
                uses = {} if uses is None else uses
                if key in found:
                    uses[name] = uses.get(name, 1) + 1
                    key = mapping_key(name, uses[name])
            found[key] = (
                _section(tree, index, last_wins, is_acs) if kind == SECTION else _acs_value(tree, index)
            )
        index = tree.after(index)
    return found


def _make_way(found: Plain, name: str, uses: dict[str, int]) -> None:
    """A key takes the bare name from the sections before it, which each move up by one."""
    uses[name] = uses.get(name, 1) + 1
    sections = [found.pop(mapping_key(name, number)) for number in range(1, uses[name])]
    found[mapping_key(name, 1)] = ""
    for number, section in enumerate(sections, 2):
        found[mapping_key(name, number)] = section


def _acs_value(tree: Tree, index: int) -> str | None:
    """A string keeps its quotes only where it would pass for a number or a KUID without them."""
    value = tree.value_at(index)
    if not tree.slot(index, TAG) & QUOTED:
        return value or None
    return value if tree.rules.bare_kind(value) in ("string", "null") else f'"{value}"'


def read_acs_value(text: str, bare_kind: str) -> tuple[str, bool]:
    """The inverse, for a value that is not null: its text, and whether it is a string."""
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text[1:-1], True
    return text, bare_kind in ("string", "null")
