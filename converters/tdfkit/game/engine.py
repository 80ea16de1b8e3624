"""What a dialect supplies: a subclass of Engine that names its own version of each part in which it differs."""

from .art import Art
from .index import Index
from .maps import Maps
from .menus import Menus
from .references import References
from .stats import Stats


class Engine:
    index: type[Index] = Index
    references: type[References] = References
    stats: type[Stats] = Stats
    menus: type[Menus] = Menus
    maps: type[Maps] = Maps
    art: type[Art] = Art
    reads_side_key = True
    """Whether the Side key of a unit means anything to the engine."""
