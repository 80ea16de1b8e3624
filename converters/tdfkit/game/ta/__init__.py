"""Total Annihilation."""

from ..engine import Engine
from .art import TaArt
from .index import TaIndex
from .menus import TaMenus
from .ota import TaMaps
from .references import TaReferences
from .stats import TaStats


class TaEngine(Engine):
    index = TaIndex
    references = TaReferences
    stats = TaStats
    menus = TaMenus
    maps = TaMaps
    art = TaArt
