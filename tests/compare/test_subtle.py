"""Changes that look harmless and are not, and odd input."""

import json

import pytest

from tdfkit.compare.changes import FieldChange
from tdfkit.compare.figures import bears_on_figures
from tdfkit.fields.table import field_table
from tdfkit.game.model import load_game
from tdfkit.operations.opening import open_mod
from tdfkit.reports.diff_formats import render_diff

UNIT = "[UNITINFO]{UnitName=A;}"


def real(report):
    return [(change.kind, change.id) for change in report.changes if change.effect == "gameplay"]


@pytest.mark.parametrize(("old", "new"), [("a", "b"), ("b", "a")])
def test_a_ta_unit_is_found_by_its_files_name(compare, old, new):
    report = compare({f"units/{old}.fbi": UNIT}, {f"units/{old}.fbi": None, f"units/{new}.fbi": UNIT})
    assert real(report) == [("unit", "A")]
    assert "stats in A.fbi, not in b.fbi" in report.changes[0].notes[0]


@pytest.mark.parametrize(("old", "new"), [("a", "A"), ("b", "c")])
def test_a_rename_that_leaves_the_lookup_as_it_was(compare, old, new):
    report = compare({f"units/{old}.fbi": UNIT}, {f"units/{old}.fbi": None, f"units/{new}.fbi": UNIT})
    assert not report.changes


def test_a_unit_file_of_comments_stops_the_scan(compare):
    assert real(compare({"units/z.fbi": UNIT}, {"units/b.fbi": "// later"})) == [("file", "units/b.fbi")]
    (empty,) = compare({"units/z.fbi": UNIT}, {"units/b.fbi": ""}).changes
    assert empty.notes == ("it holds nothing, and so blanks any file of its name in an archive or a base",)


def test_a_no_break_space_parts_no_words(compare):
    old, new = ({"units/a.fbi": f"[UNITINFO]{{UnitName=A;Category=X{gap}Y;}}"} for gap in " \xa0")
    (field,) = compare(old, new).changes[0].fields
    assert (field.effect, field.removed) == ("gameplay", ("X", "Y"))


def test_a_sides_rectangle_must_be_there(compare):
    old, new = ({"gamedata/sidedata.tdf": f"[SIDE0]{{{body}}}"} for body in ("[LOGO]{x1=0;}", ""))
    assert real(compare(old, new)) == [("side", "SIDE0")]


@pytest.mark.parametrize(("second", "changes"), [(1, [("map", "m")]), (2, [])])
def test_order_counts_between_start_positions_of_one_player(compare, second, changes):
    a, b = "[a]{specialwhat=StartPos1;XPos=1;}", f"[b]{{specialwhat=StartPos{second};XPos=2;}}"
    old, new = ({"maps/m.ota": "[GlobalHeader]{[Schema 0]{[specials]{" + s + "}}}"} for s in (a + b, b + a))
    assert real(compare(old, new)) == changes


def test_an_empty_build_option_names_no_unit(compare):
    old, new = ({"gamedata/sidedata.tdf": f"[CANBUILD]{{[A]{{{body}}}}}"} for body in ("", "canbuild1=;"))
    assert real(compare(old, new)) == [("buildlist", "A")]


def test_spring_reads_no_subfolder_of_download(compare):
    entry = "[e]{unitmenu=a;unitname=a;}"
    old = {"units/a.fbi": UNIT, "download/a.tdf": entry}
    report = compare(old, {"download/a.tdf": None, "download/old/a.tdf": entry}, "spring")
    assert [change.removed for change in report.changes if change.kind == "menu"] == [("a",)]


@pytest.mark.parametrize(
    ("old", "new", "effect"), [("mass 5", "Mass 5", "gameplay"), ("size 1,2", "size 1, 2", "none")]
)
def test_trainz_spelling(compare, old, new, effect):
    old, new = ({"a/config.txt": f"kuid <kuid:1:2>\n{line}\n"} for line in (old, new))
    assert [change.effect for change in compare(old, new, "trainz").changes] == [effect]


@pytest.mark.parametrize("findings", [False, True])
def test_bytes_outside_the_encoding(compare, findings):
    good, bad = ({"a/config.txt": b'kuid <kuid:1:2>\nname "%s"\n' % name} for name in (b"e", b"\xe9"))
    for old, new in ((good, bad), (bad, good)):
        assert compare(old, new, "trainz", findings).unreadable == ["a/config.txt"]


def test_json_holds_no_control_character(compare):
    report = compare({"units/a.fbi": UNIT}, {"units/a.fbi": b"[UNITINFO]{UnitName=A;Name=\x9d0;}"})
    document = render_diff(report, "json")
    assert document.isascii()
    assert json.loads(document)["changes"][0]["fields"][0]["new"] == "\x9d0"


@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_figures_follow_only_from_the_keys_that_are_said_to_bear_on_them(write, dialect):
    gun = "reloadtime=1;areaofeffect=20;turret=1;energypershot=3;burst=2;%s[DAMAGE]{default=50;}"
    idle = [
        (field.kind, field.key.replace("<n>", "1"))
        for field in field_table(dialect).fields
        if field.kind in ("unit", "weapon") and "." not in field.key
        if not bears_on_figures(
            field.kind, FieldChange((field.key,), "", "", "", 0, group=field.group, type=field.type)
        )
    ]
    files = {}
    for n, (kind, key) in enumerate([("unit", "unknown"), *idle]):
        own, its_gun = (f"{key}=7;" if kind == part else "" for part in ("unit", "weapon"))
        files[f"units/u{n}.fbi"] = f"[UNITINFO]{{{own}UnitName=u{n};maxvelocity=2;turnrate=9;weapon1=w{n};}}"
        files[f"weapons/w{n}.tdf"] = f"[w{n}]{{ID={n + 1};{gun % its_gun}}}"
    with open_mod(write(files), dialect=dialect) as mod:
        game = load_game(mod)
        units = [game.index.named("unit", f"u{n}")[0] for n in range(len(idle) + 1)]
        plain, *figures = (
            [game.stats.figures(found) for found in (unit, *game.references.weapons(unit).values())]
            for unit in units
        )
    assert plain[1]
    assert [key for key, found in zip(idle, figures, strict=True) if found != plain] == []


def test_a_changed_unit_shows_what_its_changed_weapon_does_to_it(compare):
    unit, gun = (
        "[UNITINFO]{UnitName=A;Weapon1=G;MaxDamage=%d;}",
        "[G]{ID=1;reloadtime=1;[DAMAGE]{default=%d;}}",
    )
    old, new = ({"units/a.fbi": unit % number, "weapons/g.tdf": gun % number} for number in (5, 8))
    assert [figure[:3] for figure in compare(old, new).changes[0].figures] == [("damage per second", 5, 8)]


@pytest.mark.parametrize(("dialect", "changes"), [("ta", []), ("kingdoms", [("moveclass", "M")])])
def test_a_movement_class_under_another_number(compare, dialect, changes):
    old, new = ({"gamedata/moveinfo.tdf": f"[CLASS{number}]{{Name=M;}}"} for number in (0, 5))
    assert real(compare(old, new, dialect)) == changes


@pytest.mark.parametrize("dialect", ["ta", "kingdoms"])
@pytest.mark.parametrize("other_file", [False, True])
def test_a_unit_that_comes_to_stand_behind_another_is_lost(compare, dialect, other_file):
    first = "[UNITINFO]{UnitName=B;}"
    mod = {
        "units/maker.fbi": "[UNITINFO]{UnitName=MAKER;Builder=1;}",
        "gamedata/sidedata.tdf": "[CANBUILD]{[MAKER]{canbuild1=A;}}",
        "canbuild/maker/a.tdf": "[Menu]{}",
    }
    used = {"units/a.fbi": UNIT + first} if not other_file else {"units/a.fbi": UNIT, "units/b.fbi": first}
    unused = {"units/a.fbi": first + UNIT} if not other_file else {"units/b.fbi": first + UNIT}
    for old, new, note in ((used, unused, "no longer uses it"), (unused, used, "now uses it")):
        changes = {
            change.id: change for change in compare(mod | old, dict.fromkeys(old) | new, dialect).changes
        }
        assert note in changes["A"].notes[0]
        assert (*changes["MAKER"].added, *changes["MAKER"].removed) == ("A",)


def test_a_unit_of_the_crusades_balance_alone_leaves_its_menus(compare):
    mod = {
        "units/maker.fbi": "[UNITINFO]{UnitName=MAKER;}",
        "unitscb/a.fbi": UNIT,
        "canbuild/maker/A.tdf": "[Menu]{}",
    }
    report = compare(mod, {"unitscb/a.fbi": None}, "kingdoms")
    assert [(change.id, change.removed) for change in report.changes if change.kind == "menu"] == [
        ("MAKER", ("A",))
    ]
