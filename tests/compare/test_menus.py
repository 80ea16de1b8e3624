"""Menus that change although no entry's text does."""

import pytest

from tdfkit.reports.diff_formats import render_diff

DIALECTS = pytest.mark.parametrize("dialect", ["ta", "spring"])
UNITS = {f"units/{name}.fbi": f"[UNITINFO]{{UnitName={name};Builder=1;}}" for name in ("lab", "a", "b")}
LISTED = UNITS | {"gamedata/sidedata.tdf": "[CANBUILD]{[lab]{canbuild1=a;canbuild2=b;canbuild3=ofbase;}}"}


def entry(unit, button=0, builder="lab"):
    return f"[{unit}{button}]{{UNITMENU={builder};MENU=2;BUTTON={button};UNITNAME={unit};}}"


def menus(report):
    return [(c.id, c.added, c.removed, c.notes) for c in report.changes if c.kind == "menu"]


@pytest.mark.parametrize(
    ("old", "edits"),
    [
        ({"download/d.tdf": entry("a") + entry("b")}, {"download/d.tdf": entry("b") + entry("a")}),
        (
            {"download/1.tdf": entry("a"), "download/2.tdf": entry("b")},
            {"download/1.tdf": None, "download/3.tdf": entry("a")},
        ),
        (
            {"download/1.tdf": entry("a"), "download/2.tdf": entry("b")},
            {"download/1.tdf": entry("b"), "download/2.tdf": entry("a")},
        ),
    ],
)
def test_rivals_for_a_button_in_another_order(compare, old, edits):
    report = compare(UNITS | old, edits)
    note = "MENU=2, BUTTON=0 is claimed by b then a, where it was a then b"
    assert (menus(report), report.formatting_only) == ([("lab", (), (), (note,))], [])
    assert f"lab: {note}" in render_diff(report, "text")


@DIALECTS
def test_the_order_of_entries_for_different_buttons_is_formatting(compare, dialect):
    a, b = entry("a"), entry("b", 1)
    units = {path: text.replace("}", "Downloadable=1;}") for path, text in UNITS.items()}
    report = compare(units | {"download/d.tdf": a + b}, {"download/d.tdf": b + a}, dialect)
    assert (report.changes, report.formatting_only) == ([], ["download/d.tdf"])


def test_the_first_entry_of_a_file_may_decide_what_is_downloadable(compare):
    a, b = entry("a"), entry("b", 1)
    (change,) = compare(UNITS | {"download/d.tdf": a + b}, {"download/d.tdf": b + a}).changes
    assert (change.id, change.reason) == ("download/d.tdf", "")
    assert change.notes[0].startswith("b comes first")


def test_a_listed_unit_can_lose_its_button(compare):
    five = "".join(entry("a", button, "ofbase") for button in range(5))
    first, last = {"download/d.tdf": entry("b") + five}, {"download/d.tdf": five + entry("b")}
    why = "only the first five sections of a file are read"
    assert menus(compare(LISTED | first, last))[0][3] == (f"b is no longer at MENU=2, BUTTON=0: {why}",)
    assert menus(compare(LISTED | last, first))[0][3] == (f"b is now at MENU=2, BUTTON=0; before, {why}",)


@DIALECTS
def test_a_unit_that_comes_or_goes_changes_the_menus_that_name_it(compare, dialect):
    old = LISTED | {"download/d.tdf": entry("b", builder="ofbase")}
    gone = compare(old, {"units/b.fbi": None}, dialect)
    assert menus(gone) == [("lab", (), ("b",), ()), ("ofbase", (), ("b",), ())]
    added = {"units/b.fbi": old.pop("units/b.fbi")}
    come = compare(old, added, dialect)
    assert menus(come) == [("lab", ("b",), (), ()), ("ofbase", ("b",), (), ())]


@DIALECTS
def test_a_renamed_unit_leaves_a_list_that_keeps_its_old_name(compare, dialect):
    text = "[UNITINFO]{UnitName=%s;Name=Bee;MaxDamage=1;Side=ARM;}"
    old = LISTED | {"units/b.fbi": text % "b"}
    report = compare(old, {"units/b.fbi": None, "units/wasp.fbi": text % "wasp"}, dialect)
    assert menus(report) == [("lab", (), ("b",), ())]


def test_an_unreadable_unit_leaves_no_menu(compare):
    assert menus(compare(LISTED, {"units/b.fbi": "[UNITINFO]{UnitName=b;"})) == []


def test_a_kingdoms_unit_leaves_its_menu(compare):
    old = UNITS | {"canbuild/lab/b.tdf": "[Menu]{Priority=1;}"}
    assert menus(compare(old, {"units/b.fbi": None}, "kingdoms")) == [("lab", (), ("b",), ())]
