"""What tdfkit remembers about a project: the files that builds made, and the findings that an import brought."""

from ..output.records import Table, parse_table
from ..storage.files import Files
from .contents import STATE_FOLDER

OUTPUTS = f"{STATE_FOLDER}/outputs.json"
IMPORTED = f"{STATE_FOLDER}/imported.json"


def read_table(files: Files, path: str) -> Table:
    return parse_table(files.read(path), path) if path in files.paths else {}


def outputs_inside(files: Files, home: str) -> list[str]:
    """The outputs of earlier builds, which are no part of the mod."""
    return [output for output in read_table(files, home + OUTPUTS) if not output.startswith("../")]
