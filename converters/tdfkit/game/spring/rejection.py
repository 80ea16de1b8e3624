"""The units that the engine refuses after every script has run."""

from collections.abc import Callable
from functools import lru_cache

from ...fields.table import field_table
from ..definitions import Reason
from ..values import typed_value
from .fbi_keys import ALIASES
from .results import RawTable

_MUST_BE_POSITIVE = {"maxdamage": "hit points are", "buildtime": "build time is"}
_MUST_NOT_BE_NEGATIVE = {
    "buildcostmetal": "metal cost is",
    "buildcostenergy": "energy cost is",
    "acceleration": "acceleration is",
    "brakerate": "braking is",
}
_NEWER = {older: newer for newer, older in ALIASES["unit"].items()}

# These read the loaded table itself: every unit is tested, and most need nothing else worked out.


def needs_class(unit: RawTable) -> bool:
    return (
        bool(_number(unit, "maxvelocity")) and _is_on(unit.get("canmove")) and not _is_on(unit.get("canfly"))
    )


def faulty_key(unit: RawTable) -> str:
    """Where to point at a unit that is refused."""
    return next(iter(_bad_values(unit)), "movementclass")


def refusal(unit: RawTable, recoil: bool, class_fault: Callable[[str], str]) -> Reason | None:
    """It is disputed if only Recoil refuses the unit, and the game may be for Spring."""
    if needs_class(unit) and (fault := class_fault(str(unit.get("movementclass", "")))):
        return Reason("rejected-unit", f"it can move and {fault}, so the engine rejects it")
    if faults := _bad_values(unit):
        message = f"its {' and its '.join(faults.values())}, so Recoil rejects it"
        return Reason("rejected-unit", message, None, not recoil)
    return None


def _bad_values(unit: RawTable) -> dict[str, str]:
    faults = {}
    for key, subject in _MUST_BE_POSITIVE.items():
        if (number := _number(unit, key)) is not None and number <= 0:
            faults[key] = f"{subject} not above 0"
    for key, subject in _MUST_NOT_BE_NEGATIVE.items():
        if (_number(unit, key) or 0) < 0:
            faults[key] = f"{subject} negative"
    return faults


def _number(unit: RawTable, key: str) -> float | None:
    value = unit.get(_NEWER.get(key), unit.get(key))
    return _read(value, key) if isinstance(value, str) else value if type(value) in (int, float) else None


def _is_on(value: object) -> bool:
    return bool(
        _read(value, "canmove") if isinstance(value, str) else isinstance(value, int | float) and value
    )


@lru_cache(maxsize=4096)
def _read(text: str, key: str) -> float | None:
    value = typed_value(field_table("spring").keys("unit")[key], text)
    return value if isinstance(value, int | float) else None
