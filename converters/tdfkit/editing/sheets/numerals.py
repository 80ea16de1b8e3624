"""Numbers as spreadsheet programs write them in any locale."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ...authoring.operators import NUMBER

_GROUPED = {
    mark: re.compile(rf"[+-]?[1-9][0-9]{{0,2}}(?:[{others}][0-9]{{3}})+(?:[{mark}][0-9]*)?")
    for mark, others in ((".", ", '"), (",", ". '"))
}
_USUAL_SIGNS = str.maketrans({"\u2019": "'", "\u2212": "-"})


@lru_cache(maxsize=4096)  # a sheet repeats its numbers
def readings(text: str) -> Mapping[str, float]:
    """The number that a text is, for each decimal mark with which it is one. "1,234" gives two numbers."""
    text = unicodedata.normalize("NFKC", text).translate(_USUAL_SIGNS)
    found = {}
    for mark, other in (".,", ",."):
        digits = re.sub(f"[{other} ']", "", text) if _GROUPED[mark].fullmatch(text) else text
        if other not in digits and NUMBER.fullmatch(digits := digits.replace(mark, ".")):
            found[mark] = float(digits)
    return found


def decimal_mark(samples: Iterable[str], separator: str) -> str | None:
    """The mark that the unambiguous samples use, or else the usual one. None if they use both."""
    marks = {mark for text in samples if len(found := readings(text)) == 1 for mark in found}
    if not marks:
        return "," if separator == ";" else "."
    return marks.pop() if len(marks) == 1 else None
