"""Where Trainz looks: each config.txt describes the asset in its folder."""

import re

from .rules import FolderRule, Layout


def _is_own_text(text: bytes) -> object:
    """Text with a kuid, unless it begins as TDF does."""
    is_tdf = text.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[")
    return (
        not is_tdf
        and b"kuid" in text
        and re.search(rb"(?m)<kuid2?:|^(\xef\xbb\xbf)?[ \t]*kuid[ \t]+[^=\s]", text)
    )


LAYOUT = Layout(
    "trainz",
    data_folders=(FolderRule("assets", "", recursive=True, names=("config.txt",)),),
    data_names=("config.txt",),
    only_role="assets",
    marker_text=_is_own_text,
)
