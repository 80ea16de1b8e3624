"""No command loses a file that someone edited, a read-only file or its own input."""

import json
import os
import shutil

import pytest
from click.testing import CliRunner

from authoring.helpers import posix, project, snapshot, unit, write
from tdfkit import InputError, UsageError, build, import_mod, pack, unpack
from tdfkit.operations.convert_files import convert_folder
from tdfkit.operations.opening import open_mod
from tdfkit.output.changes import FileChange, save_changes
from tdfkit.output.reports import write_report, write_reports
from tdfkit_cli.group import cli

A, B = b"[UNITINFO]\n{\n\tUnitName=A;\n\tMaxDamage=1; // weak\n}\n", b"[UNITINFO]{UnitName=B;MaxDamage=1;}"
FILES = {"units/A.FBI": A, "units/B.FBI": B, "objects3d/a.3do": b"model", "readme.txt": b"hello"}


@pytest.fixture(autouse=True)
def mod(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TDFKIT_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.chdir(tmp_path)
    return write(tmp_path / "mod", FILES)


def tdfkit(line):
    return CliRunner().invoke(cli, line.split(), catch_exceptions=False)


def done(*lines):
    for line in lines:
        result = tdfkit(line)
        assert result.exit_code == 0, result.output


def refused(line, folder):
    before, result = snapshot(folder), tdfkit(line)
    assert (result.exit_code, snapshot(folder)) == (2, before)
    return result.output.replace(os.sep, "/")


def edit(path, old=b"1", new=b"7"):
    data = path.read_bytes()
    at = data.index(old, data.index(b"MaxDamage"))
    path.write_bytes(data[:at] + new + data[at + len(old) :])


THERE, BACK = "convert mod --to yaml -o y", "convert y --to tdf -o mod"


def test_editing_either_side_and_converting_needs_no_options(mod, tmp_path):
    done(THERE)
    for old, new in ((b"1", b"2"), (b"2", b"3")):
        edit(tmp_path / "y/units/A.FBI.yaml", old, new)
        done(BACK)
    assert (mod / "units/A.FBI").read_bytes() == A.replace(b"=1", b"=3")
    edit(mod / "units/A.FBI", b"3", b"4")
    done(THERE)
    assert b"MaxDamage: 4" in (tmp_path / "y/units/A.FBI.yaml").read_bytes()


@pytest.mark.parametrize(("path", "line"), [("y/units/A.FBI.yaml", THERE), ("mod/units/A.FBI", BACK)])
def test_a_conversion_does_not_undo_an_edit(tmp_path, path, line):
    done(THERE)
    before = (tmp_path / path).read_bytes()
    edit(tmp_path / path)
    done("convert y --to tdf -o elsewhere", "convert mod --to json -o json")
    assert f"{path}: error: this file was edited" in refused(line, tmp_path)
    done(f"{line} --force")
    assert (tmp_path / path).read_bytes() == before


def test_a_conversion_to_text_adds_nothing_to_its_input(tmp_path):
    before = snapshot(write(tmp_path / "y", {"units/A.FBI.yaml": unit("A", "MaxDamage: 1")}))
    done("convert y --to tdf -o new")
    assert snapshot(tmp_path / "y") == before
    edit(tmp_path / "y/units/A.FBI.yaml")
    done("convert y --to tdf -o new")
    edit(tmp_path / "new/units/A.FBI", b"7", b"8")
    done("convert new --to yaml -o y")


def test_the_record_survives_a_move(tmp_path):
    done(THERE)
    for name in ("mod", "y"):
        (tmp_path / name).rename(tmp_path / f"{name}2")
    edit(tmp_path / "y2/units/A.FBI.yaml")
    done("convert y2 --to tdf -o mod2")


def test_one_file_converts_back_and_forth_by_the_same_rule(mod, tmp_path):
    there, back = "convert mod/units/A.FBI --to yaml -o a.yaml", "convert a.yaml --to tdf -o mod/units/A.FBI"
    done(there)
    edit(tmp_path / "a.yaml")
    done("convert a.yaml --to tdf -o mod/other.fbi")
    refused(there, tmp_path)
    done(back, there, "convert mod/units/B.FBI --to yaml -o a.yaml", there)
    edit(mod / "units/A.FBI", b"7", b"8")
    refused(back, tmp_path)
    assert sorted(os.listdir(tmp_path)) == ["a.yaml", "mod"]


def test_one_file_of_a_converted_folder_shares_its_record(mod, tmp_path):
    done(THERE)
    edit(tmp_path / "y/units/A.FBI.yaml")
    done("convert y/units/A.FBI.yaml --to tdf -o mod/units/")
    edit(tmp_path / "y/units/A.FBI.yaml", b"7", b"8")
    done(BACK)
    assert b"=8;" in (mod / "units/A.FBI").read_bytes()


def test_the_plain_form_does_not_replace_the_text_that_it_lacks_the_comments_of(tmp_path):
    done(f"{THERE} --plain", f"{THERE} --plain")
    assert not (tmp_path / "y/readme.txt").exists()
    refused(BACK, tmp_path)


def test_a_conversion_does_not_flatten_a_project(tmp_path):
    project(tmp_path / "y", {"units/A.FBI.yaml": unit("A", "$extends: B")})
    assert "y/units/A.FBI.yaml" in refused(THERE, tmp_path)


@pytest.mark.parametrize("line", [BACK, "build y -o mod --lenient", "unpack new.zip -o mod"])
def test_not_even_force_replaces_a_read_only_file(mod, tmp_path, line):
    done(THERE)
    edit(tmp_path / "y/units/A.FBI.yaml")
    build("y", "new.zip", lenient=True)
    (mod / "units/A.FBI").chmod(0o444)
    assert "[read-only]" in refused(f"{line} --force", tmp_path)


@pytest.mark.parametrize(
    "line", ["pack m.zip -o m.zip", "import m.zip -o m.zip", "build p.zip -o p.zip --lenient"]
)
def test_not_even_force_replaces_an_input(tmp_path, line):
    shutil.make_archive("m", "zip", "mod")
    import_mod("mod", "p.zip")
    assert "[output-is-input]" in refused(f"{line} --force", tmp_path)


def test_a_round_trip_returns_every_file(cases, tmp_path):
    for options in ({}, {"data_only": True}):
        convert_folder(cases / "armor-lost/mod", "there", to="yaml", **options)
        assert "armor.txt" in convert_folder("there", "back", to="tdf").converted
        assert options or snapshot(tmp_path / "back") == snapshot(cases / "armor-lost/mod")
        shutil.rmtree("there")


def test_xta_goes_to_yaml_and_back(corpus, tmp_path):
    assert not convert_folder(corpus / "spring/xta", "there", to="yaml").refused
    convert_folder("there", "back", to="tdf")
    assert snapshot(tmp_path / "back") == snapshot(corpus / "spring/xta")


def test_a_build_removes_only_what_it_wrote_and_names_that(mod, tmp_path):
    done("import mod -o p")
    write(tmp_path, {"p/sounds/new.wav": "x"})
    done("build p -o mod")
    for path in ("p/objects3d/a.3do", "p/sounds/new.wav"):
        (tmp_path / path).unlink()
    said = tdfkit("build p -o mod").output
    assert "removed sounds/new.wav" in said
    assert "kept, since tdfkit did not write it" in said
    assert (mod / "objects3d/a.3do").exists()


def test_an_import_is_renewed_until_someone_edits_it(mod, tmp_path):
    done("import mod -o p")
    edit(mod / "units/A.FBI")
    (mod / "units/B.FBI").unlink()
    assert "removed units/B.FBI.yaml" in tdfkit("import mod -o p").output
    edit(tmp_path / "p/units/A.FBI.yaml", b"7", b"8")
    assert "p/units/A.FBI.yaml" in refused("import mod -o p", tmp_path)


def test_pack_and_unpack_replace_their_own_untouched_output(mod, tmp_path):
    for old, new in ((b"1", b"2"), (b"2", b"3")):
        edit(mod / "units/A.FBI", old, new)
        pack("mod", "m.ufo")
        unpack("m.ufo", "out")
    assert snapshot(tmp_path / "out") == snapshot(mod)
    edit(tmp_path / "out/units/B.FBI")
    refused("unpack m.ufo -o out", tmp_path)
    refused("pack out -o m.ufo", tmp_path)


def test_pack_stops_at_a_file_that_the_game_cannot_parse(cases, tmp_path):
    with pytest.raises(InputError, match=r"units/A\.FBI"):
        pack(cases / "pack-broken", "m.ufo")
    assert not (tmp_path / "m.ufo").exists()
    assert {found.severity for found in pack(cases / "pack-broken", "m.ufo", lenient=True).diagnostics} == {
        "warning"
    }


@pytest.mark.parametrize(
    "path", ["m.ufo", "mod/units/A.FBI", "mod/readme.txt", "game/units/C.FBI", "locked.txt"]
)
def test_a_report_replaces_no_file_of_a_mod(tmp_path, path):
    write(tmp_path, {"m.ufo": "x", "game/units/C.FBI": "x", "locked.txt": "x"})
    (tmp_path / "locked.txt").chmod(0o444)
    before = snapshot(tmp_path)
    with pytest.raises(UsageError):
        write_report(path, b"report", ["mod", None, "git:HEAD"])
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("path", ["report.md", "mod/report.md"])
def test_a_report_replaces_the_last_one(tmp_path, path):
    write(tmp_path, {"report.md": "anything"})
    for text in (b"first", b"second"):
        write_report(path, text, ["mod"])
        write_reports(f"{path}-pictures", {"a.png": text}, ["mod"])
    assert (tmp_path / path).read_bytes() == (tmp_path / f"{path}-pictures/a.png").read_bytes() == b"second"


def test_a_json_report_from_another_machine_is_known_by_its_keys(mod):
    report = json.dumps({"dialect": "ta", "units": [1]}).encode()
    write(
        mod, {"catalog.json": '{"dialect": "ta", "units": []}', "package.json": '{"name": "x", "units": 1}'}
    )
    write_report("mod/catalog.json", report, ["mod"])
    with pytest.raises(UsageError):
        write_report("mod/package.json", report, ["mod"])


CHANGES = {
    "units/A.FBI": FileChange(A, None),
    "units/C.FBI": FileChange(None, A),
    "units/B.FBI": FileChange(B, A),
}
CHANGED = {"units/B.FBI": A, "units/C.FBI": A, "objects3d/a.3do": b"model", "readme.txt": b"hello"}


def test_changes_are_saved_in_place(mod, tmp_path):
    (mod / "units/B.FBI").chmod(0o640)
    mode = (mod / "units/B.FBI").stat().st_mode
    with open_mod("mod") as opened:
        assert save_changes(opened, CHANGES).removed == ["units/A.FBI"]
    assert snapshot(mod) == snapshot(write(tmp_path / "wanted", CHANGED))
    assert (mod / "units/B.FBI").stat().st_mode == mode


@pytest.mark.parametrize("path", CHANGES)
@pytest.mark.parametrize("content", [b"theirs", None])
def test_nothing_is_saved_if_a_file_changed_meanwhile(mod, tmp_path, path, content):
    with open_mod("mod") as opened:
        write(mod, {path: content or b"x"})
        if content is None and CHANGES[path].before:
            (mod / path).unlink()
        before = snapshot(tmp_path)
        with pytest.raises(UsageError, match=os.path.basename(path)):
            save_changes(opened, CHANGES)
    assert snapshot(tmp_path) == before


@posix
def test_a_linked_file_stays_a_link(mod):
    (mod / "units/L.FBI").symlink_to("B.FBI")
    with open_mod("mod") as opened:
        save_changes(opened, {"units/L.FBI": FileChange(B, A)})
    assert ((mod / "units/L.FBI").is_symlink(), (mod / "units/B.FBI").read_bytes()) == (True, A)


@pytest.mark.parametrize("output", ["copy", "copy.ufo"])
def test_an_archive_is_changed_only_as_a_copy(output):
    pack("mod", "m.ufo")
    with open_mod("m.ufo") as opened:
        for nowhere in (None, "m.ufo"):
            with pytest.raises(UsageError):
                save_changes(opened, CHANGES, nowhere, force=True)
        save_changes(opened, {}, output)
        save_changes(opened, CHANGES, output)
    with open_mod(output) as copy:
        assert {path: copy.read(path) for path in copy.paths} == CHANGED


@pytest.mark.parametrize("output", [None, "copy.fbi"])
def test_a_lone_file_is_saved(tmp_path, output):
    with open_mod("mod/units/A.FBI") as opened:
        save_changes(opened, {"A.FBI": FileChange(A, B)}, output)
    assert (tmp_path / (output or "mod/units/A.FBI")).read_bytes() == B


def test_a_broken_file_that_the_game_never_opens_goes_to_yaml_and_back(tmp_path):
    write(tmp_path / "mod", {"guis/SCORE.GUI": "[GADGET0]{"})
    assert not convert_folder(tmp_path / "mod", tmp_path / "yaml", to="yaml").refused
    convert_folder(tmp_path / "yaml", tmp_path / "back", to="tdf")
    assert (tmp_path / "back/guis/SCORE.GUI").read_text() == "[GADGET0]{"
