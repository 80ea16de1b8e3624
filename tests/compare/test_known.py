"""A report says "No changes" only when that is known."""

import struct
import subprocess
from pathlib import Path

from tdfkit.operations.diff import diff, render_diff

UNIT = "[UNITINFO]{UnitName=A;Weapon1=GUN;}"


def case(cases, name, **options):
    return diff(cases / name / "old", cases / name / "new", findings=False, **options)


def told(report):
    return [(change.kind, change.id, change.status) for change in report.changes]


def test_a_unit_whose_broken_template_changed_is_unreadable(cases):
    report = case(cases, "broken-template")
    assert report.unreadable
    assert report.changes == []
    assert "No changes." not in report.summary


def test_an_empty_file_is_removed(cases):
    report = case(cases, "empty-file")
    assert (told(report), report.formatting_only) == ([("file", "weapons/LASERS.TDF", "removed")], [])


def test_an_empty_file_blanks_that_of_the_base(compare, write):
    base = write({"weapons/guns.tdf": "[GUN]{ID=1;}"})
    report = compare({"units/a.fbi": UNIT}, {"weapons/guns.tdf": ""}, base=base)
    assert told(report) == [("weapon", "GUN", "removed"), ("file", "weapons/guns.tdf", "added")]
    assert report.changes[0].affects == ("A",)


def test_a_manual_that_moved_is_only_moved(cases):
    report = case(cases, "moved-file")
    assert (report.moved, report.has_differences) == ([("docs/credits.txt", "credits.txt")], False)


def test_a_script_that_moved_is_a_change_too(compare):
    old = {"units/a.fbi": UNIT, "scripts/a.cob": "code"}
    report = compare(old, {"scripts/a.cob": None, "scripts/b.cob": "code"})
    assert report.moved == [("scripts/a.cob", "scripts/b.cob")]
    assert [file[:3] for file in report.not_analysed] == [
        ("scripts/b.cob", "changed", "moved from scripts/a.cob")
    ]


def test_a_submodule_is_named_as_not_analysed(write):
    folder = write({"units/a.fbi": UNIT})

    def git(*arguments):
        identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)

    git("init")
    git("add", ".")
    for digit in "12":
        git("update-index", "--add", "--cacheinfo", f"160000,{digit * 40},art")
        git("commit", "-m", digit)
    report = diff("git:HEAD~", "git:HEAD", repository=folder)
    assert [file[:3] for file in report.not_analysed] == [
        ("art", "changed", "a submodule, at 1111111111 -> 2222222222")
    ]
    assert report.summary[0] == "No changes to the game in what was compared."


def test_a_changed_terrain_changes_its_map(compare, values):
    def terrain(side, rest=b""):
        return struct.pack("<III", 0x2000, side, 64) + rest

    old = {"maps/m.ota": "[GlobalHeader]{gravity=1;}", "maps/m.tnt": terrain(64)}
    resized = compare(old, {"maps/m.tnt": terrain(128), "maps/m.ota": "[GlobalHeader]{gravity=01;}"})
    assert values(resized)[0] == ("m", "terrain.size", "1024x1024", "2048x1024", "gameplay")
    assert resized.summary[0] == "1 map changed."
    assert compare(old, {"maps/m.tnt": terrain(64, b"hill")}).changes[0].notes == (
        "its terrain file was changed",
    )


def test_every_link_of_a_long_chain_of_wrecks_reaches_its_unit(compare):
    def chain(metal):
        return {
            "features/c/a.tdf": "".join(f"[w{n}]{{metal={metal};featuredead=w{n + 1};}}" for n in range(4000))
        }

    report = compare({"units/a.fbi": "[UNITINFO]{UnitName=A;Corpse=w0;}", **chain(1)}, chain(2))
    assert [change.affects for change in report.changes] == [("A",)] * 4000


def test_every_mod_of_a_source_is_compared_with_itself(cases):
    report = case(cases, "root-flips")
    assert [(change.mod, change.file, change.status) for change in report.changes] == [
        ("beta", "beta/units/BAT.fbi", "added"),
        ("beta", "beta/units/BOA.fbi", "added"),
    ]
    assert report.summary == ["2 units added."]


def test_units_of_one_name_in_two_mods_are_told_apart(write):
    def mods(first, second):
        text = "[UNITINFO]{UnitName=A;MaxDamage=%d;}"
        return write({"one/units/a.fbi": text % first, "two/units/a.fbi": text % second})

    report = diff(mods(10, 20), mods(11, 22), findings=False)
    for form, arrow in (("text", "->"), ("markdown", "->"), ("notes", "→")):
        first, _, second = render_diff(report, form).partition(f"10 {arrow} 11")
        assert ("one" in first, "two" in second, f"20 {arrow} 22" in second) == (True, True, True)


def test_a_new_button_on_a_build_page_is_a_change_of_the_menu(cases):
    report = case(cases, "gui-pages")
    assert report.changes[0].buttons == (("B", 2, 1),)
    news, _, small_print = render_diff(report, "text").partition("Menu files")
    assert "LAB can now build B" in news
    assert "GADGET2" in small_print


def test_the_computer_players_list_is_told_apart_from_the_buttons(compare):
    old = {f"units/{name}.fbi": f"[UNITINFO]{{UnitName={name};Builder=1;}}" for name in ("LAB", "A", "B")}
    old["guis/LAB1.GUI"] = "[GADGET1]{[COMMON]{id=1;name=A;}}"
    menu = compare(old, {"gamedata/sidedata.tdf": "[CANBUILD]{[LAB]{canbuild1=B;}}"}).changes[0]
    assert (menu.added, menu.notes) == ((), ("the computer player can now build B",))


def test_an_addon_is_what_installing_it_changes(cases, values):
    report = diff(cases / "addon/base", cases / "addon/one-unit")
    assert values(report) == [("PW", "MaxDamage", "100", "200", "gameplay")]
    assert (len(report.changes), report.formatting_only, report.not_analysed, report.addon) == (
        1,
        [],
        [],
        True,
    )


def test_a_broken_file_that_the_game_never_opens_is_not_analysed(compare):
    report = compare({"units/a.fbi": UNIT}, {"guis/SCORE.GUI": "[GADGET0]{x=1"})
    assert (report.unreadable, [file[:2] for file in report.not_analysed]) == (
        [],
        [("guis/SCORE.GUI", "added")],
    )


def test_a_misspelt_filter_is_named():
    otter = Path(__file__).parents[2] / "examples/otter"
    for filters, hint in (({"units": ["oter"]}, "Otter"), ({"keys": ["maxdamge"]}, "MaxDamage")):
        report = diff(otter / "before", otter / "after", findings=False, **filters)
        assert [(found.code, found.hint) for found in report.diagnostics] == [
            ("no-match", f"did you mean '{hint}'?")
        ]
    assert diff(otter / "before", otter / "after", findings=False, units=["beaver"]).diagnostics == []


def test_an_add_on_is_not_blamed_for_the_art_that_its_game_lacks(corpus, games):
    report = diff(corpus / "ta/retail", games / "addons/ArmSLab.zip")
    assert (report.addon, report.introduced) == (True, [])


def test_a_small_archive_is_an_add_on_to_a_folder_that_is_no_whole_game(games):
    report = diff(games / "kingdoms/full", games / "kingdoms/Wisp Fix.hpi")
    assert (report.addon, report.changes) == (True, [])
