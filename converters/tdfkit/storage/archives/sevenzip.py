"""Reads 7z archives, which Spring calls .sd7.

py7zr lists them and supplies the decoders. We drive those ourselves, since its own extraction
unpacks 128 MB at a time and reads ahead without bound.
"""

import zlib
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import py7zr
from py7zr.archiveinfo import HeaderStreamsInfo, SignatureHeader
from py7zr.properties import COMPRESSION_METHOD as METHOD
from py7zr.properties import PROPERTY

from ..files import CHUNK_BYTES
from ..limits import DICTIONARY_BYTES, dictionary_too_large
from .reader import Damage
from .sequential import SequentialArchive

# Those whose decoders can be fed and drained a little at a time.
_METHODS = {
    *(METHOD.COPY, METHOD.LZMA, METHOD.LZMA2, METHOD.MISC_DEFLATE, METHOD.MISC_BZIP2, METHOD.DELTA),
    *(METHOD.P7Z_BCJ, METHOD.BCJ_ARM, METHOD.BCJ_ARMT, METHOD.BCJ_PPC, METHOD.BCJ_SPARC, METHOD.BCJ_IA64),
}
_FEED_BYTES = 1 << 14


class _Member(NamedTuple):
    block: Any  # py7zr's Folder: members that are compressed as one stream. None for an empty file.
    start: int  # within the unpacked block
    crc: int | None


class _Block:
    """One compressed stream, read forwards."""

    def __init__(self, stream: IO[bytes], block: Any, offset: int, length: int) -> None:
        if any(coder["method"] not in _METHODS for coder in block.coders):
            raise Damage("its compression method is not supported; pack it again with LZMA")
        self._stream, self._offset = stream, offset
        self._decoder = block.get_decompressor(length, reset=True)
        block.decompressor = None  # py7zr would keep each block's dictionary in memory
        self._starved = True
        self.position = 0

    def read(self, length: int) -> bytes:
        """Feeds the decoder, but only once it has run dry."""
        if not self._starved:
            return b""
        self._stream.seek(self._offset)
        data = self._stream.read(min(length, _FEED_BYTES))
        self._offset += len(data)
        return data

    def take(self, length: int) -> Iterator[bytes]:
        end = self.position + length
        while self.position < end:
            offset = self._offset
            data = bytes(self._decoder.decompress(self, min(end - self.position, CHUNK_BYTES)))
            if not data and self._starved and offset == self._offset:
                raise Damage("it ends too soon")
            self._starved = not data
            self.position += len(data)
            yield data


class Reader(SequentialArchive[_Member]):
    """Each block is unpacked only as far as its last wanted member."""

    def list_members(self) -> None:
        self._check_header_size()
        try:
            archive = py7zr.SevenZipFile(self.stream)
        except py7zr.PasswordRequired:
            raise self.encrypted() from None
        if archive.needs_password():
            raise self.encrypted()
        self._extents: dict[Any, tuple[int, int]] = {}
        if streams := getattr(archive.header, "main_streams", None):
            offset, lengths = archive.afterheader + streams.packinfo.packpos, iter(streams.packinfo.packsizes)
            for block in streams.unpackinfo.folders:
                self._check_dictionary(block)
                length = sum(next(lengths) for _ in block.packed_indices)
                self._extents[block] = (offset, length)
                offset += length
        filled = dict.fromkeys([None, *self._extents], 0)
        # An entry without data is a folder unless it is marked as an empty file. Attributes are optional.
        empty_files = iter(archive.header.files_info.emptyfiles if archive.header.files_info else ())
        for file in archive.files:
            if (
                file.emptystream and not next(empty_files, False) and file._get_property("attributes") is None
            ) or file.is_directory:
                self.budget.charge(self.name, file.uncompressed)
            else:
                member = _Member(file.folder, filled[file.folder], file.crc32)
                self.add(file.filename, file.uncompressed, member, regular=not file.is_symlink)
            filled[file.folder] += file.uncompressed

    def _check_header_size(self) -> None:
        """The list of members may itself be compressed, and py7zr unpacks it whole."""
        signature = SignatureHeader.retrieve(self.stream)  # type: ignore[arg-type]
        self.stream.seek(signature.nextheaderofs, 1)
        if self.stream.read(1) == PROPERTY.ENCODED_HEADER:
            blocks = HeaderStreamsInfo.retrieve(self.stream).unpackinfo.folders  # type: ignore[arg-type]
            self.limits.check_file(sum(sum(block.unpacksizes) for block in blocks), self.name)
            for block in blocks:
                self._check_dictionary(block)
        self.stream.seek(0)

    def _check_dictionary(self, block: Any) -> None:
        if sum(map(_dictionary_bytes, block.coders)) > DICTIONARY_BYTES:
            raise dictionary_too_large(self.name)

    def unpack(self, paths: set[str]) -> None:
        wanted: dict[Any, list[str]] = {}
        for path in sorted(paths, key=lambda path: (self.entries[path].start, self.size(path))):
            wanted.setdefault(self.entries[path].block, []).append(path)
        for path in wanted.pop(None, ()):
            self.keep(path, ())
        for block, members in wanted.items():
            reader = _Block(self.stream, block, *self._extents[block])
            for path in members:
                for _ in reader.take(self.entries[path].start - reader.position):
                    pass
                self.keep(path, _checked(reader.take(self.size(path)), self.entries[path].crc))


def _dictionary_bytes(coder: dict[str, Any]) -> int:
    properties = coder.get("properties") or b"\0"
    if coder["method"] == METHOD.LZMA2:
        return (2 | properties[0] & 1) << (properties[0] // 2 + 11)
    return int.from_bytes(properties[1:5], "little") if coder["method"] == METHOD.LZMA else 0


def _checked(chunks: Iterator[bytes], expected: int | None) -> Iterator[bytes]:
    crc = 0
    for chunk in chunks:
        crc = zlib.crc32(chunk, crc)
        yield chunk
    if expected not in (None, crc):
        raise Damage("a member's checksum is wrong")
