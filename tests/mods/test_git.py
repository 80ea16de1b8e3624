import os
import subprocess

import pytest

from authoring.helpers import posix
from mods.samples import MOD, UNIT, archive, codes, contents, write
from tdfkit import diff
from tdfkit.operations.opening import open_mod, open_pairs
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


def differing(old, new, **options):
    with open_pairs(old, new, **options) as [(before, after)]:
        shared = set(before.paths) & set(after.paths)
        return (set(before.paths) | set(after.paths)) - before.unchanged(after, shared)


def test_a_clean_checkout_with_other_line_ends_has_no_changes(commit, git, tmp_path):
    files = {"units/a.fbi": UNIT, "units/b.fbi": UNIT, "scripts/a.bos": b"a\r\n", "ai/a.cfg": b"a\r\n"}
    commit({path: data.replace(b"\r", b"") for path, data in files.items()})
    clone = tmp_path / "clone"
    subprocess.run(["git", "clone", "-q", "-c", "core.autocrlf=true", tmp_path, clone], check=True)
    assert contents(clone) == files
    assert differing("git:HEAD", clone, repository=clone) == set()
    assert differing("git:HEAD:units/a.fbi", clone / "units/a.fbi", repository=clone) == set()
    write(clone, {"units/b.fbi": UNIT.lower(), "units/c.fbi": UNIT})
    assert differing(clone / "units", "git:HEAD:units", repository=clone) == {"b.fbi", "c.fbi"}


def test_what_git_is_told_to_overlook_is_still_compared(commit, git, tmp_path):
    commit(MOD)
    git("update-index", "--assume-unchanged", "units/OTTER.fbi")
    write(tmp_path, {"units/OTTER.fbi": UNIT.lower()})
    assert differing("git:HEAD", ".") == {"units/OTTER.fbi"}


def test_ignored_output_hides_no_deletion(commit, tmp_path):
    commit(MOD | {".gitignore": b"*.ufo\nout/\nlocal.*\n"})
    write(tmp_path, {"mod.ufo": archive("ufo", MOD), "out/units/a.fbi": UNIT, "weapons/local.tdf": b"[A]{}"})
    (tmp_path / "units/OTTER.fbi").unlink()
    assert differing("git:HEAD", ".") == {"units/OTTER.fbi", "weapons/local.tdf"}


@posix
def test_odd_names_and_chains_of_links_agree_with_the_checkout(commit, tmp_path):
    write(tmp_path, MOD | {os.fsdecode(b"units/caf\xe9.fbi"): UNIT})
    links = {"a.fbi": "b.fbi", "b.fbi": "OTTER.fbi", "loop": "loop", "lost": "none", "art": "../art"}
    for name, target in (links | {"z.3do": "art/otter.3do"}).items():
        (tmp_path / "units" / name).symlink_to(target)
    commit({})
    assert contents("git:HEAD") == contents(tmp_path)
    assert contents("git:HEAD")["units/a.fbi"] == UNIT
    assert not diff("git:HEAD", ".").has_differences


def test_submodules_are_known_by_their_commits(commit, git, tmp_path):
    git("init", "-q", "art")
    git("-C", "art", "commit", "-q", "--allow-empty", "-m", "First")
    commit({"units/a.fbi": UNIT})
    write(tmp_path, {"art/a.3do": b""})
    git("-C", "art", "add", "-A")
    git("-C", "art", "commit", "-qm", "Second")
    first, second = git("-C", "art", "rev-parse", "HEAD~", "HEAD").split()
    with open_pairs("git:HEAD", ".") as [(before, after)]:
        assert (before.submodules, after.submodules) == ({"art": first}, {"art": second})
        assert before.paths == after.paths


def test_a_partial_clone_fetches_once_and_quietly(commit, git, tmp_path, capfd):
    for cost in (1, 2):
        commit(
            {f"units/U{n}.fbi": b"[UNITINFO]{UnitName=U%d;BuildCostMetal=%d;}" % (n, cost) for n in range(90)}
        )
    git("config", "uploadpack.allowFilter", "true")
    git("clone", "-q", "--filter=blob:none", "--no-checkout", tmp_path.as_uri(), "clone")
    packs = tmp_path / "clone/.git/objects/pack"
    at_first = len(list(packs.glob("*.pack")))
    assert len(differing("git:HEAD~", "git:HEAD", repository="clone")) == 90
    assert (len(list(packs.glob("*.pack"))) - at_first, capfd.readouterr().err) == (1, "")


def test_a_revision_without_its_prefix_gets_a_hint(commit, git):
    commit(MOD)
    git("tag", "v1")
    for name, hint in (("v1", "For the git revision, write git:v1"), ("v2", "")):
        with pytest.raises(UsageError) as refusal:
            contents(name)
        assert refusal.value.diagnostics[0].hint == hint
