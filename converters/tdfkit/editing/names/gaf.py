"""The names of the pictures in a GAF file."""

import struct

_HEADER = struct.Struct("<III")  # version, number of entries, unused; the offset of each entry follows
_NAME_OFFSET, _NAME_LENGTH = 8, 32  # within an entry
_VERSION = 0x10100


def with_picture_renamed(data: bytes, old: str, new: str) -> bytes:
    """The same bytes if there is no such picture, or if they are no GAF."""
    version, count, _ = _HEADER.unpack_from(data.ljust(_HEADER.size))
    if version != _VERSION or _HEADER.size + 4 * count > len(data):
        return data
    renamed = bytearray(data)
    for offset in struct.unpack_from(f"<{count}I", data, _HEADER.size):
        place = slice(offset + _NAME_OFFSET, offset + _NAME_OFFSET + _NAME_LENGTH)
        if place.stop <= len(data) and data[place].partition(b"\0")[0].lower() == old.lower().encode():
            renamed[place] = new.encode().ljust(_NAME_LENGTH, b"\0")
    return bytes(renamed)
