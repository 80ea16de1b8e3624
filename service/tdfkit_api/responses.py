"""Sends a reply: compressed where that helps, and never as active content."""

import os
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO

from flask import Response, request

from .replies import BINARY, XLSX, ZIP, Reply

# A report or a picture holds a stranger's text, so a browser gives it no script, network or origin.
_SANDBOX = (
    "Content-Security-Policy",
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
)
_ACTIVE_TYPES = ("text/html", "image/svg")
_ONE_PACKET = 1400
_GZIP = {"level": 1, "wbits": 31}
_CHUNK = 256 * 1024


def respond(reply: Reply) -> Response:
    """The reply to the current request, as Flask takes it."""
    body, content_type, own_headers, status = reply
    headers = list(own_headers)
    if content_type.startswith(_ACTIVE_TYPES):
        headers.append(_SANDBOX)
    length = len(body) if isinstance(body, bytes) else os.fstat(body.fileno()).st_size
    compress = False
    if length > _ONE_PACKET and content_type not in (ZIP, BINARY, XLSX):
        headers.append(("Vary", "Accept-Encoding"))
        if compress := "HTTP_ACCEPT_ENCODING" in request.environ and request.accept_encodings["gzip"] > 0:
            headers.append(("Content-Encoding", "gzip"))
    if isinstance(body, bytes):
        return Response(
            zlib.compress(body, **_GZIP) if compress else body, status, headers, None, content_type
        )
    if not compress:
        headers.append(("Content-Length", str(length)))
    return Response(_stream(body, compress), status, headers, None, content_type)


def _stream(file: IO[bytes], compress: bool) -> Iterator[bytes]:
    with file:
        chunks = iter(partial(file.read, _CHUNK), b"")
        if compress:
            packer = zlib.compressobj(_GZIP["level"], wbits=_GZIP["wbits"])
            yield from filter(None, map(packer.compress, chunks))
            yield packer.flush()
        else:
            yield from chunks
