"""Mistakes that people make in a project are named, and none changes the mod in silence."""

import pytest

import tdfkit
from authoring.helpers import places, project, refusal, run, snapshot, unit, write

TANK = {"templates/t.yaml": "tank:\n  MaxDamage: 100\n"}


def heir(tmp_path, *lines):
    return project(tmp_path / "p", TANK | {"units/A.FBI.yaml": unit("A", "$extends: tank", *lines)})


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("units/B.yaml", "B.FBI.yaml"),
        ("units/B.FBI.yaml.txt", "B.FBI.yaml"),
        ("features/corpses/B.yml.TXT", "B.TDF.yml"),
        ("templates/u.yaml.txt", "u.yaml"),
        ("tdfkit.yml", "tdfkit.yaml"),
        ("tdfkit.yaml.txt", "tdfkit.yaml"),
    ],
)
def test_misnamed_yaml_stops_the_build(name, meant, tmp_path):
    (error,) = refusal(write(heir(tmp_path), {name: unit("B")}))
    assert (error.code, error.file) == ("misnamed-file", name)
    assert error.hint.startswith(f"Name it {meant},")


def test_such_names_in_a_mod_survive_an_import(tmp_path):
    names = ("units/notes.yaml", "units/A.FBI.yaml.txt", "tdfkit.yml", "units/Thumbs.db")
    mod = write(tmp_path / "mod", dict.fromkeys(names, "x") | {"units/A.FBI": "[UNITINFO]{UnitName=A;}"})
    tdfkit.import_mod(mod, tmp_path / "p")
    tdfkit.build(tmp_path / "p", tmp_path / "out")
    assert snapshot(tmp_path / "out") == snapshot(mod)


def test_explorer_files_are_left_out_and_included_yaml_is_copied(tmp_path):
    files = {"units/Thumbs.db": "x", "desktop.ini": "x", "units/n.yaml": "x"}
    folder = write(heir(tmp_path), files | {"tdfkit.yaml": "project: 1\ninclude: [units/n.yaml]\n"})
    assert tdfkit.build(folder, tmp_path / "a.ufo").paths == ["units/A.FBI", "units/n.yaml"]


@pytest.mark.parametrize(
    ("value", "hint"), [("{scale: 2}", "Write $scale"), ("{$scale:2}", "space"), ("{$scale: 1,5}", "point")]
)
def test_a_mistyped_operator(value, hint, tmp_path):
    (error,) = refusal(heir(tmp_path, f"MaxDamage: {value}"))
    assert (error.file, error.line) == ("units/A.FBI.yaml", 3)
    assert hint in error.hint


def test_keys_that_would_do_nothing(tmp_path):
    folder = project(tmp_path / "p", {"units/A.FBI.yaml": unit("A", "extends: tank") + "MaxDamage: 5\n"})
    assert places(tdfkit.build(folder, tmp_path / "a.ufo").diagnostics) == [
        ("no-hit-points", "units/A.FBI.yaml", 1),
        ("invented-key", "units/A.FBI.yaml", 2),
        ("missing-dollar", "units/A.FBI.yaml", 2),
        ("key-outside-section", "units/A.FBI.yaml", 5),
    ]


@pytest.mark.parametrize("base", [r'"C:\Games\TA"', r'"..\ta"'])
def test_a_windows_path_in_double_quotes(base, tmp_path):
    (error,) = refusal(write(heir(tmp_path), {"tdfkit.yaml": f"base: {base}\n"}))
    assert "backslash" in error.hint


def test_commands_in_a_subfolder(tmp_path):
    units = heir(tmp_path, "Name: Ant") / "units"
    assert "MaxDamage: 100" in run("explain", "A.FBI.yaml", cwd=units).stdout
    assert run("build", "-o", "../a.ufo", cwd=units).returncode == 0
    assert tdfkit.build(units.parent, units.parent / "a.ufo", check=True).was_current


def test_one_file_is_read_with_its_templates(tmp_path):
    folder = write(heir(tmp_path), {"templates/t.yaml": "tank:\n  MaxDamage: 100\n  MaxVelocty: 2\n"})
    assert tdfkit.catalog(folder / "units/A.FBI.yaml")["units"][0]["values"]["maxdamage"] == 100
    assert run("lint", "units/A.FBI.yaml", cwd=folder).stdout.startswith("templates/t.yaml:3:3: warning")


def test_warnings_of_an_assumed_dialect_count_as_imported(tmp_path):
    mod = write(tmp_path / "mod", {"gamedata/translate.tdf": "[a]{x=1;}\n[a]{x=2;}\n"})
    tdfkit.import_mod(mod, tmp_path / "p")
    built = tdfkit.build(tmp_path / "p", tmp_path / "a.ufo")
    assert [found.code for found in built.diagnostics] == ["imported-findings"]


def test_a_cdp_is_not_made_as_a_folder(tmp_path):
    with pytest.raises(tdfkit.UsageError, match="must end with"):
        tdfkit.build(heir(tmp_path), tmp_path / "a.cdp")


@pytest.mark.parametrize("name", ["rev31/templates/u.yaml", "template/u.yaml", "templates.yaml"])
def test_templates_in_the_wrong_place_are_not_copied(name, tmp_path):
    (error,) = refusal(write(heir(tmp_path), {name: "scout: {}"}))
    assert (error.code, error.file) == ("misnamed-file", name)
    assert error.hint.startswith("Move it into templates/")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("MaxDamage: {$add: 100}", "$scale"),
        ("DAMAGE: {default: {$add: 1}}", "$scale"),
        ("$remove: MaxDamage, Name", "[MaxDamage, Name]"),
        ("x: {$extends: 'tank, scout'}", "[tank, scout]"),
        ("x: {$extends: templates/t.yaml}", "not that of its file"),
    ],
)
def test_a_directive_given_the_wrong_thing(line, hint, tmp_path):
    (error,) = refusal(heir(tmp_path, line))
    assert hint in error.hint


def test_patterns_as_git_users_write_them(tmp_path):
    settings = {"tdfkit.yaml": "include:\nexclude: ['**/*.psd']", "a.psd": "", "art/b.psd": ""}
    assert tdfkit.build(write(heir(tmp_path), settings), tmp_path / "a.ufo").paths == ["units/A.FBI"]
    (error,) = refusal(write(tmp_path / "p", {"tdfkit.yaml": "exclude: [*.psd]"}))
    assert "in quotes" in error.hint


@pytest.mark.parametrize(
    ("path", "output", "warnings"),
    [("units/A.FBI.yaml", "a.sdz", 1), ("A.FBI.yaml", "a.ufo", 1), ("A.FBI.yaml", "a.zip", 0)],
)
def test_an_archive_that_the_game_would_pass_over(path, output, warnings, tmp_path):
    built = tdfkit.build(project(tmp_path / "p", {path: unit("A", "MaxDamage: 1")}), tmp_path / output)
    assert [found.code for found in built.diagnostics] == ["unplayable-archive"] * warnings


@pytest.mark.parametrize("output", ["", "-"])
def test_an_output_without_a_name(output, tmp_path):
    done = run("build", heir(tmp_path), "-o", output, cwd=tmp_path)
    assert (done.returncode, [path.name for path in tmp_path.iterdir()]) == (2, ["p"])


@pytest.mark.parametrize("output", ["game/m.ufo", "game/loose"])
def test_a_project_that_was_moved_still_owns_its_output(output, tmp_path):
    tdfkit.build(heir(tmp_path), tmp_path / output)
    (tmp_path / "mods").mkdir()
    moved = heir(tmp_path, "Name: Two").rename(tmp_path / "mods/p")
    assert tdfkit.build(moved, tmp_path / output).written


def test_init_keeps_a_readme_and_refuses_a_project_once(tmp_path):
    tdfkit.init(write(tmp_path, {"README.md": "mine"}))
    assert (tmp_path / "README.md").read_text() == "mine"
    with pytest.raises(tdfkit.UsageError) as caught:
        tdfkit.init(tmp_path)
    assert len(caught.value.diagnostics) == 1
