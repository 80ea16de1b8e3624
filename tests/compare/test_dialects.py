import pytest


def test_spring_reads_the_last_section_and_keeps_padding(compare, values):
    text = "[UNITINFO]{[Extra]{tip=%s;}[EXTRA]{maker=%s;}}"
    old = {"units/a.fbi": text % ("hi", "yard")}
    assert values(compare(old, {"units/a.fbi": text % ("ho", "yard ")}, "spring")) == [
        ("a", "EXTRA.maker", "yard", "yard ", "gameplay"),
        ("a", "Extra~2.tip", "hi", "ho", "none"),
    ]


def test_spring_armour_reaches_the_unit_that_joined(compare):
    old = {"units/a.fbi": "[UNITINFO]{}", "units/b.fbi": "[UNITINFO]{}", "armor.txt": "[HEAVY]{a=99;}"}
    (change,) = compare(old, {"armor.txt": "[HEAVY]{a=99;b=99;}"}, "spring").changes
    assert (change.kind, change.effect, change.affects) == ("armor", "gameplay", ("b",))


def test_a_kingdoms_weapon_shows_its_effect_per_category(compare):
    text = "[UNITINFO]{unitname=ARCHER;}[WEAPON1]{[DAMAGE]{default=%d;dragon=0.5;}}"
    (change,) = compare({"units/archer.fbi": text % 100}, {"units/archer.fbi": text % 80}, "kingdoms").changes
    assert (change.id, change.affects) == ("ARCHER.WEAPON1", ("ARCHER",))
    assert [figure[:3] for figure in change.figures] == [("damage against dragon", 50, 40)]


@pytest.mark.parametrize(("old", "new"), [("version=.5;", "version=0.5;"), ("x=1;x=3;", "x=2;x=3;")])
def test_kingdoms_claims_nothing_that_is_not_traced(compare, old, new):
    before, after = ({"units/a.fbi": f"[UNITINFO]{{{body}}}"} for body in (old, new))
    assert compare(before, after, "kingdoms").changes[0].effect == "gameplay"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('code "010"', "code 010", [('"010"', "010", "gameplay")]),
        ("site", 'site ""', [("", '""', "gameplay")]),
        ("a <KUID2:7:1:0>", "a <kuid:7:1>", [("<KUID2:7:1:0>", "<kuid:7:1>", "none")]),
        ("mass 5\nmass 6", "mass 4\nmass 6", [("5", "4", "gameplay")]),
        ("kuid-table {\n0 <kuid:7:1>\n1 <kuid:7:2>\n}", "kuid-table\n{\n5 <kuid:7:2>\n6 <kuid:7:1>\n}", []),
        (
            "kuid-table {\n0 <kuid:7:1>\n1 <kuid:7:2>\n}",
            "kuid-table {\n0 <kuid2:7:2:3>\n1 <kuid:7:4>\n}",
            [
                ("<kuid:7:2>", "<kuid2:7:2:3>", "gameplay"),
                ("<kuid:7:1>", None, "gameplay"),
                (None, "<kuid:7:4>", "gameplay"),
            ],
        ),
        (
            "kuid-table {\nlamp <kuid:7:1>\n}",
            "kuid-table {\nlight <kuid:7:1>\n}",
            [(None, "<kuid:7:1>", "gameplay"), ("<kuid:7:1>", None, "gameplay")],
        ),
    ],
)
def test_trainz_assets_match_across_folders(compare, values, old, new, expected):
    edits = {"hut/config.txt": None, "shed/config.txt": f"kuid <kuid:9:9>\n{new}\n"}
    report = compare({"hut/config.txt": f"kuid <kuid:9:9>\n{old}\n"}, edits, "trainz")
    assert values(report) == [
        ("9:9", found[1], *value) for found, value in zip(values(report), expected, strict=True)
    ]
