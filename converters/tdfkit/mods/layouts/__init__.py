"""Where each dialect's engine looks for its files."""

import os
from collections.abc import Iterable
from pkgutil import resolve_name

from ...dialects import DIALECTS
from .rules import Layout

# In the order in which their markers count.
LAYOUTS: dict[str, Layout] = {
    name: resolve_name(DIALECTS[name].layout)
    for name in sorted(DIALECTS, key=lambda name: DIALECTS[name].precedence)
}


def is_data_name(path: str) -> bool:
    """Whether a file of this name is text in any dialect."""
    return any(layout.is_data(path) for layout in LAYOUTS.values())


def marked_name(name: str) -> str | None:
    """The dialect that the name of a file, an archive or a folder gives away."""
    name = os.path.basename(name).lower()
    for layout in LAYOUTS.values():
        if name.endswith(layout.marker_suffixes) or name in layout.marker_names:
            return layout.dialect
    return None


def marked_root(names: Iterable[str], maps: Iterable[str]) -> str | None:
    """The dialect that the names in a mod's root, or those of its maps, give away."""
    folded = set(map(str.lower, names))
    maps = list(map(str.lower, maps))
    for layout in LAYOUTS.values():
        if not folded.isdisjoint(layout.marker_names) or any(m.endswith(layout.map_suffixes) for m in maps):
            return layout.dialect
    return None
