"""Reads HPI archives of version 1 (Total Annihilation) and 2 (Kingdoms). No offset in one is trusted."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from ...text.diagnostics import Diagnostic
from ..names import LONGEST_PATH
from . import hpi_format as hpi
from .hpi_codec import checksum, decipher, unpack_lz77, unscramble
from .reader import Archive, Damage


class _File(NamedTuple):
    offset: int
    packed: bool
    date: int = 0


class Reader(Archive[_File]):
    """Members keep their stored order, in which the game lists them."""

    def list_members(self) -> None:
        self._length = self.stream.seek(0, 2)
        self._key: int | None = None
        self._visited: set[int] = set()
        self._version = int.from_bytes(self._bytes(4, 4), "little")
        try:
            if self._version == hpi.VERSION_1:
                self.hpi_version = 1
                self._list_version_1()
            elif self._version == hpi.VERSION_2:
                self.hpi_version = 2
                self._list_version_2()
            else:
                raise Damage("it is a saved game, or an unknown version of HPI")
        except struct.error:
            raise Damage("its directory points outside itself") from None
        lost = sum(file.offset >= self._length and self.size(path) > 0 for path, file in self.entries.items())
        if lost and not self._has_trailer():  # with its ending, only those members are damaged
            raise Damage(f"it is cut short, and {lost} of its {len(self.entries)} files lie past its end")

    def _has_trailer(self) -> bool:
        self.stream.seek(max(self._length - len(hpi.V1_TRAILER), 0))
        trailer = self.stream.read(len(hpi.V1_TRAILER))
        return trailer[:10] == hpi.V1_TRAILER[:10] and trailer[14:] == hpi.V1_TRAILER[14:]  # any year

    def in_order(self, paths: list[str]) -> list[str]:
        return paths

    def archive(self, path: str) -> str:
        return self.name

    def date(self, path: str) -> int:
        return self.entries[path].date

    def _list_version_1(self) -> None:
        _, _, end, key, root = hpi.V1_HEADER.unpack(self._bytes(0, hpi.V1_HEADER.size))
        if not self._has_trailer():
            message = "the archive does not end with Cavedog's copyright line, so the game skips it silently"
            hint = "Download it again, or unpack it and pack it anew."
            self.diagnostics.append(Diagnostic("archive-trailer", "warning", message, self.name, hint=hint))
        if key := key & 0xFF:
            self._key = (key << 2 | key >> 6) & 0xFF
        self.limits.check_file(min(end, self._length), self.name)
        directory = self._bytes(0, end)
        pending = [("", root)]
        while pending:
            folder, node = pending.pop()
            self._enter(node)
            count, first = hpi.V1_NODE.unpack_from(directory, node)
            subfolders = []
            for index in range(count):
                name, record, flags = hpi.V1_ENTRY.unpack_from(directory, first + index * hpi.V1_ENTRY.size)
                path = _join(folder, directory, name)
                if flags & 1:
                    self.budget.charge(self.name)
                    subfolders.append((f"{path}/", record))
                else:
                    offset, size, method = hpi.V1_FILE.unpack_from(directory, record)
                    self.add(path, size, _File(offset, method != hpi.STORED))
            pending += reversed(subfolders)

    def _list_version_2(self) -> None:
        header = hpi.V2_HEADER.unpack(self._bytes(0, hpi.V2_HEADER.size))
        directory, names = self._block(*header[2:4]), self._block(*header[4:6])
        pending = [("", 0)]
        while pending:
            folder, node = pending.pop()
            self._enter(node)
            _, first_folder, folders, first_file, files = hpi.V2_FOLDER.unpack_from(directory, node)
            for index in range(files):
                record = first_file + index * hpi.V2_FILE.size
                name, offset, size, packed, date, _ = hpi.V2_FILE.unpack_from(directory, record)
                self.add(_join(folder, names, name), size, _File(offset, packed != 0, date))
            for index in reversed(range(folders)):
                record = first_folder + index * hpi.V2_FOLDER.size
                self.budget.charge(self.name)
                pending.append(
                    (f"{_join(folder, names, hpi.V2_FOLDER.unpack_from(directory, record)[0])}/", record)
                )

    def _enter(self, node: int) -> None:
        if node in self._visited:
            raise Damage("its folders form a cycle")
        self._visited.add(node)

    def _block(self, offset: int, length: int) -> bytes:
        self.limits.check_file(min(length, self._length), self.name)
        block = self._bytes(offset, length)
        if not block.startswith(hpi.CHUNK_MARK):
            return block
        size = hpi.CHUNK.unpack_from(block)[5]
        self.limits.check_file(size, self.name)
        return b"".join(self._chunk(offset, size))

    def chunks(self, path: str) -> Iterator[bytes]:
        offset, packed, _ = self.entries[path]
        size = self.size(path)
        try:
            if not packed:
                yield from self._pieces(offset, size)
            elif self._version == hpi.VERSION_2:
                yield from self._chunk(offset, size)
            else:
                count = -(-size // hpi.CHUNK_SIZE)
                lengths = struct.unpack(f"<{count}I", self._bytes(offset, 4 * count))
                offset += 4 * count
                for length in lengths:
                    yield from self._chunk(offset, min(size, hpi.CHUNK_SIZE))
                    offset += length
                    size -= hpi.CHUNK_SIZE
        except (Damage, zlib.error) as error:
            raise self.damaged(error, path) from error

    def _chunk(self, offset: int, size: int) -> Iterator[bytes]:
        header = hpi.CHUNK.unpack(self._bytes(offset, hpi.CHUNK.size))
        mark, _, method, scrambled, length, unpacked, expected = header
        # No packer doubles its input; a longer payload could make many members cost the whole archive each.
        if mark != hpi.CHUNK_MARK or unpacked != size or length > 2 * size + 1024:
            raise Damage("a chunk's header is damaged")
        payload = self._payload(offset + hpi.CHUNK.size, length, scrambled, expected)
        if method == hpi.ZLIB:
            yield from _inflate(payload, size)
            return
        if method not in (hpi.LZ77, hpi.STORED):
            raise Damage(f"a chunk has the unknown compression method {method}")
        self.limits.check_file(size, self.name)
        data = unpack_lz77(b"".join(payload), size) if method == hpi.LZ77 else b"".join(payload)
        if data is None or len(data) != size:
            raise Damage("a chunk does not unpack to its stated size")
        yield data

    def _payload(self, offset: int, length: int, scrambled: int, expected: int) -> Iterator[bytes]:
        total = done = 0
        for piece in self._pieces(offset, length):
            total += checksum(piece)
            if done + len(piece) == length and total & 0xFFFFFFFF != expected:
                raise Damage("a chunk's checksum is wrong")
            yield unscramble(piece, done) if scrambled else piece
            done += len(piece)

    def _pieces(self, offset: int, length: int) -> Iterator[bytes]:
        for start in range(0, length, 2 * hpi.CHUNK_SIZE):
            yield self._bytes(offset + start, min(2 * hpi.CHUNK_SIZE, length - start))

    def _bytes(self, offset: int, length: int) -> bytes:
        if length and offset + length > self._length:
            raise Damage("it is cut short, or points past its end")
        self.stream.seek(offset)
        data = self.stream.read(length)
        return data if self._key is None else decipher(data, self._key, offset)


def _join(folder: str, names: bytes, offset: int) -> str:
    end = names.find(b"\0", offset, offset + LONGEST_PATH - len(folder))
    if end <= offset or min(names[offset:end]) < ord(" "):
        raise Damage("a name is damaged or too long")
    return folder + names[offset:end].decode(hpi.NAME_ENCODING, "replace")


def _inflate(payload: Iterator[bytes], size: int) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for piece in payload:
        while size >= 0 and (data := inflater.decompress(piece, hpi.CHUNK_SIZE)):
            piece = inflater.unconsumed_tail
            size -= len(data)
            if size >= 0:
                yield data
    if size:
        raise Damage("a chunk does not unpack to its stated size")
