"""The byte loops of HPI archives, compiled by way of hpi_codec.pxd."""

_RING = 4096
_LONGEST_COPY = 17


def decipher(data: bytes, key: int, offset: int) -> bytes:
    """Undo version 1's cipher on bytes that lay at `offset` in the archive."""
    result = bytearray(data)
    view = memoryview(result)
    for index in range(len(data)):
        view[index] ^= (key ^ (offset + index)) & 0xFF
    return bytes(result)


def checksum(data: bytes) -> int:
    """The sum of the bytes, in 32 bits."""
    view = memoryview(data)
    total = 0
    for index in range(len(data)):
        total += view[index]
    return total & 0xFFFFFFFF


def scramble(data: bytes) -> bytes:
    """Scramble a chunk's payload."""
    result = bytearray(data)
    view = memoryview(result)
    for index in range(len(data)):
        view[index] = ((view[index] ^ index) + index) & 0xFF
    return bytes(result)


def unscramble(data: bytes, start: int) -> bytes:
    """The inverse of `scramble`, for the part of a payload that begins at index `start`."""
    result = bytearray(data)
    view = memoryview(result)
    for index in range(len(data)):
        view[index] = ((view[index] - start - index) ^ (start + index)) & 0xFF
    return bytes(result)


def unpack_lz77(data: bytes, size: int) -> bytes | None:
    """Exactly `size` bytes, or None when the data holds more or fewer.

    The format's ring of the last 4096 bytes is the output itself, behind that many zeros.
    """
    if size > len(data) * _LONGEST_COPY:
        return None
    buffer = bytearray(_RING + size)
    source, target = memoryview(data), memoryview(buffer)
    read, length = 0, len(data)
    written, end = _RING, _RING + size
    flags = 1
    while written < end:
        if flags == 1 and read < length:
            flags = source[read] | 0x100  # the ninth bit marks when the eight are used up
            read += 1
        if flags & 1:
            if read + 1 >= length:
                return None
            word = source[read] | source[read + 1] << 8
            read += 2
            stop = written + (word & 15) + 2
            if word >> 4 == 0 or stop > end:
                return None
            # Output byte n lies at ring position n + 1.
            distance = ((written - (word >> 4)) & 0xFFF) + 1
            while written < stop:
                target[written] = target[written - distance]
                written += 1
        elif read < length:
            target[written] = source[read]
            written += 1
            read += 1
        else:
            return None
        flags >>= 1
    if flags == 1 and read < length:
        flags = source[read]
        read += 1
    if read + 1 < length and not (flags & 1 and source[read] < 16 and source[read + 1] == 0):
        return None  # what follows is not the end mark
    return bytes(memoryview(buffer)[_RING:])
