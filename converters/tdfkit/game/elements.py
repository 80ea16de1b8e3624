"""What a definition is read from: a node of a TDF tree, or a table that a script made."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeAlias

from ..syntax.tree import Node
from ..text.diagnostics import Diagnostic, Severity
from ..text.encodings import fold

Table: TypeAlias = Mapping[str, "str | Table"]


class Element(Protocol):
    """A field or a section. `syntax.tree.Node` documents each member."""

    @property
    def name(self) -> str: ...
    @property
    def key(self) -> str: ...
    @property
    def value(self) -> str: ...
    @property
    def is_section(self) -> bool: ...
    @property
    def source(self) -> bytes:
        """Equal for two elements only if they hold the same."""

    @property
    def file(self) -> str: ...
    @property
    def line(self) -> int: ...
    @property
    def column(self) -> int: ...
    @property
    def value_kind(self) -> str: ...
    def children(self) -> Sequence["Element"]: ...
    def fields(self) -> Sequence["Element"]: ...
    def sections(self) -> Sequence["Element"]: ...
    def field(self, name: str) -> "Element | None": ...
    def section(self, name: str) -> "Element | None": ...
    def values(self) -> dict[str, str]: ...
    def get(self, name: str) -> str | None: ...
    def diagnostic(self, code: str, severity: Severity, message: str, hint: str = "") -> Diagnostic: ...


def last_repeat_wins(element: Element) -> bool:
    """Whether the last field or section of a name replaces all before it."""
    return not isinstance(element, Node) or element.tree.rules.one_namespace


class TableNode:
    """An Element over nested dictionaries of text, whose keys are folded.

    Most tables are never looked at, so `content` may be a function that makes it. `locate` gives the line
    of a path below the table, or 0 if that is not known.
    """

    __slots__ = ("_locate", "_made", "_path", "file", "name")
    column = 0
    value_kind = "string"

    def __init__(
        self,
        name: str,
        content: str | Table | Callable[[], Table],
        file: str,
        locate: Callable[[tuple[str, ...]], int] = lambda _: 0,
        path: tuple[str, ...] = (),
    ) -> None:
        self.name = name
        self.file = file
        self._made = content
        self._locate = locate
        self._path = path

    @property
    def line(self) -> int:
        return self._locate(self._path)

    @property
    def _content(self) -> str | Table:
        if callable(self._made):
            self._made = self._made()
        return self._made

    def __repr__(self) -> str:
        return f"<TableNode {self.name} in {self.file}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TableNode) and other._content is self._content and other._path == self._path

    def __hash__(self) -> int:
        return hash((id(self._content), self._path))

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def value(self) -> str:
        return self._content if isinstance(self._content, str) else ""

    @property
    def is_section(self) -> bool:
        return not isinstance(self._content, str)

    @property
    def source(self) -> bytes:
        return ascii(self._content).encode()

    def children(self) -> list["TableNode"]:
        return list(map(self._child, self._table))

    def fields(self) -> list["TableNode"]:
        return list(map(self._child, self.values()))

    def sections(self) -> list["TableNode"]:
        return [self._child(key) for key, content in self._table.items() if not isinstance(content, str)]

    def field(self, name: str) -> "TableNode | None":
        return None if self.get(name) is None else self._child(fold(name))

    def section(self, name: str) -> "TableNode | None":
        return None if isinstance(self._table.get(fold(name), ""), str) else self._child(fold(name))

    def values(self) -> dict[str, str]:
        return {key: content for key, content in self._table.items() if type(content) is str}

    def get(self, name: str) -> str | None:
        content = self._table.get(fold(name))
        return content if isinstance(content, str) else None

    def diagnostic(self, code: str, severity: Severity, message: str, hint: str = "") -> Diagnostic:
        return Diagnostic(code, severity, message, self.file, self.line, hint=hint)

    @property
    def _table(self) -> Table:
        content = self._content
        return {} if isinstance(content, str) else content

    def _child(self, key: str) -> "TableNode":
        return TableNode(key, self._table[key], self.file, self._locate, (*self._path, key))
