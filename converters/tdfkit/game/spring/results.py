"""What a load yields, with or without an interpreter."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

RawTable = dict[Any, Any]
"""A Lua table with its keys in lower case. Number keys are ints, or digits if it came as JSON."""


class Loaded(NamedTuple):
    """A definition as the engine reads it."""

    table: RawTable
    written: int | None = None
    """Its place in `Load.written`, if it is the very table that a Lua file returned."""
    scripts: dict[str, str] = {}  # noqa: RUF012
    """The script that last changed each dotted path; under "", the one that made the definition."""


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
    probed: set[str]
    listed: set[str]
    read: set[str]
    """The paths whose presence, the folders whose names, and the files whose bytes went into the result."""
    lua_ran: bool = False
    written: list[Written] = field(default_factory=list)
    included: dict[str, list[str]] = field(default_factory=dict)
    """By script, the other files that it read."""
