"""What an operator sets. Each field is read from the variable TDFKIT_<FIELD>."""

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from tdfkit.storage.limits import MIB, Limits
from tdfkit.text.diagnostics import Diagnostic, excerpt
from tdfkit.text.errors import UsageError

_LIBRARY = Limits()
_CORES = min(os.cpu_count() or 1, 4)  # a container sees all the cores of its host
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

    def environment(self) -> dict[str, str]:
        """The variables under which another process reads the same limits."""
        limits = {f"TDFKIT_{name.upper()}": str(value) for name, value in self.published().items()}
        return {**os.environ, **limits}


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    """An unset or empty variable keeps its default. One that makes no sense stops the start."""
    values: dict[str, Any] = {}
    for name, default in Settings._field_defaults.items():
        variable = f"TDFKIT_{name.upper()}"
        if text := environment.get(variable, "").strip():
            values[name] = _read_list(variable, text) if default == () else _read_number(variable, text)
    origins = tuple(origin.rstrip("/").lower() for origin in values.pop("cors_origins", ()))
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise _bad("TDFKIT_CORS_ORIGINS", f"lists {excerpt(origin)}, which is not like https://host")
    return Settings(**values, cors_origins=origins)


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
