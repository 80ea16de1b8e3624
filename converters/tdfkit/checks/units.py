"""Checks on a unit that several dialects share."""

from collections.abc import Iterator
from functools import partial

from ..game.definitions import Definition
from ..text.diagnostics import excerpt
from .findings import Finding, finding
from .references import Shelf


def check_yardmap_size(unit: Definition, cells: int, sized: Definition, scale: int = 1) -> Iterator[Finding]:
    """`sized` holds the footprint, each square of which is `scale` cells wide."""
    width, depth = (int(sized.number(key)) * scale for key in ("footprintx", "footprintz"))
    if cells != width * depth:
        message = f"YardMap has {cells} cells, and a footprint of {width} by {depth} has {width * depth}"
        yield finding("yardmap-size", unit, message, key="yardmap", detail=f"{cells} {width} {depth}")


def check_script(unit: Definition, scripts: Shelf, spellings: list[str]) -> Iterator[Finding]:
    if scripts.shipped and not scripts.holds(spellings):
        message = f"there is no {excerpt(spellings[0])} in scripts"
        hint = partial(scripts.suggest, spellings[0].rpartition(".")[0])
        yield finding("missing-script", unit, message, key="unitname", detail=spellings[0].lower(), hint=hint)
