"""Reads tar archives, plain or compressed with gzip, bzip2 or xz."""

import tarfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..files import CHUNK_BYTES
from ..limits import MIB
from ..names import is_likely_read
from .reader import Damage
from .sequential import SequentialArchive
from .xz import XzStream

_EXTENDED_HEADERS = (
    *(tarfile.GNUTYPE_LONGNAME, tarfile.GNUTYPE_LONGLINK),
    *(tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.SOLARIS_XHDTYPE),
)
_LONGEST_EXTENDED_HEADER = 1 << 14


class _Member(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        # tarfile names this hook for subclasses. It would read an extended header of any size into memory.
        if self.type in _EXTENDED_HEADERS and self.size > _LONGEST_EXTENDED_HEADER:
            raise Damage("a member's header is too long")
        return super()._proc_member(archive)  # type: ignore[misc]


class Reader(SequentialArchive[tarfile.TarInfo]):
    """Listing takes a whole pass, so the data files are kept on the way."""

    def list_members(self) -> None:
        head = self.stream.read(10)
        self._xz = XzStream(self.stream, self.name) if head.startswith(b"\xfd7zXZ") else None
        self.stream.seek(0)
        # Left to guess, tarfile would also try LZMA, with no bound on its memory.
        mode: Any = "r:gz" if head.startswith(b"\x1f\x8b") else "r:bz2" if head[4:] == b"1AY&SY" else "r:"
        try:
            opened = tarfile.open(  # noqa: SIM115
                None, mode, self._xz or self.stream, tarinfo=_Member, encoding="utf-8", errors="replace"
            )
        except tarfile.ReadError:
            raise Damage("it is damaged, or is a compressed file with no tar inside") from None
        self._tar = self.resources.enter_context(opened)
        files: dict[str, tarfile.TarInfo] = {}
        for member in self._tar:
            member.pax_headers = {}
            if member.isdir():
                self.budget.charge(self.name)
                continue
            # A hard link is a second name for an earlier member.
            content = files.get(member.linkname, member) if member.islnk() else member
            files[member.name] = content
            path = self.add(member.name, content.size, content, regular=content.isreg())
            self.offsets.pop(path or "", None)  # of an earlier member of this name
            if path and content is member and is_likely_read(path):
                self.keep(path, self._content(member))
        self._check_end()
        self._end_pass()

    def _end_pass(self) -> None:
        if self._xz:
            self._xz.rewind()  # frees the decoder's dictionary, which may be 256 MiB

    def _check_end(self) -> None:
        """tarfile takes a damaged header for the end, and stops short of the compressor's checksum."""
        assert self._tar.fileobj
        rest = self._tar.fileobj.read(MIB)
        if not rest or rest.strip(b"\0"):
            raise Damage("it is damaged or cut short")

    def unpack(self, paths: set[str]) -> None:
        first_name: dict[int, str] = {}
        for path in sorted(paths, key=lambda path: self.entries[path].offset):
            member = self.entries[path]
            first = first_name.setdefault(member.offset, path)
            if first == path:
                self.keep(path, self._content(member))
            else:
                self.offsets[path] = self.offsets[first]
        self._end_pass()

    def _content(self, member: tarfile.TarInfo) -> Iterator[bytes]:
        file = self._tar.extractfile(member)
        assert file
        return iter(partial(file.read, CHUNK_BYTES), b"")
