"""What users stored with a release opens in every later one. Never rewrite a folder in released/; add one."""

import shutil
from pathlib import Path

import pytest

import tdfkit
from documents import ignore
from tdfkit.formats.header import FORMAT_VERSION

RELEASED = Path(__file__).parent / "released"
VERSIONS = [str(number) for number in range(1, FORMAT_VERSION + 1)]


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("form", ["json", "yaml"])
@pytest.mark.parametrize("version", VERSIONS)
def test_stored_documents_give_their_bytes(version, form):
    texts = files_in(RELEASED / version / "text")
    assert texts
    for name, text in texts.items():
        document = (RELEASED / version / "documents" / f"{name}.{form}").read_bytes()
        to = "acs" if name.suffix == ".txt" else "tdf"
        assert tdfkit.convert(document, source=form, to=to, on_warning=ignore) == text


@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_project_builds_the_same_files(version, tmp_path):
    project = shutil.copytree(RELEASED / version / "project", tmp_path / "project")
    tdfkit.build(project, tmp_path / "built")
    assert files_in(tmp_path / "built") == files_in(RELEASED / version / "built")
