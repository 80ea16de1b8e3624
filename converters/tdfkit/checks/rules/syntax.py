"""The shape of a file. The scanner finds the faults; these rules say how much each matters in a mod."""

import re
from bisect import bisect_right

from ...game.elements import Element
from ...text.diagnostics import excerpt
from ...text.encodings import fold
from ..findings import Finding, Findings
from ..registry import TDF, rule
from ..scopes import own_text
from ..severity import as_the_game_takes_it
from ..view import View

_LINE_NUMBER = re.compile(r"at line [0-9]+")
_MAIN_SECTIONS = {"units": "UNITINFO", "maps": "GlobalHeader"}


def scanned(view: View, code: str | None = None) -> Findings:
    """The scanner's diagnostics that have this code, or all of them."""
    for path, tree in view.files.items():
        faults = [found for found in tree.diagnostics if code in (None, found.code)]
        definitions = view.game.index.definitions_in(path) if faults else []
        lines = [definition.node.line for definition in definitions]
        for found in faults:
            # Belonging to the definition around it, a fault stays the same one when that moves.
            about = definitions[max(bisect_right(lines, found.line) - 1, 0)] if definitions else None
            level, text = (
                as_the_game_takes_it(found, path, tree).severity,
                _LINE_NUMBER.sub("", found.message),
            )
            detail, owner = f"{level} {fold(text)}", None if found.code == "bom" else about
            yield Finding(found.message, path, found, owner, "", detail, text, found.hint, level, found.code)


@rule("bom", "error", "Save it without one.", own_text)
def bom(view: View) -> Findings:
    """A TDF file begins with a byte order mark."""
    return scanned(view, "bom")


@rule("repeated-section", "warning", "Keep one of them.", own_text)
def repeated_section(view: View) -> Findings:
    """A section is given twice, and the game reads only one."""
    harmless: dict[str, set[tuple[int, int]]] = {}
    for found in scanned(view, "repeated-section"):
        if view.game.dialect == "ta" and fold(found.path).endswith(".gui"):
            continue  # the game's own build pages repeat their gadgets' names
        if found.path not in harmless:
            nodes = _read_by_position(view, found.path)
            harmless[found.path] = {
                (node.line, node.column + bracket) for node in nodes for bracket in (0, 1)
            }
        if (found.at.line, found.at.column) not in harmless[found.path]:
            yield found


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
