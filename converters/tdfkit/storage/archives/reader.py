"""What the readers of all archive formats share: checked names, limits and errors."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Generic, TypeVar

from ...text.diagnostics import Diagnostic, excerpt
from ...text.errors import InputError, TdfkitError
from ..files import Files
from ..limits import Budget
from ..names import is_housekeeping, member_path

Entry = TypeVar("Entry")


class Damage(Exception):
    """What is wrong with an archive, in words for its owner."""


class Archive(Files, Generic[Entry]):
    """A subclass calls `add` for each member in `list_members`. `Entry` is how it finds one again."""

    def __init__(self, stream: IO[bytes], name: str, budget: Budget) -> None:
        super().__init__(budget.limits)
        self.stream = stream
        self.name = name
        self.budget = budget
        self.entries: dict[str, Entry] = {}
        self._sizes: dict[str, int] = {}
        try:
            with self.reading():
                self.list_members()
        except BaseException:
            self.close()
            raise
        self.paths = self.in_order(list(self.entries))

    def list_members(self) -> None:
        raise NotImplementedError

    def in_order(self, paths: list[str]) -> list[str]:
        """As a folder would list them once unpacked."""
        return sorted(sorted(paths), key=str.upper)

    def add(self, name: str, size: int, entry: Entry, *, regular: bool = True) -> str | None:
        """Record a member. Returns its path, unless it is left out."""
        if size < 0:
            raise Damage(f"{excerpt(name)} has a negative size")
        self.budget.charge(self.name, size, member=name)
        path = member_path(name, self.name)
        if is_housekeeping(path):
            return None
        if not regular or not path:
            self.skip(path, "a link or a special file")
            return None
        if path in self.entries:
            self.skip(path, "an earlier member of the same name")
        self.entries[path] = entry
        self._sizes[path] = size
        return path

    def size(self, path: str) -> int:
        return self._sizes[path]

    def encrypted(self) -> InputError:
        message = "the archive is protected by a password"
        return InputError(Diagnostic("encrypted-archive", "error", message, self.name))

    @contextmanager
    def reading(self, path: str = "") -> Iterator[None]:
        """Turn a decoder's failure into a diagnostic. The libraries raise every kind on damaged input."""
        try:
            yield
        except TdfkitError:
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise  # our disk, not their archive
            raise self.damaged(error, path) from error

    def damaged(self, error: Exception, path: str = "") -> InputError:
        what = f"{excerpt(path)} cannot be unpacked" if path else "the archive cannot be read"
        reason = str(error)[:200] or "it is damaged"
        return InputError(Diagnostic("bad-archive", "error", f"{what}: {reason}", self.name))
