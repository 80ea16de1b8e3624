import subprocess
import sys

import pytest


def set_up(repository, *options):
    subprocess.run(
        [sys.executable, "-m", "tdfkit_cli", "git-setup", *options], cwd=repository.path, check=True
    )


@pytest.fixture
def shown(repository, unit):
    """What git diff shows for an edit to a small mod."""
    repository.commit(
        {
            "units/OTTER.Fbi": unit("OTTER", "BuildCostMetal=200;"),
            "weapons/GUNS.TDF": "[GUN]{ID=1;range=100;}",
            "tools/config.txt": "colour: red\n",
            "hut/config.txt": "kuid <kuid:7:1>\nmass 5\n",
        }
    )
    set_up(repository)

    def shown(files):
        repository.commit(files)
        return repository.git("diff", "-M", "HEAD~")

    return shown


def test_changed_files_show_their_meaning(shown, unit):
    text = shown(
        {
            "units/OTTER.Fbi": unit("OTTER", "BuildCostMetal=230;Weapon1=GUN;"),
            "hut/config.txt": "kuid <kuid:7:1>\nmass 6\n",
        }
    )
    assert "metal cost 200 -> 230 (+15%)" in text
    assert "5 -> 6" in text
    assert "warning" not in text


def test_formatting_is_called_so(shown):
    text = shown({"weapons/GUNS.TDF": "// guns\r\n[gun]\r\n{\r\n\tid=1;\r\n\tRange=100;\r\n}\r\n"})
    assert text == "weapons/GUNS.TDF\nFormatting only: the game reads the same values."


def test_added_deleted_and_renamed_files(shown, unit):
    otter = unit("OTTER", "BuildCostMetal=230;")
    text = shown(
        {
            "weapons/GUNS.TDF": None,
            "-new/a.tdf": "[ROCK]\n{\nblocking=1;\n}",
            "units/OTTER.Fbi": None,
            "units/SEAL.fbi": otter,
        }
    )
    for part in (
        "weapons/GUNS.TDF (deleted)",
        "GUN removed",
        "-new/a.tdf (added)",
        "ROCK added",
        "200 -> 230",
    ):
        assert part in text
    assert "units/SEAL.fbi (renamed from units/OTTER.Fbi)" in text


def test_what_the_game_cannot_read_is_shown_line_by_line(shown):
    text = shown({"weapons/GUNS.TDF": "[GUN]{ID=1;range=120;", "tools/config.txt": "colour: blue\n"})
    for part in ("never closed", "+[GUN]{ID=1;range=120;", "-colour: red\n+colour: blue"):
        assert part in text


def test_set_up_can_be_repeated_and_undone(repository):
    repository.write({".gitattributes": "*.png binary"})
    attributes = repository.path / ".gitattributes"
    set_up(repository, "--shared")
    once = attributes.read_text()
    set_up(repository, "--shared")
    assert attributes.read_text() == once
    assert repository.git("check-attr", "diff", "maps/a.oTa").endswith("tdfkit")
    set_up(repository, "--shared", "--remove")
    assert attributes.read_text() == "*.png binary\n"
    assert "tdfkit" not in repository.git("config", "--list", "--local")


@pytest.mark.parametrize("suffix", ["yaml", "YML"])
def test_a_projects_yaml_shows_its_meaning(shown, suffix):
    path, text = f"units/MINK.FBI.{suffix}", "UNITINFO:\n  UnitName: MINK\n  MaxDamage: {}\n"
    assert "MINK added: hit points 100" in shown({path: text.format(100)})
    assert "hit points 100 -> 150 (+50%)" in shown({path: text.format(150)})
    assert "Formatting only" in shown({path: text.format('"150"')})
    assert "MINK removed" in shown({path: None})


def test_added_yaml_is_read_in_the_dialect_that_it_records(shown):
    text = shown({"units/seal.fbi.yaml": "UNITINFO:\n  ObjectName: seal\n$layout: {v: 1, dialect: spring}\n"})
    assert "seal added" in text
    assert "Copyright" not in text


def test_yaml_that_needs_templates_is_shown_line_by_line(shown):
    text = shown({"units/MINK.FBI.yaml": "UNITINFO:\n  $extends: tank\n"})
    assert "takes values from templates" in text
    assert "+  $extends: tank" in text
    assert "error" not in text


def test_a_move_out_of_the_games_sight(shown, unit):
    otter = unit("OTTER", "BuildCostMetal=200;")
    assert "no longer finds it" in shown({"units/OTTER.Fbi": None, "units/old/OTTER.Fbi": otter})
    assert "now finds it" in shown({"units/old/OTTER.Fbi": None, "units/OTTER.Fbi": otter})


@pytest.mark.parametrize(
    ("path", "text"),
    [("units/it's 100%.Fbi", "[U]\n{{\na={};\nb={};\n}}\n"), ("U.FBI.yaml", "U:\n  a: {}\n  b: {}\n")],
)
def test_git_merges_neighbouring_keys_and_marks_two_values(repository, path, text):
    base = repository.commit({path: text.format(1, 1)})
    set_up(repository)
    for branch, values in (("one", (2, 1)), ("two", (3, 1)), ("three", (1, 4))):
        repository.git("checkout", "-q", "-b", branch, base)
        repository.commit({path: text.format(*values)})
    repository.git("merge", "-q", "--no-edit", "one")
    assert (repository.path / path).read_text() == text.format(2, 4)
    assert subprocess.run(["git", "merge", "two"], cwd=repository.path, capture_output=True).returncode == 1
    ours, theirs = (text.format(value, 4).splitlines()[-3 if "[" in text else -2] for value in (2, 3))
    assert (
        f"<<<<<<< ours\n{ours}\n=======\n{theirs}\n>>>>>>> theirs\n" in (repository.path / path).read_text()
    )
