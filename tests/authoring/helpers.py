import os
import subprocess
import sys
from pathlib import Path

import pytest

from tdfkit import InputError
from tdfkit.operations.build import build

REPOSITORY = Path(__file__).parents[2]
GATE = "Copyright: Copyright 1997 Humongous Entertainment. All rights reserved."

posix = pytest.mark.skipif(
    os.name != "posix", reason="needs links, signals, modes or names that differ in case"
)


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def project(folder, files, dialect="ta"):
    return write(folder, {"tdfkit.yaml": f"project: 1\ndialect: {dialect}\n"} | files)


def snapshot(folder):
    """Every file's bytes and every folder's name."""
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def unit(name, *lines):
    return "".join(
        f"{line}\n" for line in ("UNITINFO:", *(f"  {x}" for x in (*lines, f"UnitName: {name}", GATE)))
    )


def refusal(folder, **options):
    output = folder.parent / "refused.ufo"
    with pytest.raises(InputError) as caught:
        build(folder, output, **options)
    assert not output.exists()
    return [found for found in caught.value.diagnostics if found.severity == "error"]


def places(diagnostics):
    return [(found.code, found.file, found.line) for found in diagnostics]


def command(*arguments):
    return [sys.executable, "-m", "tdfkit_cli", *map(str, arguments)]


def run(*arguments, **options):
    return subprocess.run(command(*arguments), capture_output=True, text=True, **options)
