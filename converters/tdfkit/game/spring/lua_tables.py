"""Python stand-ins for Lua's tables, for a mod that needs no interpreter.

Which build options a builder ends up with depends on how Lua 5.1 lays out a table, so that is modelled too.
"""

from collections.abc import Iterable
from typing import Any

_NOTHING: dict[object, None] = {}


class LuaTable(dict[Any, Any]):
    """A missing key reads as None, and storing None removes a key."""

    __slots__ = ("layout",)
    layout: "ListLayout"

    __missing__ = staticmethod(_NOTHING.get)  # most look-ups miss, and this one needs no Python frame

    def __setitem__(self, key: object, value: object) -> None:
        if value is None:
            self.pop(key, None)
        else:
            dict.__setitem__(self, key, value)


def lua_table(content: dict[Any, Any] | list[Any]) -> LuaTable:
    table = LuaTable(content if isinstance(content, dict) else enumerate(content, 1))
    for key in [key for key, value in table.items() if type(value) is not str]:
        value = table[key]
        table[key] = lua_table(value) if type(value) in (dict, list) else value
    return table


def key_order(keys: Iterable[str]) -> list[str]:
    """The order in which `pairs` visits string keys that were added to an empty table in this order."""
    slots = _HashSlots(0)
    for key in keys:
        if not slots.add(key):
            held, slots = slots.keys, _HashSlots(2 * len(slots.keys) or 1)
            for moved in (*reversed(held), key):
                if moved is not None:
                    slots.add(moved)
    return [key for key in slots.keys if key is not None]


class _HashSlots:
    def __init__(self, size: int) -> None:
        self.keys: list[str | None] = [None] * size
        self._free = list(range(size))

    def add(self, key: str) -> bool:
        """False if there is no room. A key takes its own slot from one that is there by collision."""
        if not self.keys:
            return False
        slot = self._slot(key)
        if (holder := self.keys[slot]) is not None:
            while self._free and self.keys[self._free[-1]] is not None:
                self._free.pop()
            if not self._free:
                return False
            if self._slot(holder) == slot:
                slot = self._free[-1]
            else:
                self.keys[self._free[-1]] = holder
        self.keys[slot] = key
        return True

    def _slot(self, key: str) -> int:
        data = key.encode(errors="replace")
        code, step = len(data), len(data) // 32 + 1
        for index in range(len(data), step - 1, -step):
            code ^= ((code << 5) + (code >> 2) + data[index - 1]) & 0xFFFFFFFF
        return code % len(self.keys)


class ListLayout:
    """How a table with number keys is split into an array and a hash, which decides `#` if it has gaps."""

    def __init__(self, table: LuaTable) -> None:
        self._table = table
        self._array = _power_of_two(len(table))
        self._hashed: set[int] = set()
        self._room = 0

    def insert(self, position: int | None, value: object) -> None:
        """As `table.insert`, which overwrites an entry that lies beyond the length."""
        end = self._length() + 1
        position = end if position is None else position
        for index in range(end, position, -1):
            self._store(index, self._table[index - 1])
        self._store(position, value)

    def _length(self) -> int:
        table, low, high = self._table, 0, self._array
        if not high or high in table:
            low, high = high, high + 1
            while high in table:
                low, high = high, high * 2
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if middle in table else (low, middle)
        return low

    def _store(self, index: int, value: object) -> None:
        if not (1 <= index <= self._array or index in self._hashed):
            self._hashed.add(index)
            if len(self._hashed) > self._room:
                self._resize({*self._table, index})
        self._table[index] = value

    def _resize(self, keys: set[int]) -> None:
        """The array gets the largest power of two that would be more than half full."""
        sizes = (2**power for power in range(len(keys).bit_length() + 1))
        self._array = max((n for n in sizes if sum(1 <= key <= n for key in keys) > n // 2), default=0)
        self._hashed = {key for key in keys if not 1 <= key <= self._array}
        self._room = _power_of_two(len(self._hashed))


def _power_of_two(least: int) -> int:
    return least and 1 << (least - 1).bit_length()
