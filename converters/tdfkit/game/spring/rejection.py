"""The units that the engine refuses after every script has run."""

from collections.abc import Callable

from ..definitions import Definition, Reason

_MUST_BE_POSITIVE = {"maxdamage": "hit points are", "buildtime": "build time is"}
_MUST_NOT_BE_NEGATIVE = {
    "buildcostmetal": "metal cost is",
    "buildcostenergy": "energy cost is",
    "acceleration": "acceleration is",
    "brakerate": "braking is",
}


def needs_class(unit: Definition) -> bool:
    return bool(unit.value("canmove") and unit.number("maxvelocity") and not unit.value("canfly"))


def faulty_key(unit: Definition) -> str:
    """Where to point at a unit that is refused."""
    return next(iter(_bad_values(unit)), "movementclass")


def refusal(unit: Definition, recoil: bool, class_fault: Callable[[str], str]) -> Reason | None:
    """It is disputed if only Recoil refuses the unit, and the game may be for Spring."""
    if needs_class(unit) and (fault := class_fault(unit.texts().get("movementclass", ""))):
        return Reason("rejected-unit", f"it can move and {fault}, so the engine rejects it")
    if faults := _bad_values(unit):
        message = f"its {' and its '.join(faults.values())}, so Recoil rejects it"
        return Reason("rejected-unit", message, None, not recoil)
    return None


def _bad_values(unit: Definition) -> dict[str, str]:
    texts = unit.texts()
    faults = {}
    for key, subject in _MUST_BE_POSITIVE.items():
        if key in texts and unit.number(key) <= 0:
            faults[key] = f"{subject} not above 0"
    for key, subject in _MUST_NOT_BE_NEGATIVE.items():
        if "-" in texts.get(key, "") and unit.number(key) < 0:
            faults[key] = f"{subject} negative"
    return faults
