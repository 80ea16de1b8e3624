"""Writes an archive in the format that its name asks for."""

from collections.abc import Iterable
from typing import IO

from ...syntax.diagnostics import Diagnostic
from ...syntax.errors import InputError, UsageError
from ..layouts import LAYOUTS
from ..names import HPI_SUFFIXES, case_clashes, check_portable, suffix_of

ZIP_SUFFIXES = (".sdz", ".zip")
WRITABLE_SUFFIXES = (*HPI_SUFFIXES, *ZIP_SUFFIXES)


def write_archive(
    stream: IO[bytes], name: str, members: Iterable[tuple[str, Iterable[bytes]]], dialect: str = "ta"
) -> None:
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
        from .zip import write_zip

        write_zip(stream, members)
        return
    from .hpi_writer import write_version_1, write_version_2

    owner = next(
        (layout for layout in LAYOUTS.values() if suffix in layout.marker_suffixes), LAYOUTS[dialect]
    )
    (write_version_2 if owner.hpi_version == 2 else write_version_1)(stream, members)


def check_output_paths(paths: list[str]) -> None:
    """Refuse a set of names that could not all exist, safely, on every system."""
    faults = [clash._replace(severity="error") for clash in case_clashes(paths)]
    files = {path.lower() for path in paths}
    for path in paths:
        check_portable(path)
        folder = path
        while folder := folder.rpartition("/")[0]:
            if folder.lower() in files:
                faults.append(
                    Diagnostic("unsafe-path", "error", f"'{folder}' is both a file and a folder", path)
                )
    if faults:
        raise InputError(*faults)
