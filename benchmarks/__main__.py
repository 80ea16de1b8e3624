"""python -m benchmarks [PART...]"""

import compileall
import os
import sys
import tempfile
from pathlib import Path

import tdfkit
import tdfkit_api
import tdfkit_cli
from tdfkit.syntax import scanner

from . import (
    building,
    documents,
    editing,
    goals,
    held_base,
    history,
    operations,
    pictures,
    regressions,
    spring,
)

_MODULES = (
    goals,
    documents,
    building,
    editing,
    spring,
    history,
    held_base,
    pictures,
    regressions,
    operations,
)
PARTS = {module.__name__.rpartition(".")[2]: module.run for module in _MODULES}

if __name__ == "__main__":
    for package in (tdfkit, tdfkit_api, tdfkit_cli):  # as an install does
        compileall.compile_dir(package.__path__[0], quiet=1)
    print(
        f"Python {sys.version.split()[0]}, {'not compiled' if scanner.__file__.endswith('.py') else 'compiled'}"
    )
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["TDFKIT_CACHE"] = os.path.join(scratch, "cache")
            PARTS[part](Path(scratch))
