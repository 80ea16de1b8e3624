"""The rules of ACS text that go beyond its grammar."""

from collections.abc import Hashable, Iterator

from ...game.definitions import Definition
from ...game.elements import Element
from ...game.trainz import kuid_of
from ...syntax.acs_values import read_kuid
from ...syntax.tree import Tree
from ...text.diagnostics import Diagnostic, excerpt
from ..checker import Checker
from ..findings import Finding, finding

_PROSE = ("description", "license", "string-table")  # each may have a language's suffix
_KUID_TABLES = ("kuid-table", "obsolete-table")
_KUID_HINT = "Write <kuid:user:content> or <kuid2:user:content:version>, with a version up to 127."


class Checks(Checker):
    main_sections = {}  # noqa: RUF012

    def syntax(self, path: str, tree: Tree) -> list[Diagnostic]:
        if not tree.ok:
            return tree.diagnostics
        # Quotes would not mend a malformed KUID.
        lines = {node.line for node, parent in _fields(tree.root) if _is_bad_kuid(node, parent)}
        return [d for d in tree.diagnostics if d.code != "unquoted-string" or d.line not in lines]

    def alone(self, definition: Definition) -> Iterator[Finding]:
        if definition.node.field("kuid") is None:
            yield finding("no-kuid", definition, "there is no kuid, so nothing can refer to the asset")
        for node, parent in _fields(definition.node):
            value = node.value
            if _is_bad_kuid(node, parent):
                message = f"{excerpt(value)} is not a KUID"
                # The game's own content has loose forms, such as a bare number.
                loose = not value.startswith("<")
                yield finding(
                    "malformed-kuid",
                    definition,
                    message,
                    node=node,
                    detail=value,
                    hint=_KUID_HINT,
                    unsure=loose,
                )
            elif value.endswith((" ", "\t")) and len(value.split()) == 1 and "\n" not in value:
                message = f"the value {excerpt(value)} ends in a blank"
                detail = f"{node.key} {value}"
                yield finding(
                    "trailing-blank", definition, message, node=node, detail=detail, hint="Delete it."
                )

    def joined(self, definition: Definition) -> Iterator[Finding]:
        kuid = kuid_of(definition)
        rivals = self.game.index.named("asset", definition.key)
        first = next(rival for rival in rivals if kuid_of(rival) == kuid)
        if first is not definition:  # a higher version beside a lower one is an update
            yield finding("duplicate-name", definition, f"{first.path} has the same KUID", key="kuid")

    def offer(self, definition: Definition) -> Hashable:
        return super().offer(definition), kuid_of(definition)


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
