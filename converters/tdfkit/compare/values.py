"""Judges a changed value by the field table: what players call it, and whether the engine notices."""

from ..fields.table import NUMERIC_TYPES, Field
from ..game.definitions import Definition, Reason, Record
from ..game.elements import Element, last_repeat_wins
from ..game.loading import TICKS_PER_SECOND
from ..game.model import Game
from ..game.values import overflows, words
from ..syntax.numbers import whole_float
from ..text.encodings import fold
from .changes import FieldChange, percent
from .entries import Comparer, either

_NOT_AMOUNTS = ("identity", "gate", "art", "position", "state", "start", "build-menu", "interface", "orders")
_NO_AMOUNT = None, "", None


class RecordComparer(Comparer):
    """The keys of two versions of a record, or of one of its child sections."""

    def __init__(
        self, games: tuple[Game, Game], old: Record, new: Record, plain: Comparer, section: str = ""
    ) -> None:
        """`plain` is the dialect's comparer for entries that the table does not cover."""
        self.games = games
        self.old = old
        self.new = new
        self.plain = plain
        self.section = section
        self._inert: dict[int, dict[str, Reason]] = {}
        self.last_key_wins = plain.last_key_wins

    def inside(self, old: Element | None, new: Element | None) -> Comparer:
        key = either(old, new).key
        picked = (self.old.loaded.section(key), self.new.loaded.section(key)) if self._knows(key) else None
        return (
            RecordComparer(self.games, self.old, self.new, self.plain, key)
            if picked == (old, new)
            else self.plain
        )

    def section_in_use(self, repeats: list[Element]) -> Element | None:
        if not (self.last_key_wins and self._knows(repeats[0].key)):
            return self.plain.section_in_use(repeats)
        return repeats[-1 if last_repeat_wins(repeats[0]) else 0]

    def describe(self, change: FieldChange, old: Element | None, new: Element | None) -> FieldChange:
        key, section = either(old, new).key, self.section
        field = self.new.field(key, section)
        if field is None:
            return change
        # A record holds one value of a repeated key, and says nothing about the others.
        held = (
            self.old.texts(section).get(key) == change.old and self.new.texts(section).get(key) == change.new
        )
        reason = self._why_no_effect(field, key, change) if held else ""
        amount = _NO_AMOUNT if reason or field.type not in NUMERIC_TYPES else self._amount(field, key, change)
        label = field.label_for(section if field.key[0:2] == "*." else key)
        listed = _words(change.old, change.new) if field.type == "set" else ((), ())
        return FieldChange(*change[:5], reason, label, field.unit, field.group, field.type, *amount, *listed)

    def _knows(self, section: str) -> bool:
        return not self.section and bool(self.new.table.keys(self.new.kind, section))

    def _why_no_effect(self, field: Field, key: str, change: FieldChange) -> str:
        if field.group == "member" and None in (change.old, change.new):
            return ""  # in a list of members the key counts, and not its value
        if field.key.startswith("*.") and not all(
            r.loaded.section(self.section) for r in (self.old, self.new)
        ):
            return ""  # adding or removing such a section has an effect, whatever it holds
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
        reason = None
        for side, text in enumerate((change.old, change.new)):
            if text is not None:
                if side not in self._inert:
                    self._inert[side] = self.inert_keys(side)
                reason = self._inert[side].get(key)
                if reason is None or reason.disputed:
                    return ""
        old, new = self.old, self.new
        if (
            change.new is None  # removing it has an effect if what overrode it was removed too
            and isinstance(old, Definition)
            and isinstance(new, Definition)
            and self.games[0].stats.overrides(old).get(key) != self.games[1].stats.overrides(new).get(key)
        ):
            return ""
        return reason.message if reason else ""

    def inert_keys(self, side: int) -> dict[str, Reason]:
        """The keys that the engine does not read in the old version (0) or in the new (1)."""
        found = (self.old, self.new)[side]
        return self.games[side].stats.inert_keys(found) if isinstance(found, Definition) else {}

    def _amount(self, field: Field, key: str, change: FieldChange) -> tuple[float | None, str, float | None]:
        """A number's relative change, a note on what the engine holds, and the default of an absent one."""
        if change.old is None or change.new is None:
            default = (self.old if change.old is None else self.new).value(key, self.section)
            if not isinstance(default, int | float) or field.disputed or field.parse == "unknown":
                return _NO_AMOUNT
            worth_saying = default or change.new is None
            return None, f"the default is {_number(default, 4)}" if worth_saying else "", round(default, 6)
        before, after = whole_float(change.old), whole_float(change.new)
        wraps = overflows(field, change.new)
        is_amount = field.type != "flag" and field.group not in _NOT_AMOUNTS
        share = None
        if (
            is_amount
            and before is not None
            and after is not None
            and not (wraps or overflows(field, change.old))
        ):
            share = percent(before, after)
        if field.parse == "unknown" or not (wraps or field.parse == "prefix"):
            return share, "", None
        value = self.new.value(key, self.section)
        misread = wraps or after is None or (field.type == "int" and after != value)
        return share, f"read as {_number(value)}" if misread else "", None


def _number(value: object, places: int = 15) -> str:
    return str(round(value, places) if isinstance(value, int | float) else value)  # rounding makes True 1


def _words(old: str | None, new: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    before, after = ({fold(word): word for word in words(text or "")} for text in (old, new))
    added = tuple(word for key, word in after.items() if key not in before)
    return added, tuple(word for key, word in before.items() if key not in after)
