"""The files, weapon IDs and units of Total Annihilation."""

from ...game.ta.index import TaIndex
from ...game.ta.units import TERRAIN_KEYS
from ...text.diagnostics import excerpt
from ...text.encodings import fold
from ..findings import Finding, Findings, finding
from ..registry import TA, rule
from ..rules.identity import explained
from ..rules.units import yardmap_mismatch
from ..scopes import files_of, own_text
from ..view import View
from . import ta_maps  # noqa: F401 (importing it registers its rules)

_CELLS = frozenset(".oOcCyYwfG")
_FLAT_FOLDERS = {"units": ".fbi", "weapons": ".tdf", "download": ".tdf", "maps": ".ota"}
_FREE_ID = "Give it a free ID from 1 to 255."


@rule("unread-file", "note", "Move it up, if it is meant to load.", own_text, TA)
def unread_file(view: View) -> Findings:
    """A file lies in a subfolder that the game does not search."""
    suffixes = {view.mod.folder(role): suffix for role, suffix in _FLAT_FOLDERS.items()}
    for path, tree in view.files.items():
        top, _, rest = fold(path).partition("/")
        if "/" in rest and top in suffixes and rest.endswith(suffixes[top]) and not view.mod.loose:
            yield Finding(f"the game does not look in the subfolders of {excerpt(top)}", path, tree.root)


def _with_free_ids(view: View, findings: Findings) -> Findings:
    """Each finding suggests another ID, so that following all the hints makes no new clash."""
    free, where = None, "" if view.mod.base else " in this mod"
    for found in findings:
        free = free or view.game.index.free_weapon_ids()
        number = next(free, None)
        hint = (
            "No ID is free."
            if number is None
            else f"Give it another ID, such as {number}, which is free{where}."
        )
        yield found if view.names.is_blind else found._replace(hint=hint)


@rule("no-weapon-id", "error", _FREE_ID, own_text, TA)
def no_weapon_id(view: View) -> Findings:
    """A weapon has no ID."""
    return _with_free_ids(view, explained(view.ignored("no-weapon-id")))


@rule("weapon-id-taken", "error", _FREE_ID, files_of("weapon"), TA)
def weapon_id_taken(view: View) -> Findings:
    """Two weapons have one ID, so the later replaces the earlier."""
    return _with_free_ids(view, _id_clashes(view))


def _id_clashes(view: View) -> Findings:
    for weapon, why in view.ignored("weapon-id-taken"):
        if why.by and why.by.key != weapon.key:  # a second copy of one weapon is a `duplicate-name`
            yield finding(weapon, why.message, key="id", detail=why.by.key)
    assert isinstance(view.game.index, TaIndex)
    for weapon in view.loaded("weapon") if view.mod.base else ():
        for other in view.game.index.weapon_table.replaced_by(weapon):
            if other.from_base and other.key != weapon.key:
                message = f"its ID is also that of {other.name} in the base's {other.path}"
                yield finding(weapon, message, key="id", detail=other.key)


@rule("weapon-id-range", "warning", _FREE_ID, own_text, TA)
def weapon_id_range(view: View) -> Findings:
    """A weapon's ID is outside 0 to 255, which needs a patched game."""
    return _with_free_ids(view, explained(view.ignored("weapon-id-range"), "id"))


@rule("weapon-id-zero", "warning", _FREE_ID, own_text, TA)
def weapon_id_zero(view: View) -> Findings:
    """A weapon has ID 0, which means no weapon."""
    return _with_free_ids(view, explained(view.doubted("weapon-id-zero"), "id"))


@rule("no-unit-name", "warning", "Give it its file's name.", own_text, TA)
def no_unit_name(view: View) -> Findings:
    """A unit has no UnitName."""
    return explained(view.doubted("no-unit-name"))


@rule("file-name", "warning", "Give the unit and its file one name.", own_text, TA)
def file_name(view: View) -> Findings:
    """A unit's file is not named after its UnitName."""
    return explained(view.doubted("file-name"), "unitname")


@rule("copyright-gate", "warning", "Write that sentence, with any year.", own_text, TA)
def copyright_gate(view: View) -> Findings:
    """A unit's Copyright is not the sentence that the game expects."""
    return explained(view.doubted("copyright-gate"), "copyright")


@rule("version-gate", "warning", "Write 3.1 or less.", own_text, TA)
def version_gate(view: View) -> Findings:
    """A unit's Version is above 3.1."""
    return explained(view.doubted("version-gate"), "version")


@rule("unread-weapon", "warning", "Use Weapon1 to Weapon3.", own_text, TA)
def unread_weapon(view: View) -> Findings:
    """A weapon is in a slot that is not read."""
    for unit in view.loaded("unit"):
        for key in filter(unit.texts().get, ("weapon4", "weapon5")):
            yield finding(unit, "a unit has three weapon slots", key=key)


@rule("zero-rate", "warning", "Set it above 0.", own_text, TA)
def zero_rate(view: View) -> Findings:
    """A moving unit has a BrakeRate or TurnRate of 0."""
    for unit in view.loaded("unit"):
        for key in ("BrakeRate", "TurnRate") if unit.number("bmcode") and unit.number("maxvelocity") else ():
            if not unit.number(fold(key)):
                yield finding(unit, f"it moves, and its {key} is 0, which the game divides by", key=key)


@rule("set-by-class", "note", "Change the class, or delete the key.", files_of("moveclass"), TA)
def set_by_class(view: View) -> Findings:
    """A movement class replaces a unit's own value with another."""
    for unit in view.loaded("unit"):
        if move_class := view.game.references.linked(unit, "movementclass"):
            texts, in_effect = unit.texts(), view.game.stats.overrides(move_class)
            for key in TERRAIN_KEYS:
                if key in texts and unit.number(key) != in_effect[key] and (field := unit.field(key)):
                    cause = f"movement class {move_class.name} makes it {in_effect[key]}"
                    message = f"{field.key} {excerpt(texts[key])} is not read: {cause}"
                    yield finding(unit, message, key=key, detail=texts[key], cause=f"{key} {cause}")


@rule(
    "yardmap-size", "warning", "Write one cell for each square of the footprint.", files_of("moveclass"), TA
)
def yardmap_size(view: View) -> Findings:
    """A YardMap does not fit the footprint."""
    for unit in view.loaded("unit"):
        texts = unit.texts()
        if "yardmap" in texts and not unit.number("bmcode"):
            # An unknown class may give another footprint.
            sized = view.game.references.linked(unit, "movementclass") if texts.get("movementclass") else unit
            cells = sum(cell in _CELLS for cell in texts["yardmap"])
            if sized and cells != 1:  # one cell is the usual way to fill any footprint
                yield from yardmap_mismatch(unit, cells, sized)


@rule("yardmap-cell", "warning", "The cells are . o O c C y Y w f G.", own_text, TA)
def yardmap_cell(view: View) -> Findings:
    """A YardMap holds a character that is no cell."""
    for unit in view.loaded("unit"):
        strange = "".join(sorted(set("".join(unit.texts().get("yardmap", "").split())) - _CELLS))
        if strange and not unit.number("bmcode"):
            yield finding(
                unit, f"{excerpt(strange)} in YardMap is no cell, and may be skipped", key="yardmap"
            )


@rule("mobile-yardmap", "off", "Delete it.", own_text, TA)
def mobile_yardmap(view: View) -> Findings:
    """A mobile unit has a YardMap, which is not read."""
    for unit in view.loaded("unit"):
        if "yardmap" in unit.texts() and unit.number("bmcode"):
            yield finding(unit, "YardMap is read only when BMcode is 0", key="yardmap")
