"""Fuzzes sheets, edits and queries: any input gives a result or a TdfkitError, and a result is a readable mod.

    python tests/fuzz/fuzz_editing.py CORPUS_FOLDER -max_total_time=300

The first byte chooses what the rest is. An empty folder gets seeds.
"""

import io
import sys
import tempfile
import zipfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

with atheris.instrument_imports(include=["tdfkit.editing"]):
    from editing.mods import EXAMPLES, TA, upload, write
    from tdfkit.operations.apply import apply
    from tdfkit.operations.opening import open_mod
    from tdfkit.operations.rename import rename
    from tdfkit.operations.set_values import set_values
    from tdfkit.operations.table import render_table, table
    from tdfkit.text.errors import TdfkitError

WORKSHEET = "xl/worksheets/sheet1.xml"


def with_worksheet(workbook, worksheet):
    """A changed zip fails its checksum, so the XML is fuzzed inside a sound one."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in workbook.namelist():
            archive.writestr(name, worksheet if name == WORKSHEET else workbook.read(name))
    return file.getvalue()


def fuzz(mod, project):
    exported = table(mod, columns="name,maxdamage,brakerate,shootme,dps")
    workbook = zipfile.ZipFile(io.BytesIO(render_table(exported, "xlsx")))
    targets = [
        lambda data, _: apply(mod, upload(data), dry_run=True),
        lambda data, _: apply(mod, upload(with_worksheet(workbook, data)), dry_run=True),
        lambda _, text: set_values(mod, text.split("\n"), kind="weapon", where="1", dry_run=True, force=True),
        lambda _, text: set_values(project, text.split("\n"), ids="HGLANCE2", dry_run=True, force=True),
        lambda _, text: set_values(project, text.split("\n"), template="veteran", dry_run=True),
        lambda _, text: rename(mod, "TANK", text, dry_run=True),
        lambda _, text: render_table(table(mod, where=text, columns=text, sort=text), "csv") and None,
    ]
    edits = b"MaxDamage*=1.5\nCategory+=A B\nName=x\nDAMAGE.**=2\nrange-=5"
    seeds = [
        render_table(exported, "csv"),
        workbook.read(WORKSHEET),
        edits,
        edits[:-21],
        edits[:-21],
        b"Ab",
        b"dps/2",
    ]
    if not any(Path(sys.argv[1]).iterdir()):
        write(Path(sys.argv[1]), {str(index): bytes([index]) + seed for index, seed in enumerate(seeds)})

    def try_one(data):
        try:
            result = data and targets[data[0] % len(targets)](
                data[1:], data[1:].decode(errors="surrogateescape")
            )
        except TdfkitError:
            return
        assert not (result and result.diff.unreadable)

    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        open_mod(write(Path(folder), TA)) as opened,
        open_mod(EXAMPLES / "yaml-mod") as example,
    ):
        fuzz(opened, example)
