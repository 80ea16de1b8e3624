# cython: wraparound=False
"""Builds UTF-8 output from many small strings."""

from io import BytesIO

BATCH = 512


class Pieces:
    """Most pieces are shared strings, so joining them beats making one for each line. Batches stay in the cache."""

    def __init__(self) -> None:
        self.pending = [""] * BATCH  # growing it would cost as much as joining it
        self.count = 0
        self.written = BytesIO()

    def add(self, text: str) -> None:
        self.pending[self.count] = text
        self.count += 1
        if self.count == BATCH:
            self.written.write("".join(self.pending).encode())
            self.count = 0

    def finish(self) -> bytes:
        self.written.write("".join(self.pending[: self.count]).encode())
        return self.written.getvalue()
