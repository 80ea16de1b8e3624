"""Converts files on disk into files on disk, and records which of them agree.

The record holds the digests of both sides as of the last conversion. So a conversion back replaces a file
that nobody has touched since, and no other.
"""

import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Unpack

from ..formats.documents import TEXT_FORMATS
from ..output.records import CachedRecord, Record, relative_key
from ..output.rule import Permit, digest
from ..output.writing import write_file, write_files
from ..storage.names import DRAFT_PREFIX
from ..storage.upload import Upload
from ..text.diagnostics import Diagnostic
from ..text.progress import track
from .convert import converted_name
from .convert_many import ConvertOptions, convert_many

__all__ = ["FolderConversion", "convert_folder", "save_converted"]

# At the top of the folder with the JSON or YAML. No listing of a mod shows a name with this prefix.
_RECORD = f"{DRAFT_PREFIX}converted"


class FolderConversion(NamedTuple):
    """Paths in the output."""

    converted: list[str]
    copied: list[str]
    refused: list[str]
    dialect: str
    diagnostics: list[Diagnostic]


def convert_folder(
    source: str | os.PathLike[str] | Upload,
    output: str | os.PathLike[str],
    *,
    to: str,
    data_only: bool = False,
    force: bool = False,
    **options: Unpack[ConvertOptions],
) -> FolderConversion:
    """Convert a mod's data files into the folder `output`, and copy the rest unless `data_only`.

    UsageError, with nothing written, if a file there was edited since the last conversion and not `force`.
    """
    output = os.fspath(output)
    with convert_many(source, to=to, output=output, **options) as batch:
        done = FolderConversion([], [], [], batch.dialect, list(batch.diagnostics))

        def members() -> Iterator[tuple[str, bytes]]:
            converted = ((file, done.converted) for file in track(batch, "Converting"))
            copies = () if data_only else ((file, done.copied) for file in batch.copies())
            for file, paths in chain(converted, copies):
                done.diagnostics.extend(file.diagnostics)
                (done.refused if file.document is None else paths).append(file.path)
                if file.document is not None:
                    yield file.path, file.document

        record = _folder_record(source, output, to)
        result = write_files(output, members(), Permit(batch.inputs, record.digests, force))
    _remember(record, batch.source_digests | result.digests)
    done.diagnostics.extend(record.warnings)
    return done


def save_converted(
    document: bytes, output: str, *, to: str, source: str | None, data: bytes | None, force: bool = False
) -> list[Diagnostic]:
    """Write the conversion of the file `source`. `data` is what that held, or None if `document` lacks some of it."""
    record, source_key, output_keys = _file_record(source, output, to)
    known = [each for key in output_keys for each in record.digests.get(key, ())]
    result = write_file(output, document, Permit([source], {"": known}, force))
    if result.digests:  # a device has none
        carried = {} if data is None else {source_key: digest(data)}
        _remember(record, dict.fromkeys(output_keys, result.digests[""]) | carried)
    return record.warnings


def _remember(record: Record, digests: dict[str, str]) -> None:
    record.save(record.digests | {path: [each] for path, each in digests.items()})


def _folder_record(source: str | os.PathLike[str] | Upload, output: str, to: str) -> Record:
    """That of the folder with the documents. An input folder gets no new one, so the user's cache serves."""
    if isinstance(source, Upload):
        return CachedRecord(source)
    documents, other = (os.fspath(source), output) if to in TEXT_FORMATS else (output, os.fspath(source))
    own = Record(os.path.join(documents, _RECORD), relative_key(other, documents), documents, any_name=True)
    if own.digests:
        return own
    cached = CachedRecord(documents, other)
    return cached if cached.digests or to in TEXT_FORMATS else own


def _file_record(source: str | None, output: str, to: str) -> tuple[Record, str, list[str]]:
    """The record, the source's key in it and the output's keys: those of a folder run, if there was one."""
    source, output = os.path.realpath(source) if source else "", os.path.realpath(output)
    document, text = map(Path, (source, output) if to in TEXT_FORMATS else (output, source))
    for folder in document.parents:
        if os.path.isfile(folder / _RECORD):
            name = document.relative_to(folder).as_posix()
            text_name = converted_name(name, "tdf")
            if text.as_posix().endswith(f"/{text_name}"):
                record = _folder_record(folder, text.as_posix().removesuffix(text_name), "tdf")
                return (record, name, [text_name]) if to in TEXT_FORMATS else (record, text_name, [name])
    # An edit to the document counts as saved only for the text that it was converted to.
    record, text_key, document_key = CachedRecord(document), f"text {text!a}", f"document for {text!a}"
    if to in TEXT_FORMATS:
        return record, document_key, [text_key]
    return record, text_key, [document_key, "document as written"]
