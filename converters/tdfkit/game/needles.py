"""Looks for many names in one pass, in any letter case, reading only a sample of the text."""

GRAM = 4
"""Bytes in a sample, and so the length of the shortest needle."""

PLACES = 1 << 16


def place_of(data: bytes, at: int) -> int:
    """A hash of the sample that begins here. The low five bits of a letter are the same in both cases."""
    bits = (data[at] & 31) << 15 | (data[at + 1] & 31) << 10 | (data[at + 2] & 31) << 5 | data[at + 3] & 31
    return (bits ^ bits >> 7) & (PLACES - 1)


def stands_at(needle: bytes, data: bytes, start: int) -> bool:
    if start < 0 or start + len(needle) > len(data):
        return False
    for index in range(len(needle)):
        byte = data[start + index]
        if (byte + 32 if 65 <= byte <= 90 else byte) != needle[index]:
            return False
    return True


class Needles:
    """Samples lie so close that each occurrence of a needle covers one, which must then be a piece of it."""

    def __init__(self, needles: list[bytes]) -> None:
        """The needles are in lower case."""
        self.stride = min(map(len, needles)) - GRAM + 1
        self.pieces: dict[int, list[tuple[bytes, int]]] = {}
        is_piece = bytearray(PLACES)
        for needle in needles:
            for offset in range(self.stride):
                place = place_of(needle, offset)
                self.pieces.setdefault(place, []).append((needle, offset))
                is_piece[place] = 1
        self.is_piece = bytes(is_piece)

    def found_in(self, data: bytes) -> set[bytes]:
        found = set()
        is_piece, stride = self.is_piece, self.stride
        at, last = 0, len(data) - GRAM
        while at <= last:
            place = place_of(data, at)
            if is_piece[place]:
                for needle, offset in self.pieces[place]:
                    if stands_at(needle, data, at - offset):
                        found.add(needle)
            at += stride
        return found
