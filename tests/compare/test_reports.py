import json
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from tdfkit.operations.diff import diff
from tdfkit.reports.diff_formats import render_diff

HOSTILE = (
    "@octocat #1 GH-2 <img src=x> [a](b) `c` *d* www.example.org http:x :tada: $x$ ~e~ a|b &amp \\ \x1b[31m"
)


def army(count, body):
    return {f"units/u{n}.fbi": f"[UNITINFO]{{UnitName=U{n};Name=Unit {n};{body(n)}}}" for n in range(count)}


def run(*arguments, **options):
    command = [sys.executable, "-m", "tdfkit_cli", "diff", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_the_example(otter):
    report = diff(otter / "before", otter / "after")
    text = render_diff(report, "text")
    assert "metal cost 200 -> 230 (+15%)  [BuildCostMetal, line 11]" in text
    assert "Lodge (ARMLODGE) can now build Mink (ARMMINK)" in text
    assert text.count("damage 62 -> 56 (-10%)") == 2
    assert ".04 -> 0.04" in text.partition("No effect in the game")[2]
    assert [found.code for found in report.diagnostics] == ["unknown-feature"]
    undone = diff(otter / "after", otter / "before")
    assert (undone.diagnostics, undone.fixed) == ([], 1)


@pytest.fixture(scope="module")
def hostile(compare):
    text = "[UNITINFO]{UnitName=@everyone;Side=<b>;Name=%s;MaxDamage=%d;<i>=%s;}"
    return compare(
        {"units/@a.fbi": text % (HOSTILE, 1, "")},
        {"units/@a.fbi": text % (HOSTILE, 2, HOSTILE)},
        findings=True,
    )


def test_names_stay_text_in_markdown(hostile):
    markdown = render_diff(hostile, "markdown")
    prose = re.sub(r"(`+).+?(?<!`)\1(?!`)|</?sub>|->|\*\*|(?m:^#+ )", "", markdown)
    assert "@octocat" in markdown
    assert re.findall(r"[@#<>\[\]`*$~|&\\\x1b]|www\.|:tada|GH-", prose) == []


def test_names_stay_text_in_html_and_terminals(hostile):
    tags = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(render_diff(hostile, "html"))
    assert "article" in tags
    assert not tags & {"img", "script", "link"}
    assert "\x1b" not in render_diff(hostile, "text")
    assert "\x1b[1m" in render_diff(hostile, "text", colour=True)


def test_a_repeated_change_folds(compare):
    old = army(30, lambda n: f"SightDistance=200;MaxDamage={100 * n + 100};")
    report = compare(old, army(30, lambda n: f"SightDistance=250;MaxDamage={110 * n + 110};"))
    text = render_diff(report, "text")
    assert text.count("30 units: sight range 200 -> 250") == text.count("200 -> 250") == 1
    assert "30 units: hit points +10%" in text
    assert len(report.changes) == 30


@pytest.fixture(scope="module")
def wide_change(compare):
    def body(step):
        return lambda n: "".join(
            f"{key}={100 + n * step};" for key in ("MaxDamage", "BuildTime", "BuildCostMetal")
        )

    return compare(army(601, body(0)), army(601, body(7)))


@pytest.mark.parametrize("limit", [0, 50, 300, 2_000, 20_000, 65_000])
def test_a_change_to_600_files_is_cut_between_units(wide_change, limit):
    comment = render_diff(wide_change, "markdown", limit=limit, rest="The rest is in the job summary.")
    assert len(comment) <= limit
    units = [line for line in comment.splitlines() if line.startswith("- **Unit")]
    assert all(line.count("->") == 3 for line in units)
    if limit >= 2_000:
        assert "600 units changed" in comment
        assert sum(map(int, re.findall(r"and (\d+) more", comment))) == 600 - len(units)
        assert len(units) > limit // 160
        assert comment.endswith("The rest is in the job summary.\n")


@pytest.mark.parametrize(
    ("filters", "shown", "hidden"),
    [
        ({"kinds": ["weapon"]}, ["PEBBLE_GUN"], 7),
        ({"units": ["heron"]}, ["PEBBLE_GUN"], 7),
        ({"keys": ["buildcost*"]}, ["ARMOTTER"], 7),
        ({"units": ["armott*"], "kinds": ["unit"]}, ["ARMOTTER"], 5),
    ],
)
def test_filters_count_what_they_hide(otter, filters, shown, hidden):
    report = diff(otter / "before", otter / "after", **filters)
    assert ([change.id for change in report.changes], report.hidden) == (shown, hidden)
    assert f"The filters hide {hidden} changes." in render_diff(report, "markdown")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], 0),
        (["--exit-code"], 1),
        (["--fail-on", "error"], 0),
        (["--fail-on", "warning"], 1),
        (["--kind", "unit,x"], 2),
        (["--kind", "map, Weapon", "--exit-code"], 1),
    ],
)
def test_exit_status(otter, options, status):
    assert run(otter / "before", otter / "after", *options).returncode == status


def test_standard_input_and_an_output_file(otter, tmp_path):
    new = (otter / "after/units/ARMOTTER.FBI").read_text()
    old = otter / "before/units/ARMOTTER.FBI"
    assert run(old, "-", "--format", "json", "-o", tmp_path / "d.json", input=new).stdout == ""
    assert len(json.loads((tmp_path / "d.json").read_text())["changes"][0]["fields"]) == 3
    broken = run(old, "-", input="[UNITINFO]{")
    assert (broken.returncode, "never closed" in broken.stdout) == (1, True)


def test_a_reference_that_the_change_broke_says_so(compare):
    old = {"units/a.fbi": "[UNITINFO]{UnitName=A;Weapon1=GUN;}", "weapons/w.tdf": "[GUN]{ID=1;}[GUM]{ID=2;}"}
    report = compare(old, {"weapons/w.tdf": "[GUN2]{ID=1;}[GUM]{ID=2;}"}, findings=True)
    hint = "This change takes it out of weapons/w.tdf; did you mean 'GUN2'?"
    assert [(found.code, found.hint) for found in report.introduced] == [("unknown-weapon", hint)]


def test_a_removed_number_names_what_takes_its_place(compare):
    old, new = ({"units/a.fbi": f"[UNITINFO]{{UnitName=A;{body}}}"} for body in ("MaxDamage=5;", ""))
    assert "hit points removed, was 5; the default is 0" in render_diff(compare(old, new), "text")


def test_the_summary_counts_the_moves_that_are_listed(compare):
    old = {"weapons/a.tdf": "[A]{ID=1;}", "weapons/b.tdf": "[B]{ID=2;}"}
    edits = dict.fromkeys(old) | {"weapons/A.TDF": "[A]{ID=1;}", "weapons/c.tdf": "[B]{ID=2;}"}
    text = render_diff(compare(old, edits), "text")
    assert "1 file moved or renamed.\n1 file name changed only in letter case." in text
