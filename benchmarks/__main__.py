"""python -m benchmarks [goals] [operations]"""

import sys
import tempfile
from pathlib import Path

from tdfkit.syntax import scanner

from . import goals, operations

PARTS = {"goals": goals.run, "operations": operations.run}

if __name__ == "__main__":
    print(
        f"Python {sys.version.split()[0]}, {'not compiled' if scanner.__file__.endswith('.py') else 'compiled'}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or PARTS:
            PARTS[part](Path(scratch))
