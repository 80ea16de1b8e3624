"""Where Spring and Recoil look."""

from ...storage.names import TDF_SUFFIXES
from .rules import Layout, Place

LAYOUT = Layout(
    "spring",
    places=(
        Place("units", "units", ".fbi", recursive=True),
        Place("weapons", "weapons", ".tdf", recursive=True),
        Place("features", "features", ".tdf", recursive=True),
        Place("download", "download", ".tdf"),
        Place("gamedata", "gamedata", ".tdf", recursive=True),
        Place("gamedata", "", names=("armor.txt",)),
        Place("maps", "maps", ".smd", recursive=True),
    ),
    data_suffixes=TDF_SUFFIXES,
    data_names=("armor.txt",),
    marker_names=("modinfo.lua", "modinfo.tdf", "mapinfo.lua"),
    marker_suffixes=(".sdz", ".sd7", ".sdd", ".smd"),
    map_suffixes=(".smd",),
    sort_key=str.lower,
)
