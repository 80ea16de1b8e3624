"""Builds UTF-8 output from many small strings."""

from io import BytesIO

BATCH = 8192


class Pieces:
    """Most pieces are shared strings, so joining them beats making one for each line. Batches stay in the cache."""

    def __init__(self) -> None:
        self.pending: list[str] = []
        self.written = BytesIO()

    def add(self, text: str) -> None:
        self.pending.append(text)
        if len(self.pending) == BATCH:
            self.written.write("".join(self.pending).encode())
            self.pending = []

    def finish(self) -> bytes:
        self.written.write("".join(self.pending).encode())
        return self.written.getvalue()
