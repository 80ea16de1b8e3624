"""python -m benchmarks [goals] [operations]"""

import compileall
import sys
import tempfile
from pathlib import Path

import tdfkit
import tdfkit_api
import tdfkit_cli
from tdfkit.syntax import scanner

from . import goals, operations

PARTS = {"goals": goals.run, "operations": operations.run}

if __name__ == "__main__":
    for package in (tdfkit, tdfkit_api, tdfkit_cli):  # as an install does
        compileall.compile_dir(package.__path__[0], quiet=1)
    print(
        f"Python {sys.version.split()[0]}, {'not compiled' if scanner.__file__.endswith('.py') else 'compiled'}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or PARTS:
            PARTS[part](Path(scratch))
