import json
import random

import pytest
from playwright.sync_api import expect

import tdfkit
from page.actions import downloaded, drop, paste, upload

# Mixed line ends, a stray CR, letters above ASCII, an unassigned byte, and no final line end.
UNIT = b"// caf\xe9 \x80 \x81\r\n[UNITINFO]\r\n{\n\tName=Otter; // a\rb\r\n\tMaxDamage=840;\r\n\tSide=ARM;\n}"


def open_file(page, data=UNIT, name="OTTER.FBI"):
    page.set_input_files("#file-picker input", upload(name, data))
    expect(page.locator("#file-picker")).to_contain_text(name)
    settle(page)


def settle(page):
    expect(page.locator("#workbench")).to_have_attribute("aria-busy", "false")


def editor(page, side):
    return page.locator(f"#{side}-pane .cm-content")


def in_view(page, side, script, argument=None):
    """Runs a function of CodeMirror's view, since the page holds only the lines that are in sight."""
    return editor(page, side).evaluate(
        f"""async (content, argument) => {{
            const {{ EditorView }} = await import("/static/vendor/codemirror.min.js");
            return ({script})(EditorView.findFromDOM(content), argument);
        }}""",
        argument,
    )


def text_of(page, side):
    return in_view(page, side, "view => view.state.doc.toString()")


def caret_line(page, side):
    return page.locator(f"#{side}-pane .cm-activeLine")


def retype(page, side, old, new):
    """Select `old` and type over it."""
    start = text_of(page, side).index(old)
    select = "(view, selection) => (view.focus(), view.dispatch({selection, scrollIntoView: true}))"
    in_view(page, side, select, {"anchor": start, "head": start + len(old)})
    page.keyboard.insert_text(new)


def download(page, side):
    return downloaded(page.locator(f"#{side}-pane .download"))


def weapons(count):
    return b"".join(
        b"[GUN%d]\r\n{\r\n\trange=%d;\r\n\t[DAMAGE]{default=7;}\r\n}\r\n" % (n, n) for n in range(count)
    )


def test_an_untouched_file_downloads_byte_for_byte(page):
    open_file(page)
    assert text_of(page, "text").startswith("// café €")
    assert download(page, "text") == ("OTTER.FBI", UNIT)
    name, yaml = download(page, "data")
    assert name == "OTTER.FBI.yaml"
    assert tdfkit.convert(yaml, source="yaml", to="tdf", on_warning=print) == UNIT


def test_editing_the_text_changes_only_the_edited_bytes(page):
    open_file(page)
    retype(page, "text", "Otter;", "Loutre é€;\n\tNew=1;")
    retype(page, "text", "ARM", "CORE")
    settle(page)
    assert "Name: Loutre é€" in text_of(page, "data")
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
    expect(page.locator(f"#{side}-pane .cm-lint-marker-error")).to_have_count(1)
    other = page.locator("#data-pane" if side == "text" else "#text-pane")
    expect(other.get_by_text("Out of date")).to_be_visible()
    expect(other.locator(".download")).to_be_disabled()
    retype(page, side, "Выдра", "Mink")
    expect(page.get_by_role("treeitem", name="Name Mink")).to_be_visible()
    expect(findings).to_be_hidden()


def test_a_diagnostic_leads_to_its_line(page):
    open_file(page, b"[A]\n{\nx=1;\n}\n[B\n", "broken.tdf")
    expect(page.locator("#text-pane .cm-lintRange-error")).to_have_text("[B")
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
    assert "[Otter" in text_of(page, "data")


def test_a_late_answer_does_not_overwrite_newer_typing(page):
    open_file(page)
    held = []
    page.route("**/v1/convert?*to=yaml*", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/convert?*to=yaml*"):
        retype(page, "text", "840", "1")
    retype(page, "text", "Otter", "Newer")
    held[0].fulfill(body="Stale: 1\n")
    settle(page)
    assert "Name: Newer" in text_of(page, "data")
    assert "Name=Newer;" in text_of(page, "text")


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
    for _ in range(6):  # the tabs, the dialect, the API link, the two buttons, the first sample
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("treeitem").first).to_have_attribute("aria-expanded", "true")
    for key in ["Tab"] * 5 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.get_by_role("treeitem")).to_have_count(1)
    for key in ["ArrowRight", "ArrowRight", "ArrowDown", "Enter", "End", "ArrowLeft", "s"]:
        page.keyboard.press(key)
    expect(page.get_by_role("treeitem", name="Name Otters")).to_be_visible()


def test_a_long_file_is_searched_replaced_and_restored_whole(page):
    data = weapons(2000).replace(b"range=5;\r\n", b"range=5;\n")
    open_file(page, data, "long.tdf")
    assert page.locator("*").count() < 3000
    editor(page, "text").press("Control+f")
    page.keyboard.type("range=1999")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    page.keyboard.type("range=1")
    assert download(page, "text")[1] == data.replace(b"range=1999;", b"range=1;")

    editor(page, "text").press("Control+a")
    paste(page, "[A]\n{\n}")
    assert download(page, "text")[1] == b"[A]\r\n{\r\n}"
    for _ in range(2):
        editor(page, "text").press("Control+z")
    assert download(page, "text")[1] == data


RANDOM_EDITS = """async cases => {
    const { EditorView } = await import("/static/vendor/codemirror.min.js");
    const { Editor } = await import("/static/js/file/editor.js");
    const { Source } = await import("/static/js/file/source.js");
    const pane = document.getElementById("text-pane").cloneNode();
    pane.append(document.querySelector(".download").cloneNode(), document.querySelector(".unlock").cloneNode());
    const editor = new Editor(pane, {onEdit() {}});
    const view = EditorView.findFromDOM(pane);
    return cases.map(([bytes, edits]) => {
        editor.open(new Source(Uint8Array.from(bytes), "windows-1252"), "tdf");
        const undoing = edits.map(([from, to, insert]) => {
            const step = view.state.update({changes: {from, to, insert}});
            view.dispatch(step);
            return step.changes.invert(step.startState.doc);
        });
        const edited = [...editor.bytes()];
        for (const changes of undoing.reverse()) view.dispatch({changes});
        return [edited, [...editor.bytes()]];
    });
}"""


def test_random_edits_keep_every_untouched_line_and_undo_restores_the_file(page):
    chance, cases, expected = random.Random(1), [], []
    for _ in range(150):
        lines = [b"line%02d\xe9" % n + chance.choice([b"\n", b"\r\n"]) for n in range(12)]
        text, edits = b"".join(lines).decode("cp1252").replace("\r", ""), []
        owners = [number for number, line in enumerate(text.splitlines(keepends=True)) for _ in line]
        touched = set()
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(text))
            stop = min(start + chance.choice([0, 1, 5, 20]), len(text))
            insert = chance.choice(["", "x", "\n", "a\nb\n"])
            touched.update(owners[start : stop + 1])
            text = text[:start] + insert + text[stop:]
            owners[start:stop] = [None] * len(insert)
            edits.append([start, stop, insert])
        cases.append([list(b"".join(lines)), edits])
        expected.append((text, [line for number, line in enumerate(lines) if number not in touched]))
    results = page.evaluate(RANDOM_EDITS, cases)
    for (original, _), (text, kept), (edited, undone) in zip(cases, expected, results, strict=True):
        assert bytes(edited).replace(b"\r", b"").decode("cp1252") == text
        assert all(line in bytes(edited) for line in kept)
        assert undone == original


def test_enter_keeps_the_indent(page):
    open_file(page)
    retype(page, "text", "840;", "840;")
    page.keyboard.press("Enter")
    page.keyboard.type("New=1;")
    assert download(page, "text")[1] == UNIT.replace(b"840;", b"840;\r\n\tNew=1;")


@pytest.mark.parametrize(("form", "start"), [("YAML", "GUN163:"), ("JSON", '"name":"GUN163"')])
def test_many_sections_begin_closed_and_the_filter_leads_both_panes_to_one(page, form, start):
    open_file(page, weapons(164), "weapons.tdf")
    page.get_by_role("radio", name=form).check()
    settle(page)
    expect(page.get_by_role("treeitem").nth(1)).to_have_text("GUN1 2")
    page.get_by_label("Filter sections").fill("gun163")
    page.get_by_role("treeitem").click()
    expect(page.get_by_role("treeitem")).to_have_text(["GUN163 2", "range 163", "DAMAGE 1", "default 7"])
    for side, line in (("text", "[GUN163]"), ("data", start)):
        expect(caret_line(page, side)).to_contain_text(line)
        expect(caret_line(page, side)).to_be_in_viewport()
    page.get_by_role("treeitem", name="range").click()
    expect(caret_line(page, "text")).to_have_text("range=163;")
    expect(caret_line(page, "data")).to_contain_text("163")
    expect(caret_line(page, "data")).to_contain_text("range")


def test_a_missing_semicolon_puts_the_caret_at_the_end_of_the_value(page):
    open_file(page, b"[A]\n{\nName=Sea otter // swims\nSide=ARM;\n}\n")
    page.get_by_role("button", name="line 3").first.click()
    page.keyboard.type(";")
    assert download(page, "text")[1] == b"[A]\n{\nName=Sea otter; // swims\nSide=ARM;\n}\n"


def test_the_encoding_can_be_chosen_for_reading_and_for_writing(page):
    data = "[A]\n{\nName=Выдра;\n}\n".encode("cp1251")
    open_file(page, data)
    page.get_by_label("Encoding").select_option("windows-1251")
    expect(page.get_by_role("treeitem", name="Name Выдра")).to_be_visible()
    assert download(page, "text")[1] == data
    retype(page, "text", "Выдра", "Выдра é")
    expect(page.locator("#text-pane .findings")).to_contain_text("windows-1251")
    page.get_by_label("Encoding").select_option("utf-8")
    expect(page.get_by_role("treeitem", name="Name Выдра é")).to_be_visible()
    assert download(page, "text")[1] == "[A]\n{\nName=Выдра é;\n}\n".encode()


@pytest.mark.parametrize(
    ("pasted", "name", "expected"),
    [
        ("[UNITINFO]\n{\nName=Véhicule;\n}\n", "untitled.fbi", b"Name=V\xe9hicule;"),
        ("UNITINFO:\n  Name: Véhicule\n", "untitled.fbi", b"Name=V\xe9hicule;"),
        ('kuid <kuid:1:2>\nusername "Véhicule"\n', "config.txt", '"Véhicule"'.encode()),
    ],
    ids=["tdf", "yaml", "acs"],
)
def test_text_can_be_pasted_with_nothing_open(page, pasted, name, expected):
    paste(page, pasted)
    expect(page.get_by_role("treeitem", name="Véhicule")).to_be_visible()
    saved_as, data = download(page, "text")
    assert saved_as == name
    assert expected in data


def test_a_copy_downloads_with_a_usable_extension(page):
    for name in ("ARMFAV.FBI (1).yaml", "ARMFAV.FBI - Copy.yml", "ARMFAV.yaml"):
        open_file(page, b"UNITINFO:\n  Name: Jeffy\n", name)
        assert download(page, "text")[0].upper() == "ARMFAV.FBI"


def test_a_file_dropped_on_the_editor_is_opened(page):
    open_file(page)
    drop(page, [["B.tdf", "[B]{}"]], "#text-pane .cm-content")
    expect(page.get_by_role("treeitem")).to_have_text(["B 0"])
    assert text_of(page, "text") == "[B]{}"


@pytest.mark.parametrize("obstacle", ["invalid", "failed", "converting"])
def test_typing_in_the_other_pane_never_drops_edits_that_have_not_reached_it(page, obstacle):
    open_file(page)
    before, held = text_of(page, "text"), []
    if obstacle == "invalid":
        retype(page, "data", "Otter", "[Otter")
    else:
        page.route(
            "**/v1/**",
            lambda route: route.fulfill(status=502) if obstacle == "failed" else held.append(route),
        )
    retype(page, "data", "840", "900")
    retype(page, "data", "ARM", "CORE")
    if obstacle != "converting":
        expect(page.locator("#text-pane").get_by_text("Locked")).to_be_visible()
    retype(page, "text", "840", "1")
    page.keyboard.press("Enter")
    assert text_of(page, "text") == before

    page.unroute("**/v1/**")
    retype(page, "data", "[Otter" if obstacle == "invalid" else "Otter", "Otter ")
    page.keyboard.press("Backspace")
    settle(page)
    assert download(page, "text")[1] == UNIT.replace(b"840", b"900").replace(b"ARM", b"CORE")


def test_edits_that_cannot_be_converted_are_discarded_only_when_asked(page):
    open_file(page)
    retype(page, "data", "Otter", "[Otter")
    discard = page.locator("#text-pane").get_by_role("button", name="Discard")
    discard.click()
    assert "[Otter" in text_of(page, "data")
    page.agrees = True
    discard.click()
    expect(page.locator("#data-pane .findings")).to_be_hidden()
    assert "Name: Otter" in text_of(page, "data")
    assert download(page, "text")[1] == UNIT


def test_another_sample_does_not_replace_an_edited_one_unasked(page):
    page.get_by_role("button", name="TA unit").click()
    expect(page.locator("#file .status")).to_have_text("No problems")
    retype(page, "data", "840", "900")
    with page.expect_event("dialog"):
        page.get_by_role("button", name="Spring weapon").click()
    settle(page)
    assert b"MaxDamage=900;" in download(page, "text")[1]


def test_another_file_does_not_replace_edits_unasked(page):
    open_file(page)
    retype(page, "text", "840", "900")
    with page.expect_event("dialog") as asked:
        page.get_by_role("button", name="TA unit").click()
    assert asked.value.message == "Discard your edits to OTTER.FBI?"
    assert "MaxDamage=900;" in text_of(page, "text")
