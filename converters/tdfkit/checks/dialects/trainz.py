"""The rules of ACS text that go beyond its grammar."""

from collections.abc import Iterator

from ...game.elements import Element
from ...game.trainz import kuid_of
from ...syntax.acs_values import read_kuid
from ...text.diagnostics import excerpt
from ..findings import Findings, finding, if_certain
from ..registry import rule
from ..rules.syntax import scanned
from ..scopes import files_of, own_text
from ..view import View

TRAINZ = ("trainz",)
_PROSE = ("description", "license", "string-table")  # each may have a language's suffix
_KUID_TABLES = ("kuid-table", "obsolete-table")
_KUID_HINT = "Write <kuid:user:content> or <kuid2:user:content:version>, with a version up to 127."


@rule("no-kuid", "warning", _KUID_HINT, own_text, TRAINZ)
def no_kuid(view: View) -> Findings:
    """An asset has no kuid."""
    for asset in view.definitions("asset"):
        if asset.node.field("kuid") is None:
            yield finding(asset, "there is no kuid, so nothing can refer to the asset")


@rule("malformed-kuid", "error", _KUID_HINT, own_text, TRAINZ)
def malformed_kuid(view: View) -> Findings:
    """A KUID is malformed or out of range."""
    for asset in view.definitions("asset"):
        for node, parent in _fields(asset.node):
            if _is_bad_kuid(node, parent):
                # The game's own content has loose forms, such as a bare number.
                level = if_certain(node.value.startswith("<"))
                yield finding(asset, f"{excerpt(node.value)} is not a KUID", node=node, at_most=level)


@rule("unquoted-string", "warning", "Put it between double quotes.", own_text, TRAINZ)
def unquoted_string(view: View) -> Findings:
    """A text has no quotes."""
    # Quotes would not mend a malformed KUID.
    kuids = {(found.path, found.at.line) for found in malformed_kuid(view)}
    return (found for found in scanned(view, "unquoted-string") if (found.path, found.at.line) not in kuids)


@rule("trailing-blank", "warning", "Delete it.", own_text, TRAINZ)
def trailing_blank(view: View) -> Findings:
    """A one-word string ends in a blank."""
    for asset in view.definitions("asset"):
        for node, parent in _fields(asset.node):
            value = node.value
            is_word = len(value.split()) == 1 and "\n" not in value and not _is_bad_kuid(node, parent)
            if is_word and value.endswith((" ", "\t")):
                yield finding(asset, f"the value {excerpt(value)} ends in a blank", node=node)


@rule("duplicate-name", "warning", "Give one another KUID, or a higher version.", files_of("asset"), TRAINZ)
def duplicate_kuid(view: View) -> Findings:
    """Two weapons, features, classes or assets have one name."""
    for asset in view.definitions("asset"):
        rivals = view.game.index.named("asset", asset.key)
        first = next(rival for rival in rivals if kuid_of(rival) == kuid_of(asset))
        if first is not asset:  # a higher version beside a lower one is an update
            yield finding(asset, f"{first.path} has the same KUID", key="kuid", detail="")


def _fields(root: Element) -> Iterator[tuple[Element, str]]:
    """Every field outside prose, with the key of its container."""
    pending = [(root, "")]
    while pending:
        section, key = pending.pop()
        for node in section.children():
            if node.key.startswith(_PROSE):
                continue
            if node.is_section:
                pending.append((node, node.key))
            else:
                yield node, key


def _is_bad_kuid(node: Element, parent: str) -> bool:
    value = node.value
    if parent in _KUID_TABLES or (node.key == "kuid" and not parent):
        return read_kuid(value) is None
    bare = not node.source.rstrip().endswith(b'"')
    return bare and value[:5].lower() == "<kuid" and read_kuid(value) is None
