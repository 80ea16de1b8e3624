"""Runs a game's Lua in a process of its own, and hands it the game's files."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from threading import Timer
from time import monotonic
from typing import IO, Any, NamedTuple

import orjson

from ...syntax.parser import parse
from ...text.encodings import decode_as_spring
from .defs.host import Parsed
from .defs.pipe import receive, send
from .results import Fault, Load, Loaded, Written
from .vfs import Vfs, as_table

WORKER_COMMAND = "lua-worker"
"""A frozen executable has no Python to start, so it is started again with this argument."""

_MIB = 2**20
_START = "import sys; sys.path += sys.argv[1:]; from defs.worker import main; main()"
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_NEEDED_WHEN_FROZEN = ("_PYI_", "TEMP", "TMP")


class LuaLimits(NamedTuple):
    seconds: float = 10
    """Of processor time."""
    wall_seconds: float = 30
    memory: int = 256 * _MIB
    output: int = 32 * _MIB

    def describe(self, limit: str) -> str:
        return {
            "time": f"it ran for more than {self.seconds:g} s",
            "memory": f"it needs more than {self.memory // _MIB} MiB of memory",
            "output": f"its definitions take more than {self.output // _MIB} MiB",
            "input": f"it reads more than {self.memory // _MIB} MiB of files",
            "crash": "the interpreter ended without a result",
        }[limit]


LIMITS = LuaLimits()


class StoppedError(Exception):
    """The Lua was stopped at a limit."""

    def __init__(self, fault: Fault, read: set[str]) -> None:
        self.fault = fault
        self.read = read


def load_with_lua(vfs: Vfs, options: Mapping[str, str], limits: LuaLimits) -> Load:
    conversation = _Conversation(vfs, limits)
    started = monotonic()
    with _worker(limits.wall_seconds) as (requests, answers):
        try:
            report, probed, listed = conversation.hold(requests, answers, options)
        except OverflowError:
            raise conversation.stopped("output") from None
        except EOFError:
            raise conversation.stopped(
                "time" if monotonic() - started >= limits.seconds else "crash"
            ) from None
    return _as_load(orjson.loads(decode_as_spring(report)), probed, listed, conversation.read)


@contextmanager
def _worker(seconds: float) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The output and the input of a new process, which is killed after this time."""
    frozen = getattr(sys, "frozen", False)
    kept = _NEEDED_TO_START + (_NEEDED_WHEN_FROZEN if frozen else ())
    process = subprocess.Popen(
        [sys.executable, WORKER_COMMAND]
        if frozen
        else [sys.executable, "-I", "-S", "-c", _START, *_import_path()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={name: value for name, value in os.environ.items() if name.startswith(kept)},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert process.stdout
    assert process.stdin
    timer = Timer(seconds, process.kill)
    timer.daemon = True
    try:
        timer.start()
        yield process.stdout, process.stdin
    finally:
        timer.cancel()
        process.kill()
        with suppress(OSError):  # an answer may be left in the buffer
            process.stdin.close()
        process.stdout.close()
        process.wait()


def _import_path() -> list[str]:
    lupa = find_spec("lupa")
    assert lupa
    assert lupa.origin
    return [os.path.dirname(__file__), os.path.dirname(os.path.dirname(lupa.origin))]


class _Conversation:
    def __init__(self, vfs: Vfs, limits: LuaLimits) -> None:
        self.read: set[str] = set()
        self._vfs = vfs
        self._limits = limits
        self._paths = {_for_lua(path): path for path in vfs.paths}
        self._running = ""
        self._bytes_read = 0

    def hold(self, requests: IO[bytes], answers: IO[bytes], options: Mapping[str, str]) -> list[Any]:
        """Answer the worker until it sends its result."""
        _answer(
            answers,
            (sorted(self._paths), self._vfs.has_all_models, _for_lua(dict(options)), tuple(self._limits)),
        )
        while True:
            kind, *details = receive(requests, 2 * self._limits.output)
            if kind == "done":
                return list(details)
            if kind == "limit":
                raise self.stopped(*details)
            if kind == "entering":
                self._running = details[0]
            elif kind == "text":
                tree = parse(details[0], "spring")
                _answer(answers, _for_lua(as_table(tree, details[1], tree.ok)))
            else:
                _answer(answers, self._files(kind, [self._paths[path] for path in details[0]]))

    def stopped(self, limit: str, path: str | None = None, line: int | None = None) -> StoppedError:
        path = path or self._running
        fault = Fault("limit", self._paths.get(path, ""), line or 0, self._limits.describe(limit))
        return StoppedError(fault, self.read)

    def _files(self, form: str, paths: list[str]) -> list[bytes | None] | list[Parsed]:
        self.read.update(paths)
        if form != "bytes":
            tables = zip(paths, self._vfs.parse(paths, form == "spelt"), strict=True)
            return [
                table if self._vfs.file(path).tree.data.isascii() else _for_lua(table)
                for path, table in tables
            ]
        contents = self._vfs.read(paths)
        self._bytes_read += sum(len(data or b"") for data in contents)
        if self._bytes_read > self._limits.memory:
            raise self.stopped("input")
        return contents


def _answer(answers: IO[bytes], message: object) -> None:
    try:
        send(answers, message)
    except OSError:  # Windows reports a closed pipe as an invalid argument
        raise EOFError from None


def _for_lua(value: Any) -> Any:
    """Spell text as the worker does, with one character for each byte of its UTF-8."""
    if isinstance(value, dict):
        return {_for_lua(key): _for_lua(item) for key, item in value.items()}
    return value if value.isascii() else value.encode(errors="replace").decode("latin-1")


def _as_load(report: dict[str, Any], probed: list[str], listed: list[str], read: set[str]) -> Load:
    notes = report["notes"]
    return Load(
        {
            kind: {name.strip("'"): Loaded(*entry) for name, entry in entries.items()}
            for kind, entries in report["loaded"].items()
        },
        notes["sources"],
        notes["dropped"],
        notes["failed"],
        [Fault(**fault) for fault in notes["faults"].values()],
        {decode_as_spring(path.encode("latin-1")) for path in probed},
        {decode_as_spring(path.encode("latin-1")) for path in listed},
        read,
        lua_ran=True,
        written=[Written(kind, name.strip("'"), *rest) for kind, name, *rest in report["written"]],
        included={script: list(paths) for script, paths in notes["included"].items()},
    )
