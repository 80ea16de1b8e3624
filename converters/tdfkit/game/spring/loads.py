"""Chooses how to load a version of a mod, and spares the work where an earlier version had the same inputs."""

from collections import deque
from collections.abc import Callable

from ..definitions import Definition
from . import sandbox
from .definitions import SpringDefinition
from .on_demand import OnDemandLoad, can_load_on_demand
from .results import Load
from .vfs import Vfs
from .without_lua import load_without_lua

_LOADS_KEPT = 3  # a log compares each commit with its parent, which it then meets again


class Loads:
    """What the versions of one mod share."""

    def __init__(self) -> None:
        self.definitions: dict[tuple[str, str], SpringDefinition] = {}
        """By kind and key, the one that was loaded last."""
        self._recent: deque[tuple[Vfs, Load]] = deque(maxlen=_LOADS_KEPT)

    def of(self, vfs: Vfs, written: Callable[[str], list[Definition]]) -> Load:
        """`written` gives the definitions of a kind as they stand in the TDF files."""
        runs_lua = vfs.scripts and vfs.mod.config.lua
        if not runs_lua and can_load_on_demand(vfs):
            return OnDemandLoad(vfs, written)
        for earlier, load in reversed(self._recent):
            if vfs.gives(load, earlier):
                return load
        load = _load_with_lua(vfs) if runs_lua else load_without_lua(vfs)
        self._recent.append((vfs, load))
        return load


def _load_with_lua(vfs: Vfs) -> Load:
    try:
        return sandbox.load_with_lua(vfs, vfs.mod.config.mod_options, sandbox.LIMITS)
    except sandbox.StoppedError as stop:
        load = load_without_lua(vfs)
        load.failed = True
        load.faults.insert(0, stop.fault)
        load.read |= stop.read
        load.listed.add("")  # the Lua may have asked about any name
        return load
