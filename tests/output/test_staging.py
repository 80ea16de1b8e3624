"""Output that a kill or an error cannot leave mixed."""

import json
import os
import subprocess
import sys
from itertools import count

import pytest

from authoring.helpers import posix, snapshot
from mods.samples import contents, write
from tdfkit.output import moving
from tdfkit.output.atomic import atomic_file, write_atomically
from tdfkit.output.drafts import JOURNAL, UNDO
from tdfkit.output.rule import Permit
from tdfkit.output.staging import recover, staged
from tdfkit.output.writing import write_files

OLD = {"out/a": b"old", "out/sub/b": b"old", "out/gone/c": b"old", "out/theirs": b"theirs"}
NEW = {"out/a": b"newer", "out/sub/b": b"newer", "out/more/d": b"newer", "out/theirs": b"theirs"}
MEMBERS = [(path, [b"newer"]) for path in ("a", "sub/b", "more/d")]

# Ends the process just before its Nth change to the disk: with no clean-up, or by a signal.
STOPPED = f"""
import os, signal, sys
from tdfkit.output.staging import staged
from tdfkit.output import moving
left, how, folder = int(sys.argv[1]), *sys.argv[2:]
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir"):
        left -= 1
        if left == -1:
            os._exit(9) if how == "kill" else signal.raise_signal(signal.SIGTERM)
sys.addaudithook(count)
with staged(folder, {MEMBERS}, ["gone/c"]):
    pass
"""


def is_stopped(step, how, folder):
    done = subprocess.run([sys.executable, "-c", STOPPED, str(step), how, folder], capture_output=True)
    assert not done.stderr
    return done.returncode != 0


@pytest.fixture
def versions(tmp_path):
    return [snapshot(write(tmp_path / name, files)) for name, files in (("old", OLD), ("new", NEW))]


def test_the_next_run_undoes_a_killed_one(tmp_path, versions):
    healed = 0
    for step in count():
        home = write(tmp_path / str(step), OLD)
        if not is_stopped(step, "kill", home / "out"):
            break
        healed += snapshot(home / "out") not in [snapshot(tmp_path / name / "out") for name in ("old", "new")]
        recover(str(home / "out"))
        assert snapshot(home) in versions
    assert healed
    assert snapshot(home) == versions[1]


@posix
def test_a_request_to_end_waits_for_the_last_move(tmp_path, versions):
    for step in count():
        home = write(tmp_path / str(step), OLD)
        stopped = is_stopped(step, "signal", home / "out")
        assert {path: data for path, data in snapshot(home).items() if path[0] != "."} in versions
        if not stopped:
            break


def killed_after_first_move(tmp_path):
    homes = (write(tmp_path / str(step), OLD) for step in range(30))
    killed = (home for step, home in enumerate(homes) if is_stopped(step, "kill", home / "out"))
    return next(home for home in killed if (home / "out/a").read_bytes() == b"newer")


def test_only_a_run_to_that_folder_undoes_it_and_later_edits_stay(tmp_path, versions):
    home = killed_after_first_move(tmp_path)
    assert all(path.startswith("out/") for path in contents(home))
    write_atomically(home / "file", b"")
    write_files(str(home / "other"), [(path, data) for path, (data,) in MEMBERS], Permit())
    write(home, {"out/a": b"edited by hand"})
    recover(str(home / "out"))
    assert snapshot(home / "out") == snapshot(tmp_path / "old/out") | {"a": b"edited by hand"}
    assert sorted(os.listdir(home)) == ["file", "other", "out"]


@pytest.mark.parametrize("error", [PermissionError(13, "in use"), KeyboardInterrupt()])
@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_cannot_be_replaced_changes_nothing(tmp_path, versions, monkeypatch, error, has_links):
    def refuse(*_):
        raise PermissionError(1, "no links here")

    def move(source, target):
        if target.endswith("d"):
            raise error
        os.replace(source, target)

    monkeypatch.setattr(moving, "put_in_place", move)
    monkeypatch.setattr(os, "link", os.link if has_links else refuse)
    home = write(tmp_path / "home", OLD)
    with pytest.raises(type(error)), staged(str(home / "out"), MEMBERS, ["gone/c"]):
        pass
    assert snapshot(home) == versions[0]


def test_a_file_that_would_not_change_is_not_moved(tmp_path):
    os.utime(write(tmp_path, {"a": b"newer"}) / "a", (0, 0))
    write_files(str(tmp_path), [(path, data) for path, (data,) in MEMBERS], Permit())
    assert (tmp_path / "a").stat().st_mtime == 0


def test_drafts_of_killed_runs_are_cleared_and_those_of_running_ones_stay(tmp_path):
    left = {".tdfkit-0123456789ab.tmp": b"", ".tdfkit-ba9876543210.tmp/new/a": b"", ".tdfkit-notes.tmp": b""}
    with atomic_file(tmp_path / "slow") as file:
        write_atomically(write(tmp_path, left) / "quick", b"1")
        file.write(b"2")
    assert snapshot(tmp_path) == {"quick": b"1", "slow": b"2", ".tdfkit-notes.tmp": b""}


def test_a_journal_cannot_name_a_file_outside(tmp_path):
    journal = json.dumps({"folder": "out", "coming": {}, "leaving": ["../planted"]}).encode()
    write(tmp_path / ".tdfkit-0123456789ab.tmp", {JOURNAL: journal, f"{UNDO}/0": b"x"})
    recover(str(write(tmp_path, {"out/a": b""}) / "out"))
    assert snapshot(tmp_path) == {"out": False, "out/a": b""}
