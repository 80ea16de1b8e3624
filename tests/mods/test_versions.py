"""Changed copies of a mod, and versions that share their work."""

import multiprocessing
import os
import random

import pytest

from mods.samples import MOD, UNIT, archive, codes, upload, write
from mods.test_damaged_mods import with_lost
from tdfkit.operations.opening import Opener, open_mod, open_pairs
from tdfkit.text.errors import InputError

OTTER, GUNS = "units/OTTER.fbi", "weapons/guns.tdf"
PROJECT = {
    "tdfkit.yaml": b"project: 1\nroot: mod\n",
    "templates/t.yaml": b"beast:\n  MaxDamage: 5\n",
    "mod/units/A.FBI.yaml": b"UNITINFO:\n  $extends: beast\n  UnitName: A\n",
}


def hit_points(mod, path):
    return mod.tree(path).root.section("unitinfo").get("maxdamage")


@pytest.mark.parametrize("packed", [False, True])
def test_changes_make_a_new_mod_that_shares_the_untouched_trees(tmp_path, packed):
    with open_mod(upload(archive("ufo", MOD)) if packed else write(tmp_path, MOD)) as mod:
        guns = mod.tree(GUNS)
        changed = mod.with_changes({OTTER: None, "units/b.fbi": UNIT, "units/A.fbi": b"[UNITINFO]{}"})
        assert changed.files("units") == ["units/A.fbi", "units/b.fbi"]
        assert (changed.read("units/b.fbi"), changed.tree(GUNS)) == (UNIT, guns)
        assert mod.files("units") == [OTTER]
        with pytest.raises(AttributeError):
            mod.base = changed
        edited = mod.with_changes({OTTER: UNIT.lower(), GUNS: MOD[GUNS]})
        assert edited.unchanged(mod, mod.paths) == set(MOD) - {OTTER}


def test_a_changed_project_is_compiled_again(tmp_path):
    with open_mod(write(tmp_path, PROJECT)) as mod:
        assert mod.read_source("../templates/t.yaml") == PROJECT["templates/t.yaml"]
        changed = mod.with_changes({"../templates/t.yaml": b"beast:\n  MaxDamage: 7\n"})
        more = changed.with_changes({"units/B.FBI.yaml": b"UNITINFO:\n  $extends: beast\n"})
        assert [hit_points(version, "units/A.FBI") for version in (mod, changed, more)] == ["5", "7", "7"]
        assert hit_points(more, "units/B.FBI") == "7"


def test_a_changed_file_of_a_project_still_has_its_templates(tmp_path):
    with open_mod(write(tmp_path, PROJECT) / "mod/units/A.FBI.yaml") as mod:
        changed = mod.with_changes(
            {"A.FBI.yaml": b"UNITINFO:\n  $extends: beast\n  MaxDamage: {$scale: 2}\n"}
        )
        assert (hit_points(mod, "A.FBI"), hit_points(changed, "A.FBI")) == ("5", "10")


def test_a_damaged_member_may_hold_anything():
    with open_mod(with_lost(GUNS, MOD), partial=True) as mod:
        lost = mod.unreadable(GUNS)
        assert (lost.sections, [(fault.code, fault.file) for fault in lost.faults]) == (
            None,
            [("bad-archive", GUNS)],
        )
        assert (mod.unreadable(OTTER), mod.tree(GUNS).ok, mod.tree(GUNS).diagnostics) == (
            None,
            False,
            lost.faults,
        )
        with pytest.raises(InputError):
            mod.read(GUNS)


def test_versions_share_a_base_and_the_trees_of_equal_files(tmp_path):
    old, new = write(tmp_path / "old", MOD), write(tmp_path / "new", MOD | {OTTER: UNIT.lower()})
    with (
        Opener(base=write(tmp_path / "game", MOD)) as opener,
        opener.open(old) as before,
        opener.open(new) as after,
    ):
        assert (before.base, before.tree(GUNS)) == (after.base, after.tree(GUNS))
        assert before.tree(OTTER) is not after.tree(OTTER)


def test_an_open_base_is_left_as_it_is(tmp_path):
    with open_mod(write(tmp_path / "game", MOD | {"modinfo.lua": b""})) as game:
        for _ in range(2):
            with open_mod(upload(UNIT, "a.fbi"), base=game) as mod:
                assert (mod.base, mod.dialect) == (game, "spring")
        assert (game.read(OTTER), codes(game)) == (UNIT, [])


def test_every_mod_that_changed_is_paired(cases):
    with open_pairs(cases / "root-flips/old", cases / "root-flips/new") as pairs:
        units = {new.root: (len(old.paths), len(new.paths), old.outside + new.outside) for old, new in pairs}
    assert units["beta/"] == (1, 3, [])
    assert units.get("alpha/", (2, 2, [])) == (2, 2, [])


def test_an_addon_is_compared_as_installed(cases):
    with open_pairs(cases / "addon/base", cases / "addon/one-unit") as [(game, installed)]:
        assert installed.without_addon
        assert sorted(installed.paths) == sorted(game.paths)
        assert set(game.paths) - game.unchanged(installed, game.paths) == {"units/PW.FBI"}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.parametrize("suffix", ["zip", "7z", "ufo"])
def test_an_open_mod_can_be_read_by_forked_processes(tmp_path, suffix):
    files = MOD | {f"art/{n}.{'ab'[n % 2]}": bytes([n]) * 5000 for n in range(60)}
    with open_mod(write(tmp_path, {f"a.{suffix}": archive(suffix, files)}) / f"a.{suffix}") as mod:

        def read_all(paths):
            assert all(mod.read(path) == files[path] for _ in range(5) for path in paths)

        mod.read(OTTER)
        fork = multiprocessing.get_context("fork")
        readers = [fork.Process(target=read_all, args=(list(files)[::step],)) for step in (1, -1, 2)]
        for reader in readers:
            reader.start()
        for reader in readers:
            reader.join()
        assert [reader.exitcode for reader in readers] == [0, 0, 0]
        read_all(files)


def test_a_broken_file_tells_what_it_may_define(tmp_path):
    broken = b"[UNITINFO]{UnitName=Otter;Name=Sea Otter;\n[GUN]{range=1;}\n[Dart]"
    with open_mod(write(tmp_path, MOD | {OTTER: broken})) as mod:
        unreadable = mod.unreadable(OTTER)
        assert ("unitinfo" in unreadable.sections, unreadable.names) == (True, {"otter", "sea otter"})


@pytest.mark.parametrize("seed", range(12))
def test_changes_in_memory_give_the_mod_that_saving_them_would(tmp_path, seed):
    chance = random.Random(seed)
    folders = ("units", "units/sub", "weapons", "features/a", "art", "..")
    names = [f"{folder}/{name}" for folder in folders for name in ("a.fbi", "B.fbi", "_c.tdf", "d.tdf")]
    files = {name: b"[A]{n=%d;}" % chance.randrange(3) for name in chance.sample(names, 12)}
    changes = {name: chance.choice([None, b"", b"[A]{n=1;}", b"[A"]) for name in chance.sample(names, 8)}
    saved = {name: data for name, data in (files | changes).items() if data is not None}
    for version, held in (("old", files), ("new", saved)):
        write(tmp_path / version / "mod", held | {"../README": b"", "gamedata/los.tdf": b""})
    options = {"dialect": chance.choice(["ta", "spring"]), "root": "mod"}

    def seen(mod):
        paths = mod.paths + mod.outside
        return [(path, mod.role(path), mod.tree(path).data, mod.unreadable(path)) for path in paths]

    with open_mod(tmp_path / "old", **options) as old, open_mod(tmp_path / "new", **options) as new:
        at_first = seen(old)
        assert seen(old.with_changes(changes)) == seen(new)
        assert seen(old) == at_first
