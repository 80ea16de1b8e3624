import pytest

from mods.samples import MOD, UNIT, archive, codes, contents, write
from tdfkit.operations.opening import open_mod
from tdfkit.text.errors import UsageError


@pytest.fixture
def commit(git, tmp_path):
    def run(files):
        write(tmp_path, files)
        git("add", "-A")
        git("commit", "-qm", "Change")

    return run


def test_a_revision_reads_as_its_checkout(commit, tmp_path):
    files = {**MOD, **{f"units/é {n}.fbi": b"%d" % n for n in range(200)}}
    commit(files)
    with open_mod("git:HEAD") as mod, open_mod(tmp_path) as folder:
        assert mod.paths == folder.paths
        # Abandoned and interleaved reads must not disturb each other.
        assert mod.head("art/otter.3do", 3) == b"\0\1\2"
        assert next(mod.read_many(mod.paths))[0] == mod.paths[0]
        assert {path: data for path, data in mod.read_many(mod.paths) if mod.read(path) == data} == files
        assert not any(mod.differs(path, folder, path) for path in mod.paths)
        write(tmp_path, {"units/OTTER.fbi": UNIT.lower()})
        assert folder.differs("units/OTTER.fbi", mod, "units/OTTER.fbi")


def test_art_is_compared_without_being_read(commit, git, tmp_path):
    commit(MOD)
    commit({"art/otter.3do": b"new"})
    for revision in ("HEAD", "HEAD~"):
        blob = git("rev-parse", f"{revision}:art/otter.3do").strip()
        (tmp_path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    with open_mod("git:HEAD~") as old, open_mod("git:HEAD") as new:
        assert [path for path in old.paths if old.differs(path, new, path)] == ["art/otter.3do"]


def test_parts_of_a_revision(commit, tmp_path, monkeypatch):
    commit({"mod/modinfo.lua": b"", "mod/units/a.fbi": UNIT, "out/a.ufo": archive("ufo", MOD)})
    monkeypatch.chdir(tmp_path / "mod")
    assert contents("git:HEAD:out/a.ufo") == contents("git:HEAD:out") == MOD
    for part in ("mod/units", "MOD/Units/", "./units", "mod/units/a.fbi"):
        with open_mod(f"git:HEAD:{part}") as mod:
            assert (mod.dialect, mod.files("units")) == ("spring", ["a.fbi"])


@pytest.mark.parametrize("source", ["git:", "git:--help", "git:nope", "git:HEAD:absent", "git:HEAD:../x"])
def test_bad_revisions(commit, source):
    commit(MOD)
    with pytest.raises(UsageError):
        contents(source)


def test_links_stay_within_the_revision(commit, tmp_path):
    write(tmp_path, MOD)
    (tmp_path / "units/twin.fbi").symlink_to("OTTER.fbi")
    (tmp_path / "units/out.fbi").symlink_to("../../absent")
    commit({})
    assert contents("git:HEAD") == {**MOD, "units/twin.fbi": UNIT}


def test_the_base_comes_only_from_the_same_revision(commit, tmp_path):
    commit({"mod/tdfkit.yaml": b"base: ../game", "mod/units/a.fbi": UNIT, "game/units/b.fbi": UNIT})
    commit(
        {
            "mod/tdfkit.yaml": f"base: {tmp_path}/game".encode(),
            "game/units/b.fbi": b"",
            "mod/a.zip": archive("zip", MOD),
        }
    )
    with open_mod("git:HEAD~:mod") as mod:
        assert mod.base.read("units/b.fbi") == UNIT
    with open_mod("git:HEAD:mod") as mod:
        assert (mod.base, codes(mod)) == (None, ["archive-not-mounted", "bad-base"])
    with open_mod("git:HEAD:mod/a.zip") as mod:
        assert mod.base is None
