"""Reads and writes zip archives, which Spring calls .sdz."""

import stat
import zipfile
from collections.abc import Iterator
from typing import IO

from ..files import CHUNK_BYTES, Members
from ..limits import Limits
from .reader import Archive, Damage

_ENCRYPTED = 1
_UNIX = 3
_ENTRY_MARK = b"PK\x01\x02"
# zipfile puts no bound on what one read of a bzip2 or LZMA member unpacks to, and no game reads them.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class _EntryCounter:
    """Refuses a directory of too many entries as it is read, before zipfile makes an object of each."""

    def __init__(self, stream: IO[bytes], limits: Limits, name: str) -> None:
        self._stream, self._limits, self._name = stream, limits, name
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable
        self.listing = True

    def read(self, length: int = -1, /) -> bytes:
        if not self.listing or length < 0:  # zipfile reads to the end only to find the directory
            return self._stream.read(length)
        self._limits.check_file(length, self._name)
        data = self._stream.read(length)
        self._limits.check_members(data.count(_ENTRY_MARK), self._name)
        return data


class Reader(Archive[zipfile.ZipInfo]):
    """Members are unpacked one by one, as they are asked for."""

    def list_members(self) -> None:
        counter = _EntryCounter(self.stream, self.limits, self.name)
        try:
            self._zip = self.resources.enter_context(zipfile.ZipFile(counter))
        except zipfile.BadZipFile:
            raise Damage("its directory is missing or damaged, as when a download is cut short") from None
        counter.listing = False
        for member in self._zip.infolist():
            if member.flag_bits & _ENCRYPTED:
                raise self.encrypted()
            if _ENTRY_MARK in member.orig_filename.encode() + member.extra + member.comment:
                raise Damage("its directory is damaged")  # a wrong length swallowed the entries that follow
            if member.filename.endswith(("/", "\\")):
                self.budget.charge(self.name)
            else:
                link = stat.S_ISLNK(member.external_attr >> 16)
                self.add(member.filename, member.file_size, member, regular=not link)

    def chunks(self, path: str) -> Iterator[bytes]:
        member = self.entries[path]
        with self.reading(path):
            if member.compress_type not in _METHODS:
                raise Damage("it is not compressed with Deflate; zip it again with that method")
            with self._zip.open(member) as file:
                while chunk := file.read(CHUNK_BYTES):
                    yield chunk
                if file.tell() != member.file_size:
                    raise Damage("it ends too soon")


def write_zip(stream: IO[bytes], members: Members) -> None:
    """Write each path and its chunks, in the order given. The same members give the same bytes."""
    with zipfile.ZipFile(stream, "w") as archive:
        for path, chunks in members:
            member = zipfile.ZipInfo(path)  # dated 1980
            member.compress_type = zipfile.ZIP_DEFLATED
            member.create_system = _UNIX
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            with archive.open(member, "w") as file:
                file.writelines(chunks)
