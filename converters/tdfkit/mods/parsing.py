"""The texts and trees that several versions of a mod share."""

from collections.abc import Hashable, Iterator, MutableMapping
from contextlib import suppress
from typing import Any

from ..storage.files import Files
from ..storage.unreadable import Unreadable
from ..syntax.parser import parse
from ..syntax.tree import Tree
from ..text.errors import InputError, LimitError


class ParseCache:
    """Reads a stored file once, and parses the same text under the same name once."""

    def __init__(self, compiled: MutableMapping[str, Any] | None = None) -> None:
        self.compiled = (
            {} if compiled is None else compiled
        )  # a project's documents, by a hash of their sources
        self._texts: dict[Hashable, bytes | Unreadable] = {}
        self._trees: dict[tuple[str, str, str | None, bool, bytes], Tree] = {}

    def texts(self, files: Files, paths: list[str]) -> list[bytes | Unreadable]:
        """Each file's bytes, or why there are none. Those not yet known are read in one batch."""
        keys = list(map(files.identity, paths))
        known = self._texts
        if wanted := {key: path for key, path in zip(keys, paths, strict=True) if key not in known}:
            known.update(zip(wanted, _read_all(files, list(wanted.values())), strict=True))
        return [known[key] for key in keys]

    def tree(self, data: bytes, name: str, dialect: str, encoding: str | None, assumed: bool) -> Tree:
        key = (name, dialect, encoding, assumed, data)
        tree = self._trees.get(key)
        if tree is None:
            tree = self._trees[key] = parse(data, dialect, encoding=encoding, name=name, assumed=assumed)
        return tree


def _read_all(files: Files, paths: list[str]) -> Iterator[bytes | Unreadable]:
    done = 0
    with suppress(InputError):  # the rest are tried singly, to tell which file is at fault
        for _, data in files.read_many(paths):
            done += 1
            yield data
    for path in paths[done:]:
        try:
            yield files.read(path)
        except LimitError:
            raise
        except InputError as error:
            yield files.unreadable(path) or Unreadable(error.diagnostics)
