"""Converts one document, or every data file of an archive."""

import tempfile
from base64 import b64encode
from collections.abc import Iterator

from tdfkit.formats.documents import TEXT_FORMATS
from tdfkit.operations.convert import Conversion, convert_document, converted_name
from tdfkit.operations.convert_many import convert_many
from tdfkit.sources.archives import is_archive
from tdfkit.sources.archives.zip import write_zip
from tdfkit.syntax.diagnostics import Diagnostic
from tdfkit.syntax.errors import InputError
from tdfkit.syntax.text import find_codec

from ..replies import JSON, ZIP, Reply, as_objects, attachment, dump_json, summary_headers
from .order import Order

DIAGNOSTICS_MEMBER = "tdfkit-diagnostics.json"
_TYPES = {"json": JSON, "yaml": "application/yaml"}


def convert(order: Order) -> Reply:
    """The document itself, a zip for an archive, or either in an envelope."""
    name, file = order.files["file"]
    if is_archive(file, name):
        return _convert_archive(order)
    options, to = order.options, order.options["to"]
    data = file.read(order.limits.file_bytes + 1)
    order.limits.check_file(len(data), name)
    result = convert_document(
        data,
        to,
        options.get("source"),
        options.get("dialect"),
        options.get("encoding"),
        options["plain"],
        options["lenient"],
        name,
    )
    headers = summary_headers(result.dialect, result.diagnostics)
    if options["envelope"]:
        return Reply(_envelope(result, to), JSON, headers)
    if name:
        headers += attachment(converted_name(name, to))
    return Reply(result.document, _TYPES.get(to) or f"text/plain; charset={result.encoding}", headers)


def _convert_archive(order: Order) -> Reply:
    upload = order.files["file"]
    choices = order.pick("to", "dialect", "encoding", "plain", "lenient")
    output = tempfile.TemporaryFile()  # noqa: SIM115
    with convert_many(upload, **choices, limits=order.limits) as batch:
        diagnostics: list[Diagnostic] = batch.diagnostics

        def members() -> Iterator[tuple[str, list[bytes]]]:
            converted = 0
            for file in batch:
                diagnostics.extend(file.diagnostics)
                if file.document is not None:
                    converted += 1
                    yield file.path, [file.document]
            if not converted:
                raise InputError(*diagnostics)
            yield DIAGNOSTICS_MEMBER, [dump_json({"diagnostics": as_objects(diagnostics)})]

        write_zip(output, members())
    output.seek(0)
    headers = summary_headers(batch.dialect, diagnostics)
    if order.options["envelope"]:
        return Reply(
            _envelope(Conversion(output.read(), batch.dialect, "", diagnostics), "zip"), JSON, headers
        )
    return Reply(output, ZIP, headers + attachment(f"{upload.name or 'mod'}.{choices['to']}.zip"))


def _envelope(result: Conversion, form: str) -> bytes:
    text = None
    if form in TEXT_FORMATS:
        text = find_codec(result.encoding).decode(result.document, "replace")
    elif form != "zip":
        text = result.document.decode()
    return dump_json(
        {
            "format": form,
            "document": text,
            "document_base64": None if form in _TYPES else b64encode(result.document).decode(),
            "dialect": result.dialect,
            "encoding": result.encoding or None,
            "diagnostics": as_objects(result.diagnostics),
        }
    )
