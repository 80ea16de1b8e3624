"""Replies that carry a file. A job's working folder is private and starts empty, so tasks write there."""

import os
import tempfile
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from tdfkit import Diagnostic
from tdfkit.operations.writing import ZIP_SUFFIXES, write_zip

from ..replies import BINARY, JSON, ZIP, Reply, as_objects, attachment, dump_json, summary_headers
from .inputs import TaskInput

OUTPUT = "output"  # relative, so that a diagnostic about it shows no path of the server


def envelope(
    form: str,
    dialect: str | None,
    diagnostics: list[Diagnostic],
    *,
    text: str | None = None,
    exact: bytes | None = None,
    encoding: str | None = None,
) -> Reply:
    """A result and all its diagnostics, as JSON."""
    body = {
        "format": form,
        "document": text,
        "document_base64": None if exact is None else b64encode(exact).decode(),
        "dialect": dialect,
        "encoding": encoding,
        "diagnostics": as_objects(diagnostics),
    }
    return Reply(dump_json(body), JSON, summary_headers(dialect, diagnostics))


def stem(given: TaskInput) -> str:
    """The upload's name without its extension, for naming a result."""
    upload = given.files.get("file") or given.files.get("ours")
    return (os.path.splitext(upload.name)[0] if upload else "") or "mod"


def archive_reply(
    given: TaskInput, archive: IO[bytes], ending: str, dialect: str | None, diagnostics: list[Diagnostic]
) -> Reply:
    """An archive, named like the upload but with this ending, or else in an envelope."""
    name = stem(given)
    suffix = ending[ending.rindex(".") :]
    if given.options.get("envelope"):
        with archive:
            given.limits.check_file(os.fstat(archive.fileno()).st_size, f"the envelope of {name}{ending}")
            return envelope(suffix[1:], dialect, diagnostics, exact=archive.read())
    headers = summary_headers(dialect, diagnostics) + attachment(name + ending)
    return Reply(archive, ZIP if suffix in ZIP_SUFFIXES else BINARY, headers)


def zipped(members: Iterable[tuple[str, Iterable[bytes]]]) -> IO[bytes]:
    """A zip without a name, open at its start."""
    archive = tempfile.TemporaryFile()  # noqa: SIM115
    write_zip(archive, members)
    archive.seek(0)
    return archive


def zipped_output() -> IO[bytes]:
    """A zip of the folder OUTPUT."""
    paths = sorted(path for path in Path(OUTPUT).rglob("*") if path.is_file())
    return zipped((path.relative_to(OUTPUT).as_posix(), _chunks(path)) for path in paths)


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, 1 << 20), b"")
