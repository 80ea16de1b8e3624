"""Where Trainz looks: each config.txt describes the asset in its folder."""

from .rules import Layout, Place

LAYOUT = Layout(
    "trainz",
    places=(Place("assets", "", recursive=True, names=("config.txt",)),),
    data_names=("config.txt",),
    only_role="assets",
    marker_text=r"(?im)<kuid2?:|^(\xef\xbb\xbf)?[ \t]*kuid[ \t]+[^=\s]",
)
