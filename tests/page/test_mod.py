import shutil

import pytest
from playwright.sync_api import expect

from api.harness import MOD, zipped

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>"


def open_folder(page, folder):
    page.click("#mod-tab")
    page.set_input_files("#mod-picker input[webkitdirectory]", folder)


def open_zip(page, members):
    """Through the first tab's picker, which must pass a mod on."""
    page.set_input_files("#file-picker input", {"name": "mod.zip", "mimeType": "", "buffer": zipped(members)})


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
    detail.locator("h4:text('Built by') + ul button").first.click()
    expect(detail.locator("h4:text('Builds') + ul")).to_contain_text("Otter")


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
    expect(page.locator("#mod .findings")).to_contain_text("<b>")
    expect(page.locator("main script, main b, main img[src=x]")).to_have_count(0)


def test_a_finding_names_its_place(page, otter, tmp_path):
    mod = shutil.copytree(otter / "after", tmp_path / "mod")
    (mod / "units/BAD.FBI").write_text(unit("BAD", "Bad", "\nWeapon1=NO_SUCH_GUN;"))
    open_folder(page, mod)
    page.get_by_role("tab", name="Findings").click()
    page.get_by_label("Filter findings").fill("no_such_gun")
    expect(page.locator("#mod .findings li")).to_contain_text(["units/BAD.FBI:2"])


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
    detail.get_by_role("button", name="Lamp").click()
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
    page.set_input_files("#file-picker input", {"name": name, "mimeType": "", "buffer": data})
    expect(page.get_by_role("alert")).to_contain_text(words)


def test_a_mod_that_is_read_in_part_says_so(page):
    open_zip(page, {"a.zip": zipped(MOD), "b.zip": zipped(MOD)[:-30]})
    expect(ids(page)).to_have_text(["ARMOTTER"])
    expect(page.locator("#mod .problem")).to_contain_text("incomplete")
