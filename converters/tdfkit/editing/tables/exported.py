"""The last column of a sheet, which remembers each row as it was exported.

Each cell stands alone, so rows and columns may be sorted, deleted or pasted from another export. It is packed
into letters and digits so that no locale, number format or search-and-replace takes it for something to change.
"""

import base64
import json
import zlib
from typing import NamedTuple

from .query import Cell

COLUMN = "_exported"

_PREFIX = "v1x"  # a letter first, or a spreadsheet might see a number
_MOST_BYTES = 1 << 20


class ExportedRow(NamedTuple):
    kind: str
    id: str
    editable: dict[str, Cell]
    derived: dict[str, Cell]


def pack(row: ExportedRow) -> str:
    data = zlib.compress(json.dumps(row, separators=(",", ":")).encode())
    return _PREFIX + base64.b32encode(data).decode().rstrip("=").lower()


def is_packed(text: str) -> bool:
    return text[: len(_PREFIX)].lower() == _PREFIX


def unpack(text: str) -> ExportedRow | None:
    """None if the text is damaged."""
    letters = text[len(_PREFIX) :].upper()
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.b32decode(letters + "=" * (-len(letters) % 8)), _MOST_BYTES)
        row = ExportedRow(*json.loads(data))
        cells = [*row.editable.values(), *row.derived.values()]
    except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
        return None
    is_whole = is_packed(text) and inflater.eof and isinstance(row.kind, str) and isinstance(row.id, str)
    return row if is_whole and all(map(_is_cell, cells)) else None


def _is_cell(cell: object) -> bool:
    return cell is None or isinstance(cell, str) or (isinstance(cell, int | float) and abs(cell) < 1e300)
