"""Starts tdfkit.exe. With no Python to call, the program also starts its own helper processes."""

import multiprocessing

from tdfkit_cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    main()
