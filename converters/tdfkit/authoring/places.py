"""Where the nodes of a compiled document were written, in a form that can be stored."""

from array import array
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from ..syntax.codes import FIELD
from ..syntax.entries import Entry
from ..text.origins import Origin


class PackedPlaces(NamedTuple):
    files: list[str]
    numbers: bytes  # for each node but the root: the position of its file in `files`, and its offset there


def pack_places(made_from: Sequence[Entry | None]) -> PackedPlaces:
    if isinstance(made_from, StoredPlaces):
        return made_from.packed
    entries = list(filter(None, made_from))
    origins = list(map(attrgetter("origin"), entries))
    files = {origin: position for position, origin in enumerate(dict.fromkeys(origins))}
    numbers = array("I", [0]) * (2 * len(entries))
    if len(files) > 1:
        numbers[::2] = array("I", map(files.__getitem__, origins))
    numbers[1::2] = array("I", map(attrgetter("offset"), entries))
    return PackedPlaces([origin.name for origin in files], numbers.tobytes())


class StoredPlaces(Sequence[Entry | None]):
    """Serves as a tree's `made_from`. Its entries hold nothing but their place."""

    origin_of: Callable[[str], Origin]  # set by the compilation that has the files' texts

    def __init__(self, packed: PackedPlaces) -> None:
        self.packed = packed
        self._numbers = memoryview(packed.numbers).cast("I")

    def __len__(self) -> int:
        return 1 + len(self._numbers) // 2

    def __getitem__(self, index: Any) -> Any:
        if index == 0:
            return None
        entry = Entry(FIELD, "", "")
        entry.origin = self.origin_of(self.packed.files[self._numbers[2 * index - 2]])
        entry.offset = self._numbers[2 * index - 1]
        return entry
