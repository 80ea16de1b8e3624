"""Spring and Recoil: definitions as the engine loads them, from TDF files and through the game's Lua."""

from ..engine import Engine
from .art import SpringArt
from .index import SpringIndex
from .menus import SpringMenus
from .references import SpringReferences
from .smd import SpringMaps
from .stats import SpringStats


class SpringEngine(Engine):
    index = SpringIndex
    references = SpringReferences
    stats = SpringStats
    menus = SpringMenus
    maps = SpringMaps
    art = SpringArt
    reads_side_key = False
