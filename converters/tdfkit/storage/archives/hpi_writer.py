"""Writes HPI archives with zlib and no cipher. The same members always give the same bytes."""

import zlib
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from ...text.diagnostics import Diagnostic
from ...text.errors import InputError
from ..files import Members
from ..limits import past_limit
from . import hpi_format as hpi
from .hpi_codec import checksum, scramble

_LARGEST = (1 << 32) - 1
# 2020-01-01. Kingdoms takes the newest copy of a file, so this must be later than the game's own.
_DATE = 1_577_836_800


class _Folder(NamedTuple):
    name: bytes
    folders: dict[bytes, "_Folder"]  # by upper-cased name, since the game does not merge Units and units
    files: list[tuple[bytes, Iterable[bytes]]]


def write_version_1(stream: IO[bytes], members: Members) -> None:
    """Write what Total Annihilation mounts, at the start of a seekable stream."""
    directory = bytearray(hpi.V1_HEADER.size + hpi.V1_NODE.size)
    records: list[tuple[int, bytes, Iterable[bytes]]] = []
    pending = [(_arrange(members), hpi.V1_HEADER.size)]
    for folder, node in pending:
        entries: list[tuple[bytes, Iterable[bytes] | _Folder]] = [*folder.files]
        entries += [(inner.name, inner) for inner in folder.folders.values()]
        first = _reserve(directory, len(entries) * hpi.V1_ENTRY.size)
        hpi.V1_NODE.pack_into(directory, node, len(entries), first)
        for index, (name, content) in enumerate(entries):
            name_at = _append_name(directory, name)
            if isinstance(content, _Folder):
                record = _reserve(directory, hpi.V1_NODE.size)
                pending.append((content, record))
            else:
                record = _reserve(directory, hpi.V1_FILE.size)
                records.append((record, name, content))
            place = first + index * hpi.V1_ENTRY.size
            hpi.V1_ENTRY.pack_into(directory, place, name_at, record, isinstance(content, _Folder))
    hpi.V1_HEADER.pack_into(directory, 0, hpi.MAGIC, hpi.VERSION_1, len(directory), 0, hpi.V1_HEADER.size)
    stream.write(directory)
    for record, name, chunks in records:
        offset = stream.tell()
        packed = [(len(block), _chunk(zlib.compress(block), len(block))) for block in _blocks(chunks)]
        stream.writelines(len(chunk).to_bytes(4, "little") for _, chunk in packed)
        stream.writelines(chunk for _, chunk in packed)
        size = sum(length for length, _ in packed)
        _check_size(max(size, stream.tell()), name)
        hpi.V1_FILE.pack_into(directory, record, offset, size, hpi.ZLIB if size else hpi.STORED)
    stream.write(hpi.V1_TRAILER)
    _write_at_start(stream, bytes(directory))


def write_version_2(stream: IO[bytes], members: Members) -> None:
    """Write what Kingdoms mounts, at the start of a seekable stream."""
    directory, names = bytearray(hpi.V2_FOLDER.size), bytearray()
    pending = [(_arrange(members), 0)]
    stream.write(bytes(hpi.V2_HEADER.size))
    for folder, node in pending:
        folders = _reserve(directory, len(folder.folders) * hpi.V2_FOLDER.size)
        pending += [
            (inner, folders + n * hpi.V2_FOLDER.size) for n, inner in enumerate(folder.folders.values())
        ]
        counts = (folders, len(folder.folders), len(directory), len(folder.files))
        hpi.V2_FOLDER.pack_into(directory, node, _append_name(names, folder.name), *counts)
        for name, chunks in folder.files:
            deflater, size, payload = zlib.compressobj(), 0, []
            for piece in chunks:
                size += len(piece)
                payload.append(deflater.compress(piece))
            _check_size(size, name)
            chunk = _chunk(b"".join([*payload, deflater.flush()]), size) if size else b""
            _check_size(stream.tell() + len(chunk), name)
            directory += hpi.V2_FILE.pack(
                _append_name(names, name), stream.tell(), size, len(chunk), _DATE, 0
            )
            stream.write(chunk)
    blocks: list[int] = []
    for block in (directory, names):
        blocks += stream.tell(), stream.write(_chunk(zlib.compress(block), len(block)))
    _check_size(stream.tell(), b"")
    _write_at_start(stream, hpi.V2_HEADER.pack(hpi.MAGIC, hpi.VERSION_2, *blocks, hpi.V2_HEADER.size, 0))


def _arrange(members: Members) -> _Folder:
    root = _Folder(b"", {}, [])
    for path, chunks in members:
        try:
            *parents, name = path.encode(hpi.NAME_ENCODING).split(b"/")
        except UnicodeEncodeError:
            message = "an HPI archive can hold only names in Windows-1252"
            raise InputError(Diagnostic("unsafe-path", "error", message, path)) from None
        folder = root
        for parent in parents:
            folder = folder.folders.setdefault(parent.upper(), _Folder(parent, {}, []))
        folder.files.append((name, chunks))
    return root


def _reserve(block: bytearray, length: int) -> int:
    block += bytes(length)
    return len(block) - length


def _append_name(block: bytearray, name: bytes) -> int:
    block += name + b"\0"
    return len(block) - len(name) - 1


def _blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut to the format's chunk size."""
    rest = b""
    for chunk in chunks:
        rest += chunk
        whole = len(rest) - len(rest) % hpi.CHUNK_SIZE
        yield from (rest[start : start + hpi.CHUNK_SIZE] for start in range(0, whole, hpi.CHUNK_SIZE))
        rest = rest[whole:]
    if rest:
        yield rest


def _chunk(deflated: bytes, size: int) -> bytes:
    payload = scramble(deflated)
    return hpi.CHUNK.pack(hpi.CHUNK_MARK, 2, hpi.ZLIB, 1, len(payload), size, checksum(payload)) + payload


def _check_size(size: int, name: bytes) -> None:
    if size > _LARGEST:
        raise past_limit(
            "archive-too-large", "an HPI archive would pass 4 GiB", name.decode(hpi.NAME_ENCODING)
        )


def _write_at_start(stream: IO[bytes], data: bytes) -> None:
    stream.seek(0)
    stream.write(data)
    stream.seek(0, 2)
