import json
import subprocess
from importlib.resources import files

import jsonschema
import pytest
from click.testing import CliRunner

import tdfkit
from tdfkit_cli.group import cli

UNIT = "[UNITINFO]\n{\n\tUnitName=A,1;(c)MaxDamage=1;\n\tcanmove=100%\x1b[31m;\n}"


@pytest.fixture
def run(write, monkeypatch):
    """Runs lint in a subfolder of a repository, with the mod's root one folder further down."""
    folder = write({"mods/otter/data/units/A,1.fbi": UNIT, "mods/bad.tdf": "[A]{"})
    subprocess.run(["git", "init", "-q", folder], check=True)
    monkeypatch.chdir(folder / "mods")
    return lambda *arguments: CliRunner().invoke(cli, ["lint", *arguments], catch_exceptions=False)


def test_text_shows_the_line_and_keeps_control_characters_off_the_terminal(run):
    output = run("otter").stdout
    assert output.startswith("otter/data/units/A,1.fbi:4:2: warning: A,1: canmove")
    assert "| canmove=100%\\x1b[31m;" in output
    assert output.endswith("1 warning in 1 file, read as ta.\n")


def test_exit_status_follows_fail_on(run):
    levels = ("never", "error", "warning", "note")
    assert [run("otter", "--fail-on", level).exit_code for level in levels] == [0, 0, 1, 1]
    assert [run(mod).exit_code for mod in ("bad.tdf", "nowhere")] == [1, 2]


def test_json_follows_its_schema(run):
    report = json.loads(run("otter", "--format", "json").stdout)
    jsonschema.validate(report, json.loads((files("tdfkit.reports") / "lint.schema.json").read_text()))
    assert [found["file"] for found in report["diagnostics"]] == ["units/A,1.fbi"]


def test_annotations_are_escaped_and_relative_to_the_repository(run):
    first, second = run("otter/data/units/A,1.fbi", "bad.tdf", "--format", "github").stdout.splitlines()
    assert first.startswith("::error file=mods/bad.tdf,line=1,col=1,title=unclosed-section::")
    assert second.startswith(
        "::warning file=mods/otter/data/units/A%2C1.fbi,line=4,col=2,title=dirty-number::"
    )
    assert "100%25" in second


def test_sarif_points_into_the_repository(run):
    (log,) = json.loads(run("otter", "--format", "sarif").stdout)["runs"]
    (result,) = log["results"]
    assert log["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "dirty-number"
    assert "Write a number alone." in log["tool"]["driver"]["rules"][0]["help"]["text"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "mods/otter/data/units/A%2C1.fbi"},
        "region": {"startLine": 4, "startColumn": 2},
    }


@pytest.mark.parametrize("operation", [tdfkit.lint, tdfkit.catalog])
def test_a_source_without_data_files_cannot_pass_for_clean(operation, tmp_path):
    (tmp_path / "readme.txt").write_text("hello")
    with pytest.raises(tdfkit.InputError, match="no-files"):
        operation(tmp_path)


def test_a_menu_entry_reports_its_unit_as_well_as_its_builder(tmp_path):
    for path, text in (
        ("units/A.FBI", "[UNITINFO]{UnitName=A;}\nMaxDamage=5;"),
        ("download/A.TDF", "[E]{UNITMENU=ELSEWHERE; UNITNAME=GONE; MENU=2; BUTTON=0;}"),
    ):
        (tmp_path / path).parent.mkdir()
        (tmp_path / path).write_text(text)
    codes = {found.code for found in tdfkit.lint(tmp_path).diagnostics}
    assert {"unknown-builder", "unknown-unit", "key-outside-section"} <= codes


def test_without_a_mod_it_finds_the_project_around_the_folder(write, monkeypatch):
    folder = write({"tdfkit.yaml": "project: 1", "weapons/a.tdf.yaml": "GUN: {}", "units/A,1.fbi": UNIT})
    monkeypatch.chdir(folder / "units")
    result = CliRunner().invoke(cli, ["lint"], catch_exceptions=False)
    assert result.stdout.startswith("../weapons/a.tdf.yaml:1:1: error: GUN: it has no ID")


def test_the_report_never_replaces_a_file_of_the_mod(run):
    assert run("otter", "-o", "otter/data/units/A,1.fbi").exit_code == 2
    assert "dirty-number" in run("otter").stdout
