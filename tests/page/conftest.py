import re

import pytest
from playwright.sync_api import expect, sync_playwright

from api.harness import ROOT, program, serving

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

PATIENCE_MS = 60_000  # jobs run at low priority, so a busy machine makes them wait

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def url(tmp_path_factory):
    bases = f"river={ROOT / 'examples/otter/before'}"
    with serving(tmp_path_factory.mktemp("server"), workers=1, bases=bases) as service:
        yield service.url


@pytest.fixture
def keyed_url(tmp_path, servers):
    with serving(tmp_path, workers=1, api_keys="otter-key-for-tests") as service:
        servers.append(service.url)
        yield service.url


@pytest.fixture
def servers(url):
    """Where the page may send requests."""
    return [url]


@pytest.fixture(scope="module")
def browser():
    """For one module, since Playwright keeps an event loop running that other tests should not meet."""
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, url, servers):
    """The opened page. A test fails on a script error, a policy violation, an alert or a request elsewhere."""
    faults, requests = [], []

    def on_console(message):
        # Chromium logs each refusal by the API, and tests bring these about.
        refused = "/v1/" in message.location["url"] and re.search("status of (400|401|422|502)", message.text)
        if message.type in ("error", "warning") and not refused:
            faults.append(message.text)

    def on_dialog(dialog):
        if dialog.type == "alert":
            faults.append(dialog.message)
        (dialog.accept if page.agrees else dialog.dismiss)()

    page = browser.new_page(viewport={"width": 1360, "height": 800})
    page.agrees = False  # how a question is answered
    page.set_default_timeout(PATIENCE_MS)
    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", on_dialog)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    yield page
    page.close()
    assert faults == []
    allowed = ("data:", "blob:", *(f"{server}/" for server in servers))
    assert [request for request in requests if not request.startswith(allowed)] == []


@pytest.fixture
def otter():
    return ROOT / "examples/otter"
