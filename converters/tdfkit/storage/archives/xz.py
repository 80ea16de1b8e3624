"""Unpacks xz in bounded memory. `lzma.LZMAFile` would allocate whatever dictionary the file asks for."""

import io
import lzma
from typing import IO

from ..files import CHUNK_BYTES
from ..limits import DICTIONARY_BYTES, MIB, dictionary_too_large
from .reader import Damage


class XzStream(io.RawIOBase):
    """Read forwards. Seeking backwards starts again."""

    def __init__(self, packed: IO[bytes], name: str) -> None:
        self._packed, self._name = packed, name
        self.rewind()

    def rewind(self) -> None:
        """Go to the start, which also frees the dictionary."""
        self._packed.seek(0)
        self._position = 0
        self._decoder = _decoder()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        assert whence == io.SEEK_SET
        if offset < self._position:
            self.rewind()
        while self._position < offset and self._some(min(offset - self._position, CHUNK_BYTES)):
            pass
        return self._position

    def read(self, size: int = -1, /) -> bytes:
        assert size >= 0
        end, pieces = self._position + size, []
        while self._position < end and (piece := self._some(end - self._position)):
            pieces.append(piece)
        return b"".join(pieces)

    def _some(self, most: int) -> bytes:
        """Empty only at the end."""
        while True:
            packed = b""
            if self._decoder.eof:  # another stream may follow, after padding
                packed = self._decoder.unused_data.lstrip(b"\0")
                while not packed and (more := self._packed.read(CHUNK_BYTES)):
                    packed = more.lstrip(b"\0")
                if not packed:
                    return b""
                self._decoder = _decoder()
            elif self._decoder.needs_input and not (packed := self._packed.read(CHUNK_BYTES)):
                raise Damage("it is cut short")
            try:
                data = self._decoder.decompress(packed, most)
            except lzma.LZMAError as error:
                if "memory usage" in str(error).lower():  # the module has one class for every fault
                    raise dictionary_too_large(self._name) from None
                raise
            if data:
                self._position += len(data)
                return data


def _decoder() -> lzma.LZMADecompressor:
    return lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=DICTIONARY_BYTES + MIB)
