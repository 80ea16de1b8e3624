import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tdfkit

# Mixed line ends, a stray CR, letters above ASCII, an unassigned byte, and no final line end.
UNIT = b"// caf\xe9 \x80 \x81\r\n[UNITINFO]\r\n{\n\tName=Otter; // a\rb\r\n\tMaxDamage=840;\r\n\tSide=ARM;\n}"


def open_file(page, data=UNIT, name="OTTER.FBI"):
    page.set_input_files("#file-picker input", {"name": name, "mimeType": "", "buffer": data})
    expect(page.locator("#file-picker")).to_contain_text(name)
    settle(page)


def settle(page):
    expect(page.locator("#workbench")).to_have_attribute("aria-busy", "false")


def editor(page, side):
    return page.locator(f"#{side}-pane textarea")


def retype(page, side, old, new):
    """Select `old` and type over it."""
    editor(page, side).evaluate(
        """(area, old) => {
            const start = area.value.indexOf(old);
            area.focus();
            area.setSelectionRange(start, start + old.length);
        }""",
        old,
    )
    page.keyboard.insert_text(new)


def download(page, side):
    with page.expect_download() as started:
        page.click(f"#{side}-pane .download")
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_an_untouched_file_downloads_byte_for_byte(page):
    open_file(page)
    assert editor(page, "text").input_value().startswith("// café €")
    assert download(page, "text") == ("OTTER.FBI", UNIT)
    name, yaml = download(page, "data")
    assert name == "OTTER.FBI.yaml"
    assert tdfkit.convert(yaml, source="yaml", to="tdf", on_warning=print) == UNIT


def test_editing_the_text_changes_only_the_edited_bytes(page):
    open_file(page)
    retype(page, "text", "Otter;", "Loutre é€;\n\tNew=1;")
    retype(page, "text", "ARM", "CORE")
    settle(page)
    assert "Name: Loutre é€" in editor(page, "data").input_value()
    assert download(page, "text")[1] == UNIT.replace(b"Otter;", b"Loutre \xe9\x80;\r\n\tNew=1;").replace(
        b"ARM", b"CORE"
    )


@pytest.mark.parametrize("form", ["YAML", "JSON"])
def test_the_text_and_the_tree_follow_the_data(page, form):
    open_file(page)
    page.get_by_role("radio", name=form).check()
    settle(page)
    retype(page, "data", "840", "900")
    expect(page.get_by_role("treeitem", name="MaxDamage 900")).to_be_visible()
    assert download(page, "text")[1] == UNIT.replace(b"840", b"900")
    assert download(page, "data")[0] == f"OTTER.FBI.{form.lower()}"


@pytest.mark.parametrize("side", ["text", "data"])
def test_a_character_outside_the_encoding_is_an_error(page, side):
    open_file(page, b"[UNITINFO]\r\n{\r\nName=Otter;\r\n}\r\n")
    retype(page, side, "Otter", "Выдра")
    findings = page.locator(f"#{side}-pane .findings")
    expect(findings).to_contain_text("windows-1252")
    expect(page.locator(f"#{side}-pane .lines .error")).to_contain_text("Выдра")
    other = page.locator("#data-pane" if side == "text" else "#text-pane")
    expect(other.get_by_text("Out of date")).to_be_visible()
    expect(other.locator(".download")).to_be_disabled()
    retype(page, side, "Выдра", "Mink")
    expect(page.get_by_role("treeitem", name="Name Mink")).to_be_visible()
    expect(findings).to_be_hidden()


def test_a_diagnostic_leads_to_its_line(page):
    open_file(page, b"[A]\n{\nx=1;\n}\n[B\n", "broken.tdf")
    expect(page.locator("#text-pane .lines .error")).to_have_text("[B")
    page.get_by_role("button", name="line 5").click()
    expect(editor(page, "text")).to_be_focused()
    page.keyboard.press("End")
    page.keyboard.type("] {}")
    expect(page.locator("#file .status")).to_have_text("No problems")


def test_changing_the_format_never_drops_broken_yaml(page):
    open_file(page)
    retype(page, "data", "Otter", "[Otter")
    page.get_by_role("radio", name="JSON").click()
    expect(page.locator("#file .status")).to_contain_text("Fix the YAML first")
    expect(page.get_by_role("radio", name="YAML")).to_be_checked()
    assert "[Otter" in editor(page, "data").input_value()


def test_a_late_answer_does_not_overwrite_newer_typing(page):
    open_file(page)
    held = []
    page.route("**/v1/convert?*to=yaml*", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/convert?*to=yaml*"):
        retype(page, "text", "840", "1")
    retype(page, "data", "Otter", "Newer")
    held[0].fulfill(body="Stale: 1\n")
    settle(page)
    assert "Name: Newer" in editor(page, "data").input_value()
    assert "Name=Newer;" in editor(page, "text").input_value()


@pytest.mark.parametrize(
    ("sample", "dialect"),
    [
        ("TA unit", "ta"),
        ("Kingdoms unit", "kingdoms"),
        ("Spring weapon", "spring"),
        ("Trainz asset", "trainz"),
    ],
)
def test_each_sample_is_clean_and_keeps_its_dialect_through_edits(page, sample, dialect):
    page.get_by_role("button", name=sample).click()
    expect(page.locator("#file .status")).to_have_text("No problems")
    for side in ("data", "text"):
        editor(page, side).press("Control+End")
        page.keyboard.press("Enter")
        settle(page)
    page.get_by_role("radio", name="JSON").check()
    settle(page)
    assert json.loads(download(page, "data")[1])["dialect"] == dialect


def test_trainz_text_is_utf8_and_keeps_its_bom(page):
    config = '\ufeffkuid <kuid:990001:1>\r\nusername "Halt"\r\n'.encode()
    open_file(page, config, "config.txt")
    retype(page, "text", "Halt", "Выдра")
    expect(page.get_by_role("treeitem", name="username Выдра")).to_be_visible()
    assert download(page, "text") == ("config.txt", config.replace(b"Halt", "Выдра".encode()))


def test_hand_written_yaml_opens_on_its_own_side(page):
    open_file(page, b"UNITINFO:\n  Name: Otter\n", "OTTER.FBI.yaml")
    name, text = download(page, "text")
    assert name == "OTTER.FBI"
    assert tdfkit.parse(text).root.section("unitinfo").get("name") == "Otter"


def test_the_dialect_picker_reads_the_file_again(page):
    open_file(page, b'[A]\n{\nname="Otter";\n}\n')
    expect(page.get_by_role("treeitem").last).to_have_text('name "Otter"')
    page.select_option("#dialect", "spring")
    expect(page.get_by_role("treeitem").last).to_have_text("name Otter")


def test_the_keyboard_alone_opens_folds_and_edits(page):
    for _ in range(5):  # the tabs, the dialect, the API link, the file button, the first sample
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("treeitem").first).to_have_attribute("aria-expanded", "true")
    for key in ["Tab"] * 4 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.get_by_role("treeitem")).to_have_count(1)
    for key in ["ArrowRight", "ArrowRight", "ArrowDown", "Enter", "End", "ArrowLeft", "s"]:
        page.keyboard.press(key)
    expect(page.get_by_role("treeitem", name="Name Otters")).to_be_visible()


def test_a_long_file_is_shown_a_page_at_a_time_and_edited_whole(page):
    data = b"".join(b"[unit%d]\r\n{\r\nXPos=%d;\r\nZPos=7;\r\n}\r\n" % (n, n) for n in range(10_000))
    open_file(page, data, "long.tdf")
    assert page.locator("*").count() < 10_000
    page.locator("#tree").press("End")
    page.keyboard.press("Enter")
    expect(page.locator("#text-pane .pager")).to_contain_text("50,000 of 50,001")
    retype(page, "text", "XPos=9999;", "XPos=1;")
    settle(page)
    assert download(page, "text")[1] == data.replace(b"XPos=9999;", b"XPos=1;")


def test_another_file_does_not_replace_edits_unasked(page):
    open_file(page)
    retype(page, "text", "840", "900")
    with page.expect_event("dialog") as asked:
        page.get_by_role("button", name="TA unit").click()
    assert asked.value.message == "Discard your edits to OTTER.FBI?"
    assert "MaxDamage=900;" in editor(page, "text").input_value()
