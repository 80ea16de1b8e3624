"""A mod as its engine loads it. Everything is worked out on first use and kept, so the mod must stay open.

Kinds of definition: unit, weapon, feature, moveclass, sound, armor (a Spring class), side, buildlist (a
child of [CANBUILD]), menuentry (a download entry or a canbuild/ file), map and asset.
"""

from collections.abc import Collection, Mapping

from ..mods.mod import Mod
from .definitions import Definition, Reason
from .engine import Engine
from .files import DataFiles
from .index import Index
from .kingdoms import KingdomsEngine
from .spring import SpringEngine
from .ta import TaEngine
from .trainz import TrainzEngine

_ENGINES: dict[str, type[Engine]] = {
    "ta": TaEngine,
    "kingdoms": KingdomsEngine,
    "spring": SpringEngine,
    "trainz": TrainzEngine,
}


class Game:
    """The parts of the model, each in its dialect's version."""

    def __init__(self, files: DataFiles, twin: Index | None = None) -> None:
        self.mod = files.mod
        self.dialect = self.mod.dialect
        engine = _ENGINES[self.dialect]
        self.files = files
        self.index = engine.index(files, twin)
        self.references = engine.references(self.index)
        self.stats = engine.stats(self.references)
        self.menus = engine.menus(self.index)
        self.maps = engine.maps(self.index)

    def why_ignored(self, definition: Definition) -> Reason | None:
        """Why the engine never sees a definition; None if it is loaded."""
        part = (
            self.menus if definition.kind == "menuentry" else self.index
        )  # entries do not compete for a name
        return part.why_ignored(definition)


def load_game(
    mod: Mod,
    *,
    contents: Mapping[str, bytes] | None = None,
    twin: Game | None = None,
    identical: Collection[str] = (),
) -> Game:
    """The model of an open mod, over its base.

    `contents` holds the bytes of any of the mod's files that the caller has read already, by path.
    `twin` is another version of the mod, and `identical` the set of paths whose bytes are the same in both.
    Those files are then read and parsed once for the two.
    """
    if twin and (twin.dialect, twin.mod.encoding) != (mod.dialect, mod.encoding):
        twin = None
    files = DataFiles(mod, contents or {}, twin.files if twin else None, identical)
    return Game(files, twin.index if twin else None)
