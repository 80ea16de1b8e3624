"""Finds the line on which a Lua file writes a table or a key. Running the file does not tell."""

import re
from collections.abc import Iterable
from functools import cached_property

from ...text.encodings import decode_as_spring

Path = tuple[str, ...]

_TOKEN = re.compile(
    r"""--\[(?P<a>=*)\[.*?(?:\](?P=a)\]|\Z) | --[^\n]* | \[(?P<b>=*)\[(?P<long>.*?)(?:\](?P=b)\]|\Z)
    | (?:\[\s*["']?(?P<index>[\w-]+)["']?\s*\] | (?P<name>\w+)) \s*=(?!=) | \w+
    | "(?P<double>(?:[^"\\\n]|\\.)*)"? | '(?P<single>(?:[^'\\\n]|\\.)*)'? | (?P<mark>[{},;])""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"[\w-]+")
_DEEPEST = 12
_NEARBY = 80


class LuaText:
    def __init__(self, data: bytes) -> None:
        self.data = data

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._text))

    def table_line(self, name: str) -> int:
        """Where a table of this name starts; failing that, where the name first stands; or else 1."""
        text, first = self._text, -1
        at = text.find(name) if name else -1
        while at >= 0:
            end = at + len(name)
            in_comment = "--" in text[max(at - _NEARBY, 0) : at].rpartition("\n")[2]
            if not (in_comment or _is_word(text[at - 1 : at]) or _is_word(text[end : end + 1])):
                if text[end : end + _NEARBY].lstrip("\"'] \t\r\n").removeprefix("=").lstrip()[:1] == "{":
                    return self._line_at(at)
                first = at if first < 0 else first
            at = text.find(name, end)
        return self._line_at(max(first, 0))

    def key_line(self, table: str, paths: Iterable[Path]) -> int:
        """Where one of these paths is set within the named table, or in the outermost; 0 if nowhere."""
        found = [
            (table not in full[: -len(path)][-1:], len(full) - len(path), offset)
            for path in paths
            for full, offset in self._keys.get(path[-1], ())
            if full[-len(path) :] == path
        ]
        # Tables are often named by a variable, so a key of a top-level table will do if none has the name.
        named = table in self._tables
        usable = [place for place in found if not place[0] or (place[1] <= 2 and not named)]
        return self._line_at(min(usable)[2]) if usable else 0

    def items(self, table: str) -> list[str]:
        """The texts, in lower case, that are listed in the tables of this name."""
        places = ((path, name) for name, found in self._keys.items() for path, _ in found)
        return [name for path, name in places if path[-2:-1] == (table,) and not name.isdecimal()]

    def line(self, number: int) -> str:
        lines = decode_as_spring(self.data).split("\n")
        return lines[number - 1].rstrip("\r") if 0 < number <= len(lines) else ""

    def _line_at(self, offset: int) -> int:
        return self._text.count("\n", 0, offset) + 1

    @cached_property
    def _text(self) -> str:
        return decode_as_spring(self.data.lower())

    @cached_property
    def _tables(self) -> set[str]:
        return {name for places in self._keys.values() for path, _ in places for name in path[-2:-1]}

    @cached_property
    def _keys(self) -> dict[str, list[tuple[Path, int]]]:
        """By key, the path of tables to each place that sets it. A list's items go by number and by text."""
        keys: dict[str, list[tuple[Path, int]]] = {}
        tables: list[str] = []
        counts, key = [0], ""
        for token in _TOKEN.finditer(self._text):
            mark, named = token["mark"], token["index"] or token["name"]
            text = token["double"] or token["single"] or token["long"]
            names = [key := named] if named else [text] if text else []
            if not key and (mark == "{" or text):
                counts[-1] += 1
                names.append(key := str(counts[-1]))
            for name in names if len(tables) < _DEEPEST else ():
                keys.setdefault(name, []).append(((*tables, name), token.start()))
            if mark == "{":
                tables.append(key)
                counts.append(0)
            elif mark == "}" and tables:
                del tables[-1], counts[-1]
            key = "" if mark else key
        return keys


def _is_word(character: str) -> bool:
    return character.isalnum() or character == "_"
