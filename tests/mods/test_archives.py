import io
import random
import struct
import tarfile
import tracemalloc
import zipfile

import py7zr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mods.samples import MOD, UNIT, Counted, archive, codes, contents, upload, write
from tdfkit.operations.opening import open_mod
from tdfkit.storage.archives import hpi_writer
from tdfkit.storage.archives.hpi_codec import unpack_lz77
from tdfkit.storage.limits import Limits
from tdfkit.text.errors import InputError, LimitError

FORMATS = ["ufo", "kmp", "sdz", "zip", "7z", "tar", "tar.gz", "tar.bz2", "tar.xz"]
each_format = pytest.mark.parametrize("suffix", FORMATS)


@each_format
def test_formats_are_known_by_content(suffix):
    assert contents(upload(archive(suffix, MOD))) == MOD


@pytest.mark.parametrize("suffix", ["zip", "7z", "tar.gz"])
def test_a_wrapped_game_archive(suffix):
    wrapped = archive(suffix, {"v1/readme.txt": b"hi", "v1/otter.UFO": archive("ufo", MOD)})
    with open_mod(upload(wrapped)) as mod:
        assert dict(mod.read_many(mod.paths)) == {**MOD, "readme.txt": b"hi"}
        assert (mod.archive("units/OTTER.fbi"), mod.archive("readme.txt")) == ("v1/otter.UFO", None)


def test_a_wrapped_archive_gives_its_dialect():
    with open_mod(upload(archive("zip", {"a.sdz": archive("sdz", MOD)}))) as mod:
        assert mod.dialect == "spring"


@pytest.mark.parametrize(
    ("name", "side"),
    [("radar-before.ufo", "before"), ("radar-after.ufo", "after"), ("radar-after-v2.hpi", "after")],
)
def test_archives_of_another_packer(corpus, name, side):
    assert contents(corpus / "archives" / name) == contents(corpus / "pairs/ta-radar-cost" / side)


@pytest.mark.parametrize("name", ["Beta Tropics (Coasts).ufo", "blank_v1.sd7"])
def test_real_maps(corpus, name):
    assert all(contents(corpus / "archives" / name).values())
    with open_mod(upload((corpus / "archives" / name).read_bytes())) as mod:
        (description,) = mod.trees(mod.files("maps"))
        assert description.root.sections()[0].key in ("globalheader", "map")


def test_a_game_install_follows_the_engines_precedence(tmp_path):
    order = ["rev31.gp3", "z.ccx", "A.ufo", "b.ufo", "a.hpi"]
    for rank, name in enumerate(order):
        files = {f"UNITS/{n}.fbi": name.encode() for n in range(rank + 2)}
        write(tmp_path, {name: archive("ufo", files)})
    ignored = archive("ufo", MOD)
    write(tmp_path, {"units/0.fbi": b"loose", "other.gp3": ignored, "backup/old.ufo": ignored})
    with open_mod(tmp_path) as mod:
        assert [data.decode() for _, data in mod.read_many(mod.files("units"))] == ["loose", *order]
        assert codes(mod).count("archive-not-mounted") == 2


def test_kingdoms_takes_the_newest_copy(tmp_path, monkeypatch):
    for name, date, files in [("a.hpi", 5, "xy"), ("b.ufo", 5, "y"), ("c.hpi", 9, "x")]:
        monkeypatch.setattr(hpi_writer, "_DATE", date)
        write(tmp_path, {name: archive("kmp", {f"canbuild/a/{file}.tdf": name.encode() for file in files})})
    assert contents(tmp_path) == {"canbuild/a/x.tdf": b"c.hpi", "canbuild/a/y.tdf": b"a.hpi"}


def test_a_packed_copy_beside_its_source_is_not_mounted(tmp_path):
    write(tmp_path, {"rev31/units/a.fbi": UNIT, "rev31.gp3": archive("ufo", MOD)})
    assert contents(tmp_path) == {"units/a.fbi": UNIT}


@each_format
def test_damage_is_refused_or_harmless(suffix):
    files = {"units/a.fbi": UNIT * 9, "b.3do": bytes(range(200))}
    whole, chance = archive(suffix, files), random.Random(1)
    with pytest.raises(InputError):
        contents(upload(whole[: min(len(whole) // 2, 1024)], f"a.{suffix}"))
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[chance.randrange(min(len(whole), 2048))] ^= 1 << chance.randrange(8)
        try:
            found = contents(upload(bytes(damaged), f"a.{suffix}"))
        except InputError:
            continue
        # Plain tar has no checksum of content, nor HPI of its directory.
        assert found == files or suffix in ("tar", "ufo", "kmp")


def test_a_cycle_of_folders():
    data = struct.pack("<4sIIII II IIB 2s", b"HAPI", 0x10000, 39, 0, 20, 1, 28, 37, 20, 1, b"a")
    with pytest.raises(InputError, match="cycle"):
        contents(upload(data))


def test_a_missing_trailer_is_reported():
    with open_mod(upload(archive("ufo", MOD)[:-1])) as mod:
        assert codes(mod) == ["archive-trailer"]


def test_passwords():
    sources = []
    for hidden_names in (False, True):
        stream = io.BytesIO()
        with py7zr.SevenZipFile(stream, "w", password="x", header_encryption=hidden_names) as packed:
            packed.writestr(UNIT, "a.fbi")
        sources.append(stream.getvalue())
    flagged = bytearray(archive("zip", {"a.fbi": UNIT}))
    flagged[flagged.index(b"PK\1\2") + 8] |= 1
    for data in (*sources, bytes(flagged)):
        with pytest.raises(InputError, match="password"):
            contents(upload(data))


@pytest.mark.parametrize("name", ["../a", "a/../../b", "/a", "C:/a", "C:a", "..\\a", "\\\\host\\a"])
@pytest.mark.parametrize("suffix", ["zip", "tar"])
def test_names_that_lead_outside(suffix, name):
    with pytest.raises(InputError, match="leads outside"):
        contents(upload(archive(suffix, {name: b""})))


def test_names_from_windows_and_macos():
    files = {".\\units\\a.fbi": UNIT, "__MACOSX/units/._a.fbi": b"", ".git/HEAD": b""}
    assert contents(upload(archive("zip", files))) == {"units/a.fbi": UNIT}


def test_links_and_repeats_are_reported():
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as packed:
        for name, kind, data in [
            ("a.fbi", b"0", b"1"),
            ("b.fbi", b"1", b""),
            ("c.fbi", b"2", b""),
            ("a.fbi", b"0", b"2"),
        ]:
            member = tarfile.TarInfo(name)
            member.type, member.size, member.linkname = kind, len(data), "a.fbi"
            packed.addfile(member, io.BytesIO(data))
    with open_mod(upload(stream.getvalue())) as mod:
        assert dict(mod.read_many(mod.paths)) == {"a.fbi": b"2", "b.fbi": b"1"}
        assert codes(mod) == ["skipped-file"] * 2


@each_format
@pytest.mark.parametrize(
    ("limit", "needed"), [("members", 2), ("unpacked_bytes", 9000), ("data_bytes", 4000)]
)
def test_limits_just_under_and_over(suffix, limit, needed):
    files = {"a.fbi": b" " * 4000, "b.3do": bytes(5000)}
    assert contents(upload(archive(suffix, files)), limits=Limits(**{limit: needed})) == files
    with pytest.raises(LimitError):
        contents(upload(archive(suffix, files)), limits=Limits(**{limit: needed - 1}))


def test_the_nesting_limit():
    three = archive("zip", {"a.tgz": archive("tar.gz", {"a.ufo": archive("ufo", MOD)})})
    assert contents(upload(three)) == MOD
    with pytest.raises(LimitError, match="nested"):
        contents(upload(archive("zip", {"a.zip": three})))


def test_a_member_cannot_outgrow_its_stated_size():
    data = bytearray(archive("zip", {"a.fbi": bytes(1 << 20)}))
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, 10)
    with pytest.raises(InputError):
        contents(upload(bytes(data)))


def test_an_unbounded_zip_method_is_refused():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_BZIP2) as packed:
        packed.writestr("a.fbi", UNIT)
    with pytest.raises(InputError, match="Deflate"):
        contents(upload(stream.getvalue()))


@pytest.mark.parametrize("suffix", ["ufo", "kmp", "zip", "tar.gz"])
def test_art_is_streamed(suffix):
    source = upload(archive(suffix, {"a.tnt": bytes(24 << 20), "units/a.fbi": UNIT}))
    tracemalloc.start()
    with open_mod(source) as mod:
        assert sum(map(len, mod.chunks("a.tnt"))) == 24 << 20
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12 << 20


@pytest.mark.parametrize("suffix", ["7z", "tar.gz"])
def test_solid_archives_are_read_in_few_passes(suffix):
    files = {f"{n}.e{n}": random.Random(n).randbytes(4000) for n in range(100)}
    stream = Counted(archive(suffix, files))
    with open_mod(upload(b"")._replace(file=stream)) as mod:
        assert {path: mod.read(path) for path in reversed(files)} == files
    assert stream.total < 5 * len(stream.getvalue())


@given(st.lists(st.integers(0, 255) | st.tuples(st.integers(1, 4095), st.integers(2, 17)), max_size=600))
def test_lz77_agrees_with_the_formats_ring(items):
    ring, expected, packed = bytearray(4096), bytearray(), bytearray()
    for index, item in enumerate([*items, (0, 2)]):
        if index % 8 == 0:
            control = len(packed)
            packed.append(0)
        if isinstance(item, int):
            packed.append(item)
            values = [item]
        else:
            start, length = item
            packed[control] |= 1 << index % 8
            packed += struct.pack("<H", start << 4 | length - 2)
            values = (ring[at % 4096] for at in range(start, start + length if start else 0))
        for value in values:
            expected.append(value)
            ring[len(expected) % 4096] = value
    assert unpack_lz77(bytes(packed), len(expected)) == expected
    assert unpack_lz77(bytes(packed), len(expected) + 1) is None
    assert not expected or unpack_lz77(bytes(packed), len(expected) - 1) is None
