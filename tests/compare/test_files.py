import io
import subprocess

import pytest

import tdfkit
from tdfkit.operations.diff import diff

UNIT = "[UNITINFO]\n{\nUnitName=OTTER;\nMaxDamage=100;\n}\n"
MOD = {"units/otter.fbi": UNIT, "weapons/a.tdf": "[GUN]{ID=1;}", "weapons/b.tdf": "[BOMB]{ID=2;range=5;}"}


@pytest.mark.parametrize(
    ("path", "text", "field"),
    [
        ("units/otter.fbi", UNIT + "[EXTRA]{x=%d;}", "EXTRA.x"),
        ("units/otter.fbi", UNIT + "[UNITINFO]{UnitName=OTTER;x=%d;}", "x"),
        ("units/otter.fbi", UNIT + "}\n[LOST]{x=%d;}", "$raw.LOST.x"),
        ("units/old/otter.fbi", "[UNITINFO]{x=%d;}", "UNITINFO.x"),
        ("guis/a.gui", "[G]{x=0;}[G]{x=%d;}", "G~2.x"),
        ("gamedata/sidedata.tdf", "[CANBUILD]{x=%d;[A]{}}", "x"),
        ("gamedata/sidedata.tdf", "[CANBUILD]{[A]{}}[CANBUILD]{[A]{x=%d;}}", "CANBUILD.A.x"),
    ],
)
def test_no_corner_hides_a_change(compare, values, path, text, field):
    report = compare(MOD | {path: text % 1}, {path: text % 2})
    assert ([value[1:4] for value in values(report)], report.formatting_only) == ([(field, "1", "2")], [])


def test_files_outside_the_root_and_other_files(compare, values):
    old = {f"mod/{path}": text for path, text in MOD.items()} | {
        "notes/a.tdf": "[A]{x=1;}",
        "mod/scripts/a.cob": "1",
    }
    report = compare(old, {"notes/a.tdf": "[A]{x=2;}", "mod/scripts/a.cob": "2", "README": "hello"})
    assert values(report) == [("../notes/a.tdf", "A.x", "1", "2", "gameplay")]
    assert [file[:2] for file in report.not_analysed] == [
        ("../README", "added"),
        ("scripts/a.cob", "changed"),
    ]


def test_gadgets_in_another_order(compare):
    assert (
        compare(MOD | {"guis/a.gui": "[A]{}[B]{}"}, {"guis/a.gui": "[B]{}[A]{}"}).changes[0].id
        == "guis/a.gui"
    )


@pytest.mark.parametrize("path", ["gamedata/los.tdf", "guis/main.gui"])
def test_a_file_that_is_found_by_name_changes_when_renamed(compare, path):
    (change,) = compare(MOD | {path: "[A]{x=1;}"}, {path: None, path.replace(".", "2."): "[A]{x=1;}"}).changes
    assert (change.old_file, change.effect) == (path, "gameplay")


def test_a_unit_moved_out_of_its_folder_is_removed(compare):
    report = compare(MOD, {"units/otter.fbi": None, "attic/otter.fbi": UNIT})
    assert [(change.id, change.status) for change in report.changes] == [("OTTER", "removed")]


def test_line_ends_are_formatting(compare):
    report = compare(MOD, {"units/otter.fbi": UNIT.replace("\n", "\r\n")})
    assert (report.has_differences, report.formatting_only) == (False, ["units/otter.fbi"])


@pytest.mark.parametrize("findings", [False, True])
def test_a_bom_is_an_error(compare, findings):
    report = compare(MOD, {"units/otter.fbi": b"\xef\xbb\xbf" + UNIT.encode()}, findings=findings)
    assert (report.unreadable, report.formatting_only) == (["units/otter.fbi"], [])
    assert [(found.code, found.severity) for found in report.diagnostics] == [("bom", "error")]


@pytest.mark.parametrize(
    ("old", "edits"),
    [
        ({}, {"weapons/a.tdf": "[GUN]{ID=1;"}),
        ({"weapons/a.tdf": "[GUN]{ID=1;"}, {"weapons/a.tdf": "[GUN]{ID=1;}"}),
        ({"weapons/a.tdf": "[GUN]{ID=1;"}, {"weapons/a.tdf": "[GUN]{ID=3;"}),
        ({}, {"weapons/a.tdf": "[GUN]{ID=1;}[BOMB]{ID=2;", "weapons/b.tdf": ""}),
        ({}, {"weapons/a.tdf": b"\0\2\0\0"}),
    ],
)
def test_an_unreadable_file_neither_adds_nor_removes(compare, old, edits):
    report = compare(MOD | old, edits)
    assert (report.changes, report.unreadable, report.has_differences) == ([], ["weapons/a.tdf"], True)
    assert "weapons/a.tdf" not in report.formatting_only


def test_changes_beside_an_unreadable_file_still_show(compare, values):
    report = compare(MOD, {"weapons/a.tdf": "[GUN]{", "weapons/b.tdf": "[BOMB]{ID=2;range=6;}[NEW]{ID=3;}"})
    assert values(report) == [("BOMB", "range", "5", "6", "gameplay")]
    assert [change.id for change in report.changes] == ["BOMB", "NEW"]


@pytest.mark.parametrize("dialect", ["ta", "spring"])
@pytest.mark.parametrize(
    ("name", "form"),
    [("B.FBI", "tdf"), ("A.FBI.yaml", "yaml"), ("new.json", "json"), ("", "json"), ("", "tdf"), ("", "yaml")],
)
def test_lone_documents_compare_by_content(write, dialect, name, form):
    new = tdfkit.convert(UNIT.replace("100", "120").encode(), to=form, dialect=dialect)
    old = write({"A.FBI": UNIT}) / "A.FBI"
    (change,) = diff(old, tdfkit.Upload(name, io.BytesIO(new)), dialect=dialect).changes
    assert (change.kind, [(f.label, f.old, f.new) for f in change.fields]) == (
        "unit",
        [("hit points", "100", "120")],
    )


def test_lone_documents_of_no_known_role(write, values):
    folder = write({"old.tdf": "[A]{x=1;}[B]{}", "new.json": '{"b": {}, "a": {"X": "2"}}'})
    assert [value[1:4] for value in values(diff(folder / "old.tdf", folder / "new.json"))] == [
        ("a.X", "1", "2")
    ]


def test_one_sides_marker_names_the_dialect(write):
    assert diff(write(MOD), write(MOD | {"modinfo.lua": ""})).dialect == "spring"
    with pytest.raises(tdfkit.UsageError, match="ta and the new one in spring"):
        diff(write(MOD | {"tdfkit.yaml": "dialect: ta"}), write(MOD | {"modinfo.lua": ""}))


def test_git_revisions(write, values, monkeypatch):
    folder = write(MOD)
    monkeypatch.chdir(folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run([*git, "init", "-q"], check=True)
    for points in ("100", "150"):
        (folder / "units/otter.fbi").write_text(UNIT.replace("100", points))
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", points], check=True)
    assert values(diff("git:HEAD~", "git:HEAD")) == [("OTTER", "MaxDamage", "100", "150", "gameplay")]
    assert not diff("git:HEAD", folder).has_differences


def test_a_script_with_other_line_ends_is_formatting(compare):
    old = {"units/a.fbi": "[UNITINFO]{}", "a.lua": "a\nb\n", "b.lua": "a\n", "scripts/a.cob": "a\n"}
    report = compare(old, {"a.lua": "a\r\nb\r\n", "b.lua": "b\r\n", "scripts/a.cob": "a\r\n"})
    assert report.formatting_only == ["a.lua"]
    assert [other.file for other in report.not_analysed] == ["b.lua", "scripts/a.cob"]


def test_two_versions_without_data_get_a_warning(compare):
    assert [found.code for found in compare({"notes.txt": ""}, {}, findings=True).introduced] == ["no-files"]


def test_a_binary_gui_is_unreadable_but_no_error(compare):
    report = compare({"units/a.fbi": "[UNITINFO]{}"}, {"guis/end.gui": b"\0\xcdHEADER\0"}, findings=True)
    assert (report.unreadable, report.fails("warning")) == (["guis/end.gui"], False)
