"""Gives two versions of a mod the same view, so that a comparison finds only what changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..storage.files import Document, Files, View
from ..storage.names import CONFIG_NAME, common_folder, file_name
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError
from .mod import Mod


class Pair(NamedTuple):
    """Two versions of one mod. Their `unopened` leave out the archives that are damaged alike in both."""

    before: Mod
    after: Mod


def match_roots(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str | None, str | None]]:
    """Pair the mods of two sources: by path, then by folder name, then the only two that are left."""
    old, new = list(old), list(new)
    for key in (str, lambda root: file_name(root[:-1]).lower()):
        for root in list(new):
            match = next((other for other in old if key(other) == key(root)), None)
            if match is not None:
                old.remove(match)
                new.remove(root)
                yield match, root
    if len(old) == len(new) == 1:
        yield old.pop(), new.pop()
    yield from ((root, None) for root in old)
    yield from ((None, root) for root in new)


def is_same_under(old: Mod, new: Mod, folder: str) -> bool:
    """Whether two sources hold the same files in a folder."""
    before, after = (mod.replace(container=mod.source, root=folder) for mod in (old, new))
    return before.paths == after.paths and len(before.unchanged(after, after.paths)) == len(after.paths)


def absent(mod: Mod) -> Mod:
    """The version before a mod's first, or after its last."""
    return viewed_like(mod.replace(container=View({}, mod.container.limits), compiled_from=None), mod)


def viewed_like(version: Mod, mod: Mod) -> Mod:
    """A version of the source in which `mod` does not exist, seen from where that mod begins."""
    return mod.replace(
        container=version.source, label=version.label, diagnostics=[], compiled_from=None, recompile=None
    )


def aligned(before: Mod, after: Mod) -> Pair:
    """Two versions with the same names for the same files."""
    if before.dialect != after.dialect:
        message = f"the old version is in the dialect {before.dialect} and the new one in {after.dialect}"
        raise UsageError(Diagnostic("mixed-dialects", "error", message, hint="Choose one with --dialect."))
    if _is_blank(before) and not after.loose:
        before = viewed_like(before, after)
    elif _is_blank(after) and not before.loose:
        after = viewed_like(after, before)
    if before.lone and after.lone:
        return _as_one_document(before, after)
    if len(before.parts + after.parts) > 2 and not (before.loose or after.loose):
        before, after = _as_one_map_pack(before, after)
    return Pair(_with_gaps_filled(before, after), _with_gaps_filled(after, before))


def _is_blank(mod: Mod) -> bool:
    return mod.loose and not (mod.unopened or any(map(mod.is_data, mod.paths)))


def _as_one_document(*sides: Mod) -> Pair:
    """Two lone files are versions of one, whatever they are called: both take the more telling name."""
    model = max(
        reversed(sides), key=lambda mod: (bool(mod.role(mod.paths[0])), mod.layout.is_data(mod.paths[0]))
    )
    path = model.paths[0]

    def renamed(mod: Mod) -> Mod:
        tree = mod.tree(mod.paths[0])  # its diagnostics still name the real file
        document = Document(path, tree.data, mod.container.limits, tree)
        return mod.replace(container=document, lone_role=model.role(path), diagnostics=[])

    return Pair(*map(renamed, sides))


def _as_one_map_pack(before: Mod, after: Mod) -> Pair:
    """A map pack begins at the folder that holds all its maps, which can move when one is added."""
    old, new = ([mod.root + part for part in mod.parts] for mod in (before, after))
    if set(old).isdisjoint(new):
        return Pair(before, after)
    root = common_folder(old + new)
    return Pair(
        before.replace(root=root, parts=tuple(folder[len(root) :] for folder in old)),
        after.replace(root=root, parts=tuple(folder[len(root) :] for folder in new)),
    )


def _with_gaps_filled(mod: Mod, other: Mod) -> Mod:
    """The mod with the other version's copy of each file that its unopened archives may hold.

    A comparison then takes nothing for deleted, added or changed that is only out of sight.
    """
    if not mod.unopened:
        return mod
    alike = {(file_name(path).lower(), archive.fingerprint) for path, archive in other.unopened.items()}
    unopened = {
        path: archive
        for path, archive in mod.unopened.items()
        if not archive.fingerprint or (file_name(path).lower(), archive.fingerprint) not in alike
    }
    lost = {file_name(path).lower() for path in unopened}
    providers = {path: (mod.container, path) for path in mod.container.paths}
    # Listing order decides which duplicate wins, so a copy goes after its predecessor in the other version.
    copies_after: dict[str, list[str]] = {}
    predecessor = ""
    for path in other.paths if lost else ():
        own = mod.find(path)
        if own and not (mod.archive(own) and file_name(other.archive(path) or "").lower() in lost):
            predecessor = mod.root + own
        else:
            providers[mod.root + (own or path)] = (other.container, other.root + path)
            copies_after.setdefault(predecessor, []).append(mod.root + (own or path))
    kept = (path for path in mod.container.paths if providers[path][0] is mod.container)
    order = (path for first in ("", *kept) for path in (first, *copies_after.get(first, ())) if path)
    files = View({path: providers[path] for path in order}, mod.container.limits, like=mod.container)
    files.unopened = unopened
    return mod.replace(container=files, loose=mod.loose and (other.loose or not lost))


def is_addon(mod: Mod, game: Mod) -> bool:
    """Whether `mod` is too small to be a version of `game`, which is a whole game or, unlike it, no archive."""

    def is_whole(side: Mod) -> bool:
        names = {file_name(path).lower() for path in side.files("gamedata")}
        return "sidedata.tdf" in names or any(side.find(name) for name, _ in side.layout.root_files)

    def size(side: Mod) -> int:
        return sum(side.is_data(path) or side.layout.is_script(path) for path in side.paths)

    can_host = is_whole(game) or (mod.hpi_version is not None and game.hpi_version is None)
    return not game.loose and can_host and not is_whole(mod) and 0 < size(mod) < size(game) / 10


def installed(addon: Mod, game: Mod) -> Mod:
    """The game with an add-on's files in it. They are listed first, and replace the game's of the same name."""
    providers: dict[str, tuple[Files, str]] = {}
    for path in addon.paths:
        folder = addon.loose and game.folder(addon.role(path) or "")
        target = f"{folder}/{file_name(path)}" if folder else path
        if path.lower() != CONFIG_NAME:
            providers[game.root + (game.find(target) or target)] = (addon.container, addon.root + path)
    for path in game.container.paths:
        providers.setdefault(path, (game.container, path))
    files = View(providers, game.container.limits, like=game.container)
    files.unopened |= addon.unopened
    diagnostics = [*game.diagnostics, *addon.diagnostics]
    return game.replace(
        container=files, label=addon.label, diagnostics=diagnostics, recompile=None, without_addon=game
    )
