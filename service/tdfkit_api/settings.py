"""What an operator sets. Each field is read from the variable TDFKIT_<FIELD>."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tdfkit import Diagnostic, Limits, UsageError
from tdfkit.operations.messages import excerpt

MIB = 1 << 20

_LIBRARY = Limits()
_CORES = min(os.cpu_count() or 1, 4)  # a container sees all the cores of its host
_BASE = re.compile(r"\s*([\w.-]+)\s*=\s*(\S.*?)\s*", re.ASCII)
_SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
_ORIGIN = re.compile(r"\*|https?://[\w.:\[\]-]+", re.ASCII)


class Settings(NamedTuple):
    """The fields named `max_...` are published at /v1/limits."""

    max_upload_bytes: int = 512 * MIB
    max_unpacked_bytes: int = _LIBRARY.unpacked_bytes
    max_members: int = _LIBRARY.members
    max_nesting: int = _LIBRARY.nesting
    max_file_bytes: int = _LIBRARY.file_bytes
    max_data_bytes: int = _LIBRARY.data_bytes
    max_job_seconds: int = 120
    max_job_memory_bytes: int = 4096 * MIB
    max_jobs: int = _CORES
    max_queued_jobs: int = 64
    max_queue_seconds: int = 60
    max_idle_seconds: int = 30
    workers: int = _CORES
    api_keys: tuple[str, ...] = ()
    cors_origins: tuple[str, ...] = ()
    bases: tuple[tuple[str, str], ...] = ()  # each game's name and path
    lua: bool = True

    @property
    def limits(self) -> Limits:
        """The bounds that the library enforces."""
        return Limits(
            unpacked_bytes=self.max_unpacked_bytes,
            members=self.max_members,
            nesting=self.max_nesting,
            file_bytes=self.max_file_bytes,
            data_bytes=self.max_data_bytes,
        )

    def published(self) -> dict[str, int]:
        """The limits that a client may read."""
        return {name: value for name, value in self._asdict().items() if name.startswith("max_")}


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    """An unset or empty variable keeps its default. One that makes no sense stops the start."""
    readers: dict[str, Callable[[str, str], Any]] = {
        "api_keys": _read_list,
        "cors_origins": _read_origins,
        "bases": lambda variable, text: read_bases(variable, filter(str.strip, text.split(","))),
        "lua": _read_switch,
    }
    values = {}
    for name in Settings._fields:
        variable = f"TDFKIT_{name.upper()}"
        if text := environment.get(variable, "").strip():
            values[name] = readers.get(name, _read_number)(variable, text)
    return Settings(**values)


def read_bases(variable: str, items: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """Each NAME=PATH as a pair. Names ignore case; paths become absolute, since a job has its own folder."""
    bases: dict[str, str] = {}
    for item in items:
        if not (match := _BASE.fullmatch(item)):
            raise _bad(variable, f"has {excerpt(item)}, which is not like ta=/games/ta")
        if match[1].lower() in bases:
            raise _bad(variable, f"names two games {excerpt(match[1])}")
        bases[match[1].lower()] = os.path.abspath(os.path.expanduser(match[2]))
    return tuple(bases.items())


def _read_origins(variable: str, text: str) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/").lower() for origin in _read_list(variable, text))
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise _bad(variable, f"lists {excerpt(origin)}, which is not like https://host")
    return origins


def _read_switch(variable: str, text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise _bad(variable, f"must be on or off, not {excerpt(text)}")
    return _SWITCH[text.lower()]


def _read_number(variable: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text) or not int(text):
        raise _bad(variable, f"must be a whole number above 0, not {excerpt(text)}")
    return int(text)


def _read_list(variable: str, text: str) -> tuple[str, ...]:
    if items := text.replace(",", " ").split():
        return tuple(items)
    raise _bad(variable, "is set, but lists nothing")


def _bad(variable: str, fault: str) -> UsageError:
    return UsageError(Diagnostic("bad-setting", "error", f"{variable} {fault}"))
