import json
from importlib.resources import files

import jsonschema
import pytest
from click.testing import CliRunner

from editing.mods import contents, value
from tdfkit.operations.rename import rename
from tdfkit_cli.group import cli


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def check_schema(name, document):
    schema = json.loads(files("tdfkit.reports").joinpath(f"{name}.schema.json").read_text())
    jsonschema.validate(document, schema)


def test_a_dry_run_prints_the_diff_that_the_real_one_does(mod):
    before = contents(mod)
    dry = run("set", mod, "--where", "side = 'arm'", "BuildCostMetal*=1.1", "--dry-run")
    assert "metal cost 125 -> 138" in dry.stdout
    assert (dry.stderr, contents(mod)) == ("Would write 2 changed files.\n", before)
    real = run("set", mod, "--where", "side = 'arm'", "BuildCostMetal*=1.1")
    assert (real.exit_code, real.stdout, real.stderr) == (0, dry.stdout, "Wrote 2 changed files.\n")


def test_a_sheet_goes_out_and_comes_back(mod, tmp_path):
    sheet = tmp_path / "weapons.csv"
    assert run("table", mod, "--kind", "weapon", "--columns", "range", "-o", sheet).exit_code == 0
    sheet.write_bytes(sheet.read_bytes().replace(b"GUN,200,", b"GUN,250,"))
    assert run("apply", mod, sheet).exit_code == 0
    assert value(mod, "GUN", "range", "weapon") == 250


@pytest.mark.parametrize("path", ["units.csv", "mod/units.csv"])
def test_a_sheet_with_edits_that_are_not_applied_is_not_overwritten(mod, tmp_path, path):
    sheet = tmp_path / path
    export = ("table", mod, "--columns", "maxdamage", "-o", sheet)
    assert [run(*export).exit_code, run(*export).exit_code] == [0, 0]
    sheet.write_bytes(edited := sheet.read_bytes().replace(b"TANK,900,", b"TANK,950,"))
    refused = run(*export)
    assert (refused.exit_code, sheet.read_bytes()) == (2, edited)
    assert "not applied" in refused.stderr
    assert [run("apply", mod, sheet).exit_code, run(*export).exit_code] == [0, 0]


def test_a_rename_names_each_file_that_it_removes(mod):
    assert "Removed units/TANK.FBI\n" in run("rename", mod, "TANK", "PANZER").stderr


def test_a_copy_leaves_the_mod_as_it_is(mod, tmp_path):
    before = contents(mod)
    assert run("clone", mod, "TANK", "PANZER", "--weapons", "-o", tmp_path / "copy").exit_code == 0
    assert (contents(mod), value(tmp_path / "copy", "PANZER", "dps")) == (before, 90)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("table", "-o", "units.ods"), 2),
        (("table", "--where", "nonsense"), 2),
        (("set", "MaxDamage=5"), 2),
        (("set", "--id", "TANK", "Name=a;b"), 1),
        (("apply", "no-such.csv"), 2),
        (("uses", "NOBODY"), 2),
    ],
)
def test_exit_status(shared_mod, arguments, status):
    assert run(arguments[0], shared_mod, *arguments[1:]).exit_code == status


def test_json_follows_its_schemas(shared_mod):
    check_schema("table", json.loads(run("table", shared_mod, "--format", "json").stdout))
    check_schema("uses", json.loads(run("uses", shared_mod, "TANK", "--format", "json").stdout))
    check_schema("changed", rename(shared_mod, "TANK", "PANZER", dry_run=True).to_dict())
