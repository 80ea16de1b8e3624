import re

import pytest

from tdfkit import catalog


def page(*names):
    return "".join(f"[GADGET]{{[COMMON]{{id=1;name={name};width=64;height=64;}}}}" for name in names)


def buttons(game):
    return [(e.unit, e.page, e.button, e.ignored and e.ignored.code) for e in game.menus.entries]


def test_a_page_gives_a_player_buttons_that_the_computer_lacks(cases):
    result = catalog(cases / "gui-pages/new")
    [menu] = result["menus"]
    assert (menu["units"], menu["player_units"], menu["computer_units"]) == (["A", "B"], ["A", "B"], ["A"])
    assert [(e["id"], e["source"], e["page"], e["button"]) for e in menu["entries"]] == [
        ("A", "list", None, None),
        ("A", "page", 2, 0),
        ("B", "page", 2, 1),
    ]
    assert [unit["builders"] for unit in result["units"]] == [["LAB"], ["LAB"], []]


def test_only_build_buttons_count(load, units):
    tab = "[G]{[COMMON]{id=1;name=CORBUILD;width=59;height=19;}}"
    stockpile = "[G]{[COMMON]{id=1;name=MAKENUKE;width=64;height=64;commonattribs=8;}}"
    guis = {"guis/LAB1.GUI": tab + stockpile + page("IGPATCH", "a", "GONE"), "guis/TALK2.GUI": page("OK")}
    game = load(units(LAB="Builder=1;", A="", CORBUILD="") | guis)
    assert buttons(game) == [("a", 2, 1, None), ("GONE", 2, 2, "unknown-unit")]
    assert game.menus.free_button("lab") == (2, 0)


@pytest.mark.parametrize(("menu", "code"), [(2, "page-gap"), (4, None)])
def test_pages_end_at_a_gap_unless_a_download_entry_leads_past_it(load, units, menu, code):
    files = {
        "guis/lab1.gui": page("A"),
        "guis/lab3.gui": page("B"),
        "download/c.tdf": f"[E]{{UNITMENU=LAB;UNITNAME=C;MENU={menu};BUTTON=5;}}",
    }
    assert buttons(load(units(LAB="Builder=1;", A="", B="", C="") | files))[1] == ("B", 4, 0, code)


@pytest.mark.parametrize(("folder", "limited"), [("weapons", True), ("weaponM", False)])
def test_the_retail_limits_do_not_bind_a_patched_engine(load, folder, limited):
    units = "units" if limited else "unitsM"
    files = {f"{units}/u{n}.fbi": f"[UNITINFO]{{UnitName=u{n};Builder=1;}}" for n in range(40)}
    entries = "".join(f"[E{n}]{{UNITMENU=u0;UNITNAME=u{n};}}" for n in range(40))
    download = "download" if limited else "downloadM"
    game = load(files | {f"{folder}/w.tdf": "[GUN]{ID=900;}", f"{download}/a.tdf": entries})
    assert len(game.menus.by_builder["u0"]) == (5 if limited else 40)
    assert (game.index.find("weapon", "gun") is None) == limited


@pytest.mark.parametrize("guis", ["ta/retail/guis", "ta/mayhem/guiM", "ta/redux/rev31/guis"])
def test_every_unit_on_a_real_page_has_that_builder(corpus, guis):
    units = {unit["id"].lower(): unit for unit in catalog((corpus / guis).parent)["units"]}
    pairs = set()
    for file in (corpus / guis).iterdir():
        if (builder := units.get(file.stem[:-1].lower())) and builder["values"]["builder"]:
            for gadget in re.split(r"\[gadget", file.read_text("latin-1").lower()):
                name = re.search(r"name=(\w+);", gadget)
                if name and name[1] in units and "height=64;" in gadget:
                    pairs.add((builder["id"], name[1]))
    assert len(pairs) > 400
    assert [pair for pair in pairs if pair[0] not in units[pair[1]]["builders"]] == []


def test_sides_have_one_spelling_and_a_starting_unit(write_mod, units):
    sides = {"gamedata/sidedata.tdf": "[SIDE0]{name=ARM;commander=com;}"}
    files = units(COM="Side=Arm;", A="Side=arm;", B="Side=Bug;", C="Side=BUG;", D="Side=Bug;")
    result = catalog(write_mod(files | sides))
    assert [(side["id"], side["start_unit"]) for side in result["sides"]] == [("ARM", "COM"), ("Bug", None)]
    assert {unit["side"] for unit in result["units"]} == {"ARM", "Bug"}


def test_a_spring_unit_is_of_the_side_that_builds_it(write_mod, units):
    sides = "[SIDE0]{name=Arm;commander=a;}[SIDE1]{name=Lost;commander=l;}"
    lists = "[CANBUILD]{[a]{canbuild1=wall;}[l]{canbuild1=tank;canbuild2=wall;}}"
    files = units(a="Builder=1;", l="Builder=1;", tank="Side=ARM;", wall="Side=Both;")
    result = catalog(write_mod(files | {"gamedata/sidedata.tdf": sides + lists}), dialect="spring")
    assert [unit["side"] for unit in result["units"]] == ["Arm", "Lost", "Lost", "Both"]


def test_a_page_without_a_file_has_the_buttons_of_the_blank_one(load, units):
    menus = load(
        units(LAB="Builder=1;") | {"guis/ARMDL.gui": page(*["IGPATCH"] * 12), "guis/lab1.gui": page("LAB")}
    ).menus
    assert (menus.buttons_on("LAB", 2), menus.buttons_on("LAB", 3), menus.free_button("LAB")) == (
        1,
        12,
        (3, 0),
    )
