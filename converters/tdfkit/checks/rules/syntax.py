"""The shape of a file. The scanner finds the faults; these rules say how much each matters in a mod."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache

from ...game.elements import Element
from ...syntax.fixes import certain_fix
from ...syntax.numbers import whole_float
from ...syntax.tree import Node, Tree
from ...text.diagnostics import Diagnostic, excerpt
from ...text.encodings import fold
from ..findings import Finding, Findings
from ..registry import TDF, rule
from ..scopes import own_text
from ..severity import as_the_game_takes_it, is_never_opened
from ..view import View

_LINE_NUMBER = re.compile(r"at line [0-9]+")
_MAIN_SECTIONS = {"units": "UNITINFO", "maps": "GlobalHeader"}


def scanned(view: View, code: str | None = None) -> Findings:
    """The scanner's diagnostics that have this code, or all of them."""
    for path, tree in view.faulty_files.items():
        faults = [found for found in tree.diagnostics if code in (None, found.code)]
        definitions = view.game.index.definitions_in(path) if faults else []
        lines = [definition.node.line for definition in definitions]
        is_unused = faults and is_never_opened(view.mod, path, tree)
        for found in faults:
            # Belonging to the definition around it, a fault stays the same one when that moves.
            about = definitions[max(bisect_right(lines, found.line) - 1, 0)] if definitions else None
            level, text = (
                as_the_game_takes_it(found, path, tree).severity,
                _LINE_NUMBER.sub("", found.message),
            )
            if is_unused and found.code != "merge-conflict":
                level, found = "note", found._replace(hint=f"{found.hint} The game never opens this file.")
            detail, owner = f"{level} {fold(text)}", None if found.code == "bom" else about
            # Each error stops the game by itself.
            cause = f"{found.place} {text}" if level == "error" else text
            yield Finding(found.message, path, found, owner, "", detail, cause, found.hint, level, found.code)


@rule("bom", "error", "Save it without one.", own_text, fix=certain_fix)
def bom(view: View) -> Findings:
    """A TDF file begins with a byte order mark."""
    return scanned(view, "bom")


@rule("missing-semicolon", "error", "End the value with a semicolon.", own_text, fix=certain_fix)
def missing_semicolon(view: View) -> Findings:
    """No ; ends a value."""
    return scanned(view, "missing-semicolon")


@rule("extra-semicolon", "warning", "Delete it.", own_text, fix=certain_fix)
def extra_semicolon(view: View) -> Findings:
    """A second ; joins the next key, which is lost."""
    return scanned(view, "extra-semicolon")


@rule("semicolon-after-section", "warning", "Delete it.", own_text, fix=certain_fix)
def semicolon_after_section(view: View) -> Findings:
    """A ; after a } swallows the next section."""
    return scanned(view, "semicolon-after-section")


@rule("missing-equals", "error", "Write key=value; or delete the text.", own_text, fix=certain_fix)
def missing_equals(view: View) -> Findings:
    """Some text is no field, section or comment."""
    return scanned(view, "missing-equals")


@rule("stray-brace", "error", "Delete it, or add its {.", own_text, fix=certain_fix)
def stray_brace(view: View) -> Findings:
    """A } closes no section."""
    return scanned(view, "stray-brace")


@rule("repeated-key", "warning", "Keep one of them.", own_text, fix=certain_fix)
def repeated_key(view: View) -> Findings:
    """A key is given twice in one section. With the same value, that is a note."""
    for found, node in _repeats(view, "repeated-key"):
        yield found._replace(cause=node.key) if node else found


@rule("repeated-section", "warning", "Keep one of them.", own_text)
def repeated_section(view: View) -> Findings:
    """A section is given twice, and the game reads only one. With the same content, that is a note."""
    by_position = cache(lambda path: set(_read_by_position(view, path)))
    for found, node in _repeats(view, "repeated-section"):
        # TA's own build pages repeat their gadgets' names.
        is_page = view.game.dialect == "ta" and fold(found.path).endswith(".gui")
        if not is_page and node not in by_position(found.path):
            yield found._replace(cause=found.path)


def _repeats(view: View, code: str) -> Iterator[tuple[Finding, Node | None]]:
    """The scanner's findings of a repeat, each with the later node. One that loses nothing is a note."""
    pairs = cache(lambda path: _repeated_nodes(view.files[path].recovered))
    for found in scanned(view, code):
        node, earlier = pairs(found.path).get((found.at.line, found.at.column), (None, None))
        if node and earlier and says_the_same(node, earlier) and isinstance(found.at, Diagnostic):
            message = f"{excerpt(node.name)} is given again, the same as at line {earlier.line}"
            found = found._replace(at=found.at._replace(message=message), at_most="note")
        yield found, node


def _repeated_nodes(tree: Tree) -> dict[tuple[int, int], tuple[Node, Node]]:
    """By the line and column of the later one. A section's diagnostic may point past its bracket."""
    pairs = [(tree.node(later), tree.node(first)) for code, later, _, first in tree.notes if code == "repeat"]
    return {(pair[0].line, pair[0].column + bracket): pair for pair in pairs for bracket in (0, 1)}


def says_the_same(one: Element, other: Element) -> bool:
    """Whether two fields or sections hold the same values, whatever their layout. Two fields may differ in spelling."""
    if not (one.is_section and other.is_section):
        return one.is_section == other.is_section and _plain(one.value) == _plain(other.value)
    own, others = one.sections(), other.sections()
    if one.values() != other.values() or [child.key for child in own] != [child.key for child in others]:
        return False
    return all(map(says_the_same, own, others))


def _plain(text: str) -> str | float:
    number = whole_float("0" if fold(text) == "false" else text)  # true is 1 only to Spring
    return fold(text) if number is None else number


def _read_by_position(view: View, path: str) -> list[Element]:
    """The sections that TA takes in file order, so that a repeated name loses nothing."""
    nodes = []
    for found in view.game.index.definitions_in(path) if view.game.dialect == "ta" else ():
        if found.kind in ("weapon", "menuentry"):
            nodes.append(found.node)
        for schema in view.game.maps[found].schemas if found.kind == "map" else ():
            nodes += [*(start.node for start in schema.starts), *schema.units.nodes, *schema.features.nodes]
    return nodes


@rule("key-outside-section", "warning", "Move it into its section. In YAML, indent it.", own_text, TDF)
def key_outside_section(view: View) -> Findings:
    """A key stands outside every section, where the game does not look."""
    for path, tree in view.files.items():
        fields = tree.root.fields() if tree.ok and view.mod.role(path) else []
        # A key that holds stray text has its own warning.
        for field in [field for field in fields if field.name.isidentifier()][:1]:
            message = f"{excerpt(field.name)} is outside every section, so it belongs to no definition"
            yield Finding(message, path, field)


@rule(
    "missing-section",
    "error",
    "Correct the section's name, or move the file out of this folder.",
    own_text,
    TDF,
)
def missing_section(view: View) -> Findings:
    """A unit or map file lacks its main section."""
    dialect = view.game.dialect
    for path, tree in view.files.items():
        role = view.mod.role(path) or ""
        # An empty file is a way to hide one of the base.
        if role in _MAIN_SECTIONS and tree.ok and tree.data and not view.game.index.definitions_in(path):
            section = "MAP" if (dialect, role) == ("spring", "maps") else _MAIN_SECTIONS[role]
            message = f"there is no [{section}], so the file defines nothing"
            if view.game.index.blocking_effect(path):
                message += ", and the game loads no unit after it"
            yield Finding(message, path, next(iter(tree.root.children()), tree.root))
