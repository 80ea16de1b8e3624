"""Decides what the engine loads each file as."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..storage.names import suffix_of
from ..text.diagnostics import Diagnostic
from .layouts.rules import Layout, Place
from .roots import Listing

if TYPE_CHECKING:
    from ..syntax.tree import Tree

_ROLE_OF_SUFFIX = {".fbi": "units", ".ota": "maps", ".smd": "maps"}
_ROLE_OF_SECTION = {
    "unitinfo": "units",
    "globalheader": "maps",
    "map": "maps",
    "menuentry": "download",
    "menu": "canbuild",
    "side": "gamedata",
    "class": "gamedata",
    "canbuild": "gamedata",
}
_WEAPON_KEYS = {"id", "reloadtime", "weaponvelocity", "areaofeffect", "weapontype"}
_FEATURE_KEYS = {"blocking", "reclaimable", "featuredead", "seqname", "footprintx", "world"}


def choose_places(
    layout: Layout, listing: Listing, folders: Mapping[str, str]
) -> tuple[list[Place], list[Diagnostic]]:
    """The layout's places under the names that this mod gives them, and notes on any doubt."""
    candidates = {place: _folders_like(place, listing) for place in layout.places if place.renamed}
    # One odd folder beside the usual one is a backup; several are a patched engine's set.
    patched = sum(any(name != place.folder for name in names) for place, names in candidates.items()) > 1
    places, notes = [], []
    for place in layout.places:
        names = candidates.get(place)
        if place.folder and place.role in folders:
            place = place._replace(folder=folders[place.role].lower())
        elif names:
            chosen, *others = sorted(names, key=lambda name: (name == place.folder) == patched)
            place = place._replace(folder=chosen)
            for other in others:
                message = f"{place.role} are read from '{chosen}', not from this folder"
                hint = "to choose, set 'folders' in tdfkit.yaml"
                notes.append(Diagnostic("ambiguous-folder", "warning", message, other, hint=hint))
        places.append(place)
    return places, notes


def _folders_like(place: Place, listing: Listing) -> list[str]:
    found = {
        top
        for folder, names in listing.items()
        if re.fullmatch(place.renamed, top := folder.partition("/")[0].lower())
        and any(name.lower().endswith(place.suffix) for name in names)
    }
    return sorted(found)


def roles_by_place(places: Sequence[Place], listing: Listing) -> dict[str, str]:
    """The role of each file that lies where the engine looks."""
    roles: dict[str, str] = {}
    for folder, names in listing.items():
        folded = folder.lower()
        for place in places:
            home = f"{place.folder}/" if place.folder else ""
            if folded == home or (place.recursive and folded.startswith(home)):
                holds, role = place.holds, place.role
                roles.update({folder + name: role for name in names if holds(name.lower())})
    return roles


def role_by_name(path: str, places: Sequence[Place]) -> str | None:
    """The role of a file outside any mod layout, going by its name."""
    name = path.rpartition("/")[2].lower()
    named = (place.role for place in places if name in place.names)
    return _ROLE_OF_SUFFIX.get(suffix_of(name)) or next(named, None)


def role_by_folder(path: str, places: Sequence[Place]) -> str | None:
    """The role of a file outside any mod layout, going by the folders around it."""
    *folders, name = path.lower().split("/")
    for depth, folder in enumerate(reversed(folders)):
        for place in places:
            named = folder == place.folder or (place.renamed and re.fullmatch(place.renamed, folder))
            if named and place.folder and (depth == 0 or place.recursive) and place.holds(name):
                return place.role
    return None


def role_by_content(tree: Tree) -> str | None:
    """The role of a file whose name says nothing: that of its first telling section."""
    for section in tree.root.sections():
        if role := _ROLE_OF_SECTION.get(section.key.rstrip("0123456789")):
            return role
        keys = section.values()
        if section.section("damage") is not None or not _WEAPON_KEYS.isdisjoint(keys):
            return "weapons"
        if not _FEATURE_KEYS.isdisjoint(keys):
            return "features"
    return None
