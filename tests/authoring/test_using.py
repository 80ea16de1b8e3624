import json
import os
import re
import shutil
import subprocess
import sys

import jsonschema
import pytest
import yaml

import tdfkit
from authoring.helpers import REPOSITORY, places, project, run, snapshot, unit, write
from tdfkit.operations.build import build
from tdfkit.operations.explain import explain
from tdfkit.operations.init import init, write_editor_help
from tdfkit.operations.opening import open_mod
from tdfkit.syntax.dialects import DIALECT_NAMES

EXAMPLE = REPOSITORY / "examples/yaml-mod"


@pytest.fixture
def example(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "guard", ignore=shutil.ignore_patterns(".tdfkit"))


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def diff(*sources, **options):
    return json.loads(run("diff", *sources, "--format", "json", **options).stdout)


@pytest.mark.parametrize("dialect", DIALECT_NAMES)
def test_starters_lint_clean_and_name_their_art(tmp_path, dialect):
    started = init(tmp_path / "p", dialect=dialect)
    assert list(tdfkit.lint(tmp_path / "p")) == []
    assert started.art
    assert all(path in (tmp_path / "p/README.md").read_text() for path in started.art)
    built = build(tmp_path / "p", tmp_path / "out")
    assert not [path for path in built.paths if path.endswith((".md", ".json", ".yaml"))]
    assert explain("mytower", tmp_path / "p").values
    with pytest.raises(tdfkit.UsageError, match="already exists"):
        init(tmp_path / "p", dialect=dialect)


def test_the_starter_fits_the_real_game(corpus, tmp_path):
    init(tmp_path)
    write(tmp_path, {"tdfkit.yaml": "project: 1"})
    assert list(tdfkit.lint(tmp_path, base=corpus / "ta/retail")) == []


def test_schemas_explain_keys_and_accept_the_example(example):
    write_editor_help(example)
    checked = []
    for path, patterns in json.loads((example / ".vscode/settings.json").read_text())["yaml.schemas"].items():
        schema = json.loads((example / path).read_text())
        for file in {file for pattern in patterns for file in example.glob(pattern)}:
            jsonschema.validate(yaml.safe_load(file.read_text()), schema)
            checked.append(file)
    assert sorted(checked) == sorted(example.rglob("*.yaml"))
    units = json.loads((example / ".tdfkit/schemas/units.json").read_text())
    assert "points" in units["properties"]["UNITINFO"]["properties"]["MaxDamage"]["description"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"UNITINFO": {"MaxDamage": {"$scael": 2}}}, units)


def test_the_example_lints_clean_and_explains_itself(example):
    assert list(tdfkit.lint(example)) == []
    (health,) = (value for value in explain("hglance2", example).values if value.path[-1] == "MaxDamage")
    assert [(s.value, s.file, s.parent, s.operation) for s in health.sources] == [
        ("1400", "templates/units.yaml", "template veteran", "$scale 1.75"),
        ("800", "templates/units.yaml", "template turret", ""),
    ]
    with pytest.raises(tdfkit.InputError) as caught:
        explain("HGLANSE", example)
    assert caught.value.diagnostics[0].hint == "did you mean 'HGLANCE'?"


def test_editing_a_template_lists_every_unit_against_a_revision(example, tmp_path):
    for arguments in ("init -q", "add .", "-c user.name=t -c user.email=t@example.org commit -qm first"):
        subprocess.run(["git", *arguments.split()], cwd=tmp_path, check=True)
    edit(example / "templates/units.yaml", "MaxDamage: 800", "MaxDamage: 900")
    for sources in (("git:HEAD:guard", "guard"), ("git:HEAD", ".")):
        changed = {change["id"] for change in diff(*sources, cwd=tmp_path)["changes"]}
        assert changed == {"HGLANCE", "HGLANCE2", "HGFLAK", "HGMORTAR"}


@pytest.mark.parametrize("file", ["templates/units.yaml", "units/HGFLAK.FBI.yaml", "weapons/GUARD.TDF.yaml"])
def test_broken_yaml_is_unreadable_and_deletes_nothing(example, file):
    (example / file).write_text((example / file).read_text() + "a: [\n")
    report = diff(EXAMPLE, example)
    assert report["changes"] == []
    assert report["unreadable"]
    assert file in json.dumps(report["diagnostics"])
    assert [d.file for d in tdfkit.lint(example) if d.code == "bad-yaml"] == [file]


def test_lint_points_into_templates_above_the_root(tmp_path):
    files = {
        "templates/t.yaml": "t:\n  MaxDamge: 1\n  MaxDamage: 1\n",
        "rev/units/A.FBI.yaml": unit("A", "$extends: t"),
    }
    folder = project(tmp_path / "p", files)
    assert places(tdfkit.lint(folder))[0][1:] == ("../templates/t.yaml", 2)
    assert places(build(folder, tmp_path / "m.ufo").diagnostics)[0][1:] == ("templates/t.yaml", 2)


def test_files_as_windows_saves_them_build_the_same(example, tmp_path):
    build(example, tmp_path / "clean")
    for file in example.rglob("*.yaml"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    build(example, tmp_path / "windows")
    assert snapshot(tmp_path / "windows") == snapshot(tmp_path / "clean")


def test_a_converted_folder_is_a_project_of_its_recorded_dialect(tmp_path):
    write(tmp_path, {"units/a.fbi.yaml": tdfkit.convert(b"[UNITINFO]{a=1;}", to="yaml", dialect="spring")})
    with open_mod(tmp_path) as mod:
        assert (mod.dialect, mod.read("units/a.fbi")) == ("spring", b"[UNITINFO]{a=1;}")


def test_an_ordinary_mod_does_not_load_authoring(tmp_path):
    write(tmp_path, {"units/a.fbi": "[UNITINFO]{}", "notes.yaml": ""})
    code = "import sys, tdfkit; tdfkit.lint('.'); sys.exit('tdfkit.authoring' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_the_tutorial(tmp_path):
    page = (REPOSITORY / "docs/tutorial.md").read_text()
    script = f'tdfkit() {{ "{sys.executable}" -m tdfkit_cli "$@"; }}\n' + "".join(
        re.findall(r"(?s)```sh\n(.*?)```", page)
    )
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "warning" not in done.stderr
    shown = [line.partition("#")[0].rstrip() for line in done.stdout.splitlines()]
    assert set(re.findall(r"(?s)```text\n(.*?)```", page)[0].splitlines()) <= set(shown)
    with open_mod(os.path.join(tmp_path, "picket/build/picket.ufo")) as mod:
        assert mod.files("units") == ["units/BIGTOWER.FBI", "units/MYTOWER.FBI"]
