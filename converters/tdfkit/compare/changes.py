"""The changes that a comparison finds. Each `to_dict` gives its part of reports/diff.schema.json."""

from typing import Any, Literal, NamedTuple

from ..syntax.numbers import whole_float

Status = Literal["added", "removed", "changed"]
Effect = Literal["gameplay", "none"]

KIND_WORDS = {
    "unit": "unit",
    "weapon": "weapon",
    "feature": "feature",
    "menu": "build menu",
    "map": "map",
    "asset": "asset",
    "moveclass": "movement class",
    "armor": "armour class",
    "sound": "sound category",
    "side": "side",
    "buildlist": "build list",
    "menuentry": "menu entry",
    "file": "other data file",
}
KINDS = tuple(KIND_WORDS)
FOLLOWS_RENAME = "it follows a rename"
RAW_MENU_KINDS = ("buildlist", "menuentry")
"""The entries as written, of which a change of kind "menu" gives the result."""


class FieldChange(NamedTuple):
    """One value whose text changed. `old` and `new` are None where it is absent."""

    path: tuple[str, ...]
    old: str | None
    new: str | None
    file: str
    line: int
    reason: str = ""
    """Why the engine sees no difference; empty when it does, or may."""
    label: str = ""
    unit: str = ""
    group: str = ""
    type: str = ""
    percent: float | None = None
    note: str = ""
    default: float | None = None
    """The number that the absent side stands for, if that is known."""
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    section: bool = False
    """It stands for a whole section: an empty one, or an item placed on a map."""
    section_depth: int = 0
    """How many names of `path` lead to a section that came or went as a whole; 0 if none did."""
    via: str = ""
    """The script that gave the value."""
    written: tuple[str | None, str | None] | None = None
    """The old and the new value in the text, where that was edited and a script then altered it."""
    swap: "Change | None" = None
    """For a key that names another weapon than before: that weapon, held against the one it replaces."""

    @property
    def effect(self) -> Effect:
        return "none" if self.reason else "gameplay"

    @property
    def numbers(self) -> tuple[float | None, float | None]:
        """The old and the new value as numbers, with the default for an absent one."""
        return _as_number(self.old, self.default), _as_number(self.new, self.default)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "path": list(self.path),
            "old": self.old,
            "new": self.new,
            "effect": self.effect,
        }
        data |= _present(self, 3)
        if self.default is not None:
            data["default"] = self.default
        if self.written:
            data["written"] = {"old": self.written[0], "new": self.written[1]}
        if self.swap:
            data["swap"] = self.swap.to_dict()
        return data


class FigureChange(NamedTuple):
    """A number that follows from the values, such as damage per second."""

    label: str
    old: float | None
    new: float | None
    unit: str = ""
    formula: str = ""

    @property
    def percent(self) -> float | None:
        return None if self.old is None or self.new is None else percent(self.old, self.new)


class Button(NamedTuple):
    """Where a unit stands in a builder's menu."""

    unit: str
    page: int
    """As a download entry's MENU counts: 2 is the first build page."""
    button: int


class Change(NamedTuple):
    """A definition, a build menu or a data file that differs."""

    kind: str
    id: str
    status: Status
    title: str = ""
    file: str = ""
    line: int = 0
    old_file: str = ""
    """Set when the old version is in another file."""
    renamed_from: str = ""
    reason: str = ""
    """Why the engine sees no difference; empty when it does, or may."""
    notes: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    """For a menu, the units that joined it."""
    removed: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    """Where those that joined it stand, if the game fixes that."""
    description: str = ""
    """For a new unit, what the game says of it."""
    highlights: tuple[str, ...] = ()
    """For something new, its main values."""
    mod: str = ""
    """The folder of its mod, where the sources hold several."""
    fields: tuple[FieldChange, ...] = ()
    figures: tuple[FigureChange, ...] = ()
    affects: tuple[str, ...] = ()

    @property
    def effect(self) -> Effect:
        return "none" if self.reason else "gameplay"

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "kind": self.kind,
            "id": self.id,
            "status": self.status,
            "effect": self.effect,
        }
        data |= _present(self, 3)
        data |= {"affects": list(self.affects), "fields": [field.to_dict() for field in self.fields]}
        if self.buttons:
            data["buttons"] = [button._asdict() for button in self.buttons]
        if self.figures:
            data["figures"] = [figure._asdict() for figure in self.figures]
        return data


class FileChange(NamedTuple):
    """A changed file that is not TDF or ACS text, or a submodule."""

    file: str
    status: Status
    note: str = ""
    role: str = ""
    """What it is to its `units`, such as "script", "model" or "picture"."""
    units: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return _present(self, 0)


class Move(NamedTuple):
    old: str
    new: str


class UnitName(NamedTuple):
    """What players know a unit by."""

    title: str
    side: str


def status_of(old: object, new: object) -> Status:
    return "changed" if old and new else "added" if new else "removed"


def percent(old: float, new: float) -> float | None:
    """The relative change, where there is a sensible one."""
    if not (1e-12 < old < 1e15 and 0 <= new < 1e15):
        return None
    return round((new - old) / old * 100, 1) or None


def _as_number(text: str | None, default: float | None) -> float | None:
    if text is None:
        return default
    number = {"true": 1, "false": 0}.get(text.lower(), whole_float(text))
    return number if number is not None and abs(number) < 1e15 else None


def _present(record: FieldChange | Change | FileChange, start: int) -> dict[str, Any]:
    pairs = zip(record._fields[start:], record[start:], strict=True)
    return {name: list(value) if type(value) is tuple else value for name, value in pairs if value}
