"""Opens the archives inside a source, as the game mounts those in its folder."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from ..storage.archives import open_archive, unread_format
from ..storage.files import Files, View, fingerprint
from ..storage.limits import Budget, past_limit
from ..storage.names import (
    ARCHIVE_SUFFIXES,
    HPI_SUFFIXES,
    UNREAD_SUFFIXES,
    common_folder,
    ending_with,
    file_name,
    folder_of,
    is_likely_read,
    suffix_of,
)
from ..storage.streams import OpenFiles, Spool
from ..storage.unreadable import Unreadable
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, LimitError
from .layouts.rules import Layout
from .roots import Roots


def archives_to_mount(files: Files, roots: Roots, layout: Layout) -> list[str]:
    """The archives that make up the mod, strongest first."""
    root = roots.root
    wraps = root is None and not any(map(layout.is_data, files.paths))  # as a zip around a .ufo and a readme
    archives = files.ending_with(ARCHIVE_SUFFIXES if wraps else layout.archive_tiers)
    archives = [
        path
        for path in archives
        if files.archive(path) is None  # games open no HPI in an HPI
        and not (root or "").lower().startswith(f"{path[:-4].lower()}/")  # rev31.gp3 is packed from rev31/
    ]
    if roots.has_game and root is not None:
        archives = [path for path in archives if root.startswith(_mount_point(path, layout))]
    if not archives:
        return []
    nearest = max if roots.has_game else min  # to the mod's root, or else to the source's top
    depth = nearest(_mount_point(path, layout).count("/") for path in archives)
    top = [path for path in archives if _mount_point(path, layout).count("/") == depth]
    if ending_with(top, HPI_SUFFIXES):
        # A download's game archives are all meant for the game's folder. An install's subfolders are not.
        beside = map(str.lower, files.listing.get(_mount_point(top[0], layout), ()))
        is_install = roots.has_game or not set(layout.install_names).isdisjoint(beside)
        archives = ending_with(top if is_install else archives, HPI_SUFFIXES)
    if patch := [path for path in archives if file_name(path).lower() == layout.patch_archive]:
        archives = patch + [path for path in archives if suffix_of(path) != suffix_of(layout.patch_archive)]
    return sorted(archives, key=_precedence(layout))


def _mount_point(archive: str, layout: Layout) -> str:
    """The folder that a game would have to be in to mount the archive."""
    folder = folder_of(archive)
    in_maps = suffix_of(archive) == layout.map_archive and file_name(folder[:-1]).lower() == "maps"
    return folder_of(folder[:-1]) if in_maps else folder


def _precedence(layout: Layout) -> Callable[[str], tuple[int, int, str]]:
    tiers = {suffix: rank for rank, suffix in enumerate(layout.archive_tiers)}
    return lambda path: (tiers.get(suffix_of(path), len(tiers)), path.count("/"), path.upper())


def mount(files: Files, archives: list[str], layout: Layout, budget: Budget, depth: int) -> View:
    """`files` with these archives replaced by their members. A loose file hides an archived one.

    One that cannot be opened is listed in the result's `unopened`.
    """
    if depth >= budget.limits.nesting:
        excess = f"archives are nested more than {budget.limits.nesting} deep"
        raise past_limit("archive-too-deep", excess, archives[0])
    mounted = set(archives)
    view = View({path: (files, path) for path in files.paths if path not in mounted}, files.limits, files)
    try:
        opened = _open_all(files, archives, budget, view)
    except BaseException:
        view.close()
        raise
    homes = _homes(opened, layout)
    winners = {path.lower(): path for path in view.providers}
    hidden: Counter[str] = Counter()  # only files in folders count: every add-on has a readme
    for archive, name in opened.items():
        for member in archive.paths:
            path = homes[archive] + member
            if rival := winners.get(path.lower()):
                holder, held = view.providers[rival]
                if (
                    layout.newest_copy_wins
                    and holder is not files
                    and archive.date(member) > holder.date(held)
                ):
                    del view.providers[rival]
                    hidden[opened[holder]] += "/" in member
                elif holder is not archive:  # twins within one archive are reported, not dropped
                    hidden[name] += "/" in member
                    continue
            winners[path.lower()] = path
            view.providers[path] = (archive, member)
    view.paths = list(view.providers)
    versions = Counter(archive.hpi_version for archive in opened if archive.hpi_version)
    view.hpi_version = max(versions, key=versions.__getitem__, default=files.hpi_version)
    hint = "If its copies are the ones that are meant, remove the others."
    view.diagnostics += [
        Diagnostic(
            "shadowed-files",
            "note",
            f"other copies take precedence over {count} of its files",
            name,
            hint=hint,
        )
        for name, count in hidden.items()
        if count
    ]
    return view


def _homes(archives: dict[Files, str], layout: Layout) -> dict[Files, str]:
    """The folder in which each archive's members appear: one for all, unless the archives are alternatives."""
    points = {archive: _mount_point(name, layout) for archive, name in archives.items()}
    if len({file_name(name).lower() for name in archives.values()}) < len(archives) and all(points.values()):
        return points  # as v1/mod.ufo and v2/mod.ufo
    zips = [archive for archive in archives if not archive.hpi_version]
    copies = Counter(path.lower() for archive in zips for path in archive.paths if is_likely_read(path))
    if len(zips) > 1 and max(copies.values(), default=0) > 1:
        return {archive: f"{name}/" for archive, name in archives.items()}
    return dict.fromkeys(archives, common_folder(points.values()))


def _open_all(files: Files, archives: list[str], budget: Budget, view: View) -> dict[Files, str]:
    """Each archive that opens, with its name. They close with `view`, which also gets their diagnostics."""
    with suppress(InputError):  # a damaged archive is reported below, when it is opened
        files.prefetch(archives)
    open_files = view.resources.enter_context(closing(OpenFiles()))
    copies = view.resources.enter_context(Spool())
    opened = {}
    for name in archives:
        location = files.on_disk(name)
        try:
            stream = open_files.stream(location) if location else copies.stream(files.chunks(name))
            archive = view.resources.enter_context(closing(open_archive(stream, name, budget)))
        except LimitError:
            raise
        except InputError as error:
            faults = [fault._replace(file=name) for fault in error.diagnostics]
            view.unopened[name] = Unreadable(faults, fingerprint=_fingerprint(files, name))
            view.diagnostics += faults
        else:
            view.diagnostics += archive.diagnostics
            opened[archive] = name
    return opened


def _fingerprint(files: Files, archive: str) -> bytes:
    with suppress(InputError):
        return fingerprint(files, archive)
    return b""


def unmounted_notes(files: Files, found_mod: bool) -> Iterator[Diagnostic]:
    """Names each archive that was not mounted. If no mod was found, a RAR may hold it."""
    message = "this archive was not opened, since the game would not mount it from here"
    for path in files.ending_with(ARCHIVE_SUFFIXES):
        yield Diagnostic("archive-not-mounted", "note", message, path, hint="Give it by itself to read it.")
    for path in files.ending_with(UNREAD_SUFFIXES):
        if fault := unread_format(files.head(path, 8), path):
            note = fault._replace(code="archive-not-mounted", severity="note")
            yield note if found_mod else fault._replace(severity="warning")
