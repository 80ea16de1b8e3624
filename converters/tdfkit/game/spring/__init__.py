"""Spring and Recoil, as far as their TDF files go: Lua can change any definition afterwards."""

from ..engine import Engine
from .art import SpringArt
from .engine import SpringIndex, SpringReferences, SpringStats
from .menus import SpringMenus
from .smd import SpringMaps


class SpringEngine(Engine):
    index = SpringIndex
    references = SpringReferences
    stats = SpringStats
    menus = SpringMenus
    maps = SpringMaps
    art = SpringArt
