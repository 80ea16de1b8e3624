"""Who can build what."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from ..text.encodings import fold
from .definitions import Definition, Reason
from .elements import Element
from .index import Index
from .loading import group


class MenuEntry(NamedTuple):
    """One claim that a builder can build a unit. Both names are as spelt."""

    builder: str
    unit: str
    node: Element
    source: Definition
    """The "buildlist", "menuentry" or TA build "page" that it comes from."""
    page: int | None = None
    """MENU as stored: 2 is the first build page."""
    button: int | None = None
    ignored: Reason | None = None
    priority: str | None = None
    """What orders a Kingdoms menu."""
    for_player: bool = True
    for_computer: bool = True
    """TA keeps the buttons of a player apart from the list of the computer player."""

    @property
    def slot(self) -> str:
        """Where it asks to stand in the menu; "" if that follows from its order in a list."""
        if self.priority is not None:
            return f"Priority={self.priority}"
        return "" if self.page is None or self.button is None else f"MENU={self.page}, BUTTON={self.button}"


class Menus:
    def __init__(self, index: Index) -> None:
        self.index = index

    @cached_property
    def entries(self) -> list[MenuEntry]:
        """Every entry of every build list and menu file in the engine's order, the ignored ones included."""
        return list(self._read(None))

    def entries_of(self, builders: Collection[str]) -> list[MenuEntry]:
        """The `entries` of the builders with these keys, without working out the others."""
        return [entry for entry in self._read(builders) if fold(entry.builder) in builders]

    @cached_property
    def by_builder(self) -> dict[str, list[MenuEntry]]:
        """The entries that count, by the builder's key."""
        return group((fold(entry.builder), entry) for entry in self.entries if not entry.ignored)

    @cached_property
    def builders(self) -> dict[str, list[str]]:
        """The keys of the units that can build a unit, by that unit's key."""
        pairs = ((fold(entry.unit), builder) for builder, menu in self.by_builder.items() for entry in menu)
        return group(dict.fromkeys(pairs))

    def why_ignored(self, source: Definition) -> Reason | None:
        """Why the engine skips a definition of kind "menuentry"."""
        return self._reasons[source]

    @cached_property
    def _reasons(self) -> dict[Definition, Reason | None]:
        return {entry.source: entry.ignored for entry in self.entries}

    def _unknown(self, code: str, name: str) -> Reason:
        """A menu names a unit that is not there. It may be in a base that was not given."""
        return Reason(code, f"there is no unit named '{name}'", disputed=self.index.mod.base is None)

    # Dialect hooks

    def has_unit(self, name: str) -> bool:
        """Whether this name in a menu stands for a unit that is loaded."""
        return self.index.find("unit", name) is not None

    def buttons_on(self, builder: str, menu: int) -> int | None:
        """How many buttons the page with this MENU number has; None if that is not fixed, or not known."""
        return None

    def free_button(self, builder: str) -> tuple[int, int] | None:
        """The first MENU and BUTTON that nothing takes; None where the engine has no fixed pages."""
        return None

    def builder_of(self, path: str) -> str | None:
        """The key of the builder whose build page this file of the mod is."""
        return None

    def _read(self, builders: Collection[str] | None) -> Iterable[MenuEntry]:
        """The entries of all builders, or at least of those given."""
        return ()
