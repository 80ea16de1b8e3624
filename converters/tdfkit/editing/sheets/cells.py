"""Tells a cell that someone edited from one that only passed through a spreadsheet program, and reads it."""

import math
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from ...text.diagnostics import excerpt
from ..tables.query import Cell
from .guarding import guarded, unguarded
from .numerals import decimal_mark, readings
from .reader import SheetCell, Unusable

_TRUE = ("true", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda", "истина")
_FALSE = ("false", "no", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь")
_FLAG_WORDS = dict.fromkeys(_TRUE, 1.0) | dict.fromkeys(_FALSE, 0.0)


class UnreadableCellError(ValueError):
    """The message says why, and can follow the cell's name."""


class CellReader:
    """Reads the cells of one sheet, whose numbers share a locale."""

    def __init__(self, numbers: Iterable[tuple[SheetCell, Cell]], separator: str) -> None:
        """`numbers` holds each cell of a numeric column, with its exported value if that is known."""
        pairs = list(numbers)
        self._is_csv = bool(separator)
        self._mark = decimal_mark((cell for cell, _ in pairs if isinstance(cell, str)), separator)
        # A German spreadsheet program that opens "0.125" in a CSV file reads 125. It does so to all such cells.
        exposed = [(cell, old) for cell, old in pairs if isinstance(old, float) and _decimals(old) == 3]
        self.lost_points = any(_lost_point(*pair) for pair in exposed) and not any(
            old in _numbers(cell) and not _lost_point(cell, old) for cell, old in exposed
        )

    def is_unchanged(self, cell: SheetCell, old: Cell, is_derived: bool = False) -> bool:
        """A derived figure may also be rounded by the cell's format."""
        if cell == old or (old is not None and cell == str(old)):
            return True
        if old is None or isinstance(cell, Unusable):
            return cell == ""
        if isinstance(old, str):
            if isinstance(cell, str) and _normalized(cell) in _spellings(old):
                return True
            return _is_number_made_of(cell, old)
        if self.lost_points and _lost_point(cell, old):
            return True
        return any(
            math.isclose(number, old, rel_tol=1e-12 if old == int(old) else 1e-8)
            or (is_derived and abs(number - old) <= 0.5 / 10 ** _decimals(number))
            for number in _numbers(cell)
        )

    def number(self, cell: SheetCell, near: Cell) -> float:
        """`near` is the value that it replaces, against which the reading of a text like "1,234" is checked."""
        if isinstance(cell, Unusable):
            raise UnreadableCellError(cell.reason)
        found = set(_numbers(cell))
        if len(found) == 1:
            return found.pop()
        text = self.text(cell)
        if not found:
            is_date = sum(map(text.count, "./-")) > 1 or (text[:1].isdigit() and text[-3:].isalpha())
            cause = "; if the spreadsheet program made a date of one, export to .xlsx" if is_date else ""
            raise UnreadableCellError(f"{excerpt(text)} is not a number{cause}")
        chosen = readings(text).get(self._mark or "")
        if chosen is None or (isinstance(near, int | float) and near and chosen != _nearest(found, near)):
            small, large = sorted(found, key=abs)
            remedy = f"write {small:.4f} or {large:.0f}"
            raise UnreadableCellError(
                f"{excerpt(text)} is two different numbers in different locales; {remedy}"
            )
        return chosen

    def text(self, cell: SheetCell) -> str:
        if isinstance(cell, Unusable):
            raise UnreadableCellError(cell.reason)
        if not isinstance(cell, str):
            return f"{cell:.15g}"
        if self._is_csv and cell.startswith("="):
            raise UnreadableCellError(f"{excerpt(cell)} is a formula, and the file does not hold its result")
        return _normalized(unguarded(cell))


def _numbers(cell: SheetCell) -> list[float]:
    if isinstance(cell, str):
        return [_FLAG_WORDS[cell.lower()]] if cell.lower() in _FLAG_WORDS else list(readings(cell).values())
    return [] if isinstance(cell, Unusable) else [cell]


def _nearest(numbers: Iterable[float], near: float) -> float:
    return min(numbers, key=lambda number: abs(math.log(abs(number)) - math.log(abs(near))))


def _decimals(number: float) -> int:
    return max(0, -int(Decimal(repr(number)).normalize().as_tuple().exponent))


def _lost_point(cell: SheetCell, old: float) -> bool:
    """Whether the cell can only be the exported digits without their decimal point."""
    numbers = _numbers(cell)
    return _decimals(old) >= 3 and old not in numbers and round(old * 10 ** _decimals(old)) in numbers


def _normalized(text: str) -> str:
    """macOS types an accent apart from its letter."""
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").strip()


def _spellings(text: str) -> list[str]:
    """What an exported text can come back as: guarded, or after a trip through the wrong encoding."""
    forms = [text, guarded(text)]
    if not text.isascii():
        for form in forms[:]:
            forms.append(form.encode(errors="replace").decode("windows-1252", "replace"))
            forms.append(form.encode("windows-1252", "replace").decode("windows-1252"))
    return list(map(_normalized, forms))


def _is_number_made_of(cell: SheetCell, text: str) -> bool:
    """Spreadsheet programs turn the text "007" into 7, and "true" into their own word for it."""
    return not set(_numbers(cell)).isdisjoint(_numbers(text.strip()))
