"""Receives the files of a request: one as the raw body, or several as multipart/form-data."""

from collections.abc import Iterator
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple
from wsgiref.types import WSGIEnvironment

from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.http import parse_options_header
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from tdfkit import Upload
from tdfkit.operations.messages import excerpt

from .problems import HttpError

IN_MEMORY_BYTES = 64 * 1024  # a larger file goes to disk, without a name, so it cannot be left behind
MAX_NAME_LENGTH = 255
_CHUNK = 256 * 1024


class Parts(NamedTuple):
    """The files that an endpoint takes."""

    required: tuple[str, ...] = ("file",)
    optional: tuple[str, ...] = ()

    @property
    def usage(self) -> str:
        """A hint on how to send them."""
        flags = " ".join(f"-F {part}=@FILE" for part in self.required)
        return f"send files as with 'curl {flags}', and options in the query string"


def receive(environ: WSGIEnvironment, parts: Parts, name: str, limit: int, files: dict[str, Upload]) -> int:
    """Fill `files`, which the caller must close even on an error, and return the body's size. `name` names `file`."""
    length = int(environ.get("CONTENT_LENGTH") or -1)
    if length > limit:
        raise _too_large(limit)
    chunks = _read_body(environ["wsgi.input"], length, limit)
    content_type = environ.get("CONTENT_TYPE", "")
    if content_type[:19].lower() == "multipart/form-data":
        _split(chunks, parse_options_header(content_type)[1].get("boundary", ""), parts, files)
        if name and "file" in files:
            files["file"] = Upload(_base_name(name), files["file"].file)
    elif parts.required == ("file",):
        file = BytesIO() if 0 <= length <= IN_MEMORY_BYTES else _spool()
        files["file"] = Upload(name and _base_name(name), file)
        for chunk in chunks:  # writelines would hold them all in memory before it spooled
            file.write(chunk)
    for part in parts.required:
        if part not in files:
            raise HttpError(400, "missing-part", f"the request has no part named '{part}'", parts.usage)
    size = 0
    for upload in files.values():
        size += upload.file.tell()
        upload.file.seek(0)
    return size


def _spool() -> IO[bytes]:
    return SpooledTemporaryFile(IN_MEMORY_BYTES)


def _read_body(stream: IO[bytes], length: int, limit: int) -> Iterator[bytes]:
    """`length` is -1 for a chunked body."""
    received = 0
    while received != length:
        try:
            chunk = stream.read(_CHUNK if length < 0 else min(_CHUNK, length - received))
        except (BlockingIOError, TimeoutError):
            raise HttpError(408, "upload-stalled", "the rest of the body did not arrive in time") from None
        except Exception:  # each server has its own errors for a broken chunk
            raise HttpError(400, "bad-body", "the body is cut short or wrongly chunked") from None
        if not chunk:
            break
        received += len(chunk)
        if received > limit:
            raise _too_large(limit)
        yield chunk
    if received < length:
        raise HttpError(400, "bad-body", f"the body ends after {received:,} of its {length:,} bytes")


def _split(chunks: Iterator[bytes], boundary: str, parts: Parts, files: dict[str, Upload]) -> None:
    """Werkzeug's form parser would decode a part that has no file name, and so change its bytes."""
    for event in _events(chunks, boundary, parts):
        if isinstance(event, Data):
            next(reversed(files.values())).file.write(event.data)
        elif event.name in files:
            raise HttpError(
                400, "bad-part", f"there are two parts named '{event.name}'", "put the files in a zip"
            )
        elif event.name in parts.required + parts.optional:
            files[event.name] = Upload(
                _base_name(event.filename) if isinstance(event, File) else "", _spool()
            )
        else:
            raise HttpError(400, "bad-part", f"no part may be named {excerpt(event.name or '')}", parts.usage)
    for part in parts.optional:
        # A form sends a file input that was left blank.
        if part in files and not files[part].name and not files[part].file.tell():
            files.pop(part).file.close()


def _events(chunks: Iterator[bytes], boundary: str, parts: Parts) -> Iterator[Field | File | Data]:
    decoder = MultipartDecoder(boundary.encode("latin-1", "replace"), max_form_memory_size=2 * _CHUNK)
    while boundary:
        try:
            event = decoder.next_event()
        except ValueError:
            break
        if isinstance(event, Epilogue):
            return
        if isinstance(event, NeedData):
            if decoder.complete:
                break
            try:
                decoder.receive_data(next(chunks, None))
            except RequestEntityTooLarge:  # no boundary, or no end to a part's headers
                break
        elif isinstance(event, Field | File | Data):
            yield event
    raise HttpError(400, "bad-body", "the body is not well-formed multipart/form-data", parts.usage)


def _base_name(name: str) -> str:
    """Some clients send a whole path."""
    return name.replace("\\", "/").rpartition("/")[2][-MAX_NAME_LENGTH:]


def _too_large(limit: int) -> HttpError:
    return HttpError(
        413, "upload-too-large", f"the request's body is larger than {limit:,} bytes, which is the limit"
    )
