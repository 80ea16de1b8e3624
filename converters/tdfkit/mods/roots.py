"""Finds the folder in which a mod begins."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from .layouts import LAYOUTS

Listing = dict[str, list[str]]  # folder ("" or ending with "/") -> the names of its files

_PLACES = [place for layout in LAYOUTS.values() for place in layout.places if place.folder]
_MARKERS = {name for layout in LAYOUTS.values() for name in layout.marker_names}


def by_folder(paths: Iterable[str]) -> Listing:
    """Group paths, so that rules run once a folder and not once a file."""
    listing: Listing = {}
    for path in paths:
        cut = path.rfind("/") + 1
        listing.setdefault(path[:cut], []).append(path[cut:])
    return listing


@lru_cache(maxsize=1024)
def suffixes_loaded_from(folder_name: str) -> tuple[str, ...]:
    """The kinds of file that some engine loads from a folder of this name."""
    name = folder_name.lower()
    return tuple(
        place.suffix
        for place in _PLACES
        if name == place.folder or (place.renamed and re.fullmatch(place.renamed, name))
    )


def find_roots(listing: Listing) -> list[str]:
    """Each folder that is laid out as a mod, the likeliest first: the shallowest, then the fullest."""
    weights: Counter[str] = Counter()
    for folder, names in listing.items():
        if not _MARKERS.isdisjoint(map(str.lower, names)):
            weights[folder] += 1
        parts = folder.split("/")
        for depth, part in enumerate(parts):
            suffixes = suffixes_loaded_from(part)
            if suffixes and any(name.lower().endswith(suffixes) for name in names):
                weights["".join(f"{above}/" for above in parts[:depth])] += len(names)
                break
    return sorted(weights, key=lambda root: (root.count("/"), -weights[root], root))
