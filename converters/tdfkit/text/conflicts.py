"""Finds the markers that git leaves around a merge conflict."""

import re

MESSAGE = "a merge conflict begins here, and is not resolved"
HINT = "Keep the lines that you want, and delete the <<<<<<<, ======= and >>>>>>> lines."

_OPENING = rb"(?m)^<{7,}+(?: |\r?$)"
_DIVIDER = rb"(?m)^={7,}+\r?$"


def conflict_offsets(data: bytes, limit: int) -> list[int]:
    """Where each conflict begins, up to `limit` of them. A row of < with no row of = below it is decoration."""
    found: list[int] = []
    position = data.find(b"<<<<<<<")
    while position >= 0 and len(found) < limit:
        opening = re.compile(_OPENING).search(data, position)
        divider = opening and re.compile(_DIVIDER).search(data, opening.end())
        if not (opening and divider):
            break
        found.append(opening.start())
        position = divider.end()
    return found
