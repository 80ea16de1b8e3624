"""The Crusades option of Kingdoms has a set of units of its own."""

import tdfkit

ARCHER = "[UNITINFO]{unitname=ARCHER;name=Archer;maxdamage=1;}[WEAPON1]{[DAMAGE]{default=%d;}}"
BOTH = {"units/archer.fbi": ARCHER % 100, "unitscb/archer.fbi": ARCHER % 90, "scripts/archer.cob": ""}


def test_an_edit_reaches_only_the_unit_of_its_balance(compare):
    (change,) = compare(BOTH, {"unitscb/archer.fbi": ARCHER % 80}, "kingdoms", units=["archer"]).changes
    assert (change.id, change.affects) == ("unitscb/ARCHER.WEAPON1", ("unitscb/ARCHER",))


def test_the_two_versions_of_a_unit_are_no_rivals(write):
    files = BOTH | {
        "unitscb/monk.fbi": "[UNITINFO]{unitname=MONK;maxdamage=1;}",
        "scripts/monk.cob": "",
        "canbuild/archer/monk.tdf": "[Menu]{}",
    }
    assert {found.code for found in tdfkit.lint(write(files), dialect="kingdoms")} <= {"no-builder"}


def test_a_mods_unit_does_not_hide_the_bases_crusades_one(compare, write):
    old = {"units/archer.fbi": ARCHER % 70}
    (change,) = compare(old, {"unitscb/archer.fbi": ARCHER % 80}, "kingdoms", base=write(BOTH)).changes
    assert [(field.old, field.new) for field in change.fields] == [("90", "80")]


def test_a_unit_is_renamed_in_both_balances(compare):
    units = {path: text for path, text in BOTH.items() if path.endswith(".fbi")}
    renamed = {path.replace("archer", "bow"): text.replace("ARCHER", "BOW") for path, text in units.items()}
    report = compare(units, dict.fromkeys(units) | renamed, "kingdoms")
    assert [(change.renamed_from, change.id) for change in report.changes if not change.reason] == [
        ("ARCHER", "BOW"),
        ("unitscb/ARCHER", "unitscb/BOW"),
    ]
