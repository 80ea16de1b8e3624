"""What a user does on the page."""

from pathlib import Path


def upload(name, data):
    return {"name": name, "mimeType": "", "buffer": data}


def drop(page, files, target="body"):
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, text] of files) transfer.items.add(new File([text], name, {lastModified: 1}));
            return transfer;
        }""",
        files,
    )
    page.dispatch_event(target, "drop", {"dataTransfer": transfer})


def drag_from_desktop(page, *paths):
    """Only the browser itself can make a drop that holds folders."""
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": data})


def downloaded(button):
    """The name and the bytes of what a click on `button` saves."""
    with button.page.expect_download() as started:
        button.click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")
