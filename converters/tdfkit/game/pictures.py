"""Decodes a unit's build picture and a map's minimap."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, UnidentifiedImageError

from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from .art import Art, ArtFile
from .maps import GameMap
from .palette import TA_PALETTE

MAX_SIDE = 4096

_FORMATS = ("PCX", "DDS", "PNG", "BMP", "JPEG", "TGA")
_TNT_HEADER = struct.Struct("<16I")
_KINGDOMS_TNT = 0x4000
_MINIMAP_WORD = {0x2000: 10, _KINGDOMS_TNT: 11}
_PADDING = b"\x64"
_SMF_MINIMAP_OFFSET = struct.Struct("<64xi")
_SMF_MINIMAP_SIDE = 1024


def read_picture(file: ArtFile) -> Image.Image:
    """InputError if it is damaged or too large."""
    with _decoding(file):
        image = Image.open(io.BytesIO(file.mod.read(file.path)), formats=_FORMATS)
        _check_size(*image.size)  # from the header, before any pixel is decoded
        image.load()
        return image


def read_minimap(terrain: ArtFile, game_map: GameMap, art: Art) -> Image.Image:
    """The whole map from above, in any proportions. InputError if it cannot be had."""
    with _decoding(terrain):
        if terrain.path.lower().endswith(".smf"):
            [offset] = _SMF_MINIMAP_OFFSET.unpack(_read_at(terrain, 0, _SMF_MINIMAP_OFFSET.size))
            blocks = _read_at(terrain, offset, _SMF_MINIMAP_SIDE**2 // 2)
            return Image.frombytes("RGBA", (_SMF_MINIMAP_SIDE,) * 2, blocks, "bcn", 1).convert("RGB")
        header = _TNT_HEADER.unpack(_read_at(terrain, 0, _TNT_HEADER.size))
        if header[0] not in _MINIMAP_WORD:
            raise ValueError("it is no terrain file of a known version")
        offset = header[_MINIMAP_WORD[header[0]]]
        width, height = struct.unpack("<II", _read_at(terrain, offset, 8))
        _check_size(width, height)
        pixels = _read_at(terrain, offset + 8, width * height)
        image = Image.frombytes("P", (width, height), pixels)
        if header[0] == _KINGDOMS_TNT:
            image.putpalette(_kingdom_palette(game_map, art))
            return image.convert("RGB")
        own = art.find("palette", "palettes/palette.pal")
        colours = own.mod.head(own.path, 1024) if own else b""
        image.putpalette(*((colours, "RGBX") if len(colours) == 1024 else (TA_PALETTE, "RGB")))
        return image.crop((0, 0, *_filled_part(pixels, image.size, game_map.size))).convert("RGB")


def _filled_part(pixels: bytes, stored: tuple[int, int], size: tuple[int, int] | None) -> tuple[int, int]:
    """A TA map fills the top left of a padded square. Some editors leave stray pixels in the padding."""
    width, height = stored
    if size:
        scale = min(width / size[0], height / size[1])
        width, height = (max(round(side * scale), 1) for side in size)
    rows = [pixels[row * stored[0] : row * stored[0] + width].rstrip(_PADDING) for row in range(height)]
    return max(map(len, rows)) or width, max((n for n, row in enumerate(rows, 1) if row), default=height)


def _kingdom_palette(game_map: GameMap, art: Art) -> list[int]:
    path = f"palettes/{game_map.definition.texts().get('kingdom', '')}.pcx"
    file = art.find("palette", path)
    colours = file and read_picture(file).getpalette()
    if not colours:
        raise ValueError(f"its colours are in the game's {path}, which is not at hand")
    return colours


def _check_size(width: int, height: int) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ValueError(f"it is {width} by {height} pixels, and the limit is {MAX_SIDE} a side")


def _read_at(file: ArtFile, offset: int, length: int) -> bytes:
    """Streams the file, since terrain can be larger than the limit on what is read whole."""
    data, position = bytearray(), 0
    for chunk in file.mod.chunks(file.path) if offset >= 0 else ():
        data += chunk[max(offset - position, 0) :]
        position += len(chunk)
        if len(data) >= length:
            return bytes(data[:length])
    raise ValueError("it is cut off")


@contextmanager
def _decoding(file: ArtFile) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Pillow's decoders raise errors of many types on damaged data
        reason = str(error)
        if isinstance(error, InputError):
            reason = error.diagnostics[0].message
        elif isinstance(error, UnidentifiedImageError):
            reason = "it is empty, damaged or in a format that is not read"
        fault = Diagnostic("bad-picture", "warning", f"no picture is made of this file: {reason}", file.path)
        raise InputError(fault) from error
