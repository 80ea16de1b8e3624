import errno
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from authoring.helpers import posix
from mods.samples import MOD, UNIT, archive, contents, upload, write
from tdfkit.operations.packing import pack, unpack
from tdfkit.output.atomic import atomic_file, write_atomically
from tdfkit.storage.names import check_output_paths
from tdfkit.text.errors import InputError, UsageError


@pytest.mark.parametrize("suffix", ["ufo", "kmp", "sdz"])
def test_pack_is_reproducible_and_unpack_undoes_it(tmp_path, suffix):
    first, second = tmp_path / f"1.{suffix}", tmp_path / f"2.{suffix}"
    pack(write(tmp_path / "mod", MOD), first)
    assert sorted(unpack(first, tmp_path / "out").paths) == sorted(MOD)
    assert contents(tmp_path / "out") == MOD
    os.utime(tmp_path / "out/empty", (1e9, 1e9))
    pack(tmp_path / "out", second)
    assert first.read_bytes() == second.read_bytes()


@settings(max_examples=30)
@given(st.sampled_from(["ufo", "kmp", "sdz"]), st.lists(st.sampled_from([0, 1, 65535, 65536, 65537, 131072])))
def test_sizes_around_a_chunk(suffix, sizes):
    files = {f"{'é/' * (n % 3)}{n}": (bytes(range(251)) * 600)[:size] for n, size in enumerate(sizes[:5])}
    assert contents(upload(archive(suffix, files))) == files


@pytest.mark.parametrize(("dialect", "version"), [("ta", 1), ("kingdoms", 2)])
def test_the_dialect_picks_the_version(tmp_path, dialect, version):
    pack(write(tmp_path / "mod", MOD), tmp_path / "a.hpi", dialect=dialect)
    assert (tmp_path / "a.hpi").read_bytes()[6] == version


def test_pack_leaves_out_earlier_output_and_hidden_files(tmp_path):
    write(tmp_path, {**MOD, ".env": b"private", "units/gone.fbi": UNIT})
    pack(tmp_path, tmp_path / "a.ufo")
    (tmp_path / "units/gone.fbi").unlink()
    assert [note.file for note in pack(tmp_path, tmp_path / "a.ufo").diagnostics] == [".env", "a.ufo"]
    assert contents(tmp_path / "a.ufo") == MOD


@pytest.mark.parametrize(
    ("files", "name", "words"),
    [
        pytest.param({"a.fbi": b"", "A.fbi": b""}, "a.ufo", "letter case", marks=posix),
        ({"я.fbi": b""}, "a.ufo", "Windows-1252"),
        ({"a.fbi.yaml": b""}, "a.ufo", "YAML project"),
        (MOD, "a.rar", "must end with"),
    ],
)
def test_a_refused_pack_leaves_nothing(tmp_path, files, name, words):
    with pytest.raises((InputError, UsageError), match=words):
        pack(write(tmp_path / "mod", files), tmp_path / name)
    assert os.listdir(tmp_path) == ["mod"]


def test_unpack_replaces_only_by_force_and_deletes_nothing(tmp_path):
    mine = {"units/OTTER.fbi": b"edited", "notes": b"mine"}
    write(tmp_path, mine)
    with pytest.raises(UsageError, match="already exists"):
        unpack(upload(archive("ufo", MOD)), tmp_path)
    assert contents(tmp_path) == mine
    unpack(upload(archive("ufo", MOD)), tmp_path, force=True)
    unpack(upload(archive("ufo", MOD)), tmp_path)
    assert contents(tmp_path) == mine | MOD


@pytest.mark.parametrize(
    "names", [["NUL"], ["a/com1.fbi"], ["ab:c"], ["a./b"], [".GIT/config"], ["a", "a/b"]]
)
def test_unpack_refuses_names_that_some_system_misreads(tmp_path, names):
    with pytest.raises(InputError):
        unpack(upload(archive("zip", dict.fromkeys(names, b""))), tmp_path / "out")
    assert os.listdir(tmp_path) == []


@posix
def test_unpack_does_not_write_through_a_link(tmp_path):
    write(tmp_path, {"out/keep": b"", "elsewhere/keep": b""})
    (tmp_path / "out/units").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="symbolic link"):
        unpack(upload(archive("ufo", MOD)), tmp_path / "out", force=True)
    assert os.listdir(tmp_path / "elsewhere") == ["keep"]


def test_a_damaged_archive_unpacks_nothing(tmp_path):
    with pytest.raises(InputError):
        unpack(upload(archive("ufo", MOD)[:-50]), tmp_path / "out")
    assert os.listdir(tmp_path) == []


def test_a_failed_write_keeps_the_old_file(tmp_path):
    def fill_the_disk():
        with atomic_file(tmp_path / "a") as file:
            file.write(b"half")
            raise OSError(errno.ENOSPC, "No space left on device")

    write(tmp_path, {"a": b"old"})
    with pytest.raises(OSError, match="No space"):
        fill_the_disk()
    assert contents(tmp_path) == {"a": b"old"}


@posix
def test_atomic_output_has_ordinary_permissions(tmp_path):
    write(tmp_path, {"plain": b"", "private": b""})
    (tmp_path / "private").chmod(0o600)
    for name in ("new", "private"):
        write_atomically(tmp_path / name, b"x")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "plain").stat().st_mode
    assert (tmp_path / "private").stat().st_mode & 0o777 == 0o600


def test_the_commands(tmp_path):
    def tdfkit(line):
        command = [sys.executable, "-m", "tdfkit_cli", *line.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True).returncode

    write(tmp_path / "mymod", MOD)
    write(tmp_path, {"broken.ufo": b"HAPI", "mymod.ufo": b"theirs"})
    assert [tdfkit(f"pack mymod -o mymod.ufo {flag}") for flag in ("", "--force", "")] == [2, 0, 0]
    assert [tdfkit(f"unpack {name}.ufo -o unpacked") for name in ("mymod", "broken", "absent")] == [0, 1, 2]
    assert contents(tmp_path / "unpacked") == MOD


def test_an_archive_is_not_packed_into_itself(tmp_path):
    for _ in range(2):
        assert set(pack(write(tmp_path, MOD), tmp_path / "out/m.ufo", force=True).paths) == set(MOD)


def test_every_unportable_name_is_given_at_once():
    names = ["caf\udce9.fbi", "units/aux.fbi", "Com1", "a/nul .txt", "ab/", "ab./cd", "ab/../cd", "x" * 256]
    with pytest.raises(InputError) as caught:
        check_output_paths([*names, "units/console.fbi", "a/b", "com10", "café.fbi"])
    assert [found.file for found in caught.value.diagnostics] == names


def test_retail_packs_although_it_has_files_that_the_game_never_parses(corpus, tmp_path):
    assert "guis/SCORE.GUI" in pack(corpus / "ta/retail", tmp_path / "m.sdz").paths
