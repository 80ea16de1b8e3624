"""Decides what the engine loads each file as."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..storage.names import Listing, file_name, folder_of, suffix_of
from ..syntax.tree import Tree
from ..text.diagnostics import Diagnostic
from .layouts.rules import ROLES, FolderRule, Layout

_ROLE_OF_SUFFIX = {".fbi": "units", ".ota": "maps", ".smd": "maps", ".gui": "guis"}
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


class Folders(NamedTuple):
    """A layout's folders under the names that one mod gives them."""

    data: list[FolderRule]
    art: list[FolderRule]
    patched: bool  # whether they are renamed as for a patched engine
    doubts: list[Diagnostic]


def choose_folders(layout: Layout, listing: Listing, root: str, named: Mapping[str, str]) -> Folders:
    """`named` are the folders that tdfkit.yaml gives for some roles."""
    rules = (*layout.data_folders, *layout.art)
    tops = {
        folder: folder[len(root) :].partition("/")[0].lower() for folder in listing if folder.startswith(root)
    }
    candidates = {rule: _folders_like(rule, listing, tops) for rule in rules if rule.renamed}
    # One odd folder beside the usual one is a backup; several are a patched engine's set.
    renamed = [rule.role for rule, names in candidates.items() if set(names) - {rule.folder}]
    patched = len(renamed) > 1
    chosen = []
    doubts: list[Diagnostic] = []
    for rule in rules:
        if rule.folder and rule.role in named:
            rule = rule._replace(folder=named[rule.role].lower())
        elif names := candidates.get(rule):
            name, *others = sorted(names, key=lambda name: (name == rule.folder) == patched)
            rule = rule._replace(folder=name)
            message = f"{rule.role} are read from '{name}', not from this folder"
            hint = "To choose, set 'folders' in tdfkit.yaml."
            if rule.role in ROLES:
                doubts += (
                    Diagnostic("ambiguous-folder", "warning", message, other, hint=hint) for other in others
                )
        chosen.append(rule)
    return Folders(chosen[: len(layout.data_folders)], chosen[len(layout.data_folders) :], patched, doubts)


def _folders_like(rule: FolderRule, listing: Listing, tops: Mapping[str, str]) -> list[str]:
    like = {top for top in set(tops.values()) if re.fullmatch(rule.renamed, top)}
    return sorted(
        {
            top
            for folder, top in tops.items()
            if top in like and any(name.lower().endswith(rule.suffix) for name in listing[folder])
        }
    )


def roles_by_folder(
    rules: Sequence[FolderRule], listing: Listing, root: str, parts: Sequence[str]
) -> dict[str, str]:
    """The role of each file that lies where the engine looks, in any of the root's `parts`."""
    roles: dict[str, str] = {}
    starts = set(parts)
    for folder, names in listing.items():
        if not folder.startswith(root):
            continue
        folder = part = folder[len(root) :]
        while part and part not in starts:
            part = folder_of(part[:-1])
        folded = folder[len(part) :].lower()
        for rule in rules:
            home = f"{rule.folder}/" if rule.folder else ""
            if folded == home or (rule.recursive and folded.startswith(home)):
                holds, role = rule.holds, rule.role
                roles.update({folder + name: role for name in names if holds(name.lower())})
    return roles


def loose_roles(
    paths: list[str], context: str, rules: Sequence[FolderRule], trees: Callable[[list[str]], list[Tree]]
) -> dict[str, str]:
    """The roles of data files in no mod's layout. `context` is the folder that they came from."""
    roles = {path: _role_by_name(path, rules) for path in paths}
    unknown = [path for path, role in roles.items() if role is None]
    for path, tree in zip(unknown, trees(unknown), strict=True):
        # Content comes first: weapons in someone's Downloads folder are still weapons.
        roles[path] = role_by_content(tree) or role_by_folder(context + path, rules)
    has_menus = any(rule.role == "guis" for rule in rules)
    return {path: role for path, role in roles.items() if role and (has_menus or role != "guis")}


def _role_by_name(path: str, rules: Sequence[FolderRule]) -> str | None:
    name = file_name(path).lower()
    return _ROLE_OF_SUFFIX.get(suffix_of(name)) or next(
        (rule.role for rule in rules if name in rule.names), None
    )


def role_by_folder(path: str, rules: Sequence[FolderRule]) -> str | None:
    """The role of a file outside any mod layout, going by the folders around it."""
    *folders, name = path.lower().split("/")
    for depth, folder in enumerate(reversed(folders)):
        for rule in rules:
            named = folder == rule.folder or (rule.renamed and re.fullmatch(rule.renamed, folder))
            if named and rule.folder and (depth == 0 or rule.recursive) and rule.holds(name):
                return rule.role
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
