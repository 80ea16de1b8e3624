from playwright.sync_api import expect

from page.actions import drag_from_desktop


def test_the_page_asks_for_a_key_and_carries_on(page, keyed_url):
    expect(page.get_by_label("API key")).to_be_hidden()
    page.goto(keyed_url)
    page.get_by_role("button", name="TA unit").click()
    for key, message in [("wrong", "needs an API key"), ("otter-key-for-tests", "does not accept")]:
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(page.get_by_label("API key")).to_be_focused()
        page.keyboard.type(key)
        page.keyboard.press("Enter")
    expect(page.get_by_role("treeitem", name="Name Otter")).to_be_visible()


def test_a_failed_request_can_be_tried_again(page):
    page.route("**/v1/**", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), times=1)
    page.get_by_role("button", name="TA unit").click()
    expect(page.get_by_role("alert")).to_contain_text("502")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#file .status")).to_have_text("No problems")


def test_each_tab_has_an_address(page):
    for name in ("Browse a mod", "Compare two"):
        page.get_by_role("tab", name=name).click()
    page.reload()
    expect(page.get_by_role("tab", selected=True)).to_have_text("Compare two")
    for name in ("Browse a mod", "Edit a file"):
        page.go_back()
        expect(page.get_by_role("tab", selected=True)).to_have_text(name)


def test_an_empty_folder_is_called_that(page, tmp_path):
    (tmp_path / "emptydir").mkdir()
    drag_from_desktop(page, tmp_path / "emptydir")
    expect(page.get_by_role("alert")).to_have_text("The folder emptydir is empty.")


def test_no_view_is_wider_than_a_phone(page, otter):
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("button", name="TA unit").click()
    page.click("#mod-tab")
    for picker, version in [("mod", "after"), ("old", "before"), ("new", "after")]:
        page.set_input_files(f"#{picker}-picker input[webkitdirectory]", otter / version)
    for view, content in [("file", "[role=treeitem]"), ("mod", "table"), ("diff", "table")]:
        page.click(f"#{view}-tab")
        expect(page.locator(f"#{view} {content}").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
