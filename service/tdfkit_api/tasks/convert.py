"""Converts one document, or every data file of an archive."""

from collections.abc import Iterator

from tdfkit import Diagnostic, InputError
from tdfkit.operations.convert import FORM_GROWTH, Conversion, convert_document, converted_name, find_codec
from tdfkit.operations.convert_many import Batch, convert_many
from tdfkit.operations.opening import is_archive

from ..replies import JSON, Reply, as_objects, attachment, dump_json, summary_headers
from .inputs import TaskInput
from .outputs import archive_reply, envelope, zipped

DIAGNOSTICS_MEMBER = "tdfkit-diagnostics.json"
_UTF8_TYPES = {"json": JSON, "yaml": "application/yaml"}


def convert(given: TaskInput) -> Reply:
    """The document itself, a zip for an archive, or either in an envelope."""
    name, file = given.files["file"]
    if is_archive(file, name):
        return _convert_archive(given)
    options, to = given.options, given.options["to"]
    data = file.read(FORM_GROWTH * given.limits.file_bytes + 1)
    result = convert_document(
        data,
        to,
        options.get("source"),
        options.get("dialect"),
        options.get("encoding"),
        options["plain"],
        options["lenient"],
        name,
        limits=given.limits,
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


def _convert_archive(given: TaskInput) -> Reply:
    choices = given.pick("to", "dialect", "encoding", "plain", "lenient")
    with convert_many(given.files["file"], **choices, limits=given.limits) as batch:
        diagnostics = list(batch.diagnostics)
        archive = zipped(_members(batch, diagnostics, given.options["data_only"]))
    return archive_reply(given, archive, f"-{choices['to']}.zip", batch.dialect, diagnostics)


def _members(
    batch: Batch, diagnostics: list[Diagnostic], data_only: bool
) -> Iterator[tuple[str, list[bytes]]]:
    """Adds each file's diagnostics to `diagnostics`, which end the zip."""
    converted = 0
    for file in batch:
        diagnostics += file.diagnostics
        if file.document is not None:
            converted += 1
            yield file.path, [file.document]
    if not converted:
        raise InputError(*diagnostics)
    for file in () if data_only else batch.copies():
        diagnostics += file.diagnostics
        if file.document is not None and file.path != DIAGNOSTICS_MEMBER:
            yield file.path, [file.document]
    yield DIAGNOSTICS_MEMBER, [dump_json({"diagnostics": as_objects(diagnostics)})]
