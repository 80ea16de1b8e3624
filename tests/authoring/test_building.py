import json
import os
import shutil
import subprocess
import sys

import pytest

from authoring.helpers import command, places, posix, project, refusal, run, snapshot, unit, write
from tdfkit import InputError, Upload, UsageError
from tdfkit.operations.build import build
from tdfkit.operations.importing import import_mod
from tdfkit.operations.opening import open_mod


@pytest.fixture
def folder(tmp_path):
    files = {"units/A.FBI.yaml": unit("A"), "units/B.FBI.yaml": unit("B"), "objects3d/a.3do": "model"}
    return project(tmp_path / "p", files)


@pytest.mark.parametrize("name", ["m.ufo", "m.hpi", "m.ccx", "m.gp3", "m.sdz", "m.zip"])
def test_archives_are_reproducible_and_hold_only_the_mod(folder, tmp_path, name):
    clutter = (
        "README.md",
        ".git/config",
        ".vscode/settings.json",
        "units/.gitkeep",
        "units/A.FBI.yaml~",
        "a.psd",
    )
    write(folder, dict.fromkeys(clutter, "x") | {"tdfkit.yaml": "exclude: ['*.PSD']", "templates/t.yaml": ""})
    build(folder, folder / "loose")
    build(folder, folder / name)
    os.utime(folder / "objects3d/a.3do", (0, 0))
    build(folder, tmp_path / name)
    assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()
    with open_mod(tmp_path / name) as mod:
        assert sorted(mod.paths) == ["objects3d/a.3do", "units/A.FBI", "units/B.FBI"]
        assert mod.read("units/A.FBI") == (folder / "loose/units/A.FBI").read_bytes()


def test_only_its_own_stale_files_are_removed(folder, tmp_path):
    out = write(tmp_path / "out", {"units/theirs.fbi": "x"})
    assert "loose-units" in [found.code for found in build(folder, out).diagnostics]
    build(project(tmp_path / "other", {"other.tdf.yaml": "a: {}"}), out)
    write(out, {"units/B.FBI": "edited"})
    shutil.rmtree(folder / "objects3d")
    (folder / "units/B.FBI.yaml").unlink()
    built = build(folder, out)
    assert (built.written, built.removed) == ([], ["objects3d/a.3do"])
    assert "stale-output" in [found.code for found in built.diagnostics]
    assert set(snapshot(out)) == {"units", "units/theirs.fbi", "units/A.FBI", "units/B.FBI", "other.tdf"}


@pytest.mark.parametrize(("output", "file"), [("out", "out/units/A.FBI"), ("m.ufo", "m.ufo")])
@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_that_it_did_not_make_is_never_replaced(folder, tmp_path, output, file, built_before):
    if built_before:
        build(folder, tmp_path / output)
    before = snapshot(write(tmp_path, {file: "theirs"}))
    with pytest.raises(UsageError, match="output-exists"):
        build(folder, tmp_path / output)
    assert snapshot(tmp_path) == before


def test_a_file_renamed_only_in_letter_case_is_built_under_its_new_name(folder, tmp_path):
    build(folder, tmp_path / "out")
    (folder / "units/A.FBI.yaml").rename(folder / "aside").rename(folder / "units/a.fbi.yaml")
    build(folder, tmp_path / "out")
    assert set(os.listdir(tmp_path / "out/units")) == {"a.fbi", "B.FBI"}


def test_a_record_cannot_name_a_file_outside_the_output(folder, tmp_path):
    build(folder, tmp_path / "out")
    record = json.loads((folder / ".tdfkit/outputs.json").read_text())
    record["../out"]["../victim"] = record["../out"]["objects3d/a.3do"]
    write(tmp_path, {"victim": "model", "p/.tdfkit/outputs.json": json.dumps(record)})
    assert build(folder, tmp_path / "out").removed == []
    assert (tmp_path / "victim").exists()


@pytest.mark.parametrize("output", [".", "units"])
def test_the_projects_own_folders_are_no_output(folder, output):
    with pytest.raises(UsageError, match="bad-output"):
        build(folder, folder / output)


@pytest.mark.parametrize("output", ["out", "m.ufo"])
def test_check_and_errors_write_nothing(folder, tmp_path, output):
    out = tmp_path / output
    assert run("build", folder, "-o", out, "--check").returncode == 1
    assert not out.exists()
    build(folder, out)
    assert run("build", folder, "-o", out, "--check").returncode == 0
    before = snapshot(write(tmp_path, {"p/units/A.FBI.yaml": unit("A", "MaxDamage: 2")}))
    assert not build(folder, out, check=True).was_current
    assert snapshot(tmp_path) == before
    before = snapshot(write(tmp_path, {"p/units/B.FBI.yaml": "a: ["}))
    assert run("build", folder, "-o", out).returncode == 1
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("path", "code"), [("units/a.fbi.yaml", "case-clash"), ("units/A.FBI", "same-output")]
)
def test_two_files_for_one_name(folder, path, code):
    if (folder / path).exists():
        pytest.skip("this file system ignores letter case")
    (found,) = refusal(write(folder, {path: ""}))
    assert found.code == code
    assert path in str(found)
    assert "units/A.FBI.yaml" in str(found)


@posix
def test_links_lead_neither_out_of_the_project_nor_out_of_the_output(folder, tmp_path):
    write(tmp_path, {"elsewhere/secret": "x", "out/keep": ""})
    (tmp_path / "out/units").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="symbolic link"):
        build(folder, tmp_path / "out")
    (folder / "link").symlink_to(tmp_path / "elsewhere/secret")
    assert places(refusal(folder)) == [("unsafe-path", "link", 0)]


def test_an_upload_names_no_path(tmp_path):
    base = write(tmp_path / "game", {"weapons/w.tdf": "[EMG]{ID=1;}"})
    files = {"tdfkit.yaml": f"base: {base}", "weapons/x.tdf.yaml": "X: {$extends: EMG, ID: 2}"}
    build(write(tmp_path / "top/p", files), tmp_path / "disk.ufo")
    archive = shutil.make_archive(tmp_path / "p", "zip", tmp_path / "top")
    with (
        open(archive, "rb") as file,
        pytest.raises(InputError, match=r"weapons/x.tdf.yaml:1.*unknown-parent"),
    ):
        build(Upload("p.zip", file), tmp_path / "upload.ufo")


def test_a_later_project_format_is_refused(folder):
    (found,) = refusal(write(folder, {"tdfkit.yaml": "project: 2"}))
    assert (found.file, found.line, found.hint) == ("tdfkit.yaml", 1, "Upgrade tdfkit.")


def test_watch_builds_on_save_and_outlives_an_error(folder):
    def wait_for(text):  # one save may set off several builds
        assert any(text in line for line in watcher.stderr)

    arguments = command("build", folder, "-o", folder / "out", "--watch")
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            wait_for("3 written")
            write(folder, {"units/A.FBI.yaml": "a: ["})
            wait_for("bad-yaml")
            write(folder, {"units/A.FBI.yaml": unit("A", "MaxDamage: 77")})
            while b"77" not in (folder / "out/units/A.FBI").read_bytes():
                wait_for("watching")
        finally:
            watcher.kill()


# Ends the process, with no clean-up, just before its Nth change to the disk.
KILLED = """
import os, sys
from tdfkit.operations.build import build
from tdfkit.operations.importing import import_mod
left = int(sys.argv[1])
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove") or (event == "open" and arguments[1] == "x"):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(count)
globals()[sys.argv[2]](*sys.argv[3:])
"""


def is_killed(step, *arguments):
    status = subprocess.run([sys.executable, "-B", "-c", KILLED, str(step), *map(str, arguments)]).returncode
    assert status in (0, 9)
    return status == 9


@pytest.mark.parametrize("output", ["dist/out", "dist/m.ufo"])
def test_a_killed_build_leaves_whole_files_that_the_next_build_owns(folder, tmp_path, output):
    def visible():
        return {path: data for path, data in snapshot(tmp_path / "dist").items() if path[0] != "."}

    def build_version(number):
        write(folder, {f"units/{name}.FBI.yaml": unit(name, f"MaxDamage: {number}") for name in "AB"})
        return lambda: build(folder, tmp_path / output) and visible()

    new, old = build_version(2)(), build_version(1)()
    step = 0
    while build_version(2) and is_killed(step, "build", folder, tmp_path / output):
        assert visible().keys() == old.keys()
        assert all(data in (old[path], new[path]) for path, data in visible().items())
        assert build_version(1)() == old
        step += 1
    assert step >= 4
    assert visible() == new


@pytest.mark.parametrize("folder_exists", [False, True])
def test_a_killed_import_can_be_run_again(tmp_path, folder_exists):
    mod = write(tmp_path / "mod", {"units/a.fbi": "[UNITINFO]{}"})
    import_mod(mod, tmp_path / "whole")
    for step in (0, 5, 13, 16, 20) if folder_exists else (0, 5):
        home = write(tmp_path / str(step), {"p/.git/HEAD" if folder_exists else ".git/HEAD": ""})
        assert is_killed(step, "import_mod", mod, home / "p")
        assert (home / "p").exists() == folder_exists
        import_mod(mod, home / "p")
        shutil.rmtree(home / "p/.git" if folder_exists else home / ".git")
        assert (os.listdir(home), snapshot(home / "p")) == (["p"], snapshot(tmp_path / "whole"))


@posix
@pytest.mark.parametrize(
    "arguments", ["build p -o out", "build p -o m.ufo", "import mod -o q", "import mod -o q.zip"]
)
def test_running_out_of_room_changes_nothing(folder, tmp_path, arguments):
    import resource

    build(folder, tmp_path / "out")
    build(folder, tmp_path / "m.ufo")
    large = os.urandom(50_000)
    edits = {"p/units/A.FBI.yaml": unit("A", "MaxDamage: 2"), "p/z": large, "mod/a.tdf": "", "mod/z": large}
    before = snapshot(write(tmp_path, edits))
    done = run(
        *arguments.split(),
        cwd=tmp_path,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert (done.returncode, "io-error" in done.stderr) == (2, True)
    assert snapshot(tmp_path) == before
