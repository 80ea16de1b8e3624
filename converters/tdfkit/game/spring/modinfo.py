"""The games that a mod builds on, which the engine would load beneath it."""

import re

from ...syntax.parser import parse
from .lua_text import LuaText

# The engine's own archives and the usual libraries, none of which holds units.
_WITHOUT_UNITS = re.compile("content|cursors|bitmaps|textures|helper|lups|chili")


def games_needed(lua: LuaText, tdf: bytes) -> list[str]:
    """From the text of modinfo.lua, which is not run for this, or of the older modinfo.tdf."""
    names = lua.items("depend")
    if not lua.data and (section := parse(tdf, "spring").root.section("mod")):
        names = [name.lower() for key, name in section.values().items() if key.startswith("depend")]
    return [name for name in names if name and not _WITHOUT_UNITS.search(name)]
