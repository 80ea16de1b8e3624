"""Where Total Annihilation looks."""

from ...storage.names import TDF_SUFFIXES
from .rules import FolderRule, Layout

_TABLES = ("sidedata", "moveinfo", "sound", "allsound", "los", "meteor", "help", "translate", "version")
_DISPUTED_TABLES = ("category",)

LAYOUT = Layout(
    "ta",
    data_folders=(
        FolderRule("units", "units", ".fbi", renamed=r"\w?units?\w?"),
        FolderRule("weapons", "weapons", ".tdf", renamed=r"\w?weapons?\w?"),
        FolderRule("features", "features", ".tdf", recursive=True, renamed=r"\w?features?\w?"),
        FolderRule("download", "download", ".tdf", renamed=r"\w?(download?s?|buildmenu)\w?"),
        FolderRule(
            "gamedata",
            "gamedata",
            ".tdf",
            names=tuple(f"{table}.tdf" for table in _TABLES + _DISPUTED_TABLES),
            renamed=r"\w?gamedata?\w?",
        ),
        FolderRule("maps", "maps", ".ota"),
        FolderRule("guis", "guis", ".gui", renamed=r"\w?guis?\w?"),
    ),
    art=(FolderRule("unitpics", "unitpics", ".pcx", renamed=r"\w?unitpics?\w?"),),
    other_folders=("ai", "anims", "camps", "gamedata", "maps"),
    data_suffixes=TDF_SUFFIXES,
    # Beside rev31.gp3 the game mounts no other .gp3.
    archive_tiers=(".gp3", ".ccx", ".ufo", ".hpi"),
    patch_archive="rev31.gp3",
    install_names=("totala.exe", "totala1.hpi", "rev31.gp3"),
    archived_roles=("units", "weapons"),
)
