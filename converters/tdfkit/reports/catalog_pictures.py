"""Adds a PNG to each unit, map and schema of a catalog."""

import base64
import hashlib
import io
import re
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from ..game.art import ArtFile
from ..game.model import Game
from ..game.pictures import read_minimap, read_picture
from ..text.errors import InputError
from ..text.progress import track
from .catalog_values import Json

_UNIT_SIDE = 256  # at most
_MAP_SIDE = 504  # twice a TA minimap
_MARKER_RADIUS = 11
_MARKER, _INK = "#ffd166", "#14231f"
_PLAIN_NAME = re.compile(r"[a-z0-9_-]{1,64}")


def add_pictures(catalog: Json, game: Game, inline: bool) -> dict[str, bytes]:
    """Sets each `picture` to a data: URL if `inline`, or else to a name among the files that are returned."""
    files: dict[str, bytes] = {}

    def keep(name: str, png: bytes) -> str:
        if inline:
            return f"data:image/png;base64,{base64.b64encode(png).decode()}"
        files[name] = png
        return name

    def warn(error: InputError) -> None:
        catalog["diagnostics"] += [fault.to_dict() for fault in error.diagnostics]

    @cache  # units may share a picture
    def unit_picture(file: ArtFile) -> bytes | None:
        try:
            image = read_picture(file)
        except InputError as error:
            warn(error)
            return None
        if max(image.size) > _UNIT_SIDE or image.mode not in ("P", "L", "RGB", "RGBA"):
            image = image.convert("RGBA")
            image.thumbnail((_UNIT_SIDE, _UNIT_SIDE))
        return _png(image)

    for entry in track(catalog["units"], "Drawing units"):
        unit = game.index.find("unit", entry["id"])
        if unit and (file := game.art.file(unit, "picture")) and (png := unit_picture(file)):
            entry["picture"] = keep(f"unit-{_file_name(unit.key)}.png", png)
    for entry in track(catalog["maps"], "Drawing maps"):
        found = game.index.find("map", entry["id"])
        if not (found and (terrain := game.art.file(found, "terrain"))):
            continue
        try:
            minimap = read_minimap(terrain, game.maps[found], game.art)
        except InputError as error:
            warn(error)
            continue
        size = game.maps[found].size or minimap.size
        minimap = minimap.resize(_fitted(size), Image.Resampling.BICUBIC)
        drawn: dict[str, str] = {}  # by start positions, which schemas often share
        for number, shown in enumerate([entry, *(s for s in entry["schemas"] if not s["ignored"])]):
            if (starts := repr(shown["start_positions"])) not in drawn:
                name = f"map-{_file_name(found.key)}{f'.{number}' if number else ''}.png"
                drawn[starts] = keep(name, _png(_with_starts(minimap, size, shown["start_positions"])))
            shown["picture"] = drawn[starts]
    return files


def _file_name(key: str) -> str:
    """Safe on every file system and in a URL, and different for each key."""
    if _PLAIN_NAME.fullmatch(key):
        return key
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:8]
    return f"{'-'.join(_PLAIN_NAME.findall(key))[:64]}~{digest}"


def _fitted(size: tuple[int, int]) -> tuple[int, int]:
    width, height = (max(round(side * _MAP_SIDE / max(size)), 1) for side in size)
    return width, height


def _with_starts(minimap: Image.Image, size: tuple[int, int], starts: list[Json]) -> Image.Image:
    image = minimap.copy()
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(13)
    for start in starts:
        # A position at the edge, or off the map, is moved in far enough to be seen.
        centre = tuple(
            max(min(start[axis] * side / extent, side - _MARKER_RADIUS - 1), _MARKER_RADIUS)
            for axis, side, extent in zip("xz", image.size, size, strict=True)
        )
        draw.circle(centre, _MARKER_RADIUS, _MARKER, _INK, 2)
        draw.text((centre[0], centre[1]), str(start["player"]), _INK, font, anchor="mm")
    return image


def _png(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()
