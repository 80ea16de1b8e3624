"""Rules that span several keys of a unit."""

import math
import re
from collections.abc import Iterator

from ...text.encodings import fold
from ..definitions import Definition, Reason
from ..values import Value

TERRAIN_KEYS = ("footprintx", "footprintz", "maxwaterdepth", "minwaterdepth", "maxslope", "maxwaterslope")

_COPYRIGHT = re.compile(r"Copyright .{4} Humongous Entertainment\. All rights reserved\.", re.DOTALL)
_DEFAULT_DECLOAK_DISTANCE = 80


def doubts(unit: Definition) -> Iterator[Reason]:
    """What makes the game drop or spoil a unit, by sources other than the format page."""
    texts = unit.texts()
    if not _COPYRIGHT.fullmatch(texts.get("copyright", "")):
        wanted = "Copyright 1997 Humongous Entertainment. All rights reserved."
        yield Reason(
            "copyright-gate", f"the game may drop it, as its Copyright is not '{wanted}'", None, True
        )
    version = unit.number("version")
    major = math.floor(version)
    if (major, math.floor((version - major) * 10)) > (3, 1):
        yield Reason("version-gate", "the game may drop it, as its Version is above 3.1", None, True)
    if not texts.get("unitname"):
        yield Reason("no-unit-name", "it has no UnitName, so nothing can refer to it", None, True)
    elif fold(unit.file.stem) != unit.key:
        message = f"the game looks for most of its stats in {unit.name}.fbi, not in {unit.file.name}"
        yield Reason("file-name", message, None, True)


def terrain(source: Definition) -> dict[str, Value]:
    """The footprint, depths and slopes of a movement class, or of a unit that has none."""
    values = {key: source.number(key) for key in TERRAIN_KEYS}
    values["maxslope"] = min(values["maxslope"], values["maxwaterslope"])
    if source.kind == "moveclass":
        values["badslope"] = min(source.number("badslope"), values["maxslope"])
        values["badwaterslope"] = min(source.number("badwaterslope"), values["maxwaterslope"])
    return dict(values)


def overrides(unit: Definition, move_class: Definition | None) -> dict[str, Value]:
    values = {key: value for key, value in terrain(move_class or unit).items() if key in TERRAIN_KEYS}
    if unit.number("cloakcost") > 0 and not unit.number("mincloakdistance"):
        values["mincloakdistance"] = _DEFAULT_DECLOAK_DISTANCE
    return values


def inert_keys(unit: Definition, move_class: Definition | None) -> dict[str, Reason]:
    texts = unit.texts()
    inert = {}
    if move_class:
        reason = Reason("set-by-class", f"movement class {move_class.name} sets it", move_class)
        inert = {key: reason for key in TERRAIN_KEYS if key in texts}
    if "yardmap" in texts and unit.number("bmcode"):
        inert["yardmap"] = Reason("mobile-yardmap", "it is read only when BMcode is 0")
    return inert
