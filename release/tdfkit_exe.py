"""Starts tdfkit.exe. With no Python to call, the program also starts its own helper processes."""

import multiprocessing
import sys

from tdfkit_cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if sys.argv[1:] == ["lua-worker"]:
        from tdfkit.operations.lua_worker import serve

        serve()
    else:
        main()
