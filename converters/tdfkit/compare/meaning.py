"""Judges a changed value by the field table: what players call it, and whether the engine notices."""

from ..fields.table import NUMERIC_TYPES, Field
from ..game.definitions import Definition, Reason, Record
from ..game.loading import TICKS_PER_SECOND
from ..game.values import overflows, words
from ..syntax.numbers import whole_float
from ..syntax.text import fold
from ..syntax.tree import Node
from .entries import Scope, either
from .model import FieldChange

_NOT_AMOUNTS = ("identity", "gate", "art", "position", "start", "build-menu", "interface", "orders")


class RecordScope(Scope):
    """The keys of two versions of a record, or of one of its child sections."""

    def __init__(self, old: Record, new: Record, plain: Scope, section: str = "") -> None:
        """`plain` is the dialect's scope for entries that the table does not cover."""
        self.old = old
        self.new = new
        self.plain = plain
        self.section = section
        self._inert: list[dict[str, Reason]] = []
        self.knows_repeated_keys = plain.knows_repeated_keys

    def inside(self, old: Node | None, new: Node | None) -> Scope:
        key = either(old, new).key
        picked = (self.old.node.section(key), self.new.node.section(key)) if self._knows(key) else None
        return RecordScope(self.old, self.new, self.plain, key) if picked == (old, new) else self.plain

    def section_in_use(self, repeats: list[Node]) -> Node | None:
        if not (self.knows_repeated_keys and self._knows(repeats[0].key)):
            return self.plain.section_in_use(repeats)
        return repeats[-1 if repeats[0].tree.rules.one_namespace else 0]

    def describe(self, change: FieldChange, old: Node | None, new: Node | None) -> FieldChange:
        key = either(old, new).key
        field = self.new.field(key, self.section)
        if field is None:
            return change
        added, removed = _words(change.old, change.new) if field.type == "set" else ((), ())
        # With repeats that may all be read, this one need not be the one that the record holds.
        held = (self.old.texts(self.section).get(key), self.new.texts(self.section).get(key))
        reason = self._why_no_effect(field, key, change) if held == (change.old, change.new) else ""
        return change._replace(
            label=field.label_for(self.section if field.key.startswith("*.") else key),
            unit=field.unit,
            group=field.group,
            reason=reason,
            percent=None if reason else self._percent(field, key, change),
            added=added,
            removed=removed,
            note="" if reason else self._note(field, key, change),
        )

    def _knows(self, section: str) -> bool:
        return not self.section and bool(self.new.table.keys(self.new.kind, section))

    def _why_no_effect(self, field: Field, key: str, change: FieldChange) -> str:
        if field.group == "member" and None in (change.old, change.new):
            return ""  # only the value is idle: the key is what counts
        if field.key.startswith("*.") and not all(r.node.section(self.section) for r in (self.old, self.new)):
            return ""  # such a section must be there, whatever it holds
        if field.has_no_effect:
            return "the engine never reads this key" if field.read == "no" else "the engine does not use it"
        stored = self.old.stored(key, self.section)
        if stored is not None and stored == self.new.stored(key, self.section):
            return self._why_same(field, key, stored, change)
        return "" if self.section else self._why_inert(key, change)

    def _why_same(self, field: Field, key: str, stored: object, change: FieldChange) -> str:
        if change.old is None or change.new is None:
            return "that is the default"
        if field.type == "set":
            return "the words are the same"
        if field.type not in NUMERIC_TYPES:
            same = fold(change.old) == fold(change.new)
            return "letter case is ignored" if same else "the engine keeps the same text of both"
        if field.scale == TICKS_PER_SECOND:
            return f"both are {stored} ticks of 1/{TICKS_PER_SECOND} s"
        return f"both are read as {_number(self.new.value(key, self.section))}"

    def _why_inert(self, key: str, change: FieldChange) -> str:
        self._inert = self._inert or self.inert_keys()
        sides = zip(self._inert, (change.old, change.new), strict=True)
        reasons = [inert.get(key) for inert, text in sides if text is not None]
        if not all(reason and not reason.disputed for reason in reasons):
            return ""
        old, new = self.old, self.new
        if (
            change.new is None  # its absence counts if what overrode it has gone too
            and isinstance(old, Definition)
            and isinstance(new, Definition)
            and old.game.overrides(old).get(key) != new.game.overrides(new).get(key)
        ):
            return ""
        return reasons[-1].message if reasons[-1] else ""

    def inert_keys(self) -> list[dict[str, Reason]]:
        """For each version, the keys that the engine does not read in it."""
        records = (self.old, self.new)
        return [found.game.inert_keys(found) if isinstance(found, Definition) else {} for found in records]

    def _percent(self, field: Field, key: str, change: FieldChange) -> float | None:
        if field.type not in NUMERIC_TYPES or field.type == "flag" or field.group in _NOT_AMOUNTS:
            return None
        if (
            change.old is None
            or change.new is None
            or overflows(field, change.old)
            or overflows(field, change.new)
        ):
            return None
        before, after = whole_float(change.old), whole_float(change.new)
        return None if before is None or after is None else percent(before, after)

    def _note(self, field: Field, key: str, change: FieldChange) -> str:
        """What the engine holds, where the text does not show it."""
        if field.type not in NUMERIC_TYPES or field.parse == "unknown":
            return ""
        if change.old is None or change.new is None:
            default = (self.old if change.old is None else self.new).value(key, self.section)
            if field.disputed or not isinstance(default, int | float) or not (default or change.new is None):
                return ""
            return f"the default is {_number(round(default, 4))}"
        value, written = self.new.value(key, self.section), whole_float(change.new)
        cut_off = field.type == "int" and written != value
        misread = overflows(field, change.new) or (field.parse == "prefix" and (written is None or cut_off))
        return f"read as {_number(value)}" if misread else ""


def percent(old: float, new: float) -> float | None:
    """The relative change, where there is a sensible one."""
    if not (1e-12 < old < 1e15 and 0 <= new < 1e15):
        return None
    return round((new - old) / old * 100, 1) or None


def _number(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _words(old: str | None, new: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    before, after = ({fold(word): word for word in words(text or "")} for text in (old, new))
    added = tuple(word for key, word in after.items() if key not in before)
    return added, tuple(word for key, word in before.items() if key not in after)
