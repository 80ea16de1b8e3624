"""What tdfkit remembers about a project: the files that builds made, and the findings that an import brought."""

import os
from typing import Any

import orjson

from ..storage.files import Files
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from .contents import STATE_FOLDER

OUTPUTS = f"{STATE_FOLDER}/outputs.json"
IMPORTED = f"{STATE_FOLDER}/imported.json"

Record = dict[str, dict[str, list[str]]]  # of outputs: output -> path in it ("" for an archive) -> digests


def dump(record: object) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)


def load(data: bytes, name: str) -> Record:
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


def load_from(files: Files, path: str) -> Record:
    return load(files.read(path), path) if path in files.paths else {}


def outputs_inside(files: Files, home: str) -> list[str]:
    """The outputs of earlier builds, which are no part of the mod."""
    return [output for output in load_from(files, home + OUTPUTS) if not output.startswith("../")]


def output_key(output: str, home: str) -> str:
    """An output's name in the record. It is relative, so that it holds in a clone too."""
    try:
        key = os.path.relpath(os.path.realpath(output), os.path.realpath(home)).replace(os.sep, "/")
    except ValueError:  # another drive
        key = os.path.realpath(output)
    return key.encode(errors="backslashreplace").decode()
