import io
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

import tdfkit
from api.harness import MOD, UNIT, unzipped, zipped
from page.actions import downloaded, upload

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>"


def open_folder(page, folder):
    page.click("#mod-tab")
    page.set_input_files("#mod-picker input[webkitdirectory]", folder)


def open_zip(page, members):
    """Through the first tab's picker, which must pass a mod on."""
    page.set_input_files("#file-picker input", upload("mod.zip", zipped(members)))


def unit(name, title, more=""):
    return f"[UNITINFO]{{UnitName={name};Name={title};{more}}}"


def ids(page):
    return page.locator("#mod tbody th code")


def test_a_unit_shows_its_weapons_and_builders(page, otter):
    open_folder(page, otter / "after")
    page.get_by_label("Filter units").fill("armotter")
    expect(ids(page)).to_have_text(["ARMOTTER"])
    expect(page.locator("#mod .problem")).to_have_count(0)
    detail = page.get_by_role("region", name="The chosen unit")
    expect(detail.locator(".weapon").first).to_contain_text("damage per second")
    detail.locator("h4:text('Built by') + ul a").first.click()
    expect(detail.locator("h4:text('Builds') + ul")).to_contain_text("Otter")


def sides():
    """Two units named Commander, each with a lab, and a Core unit with "arm" in its name."""
    files = {"weapons/w.tdf": "[GUN]{ID=1;name=Laser;range=100;reloadtime=1;[DAMAGE]{default=10;}}"}
    for side in ("ARM", "CORE"):
        common = f"Side={side};Builder=1;MaxDamage=100;"
        files[f"units/{side}COM.fbi"] = unit(f"{side}COM", "Commander", f"{common}Weapon1=GUN;")
        files[f"units/{side}LAB.fbi"] = unit(f"{side}LAB", "Armored lab", common)
        files[f"download/{side}.tdf"] = (
            f"[MENUENTRY1]{{UNITMENU={side}COM;MENU=2;BUTTON=0;UNITNAME={side}LAB;}}"
        )
    return files


def test_a_side_is_chosen_or_typed(page):
    open_zip(page, sides())
    page.get_by_label("Filter units").fill("arm")
    expect(ids(page)).to_have_text(["ARMLAB", "ARMCOM"])
    page.get_by_label("Filter units").fill("")
    page.get_by_label("Filter by side").select_option("CORE")
    expect(ids(page)).to_have_text(["CORELAB", "CORECOM"])


def test_links_tell_namesakes_apart_and_back_returns(page):
    open_zip(page, sides())
    page.get_by_label("Filter units").fill("corelab")
    chosen = page.locator("#mod .detail:visible > code")
    for link, target in [
        ("Commander (CORECOM)", "CORECOM"),
        ("Laser", "GUN"),
        ("Commander (ARMCOM)", "ARMCOM"),
    ]:
        page.get_by_role("link", name=link).click()
        expect(chosen).to_have_text(target)
    for target in ("GUN", "CORECOM", "CORELAB"):
        page.go_back()
        expect(chosen).to_have_text(target)


def test_on_a_phone_a_tap_brings_the_details_into_view(page, otter):
    page.set_viewport_size({"width": 360, "height": 640})
    open_zip(page, {f"units/U{n}.fbi": unit(f"U{n}", f"Tank {n}") for n in range(30)})
    ids(page).nth(2).click()
    expect(page.get_by_role("heading", name="Tank 2")).to_be_in_viewport()
    page.get_by_role("button", name="Back to the list").click()
    expect(ids(page).nth(2)).to_be_in_viewport()


def test_a_unit_shows_its_picture(page):
    Image.new("RGB", (64, 48), "teal").save(picture := io.BytesIO(), "PCX")
    open_zip(page, MOD | {"unitpics/ARMOTTER.pcx": picture.getvalue()})
    shown = page.get_by_role("img", name="Picture of")
    assert shown.evaluate(
        "image => image.decode().then(() => [image.naturalWidth, image.naturalHeight])"
    ) == [64, 48]


def test_every_layout_of_a_map_can_be_shown(page):
    def schema(number, players):
        start = "[special{0}]{{specialwhat=StartPos{1};XPos={1}00;ZPos=90;}}"
        starts = "".join(start.format(n, n + 1) for n in range(players))
        return f"[Schema {number}]{{Type=Network {number + 1};[specials]{{{starts}}}}}"

    open_zip(page, {"maps/M.ota": f"[GlobalHeader]{{{schema(0, 2)}{schema(1, 4)}}}"})
    first = page.get_by_role("img", name="4 start positions").get_attribute("src")
    page.get_by_label("Layout of").select_option(index=0)
    assert page.get_by_role("img", name="2 start positions").get_attribute("src") != first


@pytest.mark.parametrize("held", [True, False], ids=["held", "uploaded"])
def test_a_base_game_supplies_what_an_add_on_names(page, otter, held):
    open_zip(page, {"units/NEW.fbi": unit("NEW", "Newt", "Weapon1=PEBBLE_GUN;")})
    expect(ids(page)).to_have_text(["NEW"])
    expect(page.locator("#mod .weapon a")).to_have_count(0)
    if held:
        page.get_by_role("combobox", name="Base game").select_option("river")
    else:
        page.set_input_files("#base-picker input[webkitdirectory]", otter / "before")
    expect(page.locator("#mod .weapon")).to_contain_text("damage per second")


def test_figures_are_edited_compared_and_downloaded(page):
    files = {path: text.encode() for path, text in sides().items()}
    open_zip(page, files)
    page.get_by_role("button", name="Edit figures").click()
    page.get_by_label("Health of ARMLAB").fill("250")
    page.keyboard.press("Enter")
    page.keyboard.type("300")
    page.get_by_role("tab", name="Weapons").click()
    page.get_by_role("button", name="Edit figures").click()
    page.get_by_label("Damage of GUN").fill("12")
    page.get_by_role("button", name="Show the diff").click()
    expect(page.locator(".edits .summary")).to_contain_text("1 weapon changed")
    assert {"250", "300", "12"} <= set(page.locator(".edits ins").all_inner_texts())
    sheet = downloaded(page.get_by_role("button", name="Edits as a sheet"))[1]
    assert sheet.splitlines()[1] == b'"ARMLAB","unit","250",""'

    with page.expect_event("dialog"):
        page.set_input_files("#mod-picker input:not([webkitdirectory])", upload("other.zip", zipped(MOD)))
    name, archive = downloaded(page.get_by_role("button", name="Download the changed mod"))
    edits = {"units/ARMLAB.fbi": (b"=100", b"=250"), "units/CORELAB.fbi": (b"=100", b"=300")}
    edits["weapons/w.tdf"] = (b"=10;", b"=12;")
    assert name == "mod.zip"
    assert unzipped(archive) == files | {path: files[path].replace(*edit) for path, edit in edits.items()}


def test_a_lone_file_is_edited_and_its_sheet_downloaded(page):
    page.click("#mod-tab")
    page.set_input_files("#mod-picker input:not([webkitdirectory])", upload("ARMOTTER.FBI", UNIT))
    name, sheet = downloaded(page.get_by_role("button", name="Sheet (.csv)"))
    assert name == "ARMOTTER-units.csv"
    assert b"ARMOTTER" in sheet
    page.get_by_role("button", name="Edit figures").click()
    page.get_by_label("Metal of ARMOTTER").fill("200")
    saved = downloaded(page.get_by_role("button", name="Download the changed mod"))
    assert saved == ("ARMOTTER.FBI", UNIT.replace(b"230", b"200"))


def test_one_of_several_mods_is_chosen(page):
    open_zip(
        page,
        {
            f"{name}/{path}": data.replace(b"ARMOTTER", name.encode())
            for name in ("RED", "BLUE")
            for path, data in MOD.items()
        },
    )
    page.get_by_role("button", name="RED", exact=True).click()
    expect(ids(page)).to_have_text(["RED"])


def test_a_cut_off_archive_gets_one_message(page, otter, tmp_path):
    tdfkit.pack(otter / "after", tmp_path / "otter.ufo")
    whole = (tmp_path / "otter.ufo").read_bytes()
    page.set_input_files("#file-picker input", upload("cut.ufo", whole[: len(whole) // 2]))
    expect(page.locator("#mod .problem")).to_contain_text("cut short")
    assert page.locator("#mod .problem").inner_text().count("cut short") == 1


def test_a_map_shows_its_start_positions(page, otter):
    open_folder(page, otter / "after")
    page.get_by_role("tab", name="Maps").click()
    picture = page.get_by_role("img", name="start positions")
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_a_folder_keeps_long_and_accented_paths(page, tmp_path):
    path = f"units/{'é' * 60}.fbi"
    (tmp_path / "units").mkdir()
    (tmp_path / path).write_text(unit("A", "Otter"))
    open_folder(page, tmp_path)
    expect(page.get_by_role("region", name="The chosen unit")).to_contain_text(path)


def test_a_thousand_units_are_sorted_filtered_and_walked_by_keyboard(page):
    open_zip(page, {f"units/U{n}.fbi": unit(f"U{n}", f"Tank {n}", f"MaxDamage={n};") for n in range(1000)})
    expect(ids(page)).to_have_count(100)
    page.get_by_role("button", name="Health").press("Enter")
    expect(page.get_by_role("columnheader", name="Health")).to_have_attribute("aria-sort", "descending")
    expect(ids(page).first).to_have_text("U999")
    ids(page).first.click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#mod .detail h3")).to_have_text("Tank 1")
    page.get_by_label("Filter units").fill("tank 777")
    expect(ids(page)).to_have_text(["U777"])


def test_markup_in_a_mod_stays_text(page):
    open_zip(
        page,
        {
            "units/A.fbi": unit("<script>", MARKUP, "Weapon1=<b>;"),
            "maps/M.ota": f"[GlobalHeader]{{missiondescription={MARKUP};}}",
        },
    )
    expect(ids(page)).to_have_text(["<script>"])
    expect(page.locator("#mod .detail h3")).to_have_text(MARKUP)
    page.get_by_role("tab", name="Maps").click()
    expect(page.locator(".map")).to_contain_text(MARKUP)
    page.get_by_role("tab", name="Findings").click()
    page.get_by_label("Filter findings").fill("<b>")
    expect(page.locator("#mod .findings")).to_contain_text("<b>")
    expect(page.locator("main script, main b, main img[src=x]")).to_have_count(0)


def test_a_finding_names_its_place(page, otter, tmp_path):
    mod = shutil.copytree(otter / "after", tmp_path / "mod")
    (mod / "units/BAD.FBI").write_text(unit("BAD", "Bad", "\nWeapon1=NO_SUCH_GUN;"))
    open_folder(page, mod)
    page.get_by_role("tab", name="Findings").click()
    page.get_by_label("Filter findings").fill("no_such_gun")
    expect(page.locator("#mod .findings li")).to_contain_text(["units/BAD.FBI:2"])
    expect(page.locator("#mod .findings pre")).to_have_text("Weapon1=NO_SUCH_GUN;}")


def test_kingdoms_units_have_their_own_columns(page):
    weapon = "[WEAPON1]{name=Reed bow;range=480;[DAMAGE]{default=190;}}"
    open_zip(
        page,
        {
            "units/a.fbi": unit("A", "Warden", "buildcost=410;") + weapon,
            "units/b.fbi": unit("B", "Keep", "builder=1;"),
            "canbuild/b/a.tdf": "[Menu]{Priority=1;}",
        },
    )
    row = page.get_by_role("row", name="Warden")
    for text in ("410", "Reed bow", "Keep"):
        expect(row).to_contain_text(text)
    expect(page.get_by_role("columnheader", name="Metal")).to_have_count(0)


def test_trainz_assets_link_to_their_dependencies(page):
    table = "kuid-table\n{\n0 <kuid:990001:2>\n1 <kuid:990001:3>\n}\n"
    open_zip(
        page,
        {
            "halt/config.txt": f'kuid <kuid:990001:1>\nusername "Halt"\n{table}',
            "lamp/config.txt": 'kuid <kuid2:990001:2:4>\nusername "Lamp"\n',
        },
    )
    detail = page.get_by_role("region", name="The chosen asset")
    expect(detail).to_contain_text("<kuid:990001:3>")
    detail.get_by_role("link", name="Lamp").click()
    expect(detail).to_contain_text("<kuid2:990001:2:4>")


@pytest.mark.parametrize(
    ("path", "tab", "text"),
    [
        ("archives/Beta Tropics (Coasts).ufo", "Maps", "Start positions10"),
        ("archives/blank_v1.sd7", "", "Read as Spring"),
    ],
)
def test_real_archives(page, corpus, path, tab, text):
    page.set_input_files("#file-picker input", corpus / path)
    if tab:
        page.get_by_role("tab", name=tab).click()
    expect(page.locator("#mod")).to_contain_text(text)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("cut.zip", b"PK\3\4cut", "cut.zip"),
        ("mod.rar", b"Rar!\x1a\7\0", "RAR archives are not read"),
        ("download", zipped(MOD), "is an archive"),
    ],
    ids=["damaged", "rar", "no suffix"],
)
def test_an_archive_that_cannot_be_shown_says_why(page, name, data, words):
    page.set_input_files("#file-picker input", upload(name, data))
    expect(page.get_by_role("alert")).to_contain_text(words)


def test_a_mod_that_is_read_in_part_says_so(page):
    open_zip(page, {"a.zip": zipped(MOD), "b.zip": zipped(MOD)[:-30]})
    expect(ids(page)).to_have_text(["ARMOTTER"])
    expect(page.locator("#mod .problem")).to_contain_text("incomplete")
