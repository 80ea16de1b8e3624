import zipfile

import pytest
from click.testing import CliRunner

from tdfkit_cli.group import cli

UNIT = "[UNITINFO]\n{{\n\tUnitName=A;\n\tBuildCostMetal={};\n\tMaxDamage={};\n}}\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def read(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes().decode() for p in folder.rglob("*") if p.is_file()
    }


def run(*arguments):
    return CliRunner().invoke(cli, ["merge", *map(str, arguments)], catch_exceptions=False)


def test_three_files(tmp_path):
    write(tmp_path, {"base.fbi": UNIT.format(1, 1), "a.fbi": UNIT.format(2, 1), "b.fbi": UNIT.format(1, 3)})
    write(tmp_path, {"c.fbi": UNIT.format(4, 1)})
    base, a, b, c, out = (tmp_path / f"{name}.fbi" for name in ("base", "a", "b", "c", "out"))
    assert run(base, a, b).stdout == UNIT.format(2, 3)
    done = run(base, a, c, "-o", out)
    assert (done.exit_code, "<<<<<<< ours" in out.read_text()) == (1, True)
    assert "out.fbi:4" in done.stderr
    assert "'UNITINFO.BuildCostMetal' is '2' on our side and '4' on theirs; it was '1'" in done.stderr
    assert (run(base, a, b, "-o", a, "--force").exit_code, a.read_text()) == (2, UNIT.format(2, 1))
    assert run(base, a, tmp_path).exit_code == 2


def test_three_mods(tmp_path):
    common = {
        "units/A.FBI": UNIT.format(1, 1),
        "units/B.FBI": UNIT.format(7, 7),
        "art/x.3do": "\0x",
        "old.txt": "x",
    }
    base = write(tmp_path / "base", common)
    ours = write(
        tmp_path / "ours",
        common | {"units/A.FBI": UNIT.format(2, 1), "units/B.FBI": UNIT.format(8, 7), "units/C.FBI": "c=1;"},
    )
    theirs = {"units/a.fbi": UNIT.format(1, 3), "units/MOVED.FBI": UNIT.format(7, 7), "art/x.3do": "\0y"}
    with zipfile.ZipFile(tmp_path / "theirs.zip", "w") as archive:
        for name, text in theirs.items():
            archive.writestr(f"mod-v2/{name}", text)
    assert run(base, ours, tmp_path / "theirs.zip", "-o", tmp_path / "out").exit_code == 0
    assert read(tmp_path / "out") == {
        "units/a.fbi": UNIT.format(2, 3),
        "units/MOVED.FBI": UNIT.format(8, 7),
        "units/C.FBI": "c=1;",
        "art/x.3do": "\0y",
    }
    assert run(base, ours, tmp_path / "theirs.zip", "-o", ours, "--force").exit_code == 2


@pytest.mark.parametrize("theirs", [{}, {"units/x.3do": "\0c"}])
def test_a_file_that_cannot_be_merged_is_kept_and_named(tmp_path, theirs):
    sides = ({"units/x.3do": "\0a"}, {"units/x.3do": "\0b"}, theirs)
    folders = [write(tmp_path / str(n), files | {"units/A.FBI": ""}) for n, files in enumerate(sides)]
    done = run(*folders, "-o", tmp_path / "out")
    assert (done.exit_code, "units/x.3do" in done.stderr, read(tmp_path / "out")["units/x.3do"]) == (
        1,
        True,
        "\0b",
    )


def test_a_renamed_unit_gets_the_other_sides_edit(tmp_path):
    text = "[UNITINFO]\n{\nUnitName=A;\n" + "".join(f"key{n}=1;\n" for n in range(20)) + "}\n"
    sides = (
        {"units/A.FBI": text},
        {"units/A.FBI": text.replace("y3=1", "y3=2")},
        {"units/B.FBI": text.replace("=A", "=B")},
    )
    folders = [write(tmp_path / str(n), files) for n, files in enumerate(sides)]
    assert run(*folders, "-o", tmp_path / "out").exit_code == 0
    assert read(tmp_path / "out") == {"units/B.FBI": text.replace("y3=1", "y3=2").replace("=A", "=B")}
