"""Starts the `tdfkit` command."""

import gc
import io
import sys


def main() -> None:
    if sys.argv[1:] == ["lua-worker"]:  # how tdfkit.exe, which has no Python to call, runs a game's Lua
        from tdfkit.operations.lua_worker import serve

        return serve()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(100_000)  # a run builds many lasting objects and hardly a cycle
    from .group import cli  # after that, since importing click would set off many collections

    try:
        cli(prog_name="tdfkit")
    finally:
        gc.freeze()  # or Python's last collection takes a tenth of a short run
    return None
