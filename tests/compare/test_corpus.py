import json

import pytest

from tdfkit.operations.diff import diff
from tdfkit.reports.diff_formats import render_diff


def pair(corpus, name, **options):
    return diff(corpus / "pairs" / name / "before", corpus / "pairs" / name / "after", **options)


def essence(changes):
    return sorted(
        (
            change["kind"],
            change["id"].lower(),
            change["status"],
            {(*map(str.lower, f["path"]), f["old"], f["new"]) for f in change.get("fields", [])},
        )
        for change in changes
        if change["kind"] in ("unit", "weapon", "feature")
    )


@pytest.mark.parametrize(
    "name", ["spring-mass-rename", "spring-weapon-damage", "ta-balance-pass", "ta-radar-cost"]
)
def test_real_commits_give_exactly_the_expected_changes(corpus, name):
    expected = json.loads((corpus / "pairs" / name / "expected.json").read_text())["changes"]
    assert essence(pair(corpus, name)["changes"]) == essence(expected)


def test_a_shared_weapon_reaches_units_whose_files_did_not_change(corpus):
    report = pair(corpus, "spring-weapon-damage")
    (cannon,) = (change for change in report.changes if change.id == "ARM_LIGHTCANNON")
    assert cannon.affects == ("arm_stumpy", "core_raider")
    text = render_diff(report, "text")
    assert (
        "damage 62 -> 56 (-10%)"
        in text.partition("Raider (core_raider), Stumpy (arm_stumpy)\n")[2].split("\n")[1]
    )


def test_a_mass_rename_is_no_change(corpus):
    report = pair(corpus, "spring-mass-rename")
    assert (report.has_differences, report.formatting_only, len(report.moved)) == (False, [], 452)


@pytest.mark.parametrize("sides", [("before", "after"), ("after", "before")])
def test_a_missing_brace_neither_adds_nor_removes_a_weapon(corpus, sides):
    report = diff(*(corpus / "pairs/spring-missing-brace" / side for side in sides))
    assert (report.changes, report.unreadable) == ([], ["weapons/weapons.tdf"])
    assert [(found.code, found.line) for found in report.diagnostics] == [("unclosed-section", 5626)]
    assert report.fails("error") == (sides[1] == "before")


@pytest.mark.parametrize("new", ["radar-after.ufo", "radar-after-v2.hpi"])
def test_archives_give_the_changes_of_their_folders(corpus, new):
    packed = diff(corpus / "archives/radar-before.ufo", corpus / "archives" / new)
    assert packed["changes"] == pair(corpus, "ta-radar-cost")["changes"]
    assert "metal cost 49 -> 196 (+300%)" in render_diff(packed, "text").partition("Radar Tower (ARMRAD)")[2]


def test_trainz_tags(corpus):
    report = pair(corpus, "trainz-tags")
    (asset,) = report.changes
    assert [(field.path[0], field.old) for field in asset.fields[:-1]] == [("string-table", None)] * 7
    assert (asset.id, asset.fields[-1].note) == ("400260:100120", "version 48 -> 49")


def test_a_total_conversion_fits_a_comment_with_the_weightiest_changes(corpus):
    report = diff(corpus / "ta/retail", corpus / "ta/mayhem", findings=False)
    comment = render_diff(report, "markdown", limit=65_000, rest="See the job summary.")
    assert 55_000 < len(comment) <= 65_000
    for heading in ("New units", "Removed units", "Largest changes"):
        assert f"### {heading}\n\n- **" in comment
