import json
import os
import subprocess
import sys

import pytest

from authoring.helpers import posix

UNIT = b"[UNITINFO]\r\n{\r\n\tName=M\xf6we; // gull\r\n}\r\n"


def run(*arguments, stdin=b"", **options):
    command = [sys.executable, "-m", "tdfkit_cli", "convert", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, **options)


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "mod/units").mkdir(parents=True)
    (tmp_path / "mod/units/A.FBI").write_bytes(UNIT)
    (tmp_path / "mod/units/B.fbi").write_bytes(b"[UNITINFO]{\x1b[31m")
    (tmp_path / "mod/units/C.fbi").write_bytes(b"")
    (tmp_path / "mod/readme.txt").write_bytes(b"hello")
    return tmp_path / "mod"


def test_standard_streams_carry_exact_bytes():
    document = run("-", "--to", "yaml", stdin=UNIT).stdout
    assert "Möwe".encode() in document
    assert run("-", "--from", "yaml", "--to", "tdf", stdin=document).stdout == UNIT
    assert b"--from" in run("-", "--to", "tdf", stdin=document).stderr


def test_a_folder_run_goes_on_past_a_bad_file(mod, tmp_path):
    result = run(mod, "--to", "yaml", "-o", tmp_path / "out")
    assert result.returncode == 1
    assert sorted(os.listdir(tmp_path / "out/units")) == ["A.FBI.yaml", "C.fbi.yaml"]
    assert b"units/B.fbi:1:" in result.stderr
    assert result.stderr.splitlines()[-1].startswith(b"2 converted, 1 refused")
    assert b"\x1b" not in result.stderr


def test_lenient_converts_a_broken_file_and_back(mod, tmp_path):
    assert run(mod, "--to", "json", "--lenient", "-o", tmp_path / "out").returncode == 0
    assert run(tmp_path / "out", "--to", "tdf", "-o", tmp_path / "back").returncode == 0
    for file in (mod / "units").iterdir():
        assert (tmp_path / "back/units" / file.name).read_bytes() == file.read_bytes()


def test_two_documents_for_one_file_are_refused(mod, tmp_path):
    for form in ("json", "yaml"):
        run(mod, "--to", form, "-o", tmp_path / "out")
    result = run(tmp_path / "out", "--to", "tdf", "-o", tmp_path / "back")
    assert result.returncode == 1
    assert b"same-output" in result.stderr


def test_a_lone_file_takes_the_dialect_of_its_mod(mod):
    (mod / "modinfo.lua").write_text("return {}")
    assert json.loads(run(mod / "units/A.FBI", "--to", "json").stdout)["dialect"] == "spring"
    assert json.loads(run(mod / "units/A.FBI", "--to", "json", "--dialect", "ta").stdout)["dialect"] == "ta"


def test_a_refused_file_leaves_the_old_output(mod, tmp_path):
    (tmp_path / "b.json").write_text("old")
    assert run(mod / "units/B.fbi", "--to", "json", "-o", tmp_path / "b.json").returncode == 1
    assert (tmp_path / "b.json").read_text() == "old"


def test_a_full_disk_leaves_the_old_output(mod, tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.json").write_text("old")
    arguments = (mod / "units/A.FBI", "--to", "json", "-o", tmp_path / "out/a.json")
    result = run(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
    assert result.returncode == 2
    assert [file.read_text() for file in (tmp_path / "out").iterdir()] == ["old"]


def test_what_cannot_run_exits_with_2(mod):
    unit = mod / "units/A.FBI"
    for arguments in ([mod / "none.fbi"], [mod], [unit, "-o", unit], [unit, "--encoding", "utf-16"]):
        result = run(*arguments, "--to", "json")
        assert result.returncode == 2
        assert b"Traceback" not in result.stderr
    assert unit.read_bytes() == UNIT


def test_a_killed_folder_run_leaves_the_old_output(tmp_path):
    for folder, text, suffix in (("mod", UNIT, ".tdf"), ("out", b"old", ".tdf.json")):
        (tmp_path / folder).mkdir()
        for name in "abc":
            (tmp_path / folder / f"{name}{suffix}").write_bytes(text)
    dying = (
        "import os, sys; from tdfkit_cli.main import main\n"
        "def die(event, what):\n"
        "    if event == 'open' and str(what[0]).endswith('c.tdf.json'): os._exit(9)\n"
        "sys.addaudithook(die)\n"
        "main()"
    )
    command = [sys.executable, "-c", dying, "convert", "mod", "--to", "json", "-o", "out"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 9
    assert {file.read_bytes() for file in (tmp_path / "out").iterdir()} == {b"old"}


@posix
def test_a_folder_run_does_not_write_through_a_link(mod, tmp_path):
    for folder in ("out", "elsewhere"):
        (tmp_path / folder).mkdir()
    (tmp_path / "out/units").symlink_to(tmp_path / "elsewhere")
    assert b"unsafe-path" in run(mod, "--to", "json", "-o", tmp_path / "out").stderr
    assert os.listdir(tmp_path / "elsewhere") == []


def test_a_small_file_converts_in_little_memory(mod):
    resource = pytest.importorskip("resource")

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))

    for source in (mod / "units/A.FBI", "-"):
        assert b"UNITINFO" in run(source, "--to", "json", stdin=UNIT, preexec_fn=limit).stdout
