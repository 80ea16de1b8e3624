"""Writes an archive in the format that its name asks for."""

from typing import IO

from ..mods.layouts import LAYOUTS
from ..mods.mod import Mod
from ..storage.files import Members
from ..storage.names import HPI_SUFFIXES, check_output_paths, suffix_of
from ..text.diagnostics import Diagnostic
from ..text.errors import UsageError

ZIP_SUFFIXES = (".sdz", ".zip")
WRITABLE_SUFFIXES = (*HPI_SUFFIXES, *ZIP_SUFFIXES)


def write_archive(stream: IO[bytes], name: str, members: Members, dialect: str = "ta") -> None:
    """Write each path and its chunks to an empty, seekable stream, reproducibly and in the order given.

    The extension of `name` picks the format, and `dialect` the version of HPI.
    """
    suffix = suffix_of(name)
    if suffix not in WRITABLE_SUFFIXES:
        message = f"an archive's name must end with one of {', '.join(WRITABLE_SUFFIXES)}"
        raise UsageError(Diagnostic("unknown-format", "error", message, name))
    members = list(members)
    check_output_paths([path for path, _ in members])
    if suffix in ZIP_SUFFIXES:
        from ..storage.archives.zip import write_zip

        write_zip(stream, members)
        return
    from ..storage.archives.hpi_writer import write_version_1, write_version_2

    owner = next(
        (layout for layout in LAYOUTS.values() if suffix in layout.marker_suffixes), LAYOUTS[dialect]
    )
    (write_version_2 if owner.hpi_version == 2 else write_version_1)(stream, members)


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
