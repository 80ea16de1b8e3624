"""Messages between the sandbox and its parent: a length, then marshalled plain values."""

import marshal
from typing import IO, Any

_LENGTH_BYTES = 8


def send(stream: IO[bytes], message: Any) -> None:
    data = marshal.dumps(message)
    stream.write(len(data).to_bytes(_LENGTH_BYTES) + data)
    stream.flush()


def receive(stream: IO[bytes], most: int | None = None) -> Any:
    """Raises EOFError if the other side has gone, and OverflowError for more than `most` bytes."""
    length = int.from_bytes(stream.read(_LENGTH_BYTES))
    if most is not None and length > most:
        raise OverflowError
    return marshal.loads(stream.read(length))
