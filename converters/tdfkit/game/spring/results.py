"""What a load yields, with or without an interpreter."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..definitions import Definition

RawTable = dict[Any, Any]
"""A Lua table with its keys in lower case. Number keys are ints, or digits if it came as JSON."""


class Loaded:
    """A definition as the engine reads it."""

    written: int | None = None
    """Its place in `Load.written`, if it is the very table that a Lua file returned."""
    source: Definition | None = None
    """The TDF section that it was made from, if that is known without looking for its name."""
    scripts: Mapping[str, str] = {}
    """The script that last changed each dotted path; under "", the one that made the definition."""

    def __init__(self, table: RawTable, written: int | None = None, scripts: Mapping[str, str] = {}) -> None:
        self.table, self.written, self.scripts = table, written, scripts

    def __eq__(self, other: object) -> bool:
        return type(other) is Loaded and (self.table, self.scripts) == (other.table, other.scripts)

    @property
    def top(self) -> RawTable:
        """The table, for reading keys that the engine's own rules leave alone."""
        return self.table


class Written(NamedTuple):
    """A definition as a Lua file returned it."""

    kind: str
    name: str
    path: str
    owner: str
    """The unit whose `weapondefs` or `featuredefs` holds it, if any."""
    table: RawTable


class Fault(NamedTuple):
    code: str
    path: str = ""
    line: int = 0
    text: str = ""
    script: str = ""
    """The outermost script that was running, which may have included `path`."""


@dataclass
class Load:
    loaded: dict[str, dict[Any, Loaded]]
    """By kind and name; by position for movement classes and sides."""
    sources: dict[str, dict[str, str]]
    dropped: dict[str, dict[str, str]]
    failed: bool
    """These three are the `Loader`'s."""
    faults: list[Fault]
    probed: set[str] = field(default_factory=set)
    listed: set[str] = field(default_factory=set)
    read: set[str] = field(default_factory=set)
    """The paths whose presence, the folders whose names, and the files whose bytes went into the result."""
    lua_ran: bool = False
    written: list[Written] = field(default_factory=list)
    included: dict[str, list[str]] = field(default_factory=dict)
    """By script, the other files that it read."""

    @cached_property
    def build_options(self) -> dict[str, RawTable]:
        """By builder."""
        units = self.loaded["unit"].items()
        return {name: options for name, unit in units if (options := unit.table.get("buildoptions"))}
