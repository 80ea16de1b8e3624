"""What the operations make of a game folder with one damaged archive."""

import pytest

from authoring.helpers import run
from mods.samples import MOD, archive, codes, upload, write
from mods.test_damage import MINK, with_bad_member
from tdfkit import catalog, diff, lint
from tdfkit.operations.explain import explain
from tdfkit.text.errors import InputError

SOUND = archive("ufo", MINK | {"weapons/mink.tdf": b"[DART]{ID=3;}"})


def game(folder, third_party, cost=1):
    otter = {"units/OTTER.fbi": b"[UNITINFO]{UnitName=OTTER;Weapon1=DART;BuildCostMetal=%d;}" % cost}
    files = {"a.hpi": archive("ufo", MOD | otter), "mink.ufo": third_party}
    return write(folder, {name: data for name, data in files.items() if data})


def changes(report):
    return [(change.id, change.status) for change in report.changes]


def test_the_rest_is_listed_checked_and_converted(tmp_path):
    folder = game(tmp_path / "game", SOUND[:40])
    listed = catalog(folder)
    assert len(listed["units"]) == 1
    assert [found["file"] for found in listed["diagnostics"] if found["severity"] == "error"] == ["mink.ufo"]
    assert ("bad-archive", "error") in [(found.code, found.severity) for found in lint(folder)]
    done = run("convert", folder, "--to", "yaml", "-o", tmp_path / "out")
    assert (done.returncode, done.stderr.count("bad-archive")) == (1, 1)
    assert (tmp_path / "out/units/OTTER.fbi.yaml").exists()


@pytest.mark.parametrize("backwards", [False, True])
def test_its_units_are_neither_deleted_nor_added(tmp_path, backwards):
    sides = game(tmp_path / "a", SOUND), game(tmp_path / "b", SOUND[:40], cost=2)
    report = diff(*(reversed(sides) if backwards else sides))
    assert (changes(report), report.unreadable) == ([("OTTER", "changed")], ["mink.ufo"])
    assert [found.code for found in report.diagnostics] == ["bad-archive"]


def test_an_archive_that_is_damaged_alike_hides_no_deletion(tmp_path):
    old = write(game(tmp_path / "a", SOUND[:40]), {"more.ufo": archive("ufo", MINK)})
    report = diff(old, game(tmp_path / "b", SOUND[:40]))
    assert (changes(report), report.unreadable) == ([("MINK", "removed")], [])
    assert diff(tmp_path / "b", game(tmp_path / "c", SOUND[:41])).unreadable == ["mink.ufo"]


def test_a_damaged_member_is_neither_deleted_nor_unchanged(tmp_path):
    damaged = game(tmp_path / "a", with_bad_member("ufo"))
    assert diff(damaged, damaged).unreadable == ["units/b.fbi"]
    sound = archive("ufo", {"units/a.fbi": MOD["units/OTTER.fbi"], "units/b.fbi": MINK["units/MINK.fbi"]})
    report = diff(game(tmp_path / "b", sound), damaged)
    assert (changes(report), report.unreadable) == ([], ["units/b.fbi"])


def with_lost(path, files):
    """A zip of the files, in which the one at `path` does not unpack."""
    data = archive("zip", files)
    start = data.index(path.encode()) + len(path)
    return upload(data[:start] + b"\xff" + data[start + 1 :], "mod.zip")


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    ("before", "after"), [("units/OTTER.fbi", "units/lutra.fbi"), ("weapons/guns.tdf", "weapons/all.tdf")]
)
def test_what_may_have_moved_into_a_damaged_member_is_not_deleted(before, after, backwards):
    moved = {after if path == before else path: data for path, data in MOD.items()}
    sides = upload(archive("zip", MOD), "mod.zip"), with_lost(after, moved)
    report = diff(*(reversed(sides) if backwards else sides))
    assert (changes(report), report.unreadable, report.formatting_only) == ([], [after], [])
    assert [file[:2] for file in report.not_analysed] == [(before, "added" if backwards else "removed")]


def test_a_damaged_member_hides_no_deletion_of_another_kind_or_name():
    files = MOD | {"gamedata/los.tdf": b"[A]{}"}
    old = archive("zip", files | MINK | {"gamedata/sound.tdf": b"[HUM]{}"})
    for path in ("units/OTTER.fbi", "gamedata/los.tdf"):
        report = diff(upload(old, "mod.zip"), with_lost(path, files))
        assert changes(report) == [("MINK", "removed"), ("HUM", "removed")]


def test_what_a_damaged_member_may_define_is_not_missing():
    files = MOD | {"units/OTTER.fbi": b"[UNITINFO]{UnitName=OTTER;Weapon1=OTTER_GUN;Corpse=heap;}"}
    found = {found.code for found in lint(with_lost("weapons/guns.tdf", files))}
    assert found & {"bad-archive", "unknown-weapon", "unknown-feature"} == {"bad-archive", "unknown-feature"}


def test_entries_beside_a_damaged_member_keep_their_file_in_any_letter_case():
    entry = b"[E]{UNITMENU=OTTER;UNITNAME=OTTER;BUTTON=%d;}"
    files = MOD | {"download/a.tdf": entry % 1}
    old = upload(archive("zip", files | {"download/b.tdf": entry % 2}), "mod.zip")
    assert changes(diff(old, with_lost("download/a.tdf", files | {"download/B.tdf": entry % 2}))) == []


def test_a_damaged_member_of_the_base_is_named(tmp_path):
    mod = write(tmp_path, {"units/a.fbi": b"[UNITINFO]{UnitName=A;Weapon1=OTTER_GUN;}"})
    found = {found.code: found for found in lint(mod, base=with_lost("weapons/guns.tdf", MOD))}
    assert "unknown-weapon" not in found
    assert found["bad-archive"].message.startswith("the base is read without weapons/guns.tdf")
    listed = catalog(mod, base=with_lost("weapons/guns.tdf", MOD))["diagnostics"]
    assert "bad-archive" in [found["code"] for found in listed]


@pytest.mark.parametrize("has_base", [False, True])
def test_explain_does_not_pass_over_the_file_that_it_cannot_read(tmp_path, has_base):
    base = write(tmp_path / "base", MOD) if has_base else None
    unparsable = write(tmp_path / "mod", {"units/OTTER.fbi": b"[UNITINFO]{UnitName=OTTER;"})
    for mod, code in ((with_lost("units/OTTER.fbi", MOD), "bad-archive"), (unparsable, "unclosed-section")):
        with pytest.raises(InputError) as refusal:
            explain("otter", mod, base=base)
        assert codes(refusal.value) == [code, "not-found"]
