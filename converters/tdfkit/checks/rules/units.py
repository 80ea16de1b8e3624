"""Slips in a unit or its weapons that span several keys."""

from ...game.definitions import Definition
from ..findings import Findings, finding


def yardmap_mismatch(unit: Definition, cells: int, sized: Definition, scale: int = 1) -> Findings:
    """`sized` holds the footprint, each square of which is `scale` cells wide."""
    width, depth = (int(sized.number(key)) * scale for key in ("footprintx", "footprintz"))
    if cells != width * depth:
        message = f"YardMap has {cells} cells, and a footprint of {width} by {depth} has {width * depth}"
        yield finding(unit, message, key="yardmap")
