"""Packs and unpacks. These run only as jobs, whose working folder is private and starts empty."""

import os
import tempfile
from pathlib import Path

from tdfkit.operations import packing
from tdfkit.sources.archives.writing import ZIP_SUFFIXES
from tdfkit.sources.archives.zip import write_zip
from tdfkit.sources.folder import Folder
from tdfkit.sources.upload import Upload
from tdfkit.syntax.diagnostics import Diagnostic

from ..replies import BINARY, ZIP, Headers, Reply, attachment, summary_headers
from .order import Order

OUTPUT = "output"  # relative, so that a diagnostic about it shows no path of the server


def pack(order: Order) -> Reply:
    """The upload's files in another kind of archive."""
    output = f"{OUTPUT}.{order.options['format']}"
    result = packing.pack(order.files["file"], output, **order.pick("dialect"), limits=order.limits)
    return archive_reply(order, output, None, result.diagnostics)


def unpack(order: Order) -> Reply:
    """The upload's members as a zip."""
    result = packing.unpack(order.files["file"], OUTPUT, limits=order.limits)
    return folder_reply(order, None, result.diagnostics)


def archive_reply(order: Order, path: str, dialect: str | None, diagnostics: list[Diagnostic]) -> Reply:
    """The archive that an operation wrote, named after the upload."""
    headers = summary_headers(dialect, diagnostics) + _named_like(order.files.get("file"), Path(path).suffix)
    return Reply(open(path, "rb"), ZIP if path.endswith(ZIP_SUFFIXES) else BINARY, headers)


def folder_reply(order: Order, dialect: str | None, diagnostics: list[Diagnostic]) -> Reply:
    """A zip of the folder OUTPUT."""
    folder = Folder(OUTPUT, order.limits)
    output = tempfile.TemporaryFile()  # noqa: SIM115
    write_zip(output, ((path, folder.chunks(path)) for path in folder.paths))
    output.seek(0)
    return Reply(
        output, ZIP, summary_headers(dialect, diagnostics) + _named_like(order.files.get("file"), ".zip")
    )


def _named_like(upload: Upload | None, suffix: str) -> Headers:
    return attachment(((upload and os.path.splitext(upload.name)[0]) or "mod") + suffix)
