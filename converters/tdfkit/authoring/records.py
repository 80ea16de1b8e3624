"""What tdfkit remembers about a project: the files that builds made, and the findings that an import brought."""

import os
import re
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import orjson

from ..sources.files import Files
from ..sources.names import split_document_name
from ..syntax.diagnostics import Diagnostic
from ..syntax.errors import InputError
from .contents import STATE_FOLDER

OUTPUTS = f"{STATE_FOLDER}/outputs.json"
IMPORTED = f"{STATE_FOLDER}/imported.json"

Made = dict[str, dict[str, list[str]]]  # output -> path in it ("" for an archive) -> digests


def dump(record: object) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)


def load(data: bytes, name: str) -> Made:
    """Both records map names to maps of names to lists of text."""
    try:
        record: Any = orjson.loads(data)
        lists = [texts for inner in record.values() for texts in inner.values()]
        if all(isinstance(texts, list) and all(isinstance(text, str) for text in texts) for texts in lists):
            return dict(record)
    except (ValueError, AttributeError):
        pass
    hint = "Restore it from version control, or delete it."
    raise InputError(Diagnostic("bad-record", "error", "this record of tdfkit's is damaged", name, hint=hint))


def load_from(files: Files, path: str) -> Made:
    return load(files.read(path), path) if path in files.paths else {}


def outputs_inside(files: Files, home: str) -> list[str]:
    """The outputs of earlier builds, which are no part of the mod."""
    return [output for output in load_from(files, home + OUTPUTS) if not output.startswith("../")]


def output_key(output: str, home: str) -> str:
    """An output's name in the record. It is relative, so that it holds in a clone too."""
    try:
        return os.path.relpath(os.path.realpath(output), os.path.realpath(home)).replace(os.sep, "/")
    except ValueError:  # another drive
        return os.path.realpath(output)


def checksum(data: bytes) -> str:
    """Of a text file, whatever git does to its line ends."""
    return format(zlib.crc32(data.replace(b"\r", b"")), "08x")


def import_record(checksums: Mapping[str, str], findings: Iterable[Diagnostic], context: str) -> bytes:
    """`context` names whatever else the findings depend on."""
    record: Made = {"": {"context": [context]}}
    for path, value in checksums.items():
        record[path] = {"": [value]}
    for finding in findings:
        record.setdefault(finding.file, {}).setdefault(finding.code, []).append(_gist(finding))
    return dump(record)


def inherited(findings: list[Diagnostic], files: Files, home: str, context: str) -> set[int]:
    """The positions of the findings that the mod had when it was imported. Their files start at `home`."""
    record = load_from(files, home + IMPORTED)
    if not record:
        return set()
    known: set[int] = set()
    everywhere = {gist for codes in record.values() for gists in codes.values() for gist in gists}
    for index, finding in enumerate(findings):
        gists = record.get(split_document_name(finding.file)[0], {}).get(finding.code, [])
        if _gist(finding) in gists:
            gists.remove(_gist(finding))
            known.add(index)
        elif finding.file.lower().startswith("templates/") and _gist(finding) in everywhere:
            known.add(index)
    if record.get("", {}).get("context") != [context]:
        # A base or a newer lint finds more, and words it otherwise, in files that nobody has touched.
        named = {finding.file for finding in findings} & {path[len(home) :] for path in files.paths}
        untouched = {
            name
            for name in named
            if (sums := record.get(split_document_name(name)[0], {}).get(""))
            and sums == [checksum(files.read(home + name))]
        }
        known.update(index for index, finding in enumerate(findings) if finding.file in untouched)
    return known


def _gist(finding: Diagnostic) -> str:
    """The message without the places that it mentions, which move."""
    message = finding.message.partition("; the dialect ta was only assumed")[0]  # a project names its dialect
    return re.sub(r"[^\s']*/[^\s']*|(?<=line )\d+|\.ya?ml(:\d+)?", "", message)
