"""The things that a mod defines, each tied to the text that defines it."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple

from ..fields.table import NUMERIC_TYPES, Field, FieldTable
from ..syntax.tree import Node
from ..text.encodings import fold
from .files import DataFile
from .values import Value, stored_value, typed_value

if TYPE_CHECKING:
    from .model import Game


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

    __slots__ = ("_texts", "kind", "node", "table")

    def __init__(self, kind: str, node: Node, table: FieldTable) -> None:
        self.kind = kind
        self.node = node
        self.table = table
        self._texts: dict[str, dict[str, str]] = {}

    def texts(self, section: str = "") -> dict[str, str]:
        """The text of each key that is written here, or in a child section."""
        texts = self._texts.get(section)
        if texts is None:
            node = self.node.section(section) if section else self.node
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
    """A unit, weapon, feature or the like; `Game.kinds` lists the kinds. Compared by identity."""

    __slots__ = ("file", "game", "key", "name", "owner", "parent")

    def __init__(
        self,
        game: "Game",
        kind: str,
        name: str,
        node: Node,
        file: DataFile,
        *,
        parent: Node | None = None,
        owner: "Definition | None" = None,
    ) -> None:
        super().__init__(kind, node, game.table)
        self.game = game
        self.name = name
        """Its identity as spelt."""
        self.key = fold(name)
        """Its identity: what matches it between two versions of a mod."""
        self.file = file
        self.parent = parent
        """The top-level section that holds it, if it is not one itself."""
        self.owner = owner
        """The unit that an inline weapon belongs to."""

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def from_base(self) -> bool:
        return self.file.from_base

    @property
    def seat(self) -> tuple[str, bool]:
        """Its file, and whether it is the first there, where only that one may be read."""
        file = self.file
        return file.path, self.kind in ("unit", "map") and self.game.definitions_of(file)[0] is self

    @property
    def title(self) -> str:
        """The name that players see, or "" if it has none."""
        return self.game.title(self)

    @property
    def ignored(self) -> Reason | None:
        """Why the engine never sees this definition; None if it is loaded."""
        return self.game.why_ignored(self)

    @property
    def doubts(self) -> list[Reason]:
        """Why the game may drop or spoil a definition that is loaded here, as with the Copyright gate."""
        return self.game.doubts(self)

    def mentions(self, needle: bytes) -> bool:
        """Whether its text holds these lower-case bytes, in any letter case."""
        node = self.node
        return self.file.folded.find(needle, node.start, node.end) >= 0

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name} in {self.path}>"


class Link(NamedTuple):
    """A key of one definition that names another. `Game.resolve` finds the other."""

    source: Definition
    key: str
    kind: str
    name: str


class MenuEntry(NamedTuple):
    """One claim that a builder can build a unit. Both names are as spelt."""

    builder: str
    unit: str
    node: Node
    source: Definition
    """The "buildlist" or "menuentry" that it comes from."""
    page: int | None = None
    """MENU as stored: 2 is the first build page."""
    button: int | None = None
    ignored: Reason | None = None
    priority: str | None = None
    """What orders a Kingdoms menu."""

    @property
    def place(self) -> str:
        """Where it asks to stand in the menu; "" if that follows from its order in a list."""
        if self.priority is not None:
            return f"Priority={self.priority}"
        return "" if self.page is None or self.button is None else f"MENU={self.page}, BUTTON={self.button}"
