"""What Spring punishes in silence."""

from ...game.spring.definitions import SpringDefinition
from ...game.spring.rejection import faulty_key
from ..findings import Finding, Findings, finding, if_certain
from ..registry import Level, rule
from ..rules.identity import explained
from ..rules.units import yardmap_mismatch
from ..scopes import either, files_of, names_of, own_text
from ..view import View

SPRING = ("spring",)
_LATER_SLOTS = frozenset(f"weapon{slot}" for slot in range(4, 65))


@rule("no-model", "warning", "Name its model.", own_text, SPRING)
def no_model(view: View) -> Findings:
    """A Spring unit has no ObjectName."""
    return explained(view.doubted("no-model"))


@rule("missing-model", "error", "Add the file, or correct the name.", own_text, SPRING)
def removed_for_its_model(view: View) -> Findings:
    """A model is not among those that are shipped."""
    for about, reason in view.ignored("missing-model"):
        key = "objectname" if about.kind == "unit" else "model"
        hint = view.names.file_hint("objects3d", about.texts().get(key, ""))
        yield finding(about, reason.message, key=key, hint=hint, at_most=if_certain(not reason.disputed))


@rule(
    "rejected-unit",
    "error",
    "Correct the value, or give it a class that exists.",
    names_of("moveclass"),
    SPRING,
)
def rejected_unit(view: View) -> Findings:
    """The engine refuses a unit for its hit points, a cost or its movement class."""
    for unit, reason in view.ignored("rejected-unit"):
        key = faulty_key(unit.raw) if isinstance(unit, SpringDefinition) else ""
        yield finding(unit, reason.message, key=key, detail="")


@rule("unread-weapon", "warning", "Number the weapons without a gap.", names_of("weapon"), SPRING)
def unread_weapon(view: View) -> Findings:
    """A weapon is in a slot that is not read."""
    for unit in view.loaded("unit"):
        if not _LATER_SLOTS.isdisjoint(unit.written.texts()):
            for key, reason in view.game.stats.inert_keys(unit).items():
                yield finding(unit, reason.message, key=key)


@rule("armor-twice", "warning", "List it in one class.", either(files_of("armor"), names_of("unit")), SPRING)
def armor_twice(view: View) -> Findings:
    """A unit is in two armour classes."""
    for armor in view.loaded("armor"):
        for key in armor.texts():
            unit = view.game.index.find("unit", key)
            if unit and (used := view.game.stats.armor_class(unit)) not in (armor.key, None):
                yield finding(armor, f"{unit.name} stays in class {used}, which comes first by name", key=key)


@rule("armor-not-a-list", "warning", 'Write the class as a list: { "armcom", "corcom" }.', own_text, SPRING)
def armor_not_a_list(view: View) -> Findings:
    """A Lua armour class has its units as keys, which the engine ignores."""
    for armor in view.loaded("armor"):
        if isinstance(armor, SpringDefinition) and armor.raw and not armor.texts():
            yield finding(armor, "the class is empty: the engine reads only a list of names", cause="keys")


@rule("yardmap-size", "warning", "Write one cell for each square of the footprint.", own_text, SPRING)
def yardmap_size(view: View) -> Findings:
    """A YardMap does not fit the footprint."""
    for unit in view.loaded("unit"):
        cells = "".join(unit.texts().get("yardmap", "").split())
        has_footprint = min(unit.number("footprintx"), unit.number("footprintz")) >= 1
        if len(cells) > 1 and has_footprint and not unit.number("speed"):
            fine = cells[0] in "hH"  # two cells to a square's side
            yield from yardmap_mismatch(unit, len(cells) - fine, unit, 2 if fine else 1)


def _report_load_faults(code: str, level: Level, summary: str, hint: str) -> None:
    """Register a rule for the faults of one code that loading the game has found."""

    def check(view: View) -> Findings:
        faults = (fault for fault in view.game.index.diagnostics if fault.code == code)
        return (Finding(fault.message, fault.file, fault, hint=fault.hint) for fault in faults)

    check.__doc__ = summary
    rule(code, level, hint, dialects=SPRING)(check)


_report_load_faults(
    "lua-error",
    "error",
    "One of the game's Lua files fails while definitions are loaded.",
    "Correct the script.",
)
_report_load_faults(
    "lua-unknown-call",
    "error",
    "Lua uses a part of the engine that is not provided.",
    "Test for it before using it.",
)
_report_load_faults(
    "lua-limit", "error", "Lua takes too much time, memory or output.", "Look for an endless loop."
)
_report_load_faults(
    "lua-assumed",
    "note",
    "Lua reads something that depends on the map or the match.",
    "On another map, the figures may differ.",
)
_report_load_faults(
    "lua-not-run", "note", "Lua is switched off.", "Leave out --no-lua for the figures of the game."
)
_report_load_faults(
    "menu-without-builder",
    "error",
    "A download entry has no UNITMENU, which stops the engine.",
    "Add UNITMENU, or remove the section.",
)
_report_load_faults(
    "missing-game",
    "note",
    "modinfo.lua names a game beneath the mod, and no base is given.",
    "Name that game with --base.",
)
