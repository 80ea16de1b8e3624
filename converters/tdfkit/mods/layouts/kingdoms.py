"""Where TA: Kingdoms looks. Weapons live in their units' files, and .gui files are not TDF."""

import re

from .rules import FolderRule, Layout

_TA_COSTS = (b"buildcostmetal", b"buildcostenergy")


def _is_own_text(text: bytes) -> object:
    """A menu in rows of numbers, a map with [Map Data], or a unit with weapons or keys as only Kingdoms has."""
    if text[:1].isdigit():
        return re.match(rb"\d+ \d+\s+(\d+ ){4}", text)
    if b"unitinfo" not in text:
        return b"globalheader" in text and (b"[map data]" in text or b" map data:" in text)
    own = rb"(?m)\[weapon1\]|^weapon1:|mogrium(income|storage)|(damagecategory|cantbe(frozen|stoned)|buildcost)\s*[=:]"
    return not any(cost in text for cost in _TA_COSTS) and re.search(own, text)


LAYOUT = Layout(
    "kingdoms",
    data_folders=(
        FolderRule("units", "units", ".fbi"),
        FolderRule("units", "unitscb", ".fbi"),  # the Crusades balance
        FolderRule("features", "features", ".tdf", recursive=True),
        FolderRule("canbuild", "canbuild", ".tdf", recursive=True),
        FolderRule("gamedata", "gamedata", ".tdf", recursive=True),
        FolderRule("maps", "maps", ".ota"),
        FolderRule("maps", "kmap", ".ota"),  # within a .kmp
    ),
    other_folders=("ais", "camps", "canbuildcb", "kmap", "maps", "missions", "translate"),
    data_suffixes=(".tdf", ".fbi", ".ota"),
    marker_names=("canbuild", "canbuildcb", "unitscb", "kmap"),
    marker_text=_is_own_text,
    foreign_words=_TA_COSTS,
    marker_suffixes=(".kmp",),
    map_suffixes=(".kmp",),
    archive_tiers=(".hpi", ".ufo", ".kmp"),
    map_archive=".kmp",
    install_names=("kingdoms.exe", "data.hpi"),
    newest_copy_wins=True,
    hpi_version=2,
)
