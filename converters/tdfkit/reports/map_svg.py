"""A map's numbered start positions as a picture."""

from collections.abc import Mapping, Sequence
from html import escape

_SIDE = 400  # the longer side, in the picture's units
_RADIUS = 12
_MARGIN = _RADIUS + 4
_GRID = 512  # one unit of the size that lobbies show
_MOST_GRID_LINES = 64

Size = tuple[float, float]
StartPosition = Mapping[str, float]  # "player", "x" and "z"


def draw_map(
    name: str, starts: Sequence[StartPosition], size: Size | None, claimed: Size | None = None
) -> str:
    """A self-contained SVG, to scale. Without a true `size` the border is a guess, and is dashed."""
    width, height = size or _guess_size(starts, claimed)
    xs, zs = [start["x"] for start in starts], [start["z"] for start in starts]
    # A position off the map must still be seen.
    left, top = min([0, *xs]), min([0, *zs])
    span_x, span_z = max([width, *xs]) - left, max([height, *zs]) - top
    scale = _SIDE / max(span_x, span_z)

    def at(x: float, z: float) -> tuple[str, str]:
        return _short((x - left) * scale + _MARGIN), _short((z - top) * scale + _MARGIN)

    (x0, y0), (x1, y1) = at(0, 0), at(width, height)
    grid = ""
    if max(width, height) <= _GRID * _MOST_GRID_LINES:
        grid += "".join(f"M{at(x, 0)[0]} {y0}V{y1}" for x in range(_GRID, int(width), _GRID))
        grid += "".join(f"M{x0} {at(0, z)[1]}H{x1}" for z in range(_GRID, int(height), _GRID))
    markers = "".join(_marker(start["player"], *at(start["x"], start["z"])) for start in starts)
    extent = f"{width:.0f} by {height:.0f} pixels" if size else "size estimated"
    title = "".join(filter(str.isprintable, f"{name}: {len(starts)} start positions, {extent}"))
    dashes = "" if size else ' stroke-dasharray="6 4"'
    box = f"0 0 {_short(span_x * scale + 2 * _MARGIN)} {_short(span_z * scale + 2 * _MARGIN)}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" role="img"><title>{escape(title)}</title>'
        f'<path d="M{x0} {y0}H{x1}V{y1}H{x0}Z" fill="#24413b" stroke="#7fa69b" stroke-width="2"{dashes}/>'
        f'<path d="{grid}" stroke="#fff" stroke-opacity=".12"/>'
        '<g font-family="sans-serif" font-size="13" font-weight="bold" text-anchor="middle">'
        f"{markers}</g></svg>"
    )


def _marker(player: float, x: str, y: str) -> str:
    return (
        f'<circle cx="{x}" cy="{y}" r="{_RADIUS}" fill="#ffd166" stroke="#14231f" stroke-width="1.5"/>'
        f'<text x="{x}" y="{y}" dy=".35em" fill="#14231f">{player}</text>'
    )


def _guess_size(starts: Sequence[StartPosition], claimed: Size | None) -> Size:
    xs, zs = [max(s["x"], 0) for s in starts] or [0], [max(s["z"], 0) for s in starts] or [0]
    if claimed and max(xs) <= claimed[0] and max(zs) <= claimed[1]:
        return claimed
    return max(max(xs) + min(xs), _GRID), max(max(zs) + min(zs), _GRID)  # equal margins on both sides


def _short(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")
