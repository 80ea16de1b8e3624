"""Finds a name where no rename can change it: in Lua, in pictures and in terrain."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...mods.mod import Mod
from ...storage.names import suffix_of
from ...text.errors import InputError

# For each kind, the binary files that hold its names, and what such a name is there.
_BINARY = {
    "unit": {".gaf": "the name of its picture"},
    "feature": {".tnt": "placed in the terrain", ".smf": "placed in the terrain"},
}


class Mention(NamedTuple):
    path: str
    line: int  # 0 in a binary file
    what: str


def word_pattern(name: str) -> re.Pattern[bytes]:
    word = re.escape(name.encode("windows-1252", "replace"))
    return re.compile(rb"(?i)(?<![0-9A-Za-z_])%s(?![0-9A-Za-z_])" % word)


def find_mentions(mod: Mod, paths: list[str], kind: str, name: str) -> Iterator[Mention]:
    binary = _BINARY.get(kind, {})
    for path, data in readable(mod, [path for path in paths if suffix_of(path) in (".lua", ".gs", *binary)]):
        if suffix_of(path) not in binary:
            yield from (
                Mention(path, line, f"in a script: {text}") for line, text in lines_naming(data, name)
            )
        elif name.encode("windows-1252", "replace").lower() + b"\0" in data.lower() and word_pattern(
            name
        ).search(data):
            yield Mention(path, 0, binary[suffix_of(path)])


def lines_naming(data: bytes, name: str) -> Iterator[tuple[int, str]]:
    """The number and the start of each line that holds the name as a word."""
    if name.encode("windows-1252", "replace").lower() in data.lower():
        pattern = word_pattern(name)
        for number, line in enumerate(data.split(b"\n"), 1):
            if pattern.search(line):
                yield number, " ".join(line[:400].decode(errors="replace").split())[:80]


def readable(mod: Mod, paths: list[str]) -> Iterator[tuple[str, bytes]]:
    """The files, without any that is damaged or too large to read at once."""
    while paths:
        done = 0
        try:
            for member in mod.read_many(paths):
                done += 1
                yield member
        except InputError:
            done += 1
        paths = paths[done:]
