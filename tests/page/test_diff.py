import pytest
from playwright.sync_api import expect

import tdfkit
from api.harness import Client, zipped
from page.actions import downloaded, drag_from_desktop, drop, upload


def unit(name="A", health=100, layout=""):
    return f"[UNITINFO]{layout}{{UnitName={name};Name={name};MaxDamage={health};}}"


def test_two_folders_show_every_change(page, otter):
    page.locator("#file-tab").press("End")
    page.set_input_files("#old-picker input[webkitdirectory]", otter / "before")
    page.set_input_files("#new-picker input[webkitdirectory]", otter / "after")
    report = tdfkit.diff(otter / "before", otter / "after")
    expect(page.get_by_role("list", name="Summary").get_by_role("listitem")).to_have_text(report.summary)
    shown = page.locator(".change h3").all_inner_texts()
    page.get_by_role("tab", name="Menu entries").click()
    shown += page.locator(".change h3:visible").all_inner_texts()
    assert sorted(shown) == sorted(change.title or change.id for change in report.changes)
    page.get_by_role("tab", name="Changes").click()
    page.get_by_label("Filter changes").first.fill("added unit armmink")
    expect(page.locator(".change:visible > header .badge")).to_have_text(["added"])


def test_two_dropped_files_are_compared_and_can_be_swapped(page):
    drop(page, [["v10.fbi", unit("<script>", 150)], ["v9.fbi", unit("<script>", 100)]])
    expect(page.locator(".change h3")).to_have_text("<script>")
    expect(page.get_by_role("row", name="MaxDamage").get_by_role("cell")).to_have_text(["100", "150", "+50%"])
    page.get_by_role("button", name="Swap").press("Enter")
    expect(page.locator(".change ins")).to_have_text("100")
    expect(page.locator("main script")).to_have_count(0)


def test_the_older_name_is_taken_for_old_in_either_order(page):
    pairs = [
        *(("mod_old.ufo", "mod_new.ufo"), ("mod.ufo", "mod-v2.ufo"), ("ModOld2.ufo", "ModNew1.ufo")),
        *(("mod.ufo", "mod (1).ufo"), ("a-1.9.sd7", "a-1.10.7z"), ("a-2.0-beta3.sdz", "a-2.0.sdz")),
        *(("z_orig.ufo", "z.ufo"), ("mod.ufo", "mod nerfed.ufo"), ("A.FBI.bak", "A.FBI")),
    ]
    ordered = page.evaluate(
        """async pairs => {
            const { oldestFirst } = await import("/static/js/diff/order.js");
            const files = names => names.map(name => new File([], name, {lastModified: 1}));
            return pairs.map(pair => oldestFirst(...files(pair)).map(file => file.name));
        }""",
        [*pairs, *(pair[::-1] for pair in pairs)],
    )
    assert ordered == [list(pair) for pair in pairs] * 2
    drop(page, [["mod_new.fbi", unit(health=150)], ["mod_old.fbi", unit(health=100)]])
    expect(page.get_by_role("row", name="MaxDamage").get_by_role("cell")).to_have_text(["100", "150", "+50%"])


def compare(page, old, new):
    page.click("#diff-tab")
    for side, members in (("old", old), ("new", new)):
        page.locator(f"#{side}-picker input").first.set_input_files(upload(f"{side}.zip", zipped(members)))


def test_a_respelt_number_is_not_headlined_as_a_change(page):
    drop(
        page,
        [
            [f"{n}.fbi", f"[UNITINFO]{{UnitName=A;BrakeRate={rate};}}"]
            for n, rate in enumerate(["0.01", ".010"])
        ],
    )
    expect(page.locator(".summary li").first).to_contain_text("No changes to the game")
    expect(page.get_by_role("tab", name="No effect")).to_be_visible()


def test_the_filter_knows_old_names_and_menus_and_survives_a_swap(page):
    def mod(health, title, built):
        units = [
            ("A", "Tank killer", "ARM"),
            ("B", "Tank", "CORE"),
            ("C", title, "ARM"),
            ("LAB", "Lab", "ARM"),
        ]
        text = "[UNITINFO]{{UnitName={};Name={};Side={};Builder=1;MaxDamage=%d;}}"
        files = {
            f"units/{row[0]}.fbi": (text % (1 if row[0] == "LAB" else health)).format(*row) for row in units
        }
        return files | {"download/d.tdf": f"[MENUENTRY1]{{UNITMENU=LAB;MENU=2;BUTTON=0;UNITNAME={built};}}"}

    compare(page, mod(100, "Otter", "B"), mod(150, "Mink", "A"))
    titles, words = page.locator(".change h3:visible"), page.get_by_label("Filter changes")
    words.fill("otter")
    expect(titles).to_have_text(["Mink"])
    words.fill("tank")
    expect(titles).to_have_text(["Tank", "Tank killer", "Lab"])
    page.get_by_label("Filter by kind").select_option("unit")
    page.get_by_label("Filter by side").select_option("ARM")
    expect(titles).to_have_text(["Tank killer"])
    page.get_by_role("button", name="Swap").click()
    expect(page.locator(".change ins:visible")).to_have_text("100")
    expect(titles).to_have_text(["Tank killer"])


@pytest.mark.parametrize("form", ["notes", "markdown", "html"])
def test_the_report_can_be_copied_and_downloaded(page, url, form):
    old, new = ({"units/A.fbi": unit(health=health)} for health in (100, 150))
    compare(page, old, new)
    files = {"old": ("old.zip", zipped(old)), "new": ("new.zip", zipped(new))}
    expected = Client(int(url.rpartition(":")[2])).post(f"/v1/diff?format={form}", files=files)
    page.get_by_label("Format of the report").select_option(form)
    name, data = downloaded(page.get_by_role("button", name="Download", exact=True))
    assert (name.rpartition(".")[2], data) == ("html" if form == "html" else "md", expected.content)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#diff .status")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()") == expected.text


def test_a_picture_is_not_compared_with_a_mod(page):
    picture = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
    page.click("#diff-tab")
    page.locator("#old-picker input").first.set_input_files(
        upload("mod.zip", zipped({"units/A.fbi": unit()}))
    )
    page.locator("#new-picker input").first.set_input_files(upload("shot.png", picture))
    expect(page.get_by_role("alert").get_by_role("listitem")).to_contain_text(["shot.png"])
    expect(page.locator("#diff-report")).to_be_empty()


def test_a_drop_on_one_side_replaces_only_that_side(page):
    page.click("#diff-tab")
    drop(page, [["A.fbi", unit(layout="\n\n")]], "#new-picker")
    drop(page, [["A.fbi", unit()]], "#old-picker")
    expect(page.locator("#diff .files")).to_contain_text("formatting only")
    drop(page, [["A.fbi", unit()]], "#new-picker")
    expect(page.locator("#diff-report .empty")).to_have_text("The two versions are the same.")


def test_an_unreadable_file_is_never_shown_as_no_change(page):
    drop(page, [["1.fbi", unit()], ["2.fbi", "[UNITINFO"]])
    expect(page.locator("#diff .problem")).to_contain_text("could not be read")


def test_three_files_are_refused(page):
    drop(page, [[f"{n}.fbi", unit()] for n in range(3)])
    expect(page.get_by_role("alert")).to_contain_text("Drop one thing, or two")


def test_two_folders_dragged_from_the_desktop(page, otter):
    drag_from_desktop(page, otter / "after", otter / "before")
    expect(page.locator("#old-picker")).to_contain_text("before/")
    expect(page.locator(".change", has_text="ARMMINK.FBI")).to_contain_text("added")
