import pytest

from tdfkit.checks.findings import finding
from tdfkit.checks.introduced import introduced_findings
from tdfkit.checks.registry import RULES, rule
from tdfkit.game.model import load_game
from tdfkit.operations.diff import diff
from tdfkit.operations.lint import lint
from tdfkit.operations.opening import open_mod

UNIT = "[UNITINFO]{UnitName=A;(c)\nWeapon1=GUN;\ncanmove=yes;\nx=1;x=2;}"
GUNS = "[GUN]{ID=1;}\n[BOW]{ID=2;burst=1O;a=1;a=2;}"
MOD = {"units/A.fbi": UNIT, "weapons/a.tdf": GUNS, "gamedata/help.tdf": "[A]{a=1;a=2;}"}


@pytest.fixture
def change(write):
    def change(new, old=MOD):
        report = diff(
            write(old), write({path: text for path, text in (old | new).items() if text is not None})
        )
        return [(found.code, found.file) for found in report.introduced], report.fixed

    return change


def test_a_finding_survives_shifted_lines_and_a_move(change):
    moved = {
        "weapons/a.tdf": "[GUN]{ID=1;}",
        "weapons/b.tdf": "\n\n[bow]\n{\nID=2;\na=1;\na=2;\nBurst=1O;\n}",
    }
    renamed = {"gamedata/help.tdf": None, "gamedata/los.tdf": MOD["gamedata/help.tdf"]}
    assert change(moved | renamed | {"units/A.fbi": "// new\n" + UNIT}) == ([], 0)


def test_a_change_breaks_a_file_that_it_does_not_touch(change):
    assert change({"weapons/a.tdf": GUNS.replace("GUN", "GUN2")}) == ([("unknown-weapon", "units/A.fbi")], 0)


def test_the_same_fault_in_another_unit_is_new(change):
    new = {
        "units/A.fbi": UNIT.replace("yes", "1"),
        "units/B.fbi": "[UNITINFO]{UnitName=B;(c)MaxDamage=1;canmove=yes;}",
    }
    assert change(new) == ([("word-for-flag", "units/B.fbi")], 1)


def test_breaking_a_file_fixes_nothing(change):
    assert change({"weapons/a.tdf": GUNS[:-1]}) == ([("unclosed-section", "weapons/a.tdf")], 0)


BROKEN = MOD | {"weapons/a.tdf": "[GUN]{ID=1;\n[BOW]{ID=2;\nburst=1O;\na=1;a=2;}\n[AXE]{ID=3;\n}"}
REPAIRED = BROKEN["weapons/a.tdf"].replace("ID=1;", "ID=1;}")


def test_repairing_a_file_introduces_none_of_its_old_findings(change):
    assert change({"weapons/a.tdf": REPAIRED}, BROKEN)[0] == []


@pytest.mark.parametrize(
    ("old", "new", "introduced"),
    [
        ("ID=3;\n", "ID=3;\nburst=1O;\n", ("dirty-number", "weapons/a.tdf")),  # a line that BOW has too
        ("ID=3;", "", ("no-weapon-id", "weapons/a.tdf")),
        ("ID=3;", "ID=2;", ("weapon-id-taken", "weapons/a.tdf")),
        ("[GUN]", "[GUN2]", ("unknown-weapon", "units/A.fbi")),
    ],
)
def test_a_repair_hides_no_new_finding(change, old, new, introduced):
    assert change({"weapons/a.tdf": REPAIRED.replace(old, new)}, BROKEN)[0] == [introduced]


def test_turning_a_rule_on_introduces_nothing(change):
    assert change({"tdfkit.yaml": "lint: {unknown-key: error}"}) == ([], 0)


def test_a_repair_can_show_that_a_file_never_held_its_namesake(change):
    files = {
        "units/lab.fbi": "[UNITINFO]{unitname=lab;builder=1;}",
        "units/bb.fbi": "[UNITINFO]{unitname=cc;}",
        "gamedata/sidedata.tdf": "[CANBUILD]{[lab]{canbuild1=bb;}}",
    }
    broken = files | {"units/bb.fbi": files["units/bb.fbi"] + "[open]{"}
    assert ("unknown-unit", "gamedata/sidedata.tdf") in change(files, broken)[0]


def test_a_new_rule_appears_in_lint_and_in_a_diff_without_declaring_what_it_reads(write, change, request):
    request.addfinalizer(lambda: RULES.remove(next(each for each in RULES if each.code == "blind-fire")))

    @rule("blind-fire", "warning", "Raise SightDistance.")
    def blind_fire(view):
        for unit in view.loaded("unit"):
            for weapon in view.game.references.weapons(unit).values():
                if weapon.number("coverage") == 999:
                    yield finding(unit, f"{weapon.name} covers more than it sees")

    longer = {"weapons/a.tdf": GUNS.replace("ID=1;", "ID=1;coverage=999;")}
    assert "blind-fire" in [found.code for found in lint(write(MOD | longer))]
    assert change(longer) == ([("blind-fire", "units/A.fbi")], 0)


def test_a_finding_follows_a_renamed_definition(write):
    old = {"units/AA.fbi": "[UNITINFO]{UnitName=AA;canmove=yes;}", "scripts/other.cob": ""}
    new = {path.replace("AA", "BB"): text.replace("AA", "BB") for path, text in old.items()}
    with open_mod(write(old)) as before, open_mod(write(new)) as after:
        games = load_game(before), load_game(after)
        assert introduced_findings(*games, [])[1] == 4
        assert introduced_findings(*games, [], {"unit": {"aa": "bb"}}) == ([], 0)
