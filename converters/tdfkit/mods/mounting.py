"""Opens the archives inside a source, as the game mounts those in its folder."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from ..storage.archives import open_archive, unread_format
from ..storage.files import Files, Unopened, View
from ..storage.limits import Budget, past_limit
from ..storage.names import (
    ARCHIVE_SUFFIXES,
    HPI_SUFFIXES,
    UNREAD_SUFFIXES,
    common_folder,
    ending_with,
    folder_of,
    suffix_of,
)
from ..storage.streams import OpenFiles, Spool
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, LimitError
from .layouts.rules import Layout


def archives_to_mount(files: Files, root: str | None, layout: Layout) -> list[str]:
    """The archives that make up the mod, strongest first. `root` is where its loose files begin."""
    endings = ARCHIVE_SUFFIXES if root is None else layout.archive_tiers
    archives = ending_with(files.paths, endings)
    archives = [path for path in archives if files.archive(path) is None]  # games open no HPI in an HPI
    if root is not None:
        # Only those in the root, or above it unless they were packed from it (rev31/ and rev31.gp3).
        archives = [
            path
            for path in archives
            if root.startswith(folder_of(path)) and not root.lower().startswith(f"{path[:-4].lower()}/")
        ]
    elif any(map(layout.is_data, files.paths)):
        archives = [path for path in archives if suffix_of(path) in layout.archive_tiers]
    if not archives:
        return []
    depth = min(path.count("/") for path in archives)
    archives = [path for path in archives if path.count("/") == depth]
    archives = [path for path in archives if suffix_of(path) in HPI_SUFFIXES] or archives
    if patch := [path for path in archives if path.rpartition("/")[2].lower() == layout.patch_archive]:
        archives = patch + [path for path in archives if suffix_of(path) != suffix_of(layout.patch_archive)]
    return sorted(archives, key=_precedence(layout))


def _precedence(layout: Layout) -> Callable[[str], tuple[int, str]]:
    tiers = {suffix: rank for rank, suffix in enumerate(layout.archive_tiers)}
    return lambda path: (tiers.get(suffix_of(path), len(tiers)), path.upper())


def mount(files: Files, archives: list[str], layout: Layout, budget: Budget, depth: int) -> View:
    """`files` with these archives replaced by their members. A loose file hides an archived one.

    One that cannot be opened is listed in the result's `unopened`.
    """
    if depth >= budget.limits.nesting:
        excess = f"archives are nested more than {budget.limits.nesting} deep"
        raise past_limit("archive-too-deep", excess, archives[0])
    folder = common_folder(archives)
    mounted = set(archives)
    view = View({path: (files, path) for path in files.paths if path not in mounted}, files.limits)
    view.diagnostics, view.unopened = list(files.diagnostics), list(files.unopened)
    winners = {path.lower(): path for path in view.origins}
    names: dict[Files, str] = {}
    hidden: Counter[str] = Counter()
    with suppress(InputError):  # each archive that it cost says so when it is read
        files.prefetch(archives)
    open_files, copies = OpenFiles(), view.resources.enter_context(Spool())
    view.resources.callback(open_files.close)
    try:
        for name in archives:
            location = files.on_disk(name)
            try:
                stream = open_files.stream(location) if location else copies.stream(files.chunks(name))
                archive = open_archive(stream, name, budget)
            except LimitError:
                raise
            except InputError as error:
                faults = [fault._replace(file=name) for fault in error.diagnostics]
                view.unopened.append(Unopened(files, name, faults))
                view.diagnostics += faults
                continue
            view.resources.callback(archive.close)
            view.diagnostics += archive.diagnostics
            names[archive] = name
            for member in archive.paths:
                path = folder + member
                if rival := winners.get(path.lower()):
                    holder, held = view.origins[rival]
                    newer = layout.newest_copy_wins and archive.date(member) > holder.date(held)
                    if newer and holder is not files:
                        del view.origins[rival]
                        hidden[names[holder]] += 1
                    elif holder is not archive:  # twins within one archive are reported, not dropped
                        hidden[name] += 1
                        continue
                winners[path.lower()] = path
                view.origins[path] = (archive, member)
    except BaseException:
        view.close()
        raise
    view.paths = list(view.origins)
    view.diagnostics += [
        Diagnostic("shadowed-files", "note", f"other copies take precedence over {count} of its files", name)
        for name, count in hidden.items()
    ]
    return view


def unmounted_notes(files: Files, found_mod: bool) -> Iterator[Diagnostic]:
    """Names each archive whose content is not part of the mod. Without a mod, one of a kind not read may hold it."""
    message = "this archive was not opened, since the game would not mount it from here"
    for path in ending_with(files.paths, ARCHIVE_SUFFIXES):
        yield Diagnostic("archive-not-mounted", "note", message, path, hint="Give it by itself to read it.")
    for path in ending_with(files.paths, UNREAD_SUFFIXES):
        if fault := unread_format(files.head(path, 8), path):
            note = fault._replace(code="archive-not-mounted", severity="note")
            yield note if found_mod else fault._replace(severity="warning")
