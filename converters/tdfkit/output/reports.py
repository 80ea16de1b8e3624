"""Writes reports. One replaces whatever has its name, unless that is a mod's file."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

import orjson

from ..mods.layouts import is_data_name
from ..storage.names import ARCHIVE_SUFFIXES, CONFIG_NAME, is_inside, split_document_name
from .records import CachedRecord
from .rule import Permit, digest, digest_of_file
from .writing import write_file, write_files

_HINT = "A report replaces no file of a mod. Name another output, or delete this file."


def write_report(path: str | os.PathLike[str], data: bytes, inputs: Iterable[object] = ()) -> None:
    """`inputs` are the sources that the report is about, as the user named them."""
    path, inputs = os.fspath(path), list(inputs)
    if not _belongs_to_mod(path, inputs):
        write_file(path, data, Permit(inputs, force=True))
        return
    record = CachedRecord(path)
    write_file(path, data, Permit(inputs, record.digests, _has_same_keys(path, data), _HINT))
    record.save({"": [digest(data)]})


def write_reports(
    folder: str | os.PathLike[str], files: Mapping[str, bytes], inputs: Iterable[object] = ()
) -> None:
    """As `write_report`, for several files below one folder."""
    folder, inputs = os.fspath(folder), list(inputs)
    targets = {path: os.path.join(folder, path) for path in files}
    guarded = {path for path, target in targets.items() if _belongs_to_mod(target, inputs)}
    record = CachedRecord(folder if guarded else None)
    free = {path: [digest_of_file(targets[path]) or ""] for path in files.keys() - guarded}
    result = write_files(folder, files.items(), Permit(inputs, record.digests | free, hint=_HINT))
    record.save(record.digests | {path: [result.digests[path]] for path in guarded})


def _belongs_to_mod(path: str, inputs: list[object]) -> bool:
    """Whether it lies in an input, or has a name that only a mod's file has, as in a base or a work tree."""
    name = os.path.basename(os.path.realpath(path)).lower()
    return (
        name == CONFIG_NAME
        or name.endswith((*ARCHIVE_SUFFIXES, ".lua"))
        or is_data_name(split_document_name(name)[0])
        or any(isinstance(source, str | os.PathLike) and is_inside(path, source) for source in inputs)
    )


def _has_same_keys(path: str, report: bytes) -> bool:
    """Whether the file is a JSON report of the same kind, which may have been written on another machine."""
    if path.lower().endswith((".json", ".sarif")) and os.path.isfile(path):
        with suppress(ValueError, AttributeError), open(path, "rb") as file:
            old, new = orjson.loads(file.read()).keys(), orjson.loads(report).keys()
            return len(old) > 1 and bool(old <= new)  # a later release may have added keys
    return False
