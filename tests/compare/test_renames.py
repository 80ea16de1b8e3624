import pytest

MOD = {
    "units/a.fbi": "[UNITINFO]{UnitName=OTTER;Name=Otter;Weapon1=GUN;Corpse=hulk;"
    "MovementClass=TANK2;SoundCategory=LOUD;MaxDamage=5;}",
    "units/lab.fbi": "[UNITINFO]{UnitName=LAB;Builder=1;}",
    "weapons/w.tdf": "[GUN]{ID=1;range=9;[DAMAGE]{default=1;OTTER=2;}}",
    "features/c/w.tdf": "[hulk]{metal=3;}",
    "gamedata/sidedata.tdf": "[CANBUILD]{[LAB]{canbuild1=OTTER;}}",
    "download/d.tdf": "[MENUENTRY1]{UNITMENU=LAB;MENU=2;BUTTON=0;UNITNAME=OTTER;}",
    "gamedata/moveinfo.tdf": "[CLASS0]{Name=TANK2;FootprintX=2;}",
    "gamedata/sound.tdf": "[LOUD]{select1=a;}",
    "maps/m.ota": "[GlobalHeader]{[Schema 0]{Type=Easy;[units]{[unit0]{Unitname=OTTER;XPos=1;ZPos=2;}}}}",
}


def real(report):
    return [(c.kind, c.renamed_from, c.id) for c in report.changes if c.effect == "gameplay"]


@pytest.mark.parametrize(
    ("kind", "old"),
    [
        ("unit", "OTTER"),
        ("unit", "LAB"),
        ("weapon", "GUN"),
        ("feature", "hulk"),
        ("moveclass", "TANK2"),
        ("sound", "LOUD"),
    ],
)
def test_a_rename_with_all_its_references_is_one_change(compare, kind, old):
    report = compare(MOD, {path: text.replace(old, "NEW") for path, text in MOD.items()})
    assert real(report) == [(kind, old, "NEW")]


def test_a_renamed_weapon_reaches_the_unit_that_still_names_the_old_one(compare):
    (change,) = compare(MOD, {"weapons/w.tdf": MOD["weapons/w.tdf"].replace("GUN", "NEW")}).changes
    assert (change.renamed_from, change.affects) == ("GUN", ("OTTER",))


def test_another_weapon_is_no_rename(compare):
    report = compare(MOD, {"weapons/w.tdf": "[NEW]{ID=1;range=70;}"})
    assert [(change.id, change.status) for change in report.changes] == [("GUN", "removed"), ("NEW", "added")]


def test_a_small_unit_is_renamed_if_nothing_else_differs(compare):
    unit = "[UNITINFO]{UnitName=%s;MaxDamage=%d;}"
    old = {"units/aa.fbi": unit % ("AA", 5)}
    assert real(compare(old, {"units/aa.fbi": None, "units/bb.fbi": unit % ("BB", 5)})) == [
        ("unit", "AA", "BB")
    ]
    assert len(real(compare(old, {"units/aa.fbi": None, "units/bb.fbi": unit % ("BB", 6)}))) == 2
