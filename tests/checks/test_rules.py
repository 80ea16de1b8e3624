import re
from pathlib import Path

import pytest

import tdfkit
from rule_cases import ALL_CASES, CASES, GUN, KUID, TANKS, YARD, entries, ota, schema, unit, weapons
from tdfkit.checks.levels import READING_CODES
from tdfkit.checks.registry import rules_for
from tdfkit.operations.lint import lint


@pytest.mark.parametrize(("dialect", "code", "files"), ALL_CASES, ids=[f"{d}-{c}" for d, c, _ in ALL_CASES])
def test_each_fault_is_found_once_and_alone(check, dialect, code, files):
    found = [d.code for d in check(files, dialect) if d.code == code or d.severity != "note"]
    assert found == [code]


def test_the_manual_gives_the_levels_of_real_rules():
    manual = (Path(__file__).parents[2] / "docs/lint.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| (error|warning|note|off) \|", manual, re.MULTILINE)
    assert len(rows) > 50
    assert set(rows) <= {(rule.code, rule.level) for rule in rules_for()}


def test_every_rule_says_what_it_finds_and_what_to_do():
    assert [rule.code for rule in rules_for() if not (rule.summary and rule.hint)] == []


def test_every_code_of_the_scanner_can_be_given_a_level():
    source = (Path(tdfkit.__file__).parent / "syntax/messages.py").read_text(encoding="utf-8")
    codes = set(re.findall(r'(?:return \(?\s*|^    )"([a-z0-9]+-[a-z-]+)"(?:,|: \()', source, re.MULTILINE))
    assert len(codes) > 15
    assert codes <= READING_CODES | {rule.code for rule in rules_for()}


def test_a_sound_mod_has_no_findings(check):
    otter = unit("Weapon1=gun;Corpse=Heap;MovementClass=tank2;SoundCategory=0;canmove=1;BuildTime=5.0;")
    rest = {"features/a/b.tdf": "[HEAP]{}", "gamedata/sound.tdf": "[TANK]{}", "units/hidden.fbi": ""}
    assert not check(
        YARD | otter | GUN | TANKS | rest | ota(schema()) | entries(("yard", "otter"), ("yard", "yard"))
    ).diagnostics


def test_a_missing_name_is_an_error_only_over_a_base(check):
    files = unit("Weapon1=LAZER;")
    base = weapons("[LASER]{ID=1;}") | unit("MaxDamge=1;", "MOLE")
    assert [d.severity for d in check(files)] == ["warning"]
    (found,) = check(files, base=base)
    assert (found.severity, found.line, found.hint) == ("error", 4, "did you mean 'LASER'?")
    assert not check(unit("Weapon1=laser;"), base=base).diagnostics


def test_replacing_a_weapon_of_the_base_is_fine_but_taking_its_id_is_not(check):
    base = {"weapons/base.tdf": "[LASER]{ID=1;}"}
    assert [d.code for d in check({"weapons/base.tdf": "[LASER]{ID=1;name=L;}"}, base=base)] == [
        "overrides-base"
    ]
    (found,) = check(GUN, base=base)
    assert (found.code, found.severity, found.hint) == (
        "weapon-id-taken",
        "error",
        "Give it another ID, such as 2, which is free.",
    )


def test_references_are_judged_on_what_lua_loads(check):
    files = {
        "units/a.fbi": "[UNITINFO]{objectname=a;weapon1=X;weapon2=Y;}",
        "weapons/more.lua": "return {x={}}",
    }
    (found,) = check(files, "spring", base=GUN, select=["unknown-weapon"])
    assert (found.severity, found.message) == ("error", "a: there is no weapon named 'Y'")


def test_an_unreadable_file_does_not_make_its_names_missing(check):
    assert [d.code for d in check(unit("Weapon1=GUN;") | weapons("[GUN]{ID=1;"))] == ["unclosed-section"]


def test_a_lone_file_is_checked_without_its_references(write):
    folder = write(unit("Weapon1=GUN;Corpse=x;canmove=yes;") | entries(("A", "B")))
    assert [d.code for d in lint(folder / "units/OTTER.fbi")] == ["word-for-flag"]
    assert not lint(folder / "download/a.tdf").diagnostics


def test_levels_come_from_the_settings(check):
    settings = (
        "lint:\n  repeated-key: error\n  word-for-flag: off\n  unknown-weapon: error\n  misspelt-keys: off\n"
    )
    report = check(unit("canmove=1;canmove=true;Weapon1=X;") | {"tdfkit.yaml": settings})
    assert [(d.code, d.severity) for d in report] == [
        ("bad-config", "error"),
        ("repeated-key", "error"),
        ("unknown-weapon", "error"),
    ]
    assert (report.diagnostics[0].line, report.diagnostics[0].hint) == (5, "did you mean 'misspelt-key'?")


def test_a_bom_is_an_error_in_tdf_only(check):
    assert [d.severity for d in check(CASES[0][1])] == ["error"]
    assert not check({"config.txt": b"\xef\xbb\xbf" + KUID.encode()}, "trainz").diagnostics


def test_the_keys_lost_in_retail_are_found(corpus):
    messages = [(d.file.rpartition("/")[2], d.message) for d in lint(corpus / "ta/retail")]
    assert any(file == "ARMSCORP.FBI" and "'canguard' is lost" in message for file, message in messages)
    assert any(file == "CORALS.TDF" and "'height' is lost" in message for file, message in messages)


@pytest.mark.parametrize(("name", "suggested"), [("CORSHDA", True), ("CORTHUD", False)])
def test_a_shared_prefix_is_no_ground_for_a_suggestion(check, name, suggested):
    (found,) = check(unit(f"Weapon1={name};") | weapons("[CORSHAD]{ID=1;}"))
    assert ("CORSHAD" in found.hint) == suggested
