import itertools
import json
from pathlib import Path

import jsonschema
import pytest

import tdfkit.reports
from tdfkit.operations.diff import diff

SCHEMAS = Path(tdfkit.reports.__file__).parent
SCHEMA = json.loads((SCHEMAS / "diff.schema.json").read_text())


@pytest.fixture(scope="session")
def write(tmp_path_factory):
    """Writes {path: text} as a new folder."""
    top, numbers = tmp_path_factory.mktemp("mods"), itertools.count()

    def write(files):
        folder = top / str(next(numbers))
        folder.mkdir()
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode("cp1252"))
        return folder

    return write


@pytest.fixture(scope="session")
def compare(write):
    """The report for a mod and the same with some files replaced, added or, for None, deleted."""
    validator = jsonschema.Draft202012Validator(SCHEMA)

    def compare(old, edits, dialect="ta", findings=False, **options):
        new = {path: text for path, text in (old | edits).items() if text is not None}
        report = diff(write(old), write(new), dialect=dialect, findings=findings, **options)
        validator.validate(report.to_dict())
        return report

    return compare


@pytest.fixture(scope="session")
def values():
    """A report's changed values as (id, dotted path, old, new, effect)."""
    return lambda report: [
        (change.id, ".".join(field.path), field.old, field.new, field.effect)
        for change in report.changes
        for field in change.fields
    ]


@pytest.fixture(scope="session")
def otter():
    return Path(__file__).parents[2] / "examples" / "otter"
