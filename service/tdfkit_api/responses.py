"""Sends a reply: compressed where that helps, and never as active content."""

import os
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from http import HTTPStatus
from typing import IO
from wsgiref.types import WSGIEnvironment

from flask import Response
from werkzeug.http import parse_accept_header

from .replies import BINARY, ZIP, Reply

# A report or a picture holds a stranger's text, so a browser gives it no script, network or origin.
_SANDBOX = ("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'")
_ACTIVE_TYPES = ("text/html", "image/svg")
_STATUS_LINES = {status.value: f"{status.value} {status.phrase}" for status in HTTPStatus}
_ONE_PACKET = 1400
_GZIP = {"level": 1, "wbits": 31}
_CHUNK = 256 * 1024


def to_response(reply: Reply, environ: WSGIEnvironment) -> Response:
    """The reply as Flask takes it."""
    status, headers, body = to_wsgi(reply, environ)
    return Response(body, status, headers)


def to_wsgi(reply: Reply, environ: WSGIEnvironment) -> tuple[str, list[tuple[str, str]], Iterable[bytes]]:
    """The status line, the headers and the body."""
    body, content_type, own_headers, status = reply
    headers = [("Content-Type", content_type), *own_headers]
    if content_type.startswith(_ACTIVE_TYPES):
        headers.append(_SANDBOX)
    length = len(body) if isinstance(body, bytes) else os.fstat(body.fileno()).st_size
    compress = False
    if length > _ONE_PACKET and content_type not in (ZIP, BINARY):
        headers.append(("Vary", "Accept-Encoding"))
        if compress := _accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING")):
            headers.append(("Content-Encoding", "gzip"))
    if isinstance(body, bytes):
        body = zlib.compress(body, **_GZIP) if compress else body
        headers.append(("Content-Length", str(len(body))))
    elif not compress:
        headers.append(("Content-Length", str(length)))
    return _STATUS_LINES[status], headers, [body] if isinstance(body, bytes) else _stream(body, compress)


@lru_cache(64)
def _accepts_gzip(header: str | None) -> bool:
    return parse_accept_header(header).quality("gzip") > 0


def _stream(file: IO[bytes], compress: bool) -> Iterator[bytes]:
    with file:
        chunks = iter(partial(file.read, _CHUNK), b"")
        if compress:
            packer = zlib.compressobj(_GZIP["level"], wbits=_GZIP["wbits"])
            yield from filter(None, map(packer.compress, chunks))
            yield packer.flush()
        else:
            yield from chunks
