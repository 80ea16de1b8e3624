"""Where TA: Kingdoms looks. Weapons live in their units' files, and .gui files are not TDF."""

from .rules import Layout, Place

LAYOUT = Layout(
    "kingdoms",
    places=(
        Place("units", "units", ".fbi"),
        Place("units", "unitscb", ".fbi"),  # the Crusades balance
        Place("features", "features", ".tdf", recursive=True),
        Place("canbuild", "canbuild", ".tdf", recursive=True),
        Place("gamedata", "gamedata", ".tdf", recursive=True),
        Place("maps", "maps", ".ota"),
    ),
    data_suffixes=(".tdf", ".fbi", ".ota"),
    marker_names=("canbuild",),
    marker_suffixes=(".kmp",),
    map_suffixes=(".kmp",),
    archive_tiers=(".hpi", ".ufo", ".kmp"),
    newest_copy_wins=True,
    hpi_version=2,
)
