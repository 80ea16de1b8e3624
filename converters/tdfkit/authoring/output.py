"""Puts a build in its place, touching no file that an earlier build did not make."""

import errno
import hashlib
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import IO, NamedTuple

from ..output.atomic import atomic_file, write_atomically
from ..output.drafts import clear_drafts
from ..output.staging import check_places, staged
from ..storage.files import CHUNK_BYTES
from ..storage.names import output_path
from ..text.diagnostics import Diagnostic
from ..text.errors import InputError, UsageError
from . import records

Readers = Mapping[str, Callable[[], Iterable[bytes]]]  # by path, each giving its chunks


class Changes(NamedTuple):
    """Paths in a folder, or the archive's own name."""

    written: list[str]
    removed: list[str]
    diagnostics: list[Diagnostic]


class _Current(Exception):
    """Drops the draft of an archive that is there already, and that a running game may hold open."""


class Output:
    """`home` is the project's folder, which keeps the record. Without one, the record lies beside the output."""

    def __init__(self, path: str, home: str | None) -> None:
        self.path = path
        folder, name = os.path.split(os.path.abspath(path))
        self._key = records.output_key(path, home or folder)
        self._record = (
            os.path.join(home, records.OUTPUTS) if home else os.path.join(folder, f".{name}.tdfkit")
        )
        record = self._load()
        self._made = record.get(self._key) or _before_a_move(record, name, home or folder)
        self._notes: list[Diagnostic] = []

    def write_folder(self, members: Readers, check: bool) -> Changes:
        wanted = {path: _digest(chunks()) for path, chunks in members.items()}
        present = self._present([*wanted, *self._made]) if os.path.isdir(self.path) else {}
        changed = [path for path, digest in wanted.items() if present.get(path) != digest]
        stale = self._stale(wanted, present)
        if check:
            return Changes(changed, stale, self._notes)
        self._refuse_foreign({path: present[path] for path in changed if path in present})
        # Where letter case is ignored, a renamed file is stale and wanted at once.
        leaving = {path.lower() for path in stale}
        changed += [path for path in wanted if path.lower() in leaving and present.get(path) == wanted[path]]
        check_places(self.path, changed, stale)
        if changed or stale:
            with staged(self.path, ((path, members[path]()) for path in changed), stale):
                self._promise(wanted)
        self._save({path: [digest] for path, digest in wanted.items()})
        return Changes(changed, stale, self._notes)

    def write_archive(self, write: Callable[[IO[bytes]], None], check: bool) -> Changes:
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            message = "this is a folder or a device, not an archive"
            raise UsageError(Diagnostic("output-exists", "error", message, self.path))
        present, name = _digest_of_file(self.path), os.path.basename(self.path)
        if check:
            import tempfile

            with tempfile.TemporaryFile() as scratch:
                return Changes([] if _digest_of_written(scratch, write) == present else [name], [], [])
        with suppress(_Current), atomic_file(self.path) as draft:
            digest = _digest_of_written(draft, write)
            if digest == present:
                raise _Current
            self._refuse_foreign({"": present} if present else {})
            self._promise({"": digest})
        self._save({"": [digest]})
        return Changes([] if digest == present else [name], [], self._notes)

    def _present(self, paths: list[str]) -> dict[str, str]:
        found = {
            path: _digest_of_file(os.path.join(self.path, path)) for path in dict.fromkeys(paths) if path
        }
        return {path: digest for path, digest in found.items() if digest}

    def _stale(self, wanted: Mapping[str, str], present: Mapping[str, str]) -> list[str]:
        stale = []
        for path, digests in self._made.items():
            if path in wanted or path not in present:
                continue
            with suppress(InputError):  # a record can come from anyone, and may name nothing outside
                target = output_path(self.path, path)
                if present[path] in digests:
                    stale.append(path)
                else:
                    message = "no longer part of the mod, but kept, since it was edited after it was built"
                    self._notes.append(Diagnostic("stale-output", "warning", message, target))
        return stale

    def _refuse_foreign(self, replaced: Mapping[str, str]) -> None:
        made = {path.lower(): digests for path, digests in self._made.items()}
        faults = [
            Diagnostic(
                "output-exists",
                "error",
                "this file was changed after it was built"
                if path.lower() in made
                else "no build made this file",
                os.path.join(self.path, path) if path else self.path,
                hint="Move or delete it, or build to another place.",
            )
            for path, digest in replaced.items()
            if digest not in self._made.get(path, made.get(path.lower(), ()))
        ]
        if faults:
            raise UsageError(*faults)

    def _promise(self, wanted: Mapping[str, str]) -> None:
        """Own both the old and the new, so that the next build can finish one that is killed now."""
        both = {path: sorted({digest, *self._made.get(path, ())}) for path, digest in wanted.items()}
        self._save(self._made | both)

    def _load(self) -> records.Record:
        if not os.path.isfile(self._record):
            return {}
        with open(self._record, "rb") as file:
            return records.load(file.read(), self._record)

    def _save(self, made: dict[str, list[str]]) -> None:
        self._made, record = made, self._load()
        if made == record.get(self._key):
            clear_drafts(os.path.dirname(self._record))
            return
        try:
            write_atomically(self._record, records.dump(record | {self._key: made}))
        except OSError as error:
            if not (isinstance(error, PermissionError) or error.errno == errno.EROFS):
                raise
            message = "this record cannot be written, so a later build will not replace the output"
            self._notes[:] = dict.fromkeys(
                [*self._notes, Diagnostic("no-record", "warning", message, self._record)]
            )


def _before_a_move(record: records.Record, name: str, home: str) -> dict[str, list[str]]:
    """What was built to an output of this name that is no longer there, as when the project has been moved."""
    for key, made in record.items():
        if os.path.basename(key) == name and not os.path.lexists(os.path.join(home, key)):
            return made
    return {}


def _digest(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()[:32]


def _digest_of_written(stream: IO[bytes], write: Callable[[IO[bytes]], None]) -> str:
    write(stream)
    stream.seek(0)
    return _digest(iter(lambda: stream.read(CHUNK_BYTES), b""))


def _digest_of_file(path: str) -> str | None:
    if not os.path.isfile(path):
        return "not a file" if os.path.lexists(path) and not os.path.isdir(path) else None
    with open(path, "rb", buffering=0) as file:
        return _digest(iter(lambda: file.read(CHUNK_BYTES), b""))
