# cython: wraparound=False
"""Builds bytes from many short pieces, without an object for each."""

from io import BytesIO

_IS_COMPILED = not __file__.endswith(".py")
_FIRST_CAPACITY = 8192
_SPILLED_AT = 1 << 16


class Buffer:
    """With `spills`, what is written leaves `data` in batches, so that a large result is never held twice."""

    def __init__(self, spills: bool) -> None:
        self.data = bytearray(_FIRST_CAPACITY)
        self.size = 0
        self.spills = spills
        self.spilled: BytesIO | None = None

    def add(self, piece: bytes) -> None:
        self.copy(piece, 0, len(piece))

    def add_byte(self, byte: int) -> None:
        if self.size == len(self.data):
            self.make_room(1)
        self.data[self.size] = byte
        self.size += 1

    def add_blanks(self, count: int) -> None:
        for _ in range(count):
            self.add_byte(ord(" "))

    def copy(self, piece: bytes, start: int, stop: int) -> None:
        """Compiled, the loop runs on C pointers, so both of its ranges are checked here."""
        if not 0 <= start <= stop <= len(piece):
            raise IndexError
        if self.size + stop - start > len(self.data):
            self.make_room(stop - start)
        size = self.size
        if _IS_COMPILED:
            source, target = piece, self.data
            for offset in range(stop - start):
                target[size + offset] = source[start + offset]
        else:
            self.data[size : size + stop - start] = piece[start:stop]
        self.size = size + stop - start

    def make_room(self, count: int) -> None:
        if self.spills and self.size >= _SPILLED_AT:
            self.spill()
        if self.size + count > len(self.data):
            self.data += bytes(max(count, len(self.data)))

    def spill(self) -> BytesIO:
        if self.spilled is None:
            self.spilled = BytesIO()
        self.spilled.write(self.data[: self.size])
        self.size = 0
        return self.spilled

    def finish(self) -> bytes:
        if self.spilled is not None:
            return self.spill().getvalue()
        del self.data[self.size :]
        return bytes(self.data)
