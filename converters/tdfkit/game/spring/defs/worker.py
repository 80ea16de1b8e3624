"""The sandbox process. It has no files of its own: it asks its parent for the game's, over a pipe."""

import faulthandler
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lupa import lua51

from .host import Parsed, ScriptError, Table
from .listing import Listing, normal
from .loader import Loader
from .pipe import receive, send

_LUA_MODULES = ("guard", "order", "watch", "export", "api", "scripts")


def main() -> None:
    paths, has_all_models, options, (seconds, wall_seconds, memory, output) = receive(sys.stdin.buffer)
    faulthandler.dump_traceback_later(wall_seconds, exit=True, file=2)  # in case the parent dies
    host = LuaHost(Listing(paths, has_all_models), options, seconds, memory, output)
    _restrict(seconds, memory)
    _tell("done", *host.load())
    os._exit(0)  # freeing every table would take a tenth of the run


def _restrict(seconds: float, memory: int) -> None:
    """A second line of defence, where the system has one."""
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_CPU: int(seconds) + 2,
            resource.RLIMIT_DATA: 4 * memory + 2**28,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_FSIZE: 0,
        }
        for name, most in limits.items():
            with suppress(ValueError, OSError):  # a lower limit is in force already
                resource.setrlimit(name, (most, most))


def _tell(*message: object) -> None:
    send(sys.stdout.buffer, message)


def _ask(*request: object) -> Any:
    _tell(*request)
    return receive(sys.stdin.buffer)


def _stop(limit: str, path: str | None = None, line: int | None = None) -> None:
    _tell("limit", limit, path, line)
    os._exit(0)


def _deny(*_: object) -> None:
    raise AttributeError


class LuaHost:
    """Runs the rules on Lua's own tables, so that they and the game's scripts see each other's changes.

    A string holds one character for each of its bytes. Python functions are held only by our own Lua
    closures, which pass on nothing but Lua values.
    """

    runs_all = True

    def __init__(
        self, listing: Listing, options: dict[str, str], seconds: float, memory: int, output: int
    ) -> None:
        self.listing = listing
        self._lua = lua51.LuaRuntime(
            encoding="latin-1",
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_deny,
            max_memory=memory,
        )
        self.globals = self._lua.globals()
        self._loader = Loader(self)
        self._fetched: dict[tuple[str, str], Any] = {}
        self._system: Table = None
        calls: dict[str, Callable[..., object]] = {
            "read": self._read,
            "holds": listing.holds,
            "exists": listing.exists,
            "files": lambda folder, glob, deep: self.table(listing.files(folder, glob, deep)),
            "folders": lambda folder, glob, deep: self.table(listing.folders(folder, glob, deep)),
            "provides": lambda path: bool(self._loader.provided(path)),
            "provided": self._run_provided,
            "entering": lambda path: _tell("entering", path),
            "stop": _stop,
        }
        shared = self.table({"options": options, "seconds": seconds, "memory": memory, "output": output})
        shared["calls"] = self._lua.table_from({name: _guarded(call) for name, call in calls.items()})
        for name in _LUA_MODULES:
            with open(os.path.join(os.path.dirname(__file__), f"{name}.lua"), "rb") as module:
                self._lua.execute(module.read(), shared)
        shared["seal"]()
        self._ours = shared
        self._try, self._insert, self._tonumber = shared["try"], shared["insert"], self.globals["tonumber"]

    def load(self) -> tuple[bytes, list[str], list[str]]:
        """The result as JSON, with the paths that were probed and the folders that were listed."""
        loader = self._loader
        sides = self._ours["sides"]()
        tables = loader.load() | {"side": sides}
        notes = self.table({"sources": loader.sources, "dropped": loader.dropped, "failed": loader.failed})
        text: str = self._ours["report"](self.table(tables), notes)
        return text.encode("latin-1"), sorted(self.listing.probed), sorted(self.listing.listed)

    def table(self, content: dict[Any, Any] | list[Any]) -> Table:
        return self._lua.table_from(content, recursive=True)

    def is_table(self, value: object) -> bool:
        return type(value) is type(self.globals)

    def number(self, value: object) -> float | None:
        number: float | None = None if value is None else self._tonumber(value)
        return number

    def pairs(self, table: Table) -> list[tuple[Any, Any]]:
        return list(table.items())

    def insert(self, table: Table, position: int | None, value: object) -> None:
        self._insert(table, *(() if position is None else (position,)), value)

    def function(self, call: Callable[..., Any]) -> Any:
        return self._ours["offer"](_guarded(call))

    def call(self, function: Any, *arguments: object) -> tuple[Any, Any]:
        succeeded, first, second = self._try(function, *arguments)
        if not succeeded:
            raise ScriptError(first)
        return first, second

    def parse_file(self, path: str, keep_case: bool) -> Parsed:
        if not self.listing.holds(path):
            return "missing file"
        parsed: Parsed = self._fetch("spelt" if keep_case else "parsed", normal(path))
        return parsed

    def parse_text(self, text: str, keep_case: bool) -> Parsed:
        parsed: Parsed = _ask("text", text.encode("latin-1"), keep_case)
        return parsed

    def has_script(self, path: str) -> bool:
        return self.listing.holds(path)

    def run(self, path: str, environment: Table) -> Any:
        return self.call(self._ours["include"], path, environment)[0]

    def prepare_definitions(self, environment: Table) -> None:
        self._system = self.run("gamedata/system.lua", environment)

    def run_definitions(self, paths: list[str], environment: Table, shared: Table) -> list[Table]:
        run, system = self._ours["run_definitions"], self._system
        return [self.call(run, path, environment, system, shared)[0] for path in paths]

    def fault(self, path: str, code: str, subject: str) -> None:
        self._ours["loader_fault"](code, path, subject)

    def _run_provided(self, path: str, environment: Table) -> Any:
        script = self._loader.provided(path)
        return script and script(environment)

    def _read(self, path: str) -> bytes | None:
        data: bytes | None = self._fetch("bytes", normal(path)) if self.listing.holds(path) else None
        return data

    def _fetch(self, form: str, path: str) -> Any:
        if (form, path) not in self._fetched:
            batch = self.listing.batch_with(path)
            self._fetched |= {
                (form, name): found for name, found in zip(batch, _ask(form, batch), strict=True)
            }
        return self._fetched[form, path]


def _guarded(call: Callable[..., Any]) -> Callable[..., tuple[Any, ...]]:
    """Turn exceptions into text, since Lua would otherwise be handed the exception itself."""

    def guarded(*arguments: object) -> tuple[Any, ...]:
        try:
            result = call(*arguments)
        except MemoryError:
            return False, "not enough memory"
        except (ScriptError, lua51.LuaError) as error:
            return False, str(error)
        except Exception:
            return False, "an engine function was given a value that it cannot use"
        return (True, *result) if isinstance(result, tuple) else (True, result)

    return guarded
