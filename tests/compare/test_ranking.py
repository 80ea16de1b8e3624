"""What a report puts first, folds and cuts, and release notes."""

import re

import pytest

from tdfkit.operations.diff import diff, render_diff


def unit(name, body, side="ARM"):
    return {f"units/{name}.fbi": f"[UNITINFO]{{UnitName={name.upper()};Name={name};Side={side};{body}}}"}


def army(count, body):
    return {path: text for n in range(count) for path, text in unit(f"Unit{n}", body(n)).items()}


@pytest.fixture(scope="module")
def release(compare):
    """Costs move by a few percent and wrecks follow; the last weapon in the alphabet is the news."""

    def version(cost, damage):
        files = army(300, lambda n: f"BuildCostMetal={cost(n)};Corpse=w{n};Weapon1={'ZAP' * (n == 299)};")
        wrecks = "".join(f"[w{n}]{{metal={cost(n) * 2 // 3};}}" for n in range(300))
        weapon = (
            f"[ZAP]{{ID=1;name=Zapper;[DAMAGE]{{default={damage};UNIT1={damage * 2};UNIT2={damage // 2};}}}}"
        )
        return files | {"features/c/w.tdf": wrecks, "weapons/w.tdf": weapon}

    def cost(n):
        return 2 * (1000 + n) if n == 7 else (1000 + n) * (96 + n % 9) // 100

    new = version(cost, 150) | unit("Mink", "Description=Fast scout;BuildCostMetal=40;")
    return compare(version(lambda n: 1000 + n, 100), new)


@pytest.mark.parametrize("form", ["text", "markdown", "html", "notes"])
def test_a_sweep_is_one_sentence_and_consequences_fold_into_causes(release, form):
    text = render_diff(release, form).replace("&gt;", ">").replace("→", "->").replace("*", "")
    assert "-4% to +4%" in text
    assert text.index("Mink") < text.index("1007 -> 2014") < text.index("100 -> 150")
    assert not re.search(r"\bw\d+\b|200 -> 300", text)
    assert form == "html" or len(text) < 1500


def test_the_json_stays_complete(release):
    data = release.to_dict()
    assert (
        data["counts"]["feature"]["changed"]
        == len([c for c in data["changes"] if c["kind"] == "feature"])
        > 250
    )
    assert data["summary"][0].startswith("267 units changed, 1 added; 1 weapon changed;")


def test_the_least_weighty_changes_are_cut_first(compare):
    def version(step):
        return army(100, lambda n: f"{'MaxDamage' if n == 99 else f'Key{n}'}={100 + step * n};")

    report = compare(version(0), version(1))
    for form, counted in (("markdown", r"and \d+ more"), ("notes", r"Also \d+ smaller")):
        text = render_diff(report, form, limit=700)
        assert (len(text) <= 700, "(+99%)" in text, bool(re.search(counted, text))) == (True, True, True)


def test_a_renumbered_build_list_is_one_line(compare):
    def version(names):
        entries = "".join(f"canbuild{n}={name};" for n, name in enumerate(names, 1))
        return {"gamedata/sidedata.tdf": f"[CANBUILD]{{[LAB]{{{entries}}}}}"}

    text = render_diff(compare(version("BCDE"), version("ABCDE")), "text")
    assert "build list added A; 4 entries renumbered" in text
    assert "canbuild" not in text


def test_an_added_section_is_one_line(compare):
    old = {"gamedata/fx.tdf": "[A]{x=1;}"}
    text = render_diff(compare(old, {"gamedata/fx.tdf": "[A]{x=1;}[BOOM]{a=1;[B]{b=2;c=3;}}"}), "text")
    assert "BOOM added; 3 values" in text


def test_a_script_and_a_model_stand_under_their_unit(compare):
    art = {"scripts/otter.cob": "1", "scripts/otter.bos": "1", "objects3d/Body.3do": "1", "sounds/x.wav": "1"}
    report = compare(unit("Otter", "Objectname=body;") | art, dict.fromkeys(art, "22"))
    units, _, rest = render_diff(report, "text").partition("Not analysed")
    assert re.search(r"Otter \(OTTER\)\n +script changed.*\n +model changed", units)
    assert rest.split() == ["sounds/x.wav"]


def test_a_swapped_weapon_is_held_against_the_one_it_replaces(compare):
    weapons = {"weapons/w.tdf": "[A]{ID=1;range=100;color=1;}[B]{ID=2;name=Big Gun;range=150;color=2;}"}
    report = compare(unit("Otter", "Weapon1=A;") | weapons, unit("Otter", "Weapon1=B;"))
    assert re.search(r"Big Gun \(B\), against A\n +range 100 -> 150", render_diff(report, "text"))
    assert "**Otter**, new weapon Big Gun: range 100 → 150 (+50%)" in render_diff(report, "notes")


def test_notes_are_in_players_words(otter):
    notes = render_diff(diff(otter / "before", otter / "after"), "notes")
    assert "metal cost 200 → 230 (+15%); hit points 800 → 720 (-10%)" in notes
    assert "built by Lodge" in notes
    assert not re.search(r"(?i)\.fbi|\.tdf|line \d|MaxDamage|ARMOTTER|no effect", notes)


def test_notes_give_a_table_for_each_side_in_which_many_change_a_figure(compare):
    def version(step):
        units = (
            unit(f"U|{n}", f"MaxDamage={100 + step * n};", "ARM" if n < 7 else "CORE") for n in range(1, 9)
        )
        return {path.replace("|", ""): text for files in units for path, text in files.items()}

    arm, _, core = render_diff(compare(version(0), version(10)), "notes").partition("## CORE")
    assert "## ARM\n\n| Unit | Hit points |\n| --- | --- |\n| `U\\|6` | 100 → 160 (+60%) |\n" in arm
    assert "- **`U|8`**: hit points 100 → 180 (+80%)" in core
