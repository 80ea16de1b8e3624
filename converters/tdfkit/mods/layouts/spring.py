"""Where Spring and Recoil look."""

import re

from ...storage.names import TDF_SUFFIXES
from .rules import Layout, Place

_START_SCRIPT = rb"(\xef\xbb\xbf)?(\s|//.*)*+\[game\]"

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
    scripts=tuple(
        Place(role, role, ".lua", recursive=True) for role in ("units", "weapons", "features", "gamedata")
    ),
    other_folders=("anims", "camps", "maps", "luarules", "luaui"),
    data_suffixes=TDF_SUFFIXES,
    data_names=("armor.txt",),
    root_files=(("modinfo.lua", "game"), ("modinfo.tdf", "game"), ("mapinfo.lua", "map")),
    root_suffixes=(".sdd", ".sdz", ".sd7"),
    marker_names=("modinfo.lua", "modinfo.tdf", "mapinfo.lua", "luarules", "luaui"),
    marker_text=lambda text: re.match(_START_SCRIPT, text),
    marker_suffixes=(".sdz", ".sd7", ".sdd", ".smd"),
    map_suffixes=(".smd",),
    sort_key=str.lower,
)
