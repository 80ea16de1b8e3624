import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=20_000)


@contextmanager
def serving(folder, **variables):
    log = folder / "log"
    with log.open("w") as output:
        command = [sys.executable, "-m", "tdfkit_cli", "serve", "--port", "0", "--workers", "1"]
        process = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | variables)
    try:
        while not (found := re.search(r"Listening at: (\S+) ", log.read_text())):
            assert process.poll() is None, log.read_text()
            time.sleep(0.05)
        yield found[1]
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="package")
def url(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as url:
        yield url


@pytest.fixture
def keyed_url(tmp_path, servers):
    with serving(tmp_path, TDFKIT_API_KEYS="otter-key-for-tests") as url:
        servers.append(url)
        yield url


@pytest.fixture
def servers(url):
    """Where the page may send requests."""
    return [url]


@pytest.fixture(scope="module")
def browser():
    """For one module, since Playwright keeps an event loop running that other tests should not meet."""
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, url, servers):
    """The opened page. A test fails on a script error, a policy violation, an alert or a request elsewhere."""
    faults, requests = [], []

    def on_console(message):
        # Chromium logs each refusal by the API, and tests bring these about.
        refused = "/v1/" in message.location["url"] and re.search("status of (401|422|502)", message.text)
        if message.type in ("error", "warning") and not refused:
            faults.append(message.text)

    def on_dialog(dialog):
        if dialog.type == "alert":
            faults.append(dialog.message)
        dialog.dismiss()

    page = browser.new_page(viewport={"width": 1360, "height": 800})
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
    return Path(__file__).parents[2] / "examples/otter"
