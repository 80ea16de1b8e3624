"""Writes an archive in the format that its name asks for."""

import posixpath
import re
from typing import IO

from ..mods.mod import Mod
from ..storage.archives.hpi_writer import write_version_1, write_version_2
from ..storage.files import Members
from ..storage.names import ARCHIVE_SUFFIXES, HPI_SUFFIXES, UNREAD_SUFFIXES, check_output_paths, suffix_of
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError

ZIP_SUFFIXES = (".sdz", ".zip")
WRITABLE_SUFFIXES = (*HPI_SUFFIXES, *ZIP_SUFFIXES)


def names_archive(output: str) -> bool:
    return suffix_of(output) in WRITABLE_SUFFIXES


def names_game_archive(output: str) -> bool:
    """Such an archive begins at the mod's root. A folder or a zip also keeps what lies around that."""
    return names_archive(output) and suffix_of(output) != ".zip"


def check_output_name(output: str, *, may_be_folder: bool = True) -> None:
    """Refuse the name of an archive that cannot be written, rather than make a folder of that name."""
    is_folder = may_be_folder and not output.lower().endswith(ARCHIVE_SUFFIXES + UNREAD_SUFFIXES)
    if not (is_folder or names_archive(output)):
        message = f"an archive's name must end with one of {', '.join(WRITABLE_SUFFIXES)}"
        raise UsageError(Diagnostic("unknown-format", "error", message, output))


def hpi_version_of(mod: Mod) -> int:
    return mod.hpi_version or mod.layout.hpi_version


def write_zip(stream: IO[bytes], members: Members) -> None:
    """Write each member as it comes, with no check of its name."""
    from ..storage.archives import zip  # zipfile is slow to import

    zip.write_zip(stream, members)


def write_archive(stream: IO[bytes], name: str, members: Members, hpi_version: int = 1) -> None:
    """Write each path and its chunks to an empty, seekable stream, reproducibly and in the order given."""
    check_output_name(name, may_be_folder=False)
    members = list(members)
    check_output_paths([path for path, _ in members])
    if suffix_of(name) in ZIP_SUFFIXES:
        write_zip(stream, members)
    elif hpi_version == 2 or suffix_of(name) == ".kmp":  # only Kingdoms has map packs
        write_version_2(stream, members)
    else:
        write_version_1(stream, members)


def outside_notes(mod: Mod) -> list[Diagnostic]:
    """Names each file or folder beside the mod's root, which an archive for the game leaves out."""
    tops = (re.sub(r"\A((?:\.\./)+[^/]+).*", r"\1", path, flags=re.DOTALL) for path in mod.outside)
    message = f"left out: it is outside the mod's root, {mod.root}"
    names = (posixpath.normpath(mod.root + top) for top in dict.fromkeys(tops))
    return [Diagnostic("skipped-file", "note", message, name) for name in names]


def outranked_warnings(mod: Mod, name: str) -> list[Diagnostic]:
    """For each file of an add-on that the game will take from a stronger archive of the base instead."""
    tiers, base = mod.layout.archive_tiers, mod.base
    if base is None or mod.layout.newest_copy_wins or suffix_of(name) not in tiers:
        return []
    warnings = []
    for path in mod.paths:
        archive = (rival := base.find(path)) and base.archive(rival)
        if archive and suffix_of(archive) in tiers[: tiers.index(suffix_of(name))]:
            message = f"the game takes '{path}' from {archive}, which outranks a {suffix_of(name)}"
            hint = f"Pack the add-on into a copy of {archive}, or remove the file from that."
            warnings.append(Diagnostic("outranked-file", "warning", message, name, hint=hint))
    return warnings


def unplayable_notes(mod: Mod, name: str) -> list[Diagnostic]:
    """Warnings about an archive of this mod that its game would pass over without a word. A zip is for people."""
    suffix, layout = suffix_of(name), mod.layout
    mounted = [
        ending for ending in WRITABLE_SUFFIXES if ending in layout.archive_tiers + layout.marker_suffixes
    ]
    if suffix == ".zip":
        return []
    if suffix not in mounted and not mod.dialect_assumed:
        message = f"a game of the dialect {mod.dialect} opens no {suffix} archive"
        hint = f"It opens {', '.join(mounted)}." if mounted else "Name a folder or a .zip."
        return [Diagnostic("unplayable-archive", "warning", message, name, hint=hint)]
    if mod.loose and (stray := next(filter(mod.role, mod.paths), None)):
        message = f"the game will not load '{stray}', which is in none of its folders"
        hint = f"Put it in {mod.folder(mod.role(stray) or '') or mod.role(stray)}/."
        return [Diagnostic("unplayable-archive", "warning", message, name, hint=hint)]
    return []
