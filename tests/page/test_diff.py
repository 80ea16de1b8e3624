from playwright.sync_api import expect

import tdfkit


def unit(name="A", health=100, layout=""):
    return f"[UNITINFO]{layout}{{UnitName={name};Name={name};MaxDamage={health};}}"


def drop(page, files, target="body"):
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, text] of files) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        files,
    )
    page.dispatch_event(target, "drop", {"dataTransfer": transfer})


def test_two_folders_show_every_change(page, otter):
    page.locator("#file-tab").press("End")
    page.set_input_files("#old-picker input[webkitdirectory]", otter / "before")
    page.set_input_files("#new-picker input[webkitdirectory]", otter / "after")
    changes = tdfkit.diff(otter / "before", otter / "after").changes
    expect(page.locator(".change h3")).to_have_text([change.title or change.id for change in changes])
    page.get_by_label("Filter changes").fill("added unit armmink")
    expect(page.locator(".change > header .badge")).to_have_text(["added"])


def test_two_dropped_files_are_compared_and_can_be_swapped(page):
    drop(page, [["v10.fbi", unit("<script>", 150)], ["v9.fbi", unit("<script>", 100)]])
    expect(page.locator(".change h3")).to_have_text("<script>")
    expect(page.get_by_role("row", name="MaxDamage").get_by_role("cell")).to_have_text(["100", "150", "+50%"])
    page.get_by_role("button", name="Swap").press("Enter")
    expect(page.locator(".change ins")).to_have_text("100")
    expect(page.locator("main script")).to_have_count(0)


def test_a_drop_on_one_side_replaces_only_that_side(page):
    page.click("#diff-tab")
    drop(page, [["A.fbi", unit(layout="\n\n")]], "#new-picker")
    drop(page, [["A.fbi", unit()]], "#old-picker")
    expect(page.locator("#diff .files")).to_contain_text("formatting only")
    drop(page, [["A.fbi", unit()]], "#new-picker")
    expect(page.locator("#diff-report")).to_have_text("The two versions are the same.")


def test_an_unreadable_file_is_never_shown_as_no_change(page):
    drop(page, [["1.fbi", unit()], ["2.fbi", "[UNITINFO"]])
    expect(page.locator("#diff .problem")).to_contain_text("could not be read")


def test_three_files_are_refused(page):
    drop(page, [[f"{n}.fbi", unit()] for n in range(3)])
    expect(page.get_by_role("alert")).to_contain_text("Drop one thing, or two")


def test_two_folders_dragged_from_the_desktop(page, otter):
    """Only the browser itself can make a drop that holds folders."""
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(otter / "after"), str(otter / "before")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": data})
    expect(page.locator("#old-picker")).to_contain_text("before/")
    expect(page.locator(".change", has_text="ARMMINK.FBI")).to_contain_text("added")
