"""One damaged archive, or one damaged member, among sound ones."""

import random

import pytest

from mods.samples import MOD, UNIT, Counted, archive, codes, contents, upload, write
from tdfkit import InputError, build, explain, import_mod, pack, unpack
from tdfkit.operations.opening import open_mod, open_pairs

MINK = {"units/MINK.fbi": b"[UNITINFO]{UnitName=MINK;}"}
SOUND = archive("ufo", MINK)


def with_bad_member(suffix):
    """An archive that lists well, whose second unit does not unpack."""
    noise = random.Random(1).randbytes(20_000).hex().encode()
    data = bytearray(archive(suffix, {"units/a.fbi": UNIT, "units/b.fbi": b"//" + noise}))
    data[len(data) // 2] ^= 0xFF
    return bytes(data)


@pytest.mark.parametrize(
    "bad", [SOUND[:40], b"", b"version https://git-lfs", b"Rar!\x1a\x07\0", archive("zip", {"../a": b""})]
)
@pytest.mark.parametrize("wrapper", ["folder", "zip", "7z"])
def test_the_other_archives_are_read(tmp_path, bad, wrapper):
    files = {"bad.ufo": bad, "good.ufo": archive("ufo", MOD)}
    source = write(tmp_path, files) if wrapper == "folder" else upload(archive(wrapper, files))
    with open_mod(source, partial=True) as mod:
        assert dict(mod.read_many(mod.paths)) == MOD
        assert [(found.severity, found.file) for found in mod.diagnostics] == [("error", "bad.ufo")]


def test_with_nothing_else_to_read_it_is_refused():
    with pytest.raises(InputError, match=r"bad\.ufo"):
        contents(upload(archive("zip", {"bad.ufo": SOUND[:40], "readme.txt": b""})), partial=True)


@pytest.mark.parametrize("suffix", ["ufo", "kmp", "zip"])
def test_a_damaged_member_is_a_file_that_cannot_be_parsed(suffix):
    with open_mod(upload(with_bad_member(suffix), f"m.{suffix}"), partial=True) as mod:
        sound, damaged = mod.trees(mod.paths)
        assert (sound.data, damaged.ok) == (UNIT, False)
        assert [(found.code, found.file) for found in damaged.diagnostics] == [("bad-archive", "units/b.fbi")]


def test_a_damaged_solid_archive_is_unpacked_once():
    files = {f"units/{n:03}.fbi": b"//" + random.Random(n).randbytes(2000).hex().encode() for n in range(100)}
    data = bytearray(archive("7z", files))
    data[len(data) // 2] ^= 0xFF
    stream = Counted(data)
    with open_mod(upload(b"")._replace(file=stream), partial=True) as mod:
        trees = mod.trees(mod.paths)
        assert (trees[0].ok, trees[-1].ok) == (True, False)
        assert all(tree.data == files[tree.name] for tree in trees if tree.ok)
    assert stream.total < 2 * len(data)


@pytest.mark.parametrize("bad", [SOUND[:40], with_bad_member("ufo")])
def test_no_copy_passes_for_complete(tmp_path, bad):
    wrapped = archive("zip", {"bad.ufo": bad, "good.ufo": archive("ufo", MOD)})
    for copy, source, output in ((import_mod, wrapped, "p"), (pack, wrapped, "m.sdz"), (unpack, bad, "u")):
        with pytest.raises(InputError, match="bad-archive"):
            copy(upload(source), tmp_path / output)
    assert not list(tmp_path.iterdir())


def test_a_base_is_read_without_its_damaged_archive(tmp_path):
    write(tmp_path, {"game/bad.ufo": SOUND[:40], "game/good.ufo": SOUND})
    files = {"tdfkit.yaml": b"base: ../game", "units/B.FBI.yaml": b"UNITINFO: {$extends: MINK, UnitName: B}"}
    built = build(write(tmp_path / "p", files), tmp_path / "m.ufo")
    assert any("the base is read without bad.ufo" in found.message for found in built.diagnostics)
    assert codes(explain("MINK", tmp_path / "game")) == ["bad-archive"]


def test_gaps_are_filled_from_the_other_version(tmp_path):
    beneath = {"z.hpi": archive("ufo", MOD | {"units/MINK.fbi": b"hidden"})}
    more = MINK | {"units/B.fbi": UNIT}
    write(tmp_path / "old", beneath | {"m.ufo": archive("ufo", more)})
    write(tmp_path / "new", beneath | {"m.ufo": SOUND[:40]})
    with open_pairs(tmp_path / "old", tmp_path / "new") as [(old, filled)]:
        assert list(filled.read_many(filled.paths)) == list(old.read_many(old.paths))
        assert (list(old.unopened), list(filled.unopened)) == ([], ["m.ufo"])
    with open_pairs(tmp_path / "new", tmp_path / "new") as [(old, new)]:
        assert (old.unopened, new.unopened) == ({}, {})
