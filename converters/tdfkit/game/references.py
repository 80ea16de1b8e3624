"""Finds the keys of a definition that name other definitions."""

from collections.abc import Collection

from ..fields.table import Field, FieldTable
from .definitions import Definition, Link
from .values import cut


class ReferenceKeys:
    """Sorts the keys of one kind as it meets them, so that a definition costs only two set operations."""

    def __init__(self, table: FieldTable, kind: str, targets: Collection[str]) -> None:
        self._table = table
        self._kind = kind
        self.targets = {field.target for field in table.keys(kind).values()}.intersection(targets)
        """The kinds that it can name."""
        self._met: set[str] = set()
        self._references: dict[str, tuple[Field, str]] = {}

    def links(self, definition: Definition) -> list[Link]:
        if not self.targets:
            return []
        texts = definition.texts()
        if not self._met.issuperset(texts):
            self._sort(texts.keys() - self._met)
        links = []
        for key in sorted(texts.keys() & self._references.keys()):
            if text := texts[key]:
                field, target = self._references[key]
                links.append(Link(definition, key, target, cut(field, text) if field.width else text))
        return links

    def _sort(self, keys: set[str]) -> None:
        self._met |= keys
        for key in keys:
            field = self._table.field(self._kind, key)
            if field and field.target and field.target in self.targets:
                self._references[key] = field, field.target
