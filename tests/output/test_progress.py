"""Progress reaches a listener, and a bar shows only on a terminal."""

import os
import subprocess
import sys

import pytest

from authoring.helpers import posix, write
from tdfkit import pack
from tdfkit.text.progress import reporting_progress

FILES = {f"units/{name}.fbi": "[UNITINFO]{}" for name in "abc"}
AT_ONCE = "from tdfkit_cli import console, main; console._bar._due = 0; main.main()"


def test_a_listener_hears_each_step_to_its_end(tmp_path):
    heard = []
    with reporting_progress(lambda *step: heard.append(step)):
        pack(write(tmp_path / "mod", FILES), tmp_path / "m.ufo")
    assert [done for label, done, total in heard if (label, total) == ("Packing", 3)] == [0, 1, 2, 3]


@posix
@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_bar_is_drawn_only_on_a_terminal_and_then_erased(tmp_path, is_terminal):
    ours, theirs = os.openpty() if is_terminal else os.pipe()
    command = [
        sys.executable,
        "-c",
        AT_ONCE,
        "convert",
        write(tmp_path / "mod", FILES),
        "--to",
        "json",
        "-o",
        "out",
    ]
    subprocess.run(command, cwd=tmp_path, stderr=theirs, check=True)
    shown = b""
    while b"(dialect" not in shown:
        shown += os.read(ours, 4096)
    for descriptor in (ours, theirs):
        os.close(descriptor)
    assert (b"Converting [" in shown) == is_terminal
    assert shown.startswith(b"3 converted") or b" \r3 converted" in shown
