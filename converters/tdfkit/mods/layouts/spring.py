"""Where Spring and Recoil look."""

import re

from ...storage.names import TDF_SUFFIXES
from .rules import FolderRule, Layout

_START_SCRIPT = rb"(\xef\xbb\xbf)?(\s|//.*)*+\[game\]"

LAYOUT = Layout(
    "spring",
    data_folders=(
        FolderRule("units", "units", ".fbi", recursive=True),
        FolderRule("weapons", "weapons", ".tdf", recursive=True),
        FolderRule("features", "features", ".tdf", recursive=True),
        FolderRule("download", "download", ".tdf"),
        FolderRule("gamedata", "gamedata", ".tdf", recursive=True),
        FolderRule("gamedata", "", names=("armor.txt",)),
        FolderRule("maps", "maps", ".smd", recursive=True),
    ),
    scripts=tuple(
        FolderRule(role, role, ".lua", recursive=True)
        for role in ("units", "weapons", "features", "gamedata")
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
