"""Records of what earlier runs wrote, by which an untouched file is told from an edited one."""

import errno
import os
from typing import Any

import orjson

from ..text.diagnostics import Diagnostic
from ..text.errors import InputError
from .atomic import write_atomically
from .cache import cache_file, store
from .drafts import clear_drafts

Digests = dict[str, list[str]]  # by path in an output; "" for an output that is one file
Table = dict[str, Digests]


class Record:
    """One output's part of a record file. `key` names the output, from the folder `home`."""

    def __init__(self, file: str, key: str, home: str = "", any_name: bool = False) -> None:
        self.file, self._key = file, key
        self.warnings: list[Diagnostic] = []
        table = self._load()
        # An output that is no longer there has been moved, or the folder with the record has.
        moved = (
            other
            for other in table
            if (any_name or os.path.basename(other) == os.path.basename(key))
            and not os.path.lexists(os.path.join(home, other))
        )
        self.digests: Digests = table.get(key) or table.get(next(moved, key), {})

    def _load(self) -> Table:
        if not os.path.isfile(self.file):
            return {}
        with open(self.file, "rb") as file:
            return parse_table(file.read(), self.file)

    def save(self, digests: Digests) -> None:
        self.digests, table = digests, self._load()
        if digests == table.get(self._key, {}):
            clear_drafts(os.path.dirname(self.file))
        else:
            self._write(dump_table(table | {self._key: digests}))

    def _write(self, data: bytes) -> None:
        try:
            write_atomically(self.file, data, follow_link=False)
        except OSError as error:
            if not (isinstance(error, PermissionError) or error.errno == errno.EROFS):
                raise
            message = "this record cannot be written, so a later run will not replace the output"
            self.warnings = [Diagnostic("no-record", "warning", message, self.file)]


class CachedRecord(Record):
    """For outputs with no place of their own for a record. It holds only for the same paths on this machine."""

    def __init__(self, *paths: object) -> None:
        """Nothing is kept unless all are paths, so that a server keeps no state about uploads."""
        real = [os.path.realpath(path) for path in paths if isinstance(path, str | os.PathLike)]
        super().__init__(cache_file("records", ascii(real)) if len(real) == len(paths) else "", "")

    def _write(self, data: bytes) -> None:
        if self.file:
            store(self.file, data)


def dump_table(table: Table) -> bytes:
    return orjson.dumps(table, option=orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)


def parse_table(data: bytes, name: str) -> Table:
    try:
        table: Any = orjson.loads(data)
        lists = [texts for inner in table.values() for texts in inner.values()]
        if all(isinstance(texts, list) and all(isinstance(text, str) for text in texts) for texts in lists):
            return dict(table)
    except (ValueError, AttributeError):
        pass
    hint = "Restore it from version control, or delete it."
    raise InputError(Diagnostic("bad-record", "error", "this record of tdfkit's is damaged", name, hint=hint))


def relative_key(path: str, home: str) -> str:
    """A path's name in a record. It is relative, so that it holds in a clone too."""
    try:
        key = os.path.relpath(os.path.realpath(path), os.path.realpath(home)).replace(os.sep, "/")
    except ValueError:  # another drive
        key = os.path.realpath(path)
    return key.encode(errors="backslashreplace").decode()
