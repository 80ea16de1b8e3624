"""Finds the line on which a Lua file writes a table or a key. Running the file does not tell."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from ...text.encodings import decode_as_spring, unix_newlines

Path = tuple[str, ...]

_TOKEN = re.compile(
    r"""--\[(?P<a>=*)\[.*?(?:\](?P=a)\]|\Z) | --[^\n]* | \[(?P<b>=*)\[(?P<long>.*?)(?:\](?P=b)\]|\Z)
    | (?:\[\s*["']?(?P<index>[\w-]+)["']?\s*\] | (?P<name>\w+)) \s*=(?!=) | \w+
    | "(?P<double>(?:[^"\\\n]|\\.)*)"? | '(?P<single>(?:[^'\\\n]|\\.)*)'? | (?P<mark>[{},;])""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"[\w-]+")
_LAST_NAME = re.compile(r"""(\w+)["']?\s*\]?\s*=\s*$""")
_LONGEST_NAME = 80
_SEARCHED_FOR_A_NAME = 2**18
_LONGEST_PATH = 3
_ANY_TABLE = ""


class LuaText:
    def __init__(self, data: bytes) -> None:
        self.data = data

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._text))

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    def has_table(self, name: str) -> bool:
        return name in self._tables

    def table_line(self, name: str) -> int:
        """Where a table of this name starts; failing that, where the name is first quoted; or else 1."""
        if name in self._tables:
            return self._tables[name]
        quoted = (self._text.find(f"{mark}{name}{mark}", 0, _SEARCHED_FOR_A_NAME) for mark in "\"'")
        return self._text.count("\n", 0, max(0, *quoted)) + 1

    def key_line(self, table: str, paths: Iterable[Path]) -> int:
        """Where one of these paths is set in the named table; 0 if nowhere.

        Tables are often named by a variable. If none has the name, the key of an outer table will do.
        """
        table = table if table in self._tables else _ANY_TABLE
        return next((found[1] for path in paths if (found := self._keys.get((table, *path)))), 0)

    def items(self, table: str) -> list[str]:
        """The texts, in lower case, that are listed in the tables of this name."""
        return [path[1] for path in self._keys if path[:-1] == (table,) and not path[1].isdecimal()]

    @cached_property
    def _lines(self) -> list[str]:
        return unix_newlines(decode_as_spring(self.data)).split("\n")

    @cached_property
    def _text(self) -> str:
        return unix_newlines(decode_as_spring(self.data.lower()))

    @cached_property
    def _tables(self) -> dict[str, int]:
        """The line of the first `name = {` for each name. A catalog needs only these, so this is quick."""
        tables: dict[str, int] = {}
        line = 1
        for before in self._text.split("{")[:-1]:
            line += before.count("\n")
            last_line = before.rstrip()[-_LONGEST_NAME:].rpartition("\n")[2]
            if "--" not in last_line and (named := _LAST_NAME.search(last_line)):
                tables.setdefault(named[1], line - before.count("\n", len(before.rstrip())))
        return tables

    @cached_property
    def _keys(self) -> dict[Path, tuple[int, int]]:
        """By a table's name and a path within it, the depth and line of the outermost place that sets it."""
        keys: dict[Path, tuple[int, int]] = {}
        for tables, name, line in self._entries():
            for length in range(min(len(tables), _LONGEST_PATH)):
                depth = len(tables) - length
                path = (*tables[depth:], name)
                for table in (tables[depth - 1], _ANY_TABLE) if depth <= 2 else (tables[depth - 1],):
                    keys[table, *path] = min(keys.get((table, *path), (depth, line)), (depth, line))
        return keys

    def _entries(self) -> Iterator[tuple[list[str], str, int]]:
        """Each key with the tables around it and its line. A list's items go by number and by text."""
        tables: list[str] = []
        counts, key, line, offset = [0], "", 1, 0
        for token in _TOKEN.finditer(self._text):
            line, offset = line + self._text.count("\n", offset, token.start()), token.start()
            mark, text = token["mark"], token["double"] or token["single"] or token["long"]
            if named := token["index"] or token["name"]:
                yield tables, (key := named), line
            elif text and (not key or key.isdecimal()):
                yield tables, text, line
            if not key and (mark == "{" or text):
                counts[-1] += 1
                yield tables, (key := str(counts[-1])), line
            if mark == "{":
                tables.append(key)
                counts.append(0)
            elif mark == "}" and tables:
                del tables[-1], counts[-1]
            key = "" if mark else key
