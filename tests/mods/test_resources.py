"""Memory and file descriptors stay bounded, and what cannot be read is named."""

import lzma
import struct
import subprocess
import sys
import zlib

import psutil
import py7zr
import pytest

from mods.samples import MOD, UNIT, archive, codes, contents, upload, write
from tdfkit.operations.opening import open_mod
from tdfkit.text.errors import InputError, LimitError, UsageError


def xz_declaring(code):
    """LZMA2 writes 256 MiB as 32, 384 MiB as 33 and 4 GiB as 40."""
    data = bytearray(lzma.compress(archive("tar", MOD)))
    assert data[12:16] == b"\x02\x00\x21\x01"
    data[16] = code
    data[20:24] = struct.pack("<I", zlib.crc32(data[12:20]))
    return bytes(data)


def sevenzip_declaring(path, method, properties):
    with py7zr.SevenZipFile(path, "w", filters=[{"id": method, "preset": 1}]) as file:
        file.writestr(UNIT, "units/A.fbi")
        (coder,) = file.header.main_streams.unpackinfo.folders[0].coders
        coder["properties"] = properties
    return path


@pytest.mark.parametrize("code", [33, 40])
def test_a_huge_lzma2_dictionary_is_refused(code, tmp_path):
    sevenzip = sevenzip_declaring(tmp_path / "a.7z", py7zr.FILTER_LZMA2, bytes([code]))
    for source in (upload(xz_declaring(code)), sevenzip):
        with pytest.raises(LimitError, match="dictionary"):
            contents(source)


def test_a_huge_lzma_dictionary_is_refused(tmp_path):
    with pytest.raises(LimitError, match="dictionary"):
        contents(sevenzip_declaring(tmp_path / "a.7z", py7zr.FILTER_LZMA, b"\x5d\0\0\0\x40"))


def test_the_largest_dictionary_is_read(tmp_path):
    assert contents(upload(xz_declaring(32))) == MOD
    assert contents(sevenzip_declaring(tmp_path / "a.7z", py7zr.FILTER_LZMA2, b"\x20")) == {
        "units/A.fbi": UNIT
    }


def test_xz_in_several_padded_streams():
    tar = archive("tar", MOD)
    assert contents(upload(lzma.compress(tar[:700]) + bytes(8) + lzma.compress(tar[700:]) + bytes(4))) == MOD


@pytest.mark.parametrize(
    ("suffix", "wrapped"), [("ufo", False), ("ufo", True), ("7z", True), ("tar.xz", False)]
)
def test_more_archives_than_file_descriptors(suffix, wrapped, tmp_path):
    pytest.importorskip("resource")
    units = {f"units/U{n}.fbi": b"[UNITINFO]{UnitName=U%d;}" % n for n in range(80)}
    archives = {f"{n}.{suffix}": archive(suffix, {path: units[path]}) for n, path in enumerate(units)}
    write(tmp_path, {"all.zip": archive("zip", archives)} if wrapped else archives)
    script = (
        "import resource, sys, tdfkit; resource.setrlimit(resource.RLIMIT_NOFILE, (60, 60));"
        "print(*(unit['id'] for unit in tdfkit.catalog(sys.argv[1])['units']))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert set(printed.split()) == {f"U{n}" for n in range(80)}


def test_macos_twins_are_no_units(tmp_path, git):
    files = MOD | {"units/._OTTER.fbi": b"\0\5\x16\7"}
    assert contents(upload(archive("tar.gz", files))) == contents(write(tmp_path, files)) == MOD
    git("add", "-A")
    git("commit", "-m", "a")
    assert contents("git:HEAD") == MOD


def test_a_wrapped_rar_is_named():
    with open_mod(upload(archive("zip", {"mod.rar": b"Rar!\x1a\x07\0", "readme.txt": b"hi"}))) as mod:
        assert "bad-archive" in codes(mod)


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [(archive("zip", MOD)[:200], "", "cut short"), (b"ACS$\1\0", "a.cdp", "cdp packs")],
)
def test_refusals_name_the_cause(data, name, cause):
    with pytest.raises(InputError, match=cause):
        contents(upload(data, name))


def test_a_revision_without_its_prefix():
    with pytest.raises(UsageError) as caught:
        contents("HEAD~1")
    assert "git:HEAD~1" in caught.value.diagnostics[0].hint


@pytest.mark.parametrize("name", ["units.zip", "units.7z", "extras/units.sdz", "units.rar"])
def test_an_archive_beside_a_game_archive_is_named(name):
    data = b"Rar!\x1a\x07\0" if name.endswith(".rar") else archive("zip", MOD)
    with open_mod(upload(archive("zip", {"map.ufo": archive("ufo", MOD), name: data}))) as mod:
        assert [(found.code, found.file) for found in mod.diagnostics] == [("archive-not-mounted", name)]


def test_a_lone_file_is_not_held_open(tmp_path):
    with open_mod(write(tmp_path, {"lone.fbi": UNIT}) / "lone.fbi") as mod:
        assert not any(file.path.endswith("lone.fbi") for file in psutil.Process().open_files())
        assert mod.read("lone.fbi") == UNIT
