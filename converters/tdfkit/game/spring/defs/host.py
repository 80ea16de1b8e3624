"""What the engine's rules need from whatever holds the tables: Python alone, or a Lua interpreter."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Protocol

from .listing import Listing

Table = Any
"""A Lua table or its Python stand-in. A missing key reads as None, and storing None removes a key."""

Parsed = dict[str, Any] | str
"""A TDF text as nested dicts, or why it cannot be parsed."""


class ScriptError(Exception):
    """A script failed. The host has recorded where."""


class Host(Protocol):
    listing: Listing
    globals: Table
    runs_all: bool
    """False if the game has Lua that this host leaves out."""

    def table(self, content: dict[Any, Any] | list[Any], /) -> Table:
        """A new table. Dicts and lists within become tables too."""

    def is_table(self, value: object, /) -> bool: ...

    def number(self, value: object, /) -> float | None:
        """Lua's `tonumber`."""

    def pairs(self, table: Table, /) -> list[tuple[Any, Any]]:
        """The entries in Lua's order, for the few rules whose result depends on it."""

    def insert(self, table: Table, position: int | None, value: object, /) -> None:
        """Lua's `table.insert`; at the end if there is no position."""

    def function(self, call: Callable[..., Any], /) -> Any:
        """A rule as a value that scripts can call."""

    def call(self, function: Any, /, *arguments: object) -> tuple[Any, Any]:
        """The first two results of a function that a script may have replaced."""

    def parse_file(self, path: str, keep_case: bool, /) -> Parsed: ...

    def parse_text(self, text: str, keep_case: bool, /) -> Parsed: ...

    def has_script(self, path: str, /) -> bool:
        """Whether the game has its own script of this name."""

    def run(self, path: str, environment: Table, /) -> Any:
        """Run one of the game's scripts."""

    def prepare_definitions(self, environment: Table, /) -> None:
        """Make the globals that definition files see."""

    def run_definitions(self, paths: list[str], environment: Table, shared: Table, /) -> list[Table]:
        """What each of these definition files returns; None for one that fails."""

    def fault(self, path: str, code: str, subject: str, /) -> None:
        """Record a flaw in a TDF file that would stop the engine's own script."""


def is_true(value: object) -> bool:
    """Lua's idea of truth, in which 0 and "" are true."""
    return value is not None and value is not False


def sequence(table: Table) -> Iterator[Any]:
    """Lua's `ipairs`: the values from 1 up to the first gap."""
    for index in count(1):
        if (value := table[index]) is None:
            return
        yield value
