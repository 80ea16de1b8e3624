"""Converts one document, or every data file of an archive."""

from collections.abc import Iterator

from tdfkit.operations.convert import Conversion, convert_document, converted_name
from tdfkit.operations.convert_many import Batch, convert_many
from tdfkit.storage.archives import is_archive
from tdfkit.text.diagnostics import Diagnostic
from tdfkit.text.encodings import find_codec
from tdfkit.text.errors import InputError

from ..replies import JSON, Reply, as_objects, attachment, dump_json, summary_headers
from .order import Order
from .outputs import archive_reply, envelope, zipped

DIAGNOSTICS_MEMBER = "tdfkit-diagnostics.json"
_UTF8_TYPES = {"json": JSON, "yaml": "application/yaml"}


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
    if options["envelope"]:
        return _in_envelope(result, to)
    headers = summary_headers(result.dialect, result.diagnostics)
    if name:
        headers += attachment(converted_name(name, to))
    return Reply(result.document, _UTF8_TYPES.get(to) or f"text/plain; charset={result.encoding}", headers)


def _in_envelope(result: Conversion, to: str) -> Reply:
    document, dialect, encoding, diagnostics = result
    if to in _UTF8_TYPES:
        return envelope(to, dialect, diagnostics, text=document.decode(), encoding=encoding)
    text = find_codec(encoding).decode(document, "replace")
    return envelope(to, dialect, diagnostics, text=text, exact=document, encoding=encoding)


def _convert_archive(order: Order) -> Reply:
    choices = order.pick("to", "dialect", "encoding", "plain", "lenient")
    with convert_many(order.files["file"], **choices, limits=order.limits) as batch:
        diagnostics = list(batch.diagnostics)
        archive = zipped(_members(batch, diagnostics))
    return archive_reply(order, archive, f"-{choices['to']}.zip", batch.dialect, diagnostics)


def _members(batch: Batch, diagnostics: list[Diagnostic]) -> Iterator[tuple[str, list[bytes]]]:
    """Adds each file's diagnostics to `diagnostics`, which end the zip."""
    converted = 0
    for file in batch:
        diagnostics += file.diagnostics
        if file.document is not None:
            converted += 1
            yield file.path, [file.document]
    if not converted:
        raise InputError(*diagnostics)
    yield DIAGNOSTICS_MEMBER, [dump_json({"diagnostics": as_objects(diagnostics)})]
