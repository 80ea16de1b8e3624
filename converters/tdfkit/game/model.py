"""A mod as its engine loads it. Everything is worked out on first use and kept, so the mod must stay open.

Kinds of definition: unit, weapon, feature, moveclass, sound, armor (a Spring class), side, buildlist (a
child of [CANBUILD]), menuentry (a download entry or a canbuild/ file), map and asset.
"""

from collections.abc import Collection
from functools import cached_property
from pkgutil import resolve_name

from ..dialects import DIALECTS
from ..mods.mod import Mod
from .definitions import Definition, Reason
from .engine import Engine
from .files import DataFiles
from .index import Index
from .sides import Sides


class Game:
    """The parts of the model, each in its dialect's version."""

    def __init__(self, files: DataFiles, twin: Index | None = None) -> None:
        self.mod = files.mod
        self.dialect = self.mod.dialect
        engine: type[Engine] = resolve_name(DIALECTS[self.dialect].engine)
        self._engine = engine
        self.files = files
        self.index = engine.index(files, twin)
        self.references = engine.references(self.index)
        self.stats = engine.stats(self.references)
        self.menus = engine.menus(self.index)
        self.maps = engine.maps(self.index)
        self.art = engine.art(self.index)

    @property
    def base(self) -> "Game | None":
        """The game beneath the mod, as it is without the mod."""
        return base_game(self.mod.base) if self.mod.base else None

    def recovering(self, paths: Collection[str]) -> "Game":
        """This game if the engine read on past the syntax errors in these files of the mod."""
        base, others = self.base, set(self.mod.paths).difference(paths)
        return Game(
            DataFiles(
                self.mod, base.files if base else None, twin=self.files, identical=others, recovered=paths
            )
        )

    @cached_property
    def sides(self) -> Sides:
        return Sides(self.menus, self._engine.reads_side_key)

    def why_ignored(self, definition: Definition) -> Reason | None:
        """Why the engine never sees a definition; None if it is loaded."""
        part = (
            self.menus if definition.kind == "menuentry" else self.index
        )  # entries do not compete for a name
        return part.why_ignored(definition)


def load_game(mod: Mod, *, twin: Game | None = None, identical: Collection[str] = ()) -> Game:
    """The model of an open mod, over its base.

    `twin` is another version of the mod, and `identical` the paths whose bytes are the same in both. What is
    read from those files then serves the two.
    """
    if twin and (twin.dialect, twin.mod.encoding) != (mod.dialect, mod.encoding):
        twin = None
    base = base_game(mod.base) if mod.base else None
    files = DataFiles(
        mod, base.files if base else None, twin=twin.files if twin else None, identical=identical
    )
    return Game(files, twin.index if twin else None)


def base_game(base: Mod) -> Game:
    """The model of a mod as a base, with every definition `from_base`. All mods over it share one."""
    if Game not in base.cache:
        beneath = base_game(base.base) if base.base else None
        base.cache[Game] = Game(DataFiles(base, beneath.files if beneath else None, from_base=True))
    game: Game = base.cache[Game]
    return game
