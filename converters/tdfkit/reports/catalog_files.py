"""The files that make up a unit or a map, with their checksums."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from ..game.art import ArtFile
from ..game.definitions import Definition
from ..game.model import Game
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, LimitError
from .catalog_values import Json


class Checksums:
    """Reads each file once, however many units share it. Only the mod's own files are listed."""

    def __init__(self, game: Game, definitions: Iterable[Definition]) -> None:
        self._game = game
        self._files_of_part = cache(self._read_part)  # units share weapons and wrecks
        self._files = {found: self._own_files(found) for found in definitions}
        self._sums: dict[str, Json] = {}
        self.faults: list[Diagnostic] = []
        mod = game.mod
        with suppress(InputError):  # a damaged member says so when it is read
            mod.container.prefetch({mod.root + file.path for files in self._files.values() for file in files})

    def of(self, definition: Definition) -> list[Json]:
        return [
            {"path": file.path, "role": file.role, **self._sum(file.path)} for file in self._files[definition]
        ]

    def _own_files(self, definition: Definition) -> list[ArtFile]:
        game = self._game
        parts = [definition]
        if definition.kind == "unit":
            parts += [*game.references.weapons(definition).values(), *game.references.wrecks(definition)]
        files: dict[str, ArtFile] = {}
        for part in parts:
            for file in self._files_of_part(part):
                files.setdefault(file.path, file)
        return list(files.values())

    def _read_part(self, part: Definition) -> list[ArtFile]:
        if part.from_base:
            return []
        files = (ArtFile(part.kind, part.file.mod, part.path), *self._game.art.files(part))
        return [file for file in files if self._game.mod.find(file.path)]

    def _sum(self, path: str) -> Json:
        if path not in self._sums:
            digest, size = hashlib.sha256(), 0
            mod = self._game.mod
            try:
                for chunk in [mod.tree(path).data] if mod.role(path) else mod.chunks(path):
                    digest.update(chunk)
                    size += len(chunk)
            except LimitError:
                raise
            except InputError as error:
                self.faults += error.diagnostics
                self._sums[path] = {"size": None, "sha256": None}
            else:
                self._sums[path] = {"size": size, "sha256": digest.hexdigest()}
        return self._sums[path]
