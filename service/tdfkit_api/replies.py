"""An answer as plain data, so that a job can make one in another process."""

import json
import re
from collections.abc import Iterable
from typing import IO, NamedTuple
from urllib.parse import quote

import orjson

from tdfkit import Diagnostic

from .hints import for_web

JSON = "application/json"
ZIP = "application/zip"
BINARY = "application/octet-stream"
TEXT = "text/plain; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MEDIA_TYPES = {  # by the value of `format`
    "json": JSON,
    "text": TEXT,
    "github": TEXT,
    "markdown": "text/markdown; charset=utf-8",
    "notes": "text/markdown; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "sarif": "application/sarif+json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": XLSX,
}

DIALECT_HEADER = "X-Tdfkit-Dialect"
WARNINGS_HEADER = "X-Tdfkit-Warnings"
ERRORS_HEADER = "X-Tdfkit-Errors"

Headers = tuple[tuple[str, str], ...]


class Reply(NamedTuple):
    """A body that is a file is open at its start, and whoever sends it closes it."""

    body: bytes | IO[bytes]
    content_type: str
    headers: Headers = ()
    status: int = 200


def dump_json(value: object) -> bytes:
    """Compact JSON."""
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:  # a name with an undecodable byte, or a number past 64 bits
        return json.dumps(value, separators=(",", ":")).encode()


def as_objects(diagnostics: Iterable[Diagnostic]) -> list[dict[str, object]]:
    """Diagnostics as they appear in JSON."""
    return [diagnostic.to_dict() for diagnostic in for_web(diagnostics)]


def summary_headers(dialect: str | None, diagnostics: list[Diagnostic]) -> Headers:
    """The dialect, and each code of a warning or an error once. Codes are ours, never a user's text."""
    headers: Headers = ((DIALECT_HEADER, dialect),) if dialect else ()
    if diagnostics:
        for header, severity in ((WARNINGS_HEADER, "warning"), (ERRORS_HEADER, "error")):
            if codes := {found.code for found in diagnostics if found.severity == severity}:
                headers += ((header, ", ".join(sorted(codes))),)
    return headers


def attachment(name: str) -> Headers:
    """Offers a file name (RFC 6266), which may be a user's text."""
    name = "".join(filter(str.isprintable, name[-200:]))
    in_ascii = re.sub(r"[^A-Za-z0-9 .()+-]", "_", name)
    exact = "" if in_ascii == name else f"; filename*=UTF-8''{quote(name, safe='')}"
    return (("Content-Disposition", f'attachment; filename="{in_ascii}"{exact}'),)
