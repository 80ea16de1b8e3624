"""The files of a git revision, read without a checkout."""

import posixpath
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..text.diagnostics import Diagnostic, excerpt
from ..text.errors import InputError, UsageError
from .files import CHUNK_BYTES, Files
from .limits import Limits
from .names import is_housekeeping

_LINK_MODE, _SUBMODULE_MODE = "120000", "160000"
# Requests sent before any answer is read. They fit the smallest pipe, so neither side blocks the other.
_REQUESTS_AT_ONCE = 60


class Revision(Files):
    """A commit or tree of the repository around `folder`, or the current one. Listing it reads no blob."""

    def __init__(self, revision: str, limits: Limits, folder: str | None = None) -> None:
        super().__init__(limits)
        self._command = ["git", "-C", folder or "."]
        self._label = f"git:{revision}"
        self._blobs: dict[str, str] = {}
        self._idle: dict[str, list[subprocess.Popen[bytes]]] = {"--batch": [], "--batch-check": []}
        if not revision or revision.startswith("-") or not revision.isprintable():
            raise self._unusable(f"{excerpt(revision)} is not a revision; write git:REV or git:REV:FOLDER")
        links = {}
        for entry in self._git("ls-tree", "-r", "-z", "--full-tree", revision).split("\0")[:-1]:
            details, _, path = entry.partition("\t")
            mode, _, blob = details.split(" ")
            if is_housekeeping(path):
                continue
            if mode == _SUBMODULE_MODE:
                self.skip(path, "a submodule, whose files are not in this revision")
            elif mode == _LINK_MODE:
                links[path] = blob
            else:
                self._blobs[path] = blob
        self._follow(links)
        self.paths = sorted(sorted(self._blobs), key=str.upper)

    def _follow(self, links: dict[str, str]) -> None:
        """A link to a file of the revision reads as that file, as it does in a checkout."""
        for path, blob in links.items():
            self._blobs[path] = blob
            target = self.head(path, 4096).decode(errors="replace")
            del self._blobs[path]
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
            if target in self._blobs:
                self._blobs[path] = self._blobs[target]
            else:
                self.skip(path, "neither a file of the mod nor a link to one")

    def resolve(self, path: str) -> str:
        """A path from the repository's root or, as in git, from the current folder if it begins with "./"."""
        path = path.replace("\\", "/")
        if path.partition("/")[0] in (".", ".."):
            path = self._git("rev-parse", "--show-prefix").rstrip("\n") + path
        path = posixpath.normpath(path).strip("/")
        if path == ".":
            return ""
        if path in self._blobs:
            return path
        folder = f"{path}/"
        if any(name.startswith(folder) for name in self.paths):
            return path
        matches = (name for name in self.paths if f"{name.lower()}/".startswith(folder.lower()))
        return next(matches, path)[: len(path)]

    def blob_id(self, path: str) -> str:
        return self._blobs[path]

    def size(self, path: str) -> int:
        process = self._ask("--batch-check", [path])
        size = self._size(process, path)
        self._idle["--batch-check"].append(process)
        return size

    def chunks(self, path: str) -> Iterator[bytes]:
        process = self._ask("--batch", [path])
        try:
            size = self._size(process, path)
            while size > CHUNK_BYTES:
                yield self._take(process, CHUNK_BYTES, path)
                size -= CHUNK_BYTES
            last = self._take(process, size + 1, path)[:-1]
        except BaseException:
            _stop(process)  # the rest of its answer is unwanted
            raise
        self._idle["--batch"].append(process)
        yield last

    def read(self, path: str) -> bytes:
        return next(self.read_many([path]))[1]

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        paths = list(paths)
        for start in range(0, len(paths), _REQUESTS_AT_ONCE):
            batch = paths[start : start + _REQUESTS_AT_ONCE]
            process = self._ask("--batch", batch)
            for count, path in enumerate(batch, 1):
                size = self._size(process, path)
                self.limits.check_file(size, path)
                data = self._take(process, size + 1, path)[:-1]
                if count == len(batch):
                    self._idle["--batch"].append(process)
                yield path, data

    def _ask(self, mode: str, paths: list[str]) -> subprocess.Popen[bytes]:
        """Send requests to a `git cat-file` that nobody else is reading from."""
        if self._idle[mode]:
            process = self._idle[mode].pop()
        else:
            pipe = subprocess.PIPE
            process = subprocess.Popen([*self._command, "cat-file", mode], stdin=pipe, stdout=pipe)
            self.resources.callback(_stop, process)
        assert process.stdin
        process.stdin.write("".join(f"{self._blobs[path]}\n" for path in paths).encode())
        process.stdin.flush()
        return process

    def _size(self, process: subprocess.Popen[bytes], path: str) -> int:
        assert process.stdout
        answer = process.stdout.readline().split()
        if len(answer) != 3:
            raise _unreadable(path)
        return int(answer[2])

    def _take(self, process: subprocess.Popen[bytes], length: int, path: str) -> bytes:
        assert process.stdout
        data = process.stdout.read(length)
        if len(data) < length:
            raise _unreadable(path)
        return data

    def _git(self, *arguments: str) -> str:
        try:
            done = subprocess.run([*self._command, *arguments], capture_output=True, stdin=subprocess.DEVNULL)
        except FileNotFoundError:
            raise self._unusable("git is not installed") from None
        if done.returncode:
            reason = done.stderr.decode(errors="replace").partition("\n")[0].removeprefix("fatal: ")
            raise self._unusable(f"git could not list this revision: {reason}")
        return done.stdout.decode(errors="backslashreplace")

    def _unusable(self, message: str) -> UsageError:
        return UsageError(Diagnostic("bad-revision", "error", message, self._label))


def _unreadable(path: str) -> InputError:
    return InputError(Diagnostic("bad-revision", "error", "git could not read this file", path))


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # closes its pipes and waits
        process.kill()
