"""What keeps a report short: one finding for one cause, notes that are counted, and ways to ignore."""

import re
import subprocess

import pytest

from rule_cases import GUN, entries, unit, weapons
from tdfkit import UsageError
from tdfkit.operations.lint import lint, render_lint


def units(count, keys):
    return {path: text for n in range(count) for path, text in unit(keys.format(n=n), f"U{n}").items()}


def codes(report):
    return [found.code for found in report]


def test_one_cause_is_one_finding_with_its_places(check):
    report = check(units(6, "Weapon1=GONE;") | unit("Weapon1=LOST;"))
    assert sorted(map(len, report.to_dict()["findings"])) == [1, 6]
    text = render_lint(report, "text")
    assert text.count("[unknown-weapon]") == 2
    assert "U3.fbi:4 and 2 more\n" in text
    assert text.endswith("2 warnings at 7 places in 7 files, read as ta.\n")
    assert render_lint(report, "text", everything=True).count("no weapon named 'GONE'") == 6


@pytest.mark.parametrize("form", ["text", "github", "sarif"])
def test_notes_are_listed_only_on_request(check, form):
    report = check(unit("BuildCostMetal=1.5;"))
    assert "is read as 1" not in render_lint(report, form)
    assert "is read as 1" in render_lint(report, form, everything=True)
    assert "Notes not listed: 1 fraction-dropped." in render_lint(report, "text")


def test_a_long_report_keeps_its_errors_and_rare_warnings_and_counts_the_rest(check):
    files = units(120, "BuildTime={n}x;") | unit("canmove=yes;", "ZZ") | weapons("[GUN]{}")
    text = render_lint(check(files), "text")
    assert "[no-weapon-id]" in text.partition("\n")[0]
    assert "[word-for-flag]" in text
    assert "Warnings not listed: 31 dirty-number." in text


def test_a_fault_in_a_template_is_reported_once_and_first(check):
    files = {f"units/U{n}.fbi.yaml": f"UNITINFO:\n  $extends: tank\n  UnitName: U{n}\n" for n in range(3)}
    files |= {"tdfkit.yaml": "project: 1", "templates/t.yaml": "tank:\n  MaxDamage: 5\n  Weapon1: GONE\n"}
    first, *others = check(files | {"features/a.tdf": "[A]{featuredead=b;}"}, base=GUN, level="error")
    assert (first.code, first.file, first.line) == ("unknown-weapon", "templates/t.yaml", 3)
    assert first.hint.endswith("3 definitions inherit this line.")
    assert codes(others) == ["unknown-feature"]


@pytest.mark.parametrize(
    "files",
    [
        unit("Name=A;name=A;"),
        unit("MaxVelocity=.5;MaxVelocity=0.50;"),
        {"features/a.tdf": "[A]{x=1;}\n[a]\n{ x=1; }"},
        {"features/a.tdf": "[A]{x=1;}", "features/b.tdf": "[A]{x=1;}"},
        unit("FootprintX=2;FootprintZ=2;YardMap=ooo;"),
        unit() | {"gamedata/unitview.tdf": "[A]{};"},
        unit() | {"guis/SCORE.GUI": "[A]{"},
    ],
)
def test_what_loses_nothing_is_a_note(check, files):
    assert [found.severity for found in check(files)] == ["note"]


@pytest.mark.parametrize("path", ["guis/MAINMENU.GUI", "camps/useonly/a.tdf", "gamedata/sound.tdf"])
def test_a_file_that_the_game_opens_must_parse(check, path):
    assert [found.severity for found in check(unit() | {path: "[A]{"})] == ["error"]


def test_none_and_blank_are_deliberate(check):
    assert not check(unit("SoundCategory=NONE;Corpse=Blank;") | {"gamedata/sound.tdf": "[A]{}"}).diagnostics
    assert not check(unit() | entries(("BLANK", "OTTER"))).diagnostics


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("canmove=yes; // tdfkit: ignore\ncanfly=yes;", 1),
        ("// tdfkit: ignore dirty-number, word-for-flag\n\ncanmove=yes;\ncanfly=yes;", 1),
        ("canmove=yes; // tdfkit: ignore dirty-number\ncanfly=yes;", 2),
        ("canmove=yes;\ncanfly=yes;\n/* TDFKIT: ignore-file word-for-flag */", 0),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_comment_silences_its_line_or_the_next(check, keys, left, newline):
    assert len(check({path: text.replace("\n", newline) for path, text in unit(keys).items()})) == left


def test_a_comment_works_in_yaml(check):
    text = "GUN:\n  ID: 1\n  burst: 1x  # tdfkit: ignore\n  coverage: 2x\n"
    assert [found.line for found in check({"tdfkit.yaml": "project: 1", "weapons/a.tdf.yaml": text})] == [4]


def test_filters(check):
    files = unit("canmove=yes;Flavour=1;BuildCostMetal=1.5;") | weapons("[GUN]{}")
    assert codes(check(files, level="warning")) == ["word-for-flag", "no-weapon-id"]
    assert codes(check(files, select=["unknown-key,no-weapon-id"])) == ["unknown-key", "no-weapon-id"]
    assert codes(check(files, ignore="word-for-flag", exclude=["Weapons\\"])) == ["fraction-dropped"]
    assert codes(check(files | {"tdfkit.yaml": "lint:\n  ignore: [units/*.fbi]"})) == ["no-weapon-id"]
    with pytest.raises(UsageError) as refusal:
        check(files, ignore=["word-for-flags"])
    assert refusal.value.diagnostics[0].hint == "did you mean 'word-for-flag'?"


def test_since_reports_only_what_is_new(write):
    folder = write({f"mod/{path}": text for path, text in (unit("canmove=yes;canfly=no;") | GUN).items()})
    mod, git = folder / "mod", ["git", "-C", folder, "-c", "user.name=A", "-c", "user.email=a@example.com"]
    subprocess.run([*git, "init", "-q"], check=True)
    assert len(lint(mod, since="HEAD")) == 2  # before the first commit
    subprocess.run([*git, "add", "."], check=True)
    subprocess.run([*git, "commit", "-qm", "First"], check=True)
    otter = mod / "units/OTTER.fbi"
    otter.write_text("\n" + otter.read_text().replace("canfly=no", "BuildTime=1x"))
    (mod / "weapons/new.tdf").write_text("[BOW]{}")
    report = lint(mod, since="HEAD")
    assert (codes(report), report.fixed) == (["dirty-number", "no-weapon-id"], 1)
    assert codes(lint(otter, since="HEAD")) == ["dirty-number"]
    assert codes(lint(mod / "weapons/new.tdf", since="HEAD")) == ["no-weapon-id"]
    with pytest.raises(UsageError, match="bad-revision"):
        lint(mod, since="no-such-tag")


@pytest.mark.parametrize(
    "mod", ["ta/retail", "ta/mayhem", "ta/redux", "spring/xta", "spring/rota", "spring/kernel-panic"]
)
def test_a_shipped_mod_passes_with_a_short_report_that_says_what_to_do(corpus, mod):
    report = lint(corpus / mod)
    assert [found for found in report if found.severity == "error" or not found.hint] == []
    assert render_lint(report, "text").count("\n") <= 600


def test_an_add_on_without_its_base_has_one_finding_for_each_kind_of_name(games):
    report = lint(games / "kingdoms/full")
    firsts = [report.diagnostics[places[0]] for places in report.findings()]
    assert sorted(codes(firsts)) == ["missing-script", "misspelt-key", "unknown-feature"]
    assert sum("--base" in found.hint for found in firsts) == 2


@pytest.mark.parametrize("form", ["text", "sarif"])
def test_advice_on_options_can_be_left_out(check, form):
    report = check(unit("Name=A;Name=A;canmove=yes;"))
    mentions = [re.search(r"--\w|tdfkit\.yaml", render_lint(report, form, advice=on)) for on in (True, False)]
    assert list(map(bool, mentions)) == [True, False]


def test_a_comment_cannot_silence_a_file_whose_lines_end_in_cr(check):
    assert "unclosed-section" in codes(check(weapons("[GUN]\r{\rID=1; // tdfkit: ignore\r}\r")))
