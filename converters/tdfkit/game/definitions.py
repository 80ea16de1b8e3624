"""The things that a mod defines, each tied to the text that defines it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from ..fields.table import NUMERIC_TYPES, Field, FieldTable
from ..text.encodings import fold
from .elements import Element
from .files import DataFile
from .values import Value, stored_value, typed_value

_TITLE_KEYS = {"feature": "description", "asset": "username"}


class Reason(NamedTuple):
    """Why the engine does not use something, or may not."""

    code: str
    message: str
    """A clause that can follow the thing's name and a colon."""
    by: "Definition | None" = None
    """The definition that is used in its place."""
    disputed: bool = False
    """It may be used after all (sources disagree, or a base is missing): treat a change to it as real."""


class Figure(NamedTuple):
    """A number worked out from stored values."""

    value: float
    label: str
    unit: str
    formula: str


class Record:
    """A section read through the field table. Keys, and names of child sections, are given folded."""

    __slots__ = ("_texts", "kind", "loaded", "node", "table")

    def __init__(self, kind: str, node: Element, table: FieldTable, loaded: Element | None = None) -> None:
        self.kind = kind
        self.node = node
        """Where it is written."""
        self.loaded = loaded or node
        """What the engine reads, and so the methods below. It differs from `node` only through scripts."""
        self.table = table
        self._texts: dict[str, dict[str, str]] = {}

    @property
    def written(self) -> "Record":
        """The record before any script changed it."""
        return self if self.loaded is self.node else Record(self.kind, self.node, self.table)

    def texts(self, section: str = "") -> dict[str, str]:
        """The text of each key that is set here, or in a child section."""
        texts = self._texts.get(section)
        if texts is None:
            node = self.loaded.section(section) if section else self.loaded
            texts = self._texts[section] = node.values() if node else {}
        return texts

    def field(self, key: str, section: str = "") -> Field | None:
        return self.table.field(self.kind, key, section)

    def text(self, key: str, section: str = "") -> str | None:
        """The text as written, or else the default; None if the default is not known."""
        written = self.texts(section).get(key)
        return self.default(key, section) if written is None else written

    def default(self, key: str, section: str = "") -> str | None:
        """The text that an absent key stands for, following the keys that it derives from."""
        field = self.table.field(self.kind, key, section)
        return self._default(field) if field else None

    def value(self, key: str, section: str = "") -> Value:
        """The typed value with the default applied; the plain text for a key that is not known."""
        field = self.table.field(self.kind, key, section)
        text = (self._texts.get(section) or self.texts(section)).get(key)
        if field is None:
            return text
        if text is not None:
            value = typed_value(field, text)
            if value is not None or field.parse != "whole":
                return value
        default = self._default(field) if field.follows else field.default
        return None if default is None else typed_value(field, default)

    def number(self, key: str, section: str = "") -> float:
        """A numeric `value`, or 0."""
        value = self.value(key, section)
        return value if isinstance(value, (int, float)) else 0

    def stored(self, key: str, section: str = "") -> Hashable:
        """What the engine keeps for a key. If two versions agree, and not on None, the engine sees no change.

        None means an absent key whose default is unknown or disputed.
        """
        field, text = self.field(key, section), self.texts(section).get(key)
        if field is None:
            return text
        if text is None and not field.disputed:
            text = self._default(field)
        return None if text is None else stored_value(field, text)

    def _default(self, field: Field) -> str | None:
        if field.follows is None:
            return field.default
        key, section, factor = field.follows
        source = self.table.field(self.kind, key, section)
        if source is None or source.type not in NUMERIC_TYPES:
            return self.text(key, section)
        value = self.value(key, section)
        if not isinstance(value, (int, float)):
            return None
        if source.scale != 1 and isinstance(stored := self.stored(key, section), int):
            return repr(stored / source.scale * factor)  # the engine derives from what it stored
        return f"{value * factor:.12g}"


class Definition(Record):
    """A unit, weapon, feature or the like, compared by identity.

    It knows nothing of other files, so two versions of a mod share the definitions of the files they share.
    """

    __slots__ = ("_via", "file", "key", "name", "owner", "parent")

    def __init__(
        self,
        kind: str,
        name: str,
        node: Element,
        file: DataFile,
        *,
        parent: Element | None = None,
        owner: "Definition | None" = None,
        loaded: Element | None = None,
        via: Callable[[tuple[str, ...]], str] | None = None,
    ) -> None:
        super().__init__(kind, node, file.table, loaded)
        self.name = name
        """Its identity as spelt."""
        self.key = fold(name)
        """Its identity: what matches it between two versions of a mod."""
        self.file = file
        self.parent = parent
        """The top-level section that holds it, if it is not one itself."""
        self.owner = owner
        """The unit that an inline weapon belongs to."""
        self._via = via

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def from_base(self) -> bool:
        return self.file.from_base

    @property
    def title(self) -> str:
        """The name that players see, or "" if it has none."""
        return self.texts().get(_TITLE_KEYS.get(self.kind, "name"), "")

    def via(self, path: tuple[str, ...]) -> str:
        """The script that gave the loaded value at a folded path; "" if the value is as written."""
        return self._via(path) if self._via else ""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name} in {self.path}>"


class Link(NamedTuple):
    """A key of one definition that names another. `References.resolve` finds the other."""

    source: Definition
    key: str
    kind: str
    name: str
