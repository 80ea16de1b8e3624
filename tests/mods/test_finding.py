"""Which game a source is for, and which of its folders are the mod."""

import io
import os
import subprocess
import tarfile

import pytest

from mods.samples import MOD, UNIT, WEAPON, archive, codes, contents, upload, write
from tdfkit import catalog, lint
from tdfkit.operations.opening import open_mod, open_pairs
from tdfkit.text.errors import InputError, UsageError

MAP = b"[GlobalHeader]{[Schema 0]{Type=Network 1;}}"
SMD = b"[MAP]{}"


def view(source, role, **options):
    with open_mod(source, **options) as mod:
        return mod.dialect, mod.root, mod.files(role)


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize("name", ["full", "Paralyze Fix.hpi", "TAK Enhanced.hpi", "Wisp Fix.hpi"])
def test_real_kingdoms_data(games, name):
    assert catalog(games / "kingdoms" / name)["dialect"] == "kingdoms"
    with open_mod(games / "kingdoms" / name) as mod:
        assert mod.hpi_version == (None if name == "full" else 2)
        assert codes(mod) == (
            ["mostly-unread"] if name == "TAK Enhanced.hpi" else []
        )  # it has only menus and art


def test_kingdoms_is_known_by_any_of_its_signs(cases, tmp_path):
    unit = (cases / "kingdoms-unmarked/mod/units/otter.fbi").read_bytes()
    sources = (
        cases / "kingdoms-unmarked/mod",
        write(tmp_path / "a", {"units/a.fbi": unit}),
        upload(unit),
        write(tmp_path / "b", {"guis/a.gui": (cases / "kingdoms-unmarked/mod/guis/menu.gui").read_bytes()}),
        upload(archive("kmp", {"units/a.fbi": UNIT}), "a.hpi"),
        cases / "kingdoms-map-pack/pack/kmap/Reed Bay.ota",
        upload((cases / "kingdoms-map-pack/pack/kmap/Reed Bay.ota").read_bytes(), "a.ota"),
    )
    assert [view(source, "units")[0] for source in sources] == ["kingdoms"] * len(sources)


def test_ta_data_is_not_taken_for_kingdoms(tmp_path):
    unit = b"[UNITINFO]{BuildCostMetal=1;DamageCategory=x;}"
    files = {"units/a.fbi": unit, "weapons/a.tdf": b"[WEAPON1]{ID=1;}"}
    for source in (
        write(tmp_path, files),
        upload(archive("kmp", files), "a.hpi"),
        tmp_path / "weapons/a.tdf",
    ):
        assert view(source, "units")[0] == "ta"


def test_kingdoms_mounts_the_packs_in_its_maps_folder(cases, tmp_path):
    pack = archive("kmp", files_of(cases / "kingdoms-map-pack/pack"))
    game = write(tmp_path, files_of(cases / "kingdoms-map-pack/game") | {"Maps/x.kmp": pack})
    for source in (game, game / "Maps/x.kmp", cases / "kingdoms-map-pack/pack"):
        assert view(source, "maps") == ("kingdoms", "", ["kmap/Reed Bay.ota"])


def test_a_start_script_is_springs(cases):
    assert view(cases / "start-script/script.txt", "units")[0] == "spring"


def test_a_game_of_lua_alone_is_a_mod(tmp_path):
    assert view(write(tmp_path, {"game/units/arm/a.lua": b"return {}"}), "units") == ("spring", "game/", [])
    assert catalog(tmp_path)["dialect"] == "spring"


def test_a_game_beside_its_maps(cases):
    assert view(cases / "game-beside-maps/old", "weapons") == ("spring", "game/", ["weapons/dart.tdf"])


def test_every_map_of_a_pack_is_read(cases):
    assert len(catalog(cases / "map-folders")["maps"]) == 3
    packs = [
        {"a.ufo": archive("ufo", {"maps/a.ota": MAP}), "extra/b.ufo": archive("ufo", {"maps/b.ota": MAP})},
        {"a/maps/a.ota": MAP, "b/b.ufo": archive("ufo", {"maps/b.ota": MAP})},
        {"maps/a/maps/a.ota": MAP, "maps/b/maps/b.ota": MAP},
        {
            f"{name}.zip": archive("zip", {"m.ufo": archive("ufo", {f"maps/{name}.ota": MAP})})
            for name in "ab"
        },
        {f"{name}.sdz": archive("zip", {"mapinfo.lua": b"", f"maps/{name}.smd": SMD}) for name in "ab"},
    ]
    assert [len(view(upload(archive("zip", pack)), "maps")[2]) for pack in packs] == [2] * len(packs)


def test_a_second_map_is_only_an_addition(tmp_path):
    old = write(tmp_path / "old", {"a/maps/a.ota": MAP})
    new = write(tmp_path / "new", {"a/maps/a.ota": MAP, "b/maps/b.ota": MAP})
    with open_pairs(old, new) as [(before, after)]:
        assert (before.files("maps"), after.files("maps")) == (
            ["a/maps/a.ota"],
            ["a/maps/a.ota", "b/maps/b.ota"],
        )


def test_an_installed_game_mounts_nothing_from_its_subfolders(tmp_path):
    write(
        tmp_path, {"totala1.hpi": archive("ufo", MOD), "backup/a.ufo": archive("ufo", {"units/a.fbi": UNIT})}
    )
    assert contents(tmp_path).keys() == {*MOD, "backup/a.ufo"}


@pytest.mark.parametrize(
    "settings", [{}, {"a/tdfkit.yaml": b"dialect: ta", "b/tdfkit.yaml": b"dialect: spring"}]
)
def test_several_mods_are_offered_and_one_can_be_chosen(tmp_path, settings):
    write(tmp_path, {"a/units/a.fbi": UNIT, "b/units/b.fbi": UNIT} | settings)
    with pytest.raises(UsageError, match="several mods: 'a', 'b'"):
        lint(tmp_path)
    assert view(tmp_path, "units", root="B") == ("spring" if settings else "ta", "b/", ["units/b.fbi"])
    with pytest.raises(InputError, match="no folder 'c'"):
        contents(tmp_path, root="c")


def test_a_small_extra_beside_a_mod_is_only_named(tmp_path):
    write(tmp_path, {f"src/mod/units/{n}.fbi": UNIT for n in range(9)} | {"extra/weapons/a.tdf": WEAPON})
    with open_mod(tmp_path) as mod:
        assert (mod.root, codes(mod)) == ("src/mod/", ["several-mods"])


def test_mods_that_come_go_and_move_are_paired(tmp_path):
    unit = {"units/a.fbi": UNIT}
    for folder in ("old/v1/same", "old/v1/gone", "old/v1/lost", "new/v2/same", "new/v2/new"):
        write(tmp_path / folder, unit)
    write(tmp_path, {"old/README": b"", "new/README": b""})
    with open_pairs(tmp_path / "old", tmp_path / "new") as pairs:
        found = [[mod.root if mod.paths else None for mod in pair] for pair in pairs]
        assert found == [["v1/same/", "v2/same/"], ["v1/gone/", None], ["v1/lost/", None], [None, "v2/new/"]]
        assert [path for pair in pairs for mod in pair for path in mod.outside] == ["../../README"] * 2


def test_a_source_that_was_hardly_read_is_not_clean(tmp_path):
    write(tmp_path, {"gamedata/los.tdf": b"[A]{}"} | {f"Army/{n}.fbi": UNIT for n in range(9)})
    (found,) = (found for found in lint(tmp_path) if found.code == "mostly-unread")
    assert "9 of its 10 data files" in found.message
    assert "'Army/'" in found.message


def test_a_download_whose_archives_stay_closed_is_not_clean():
    files = {f"{n}.zip": archive("zip", MOD) for n in range(3)} | {"a.ufo": archive("ufo", MOD)}
    assert "mostly-unread" in [found.code for found in lint(upload(archive("zip", files)))]


def test_the_folders_of_a_patched_engine(corpus):
    with open_mod(corpus / "ta/mayhem") as mayhem, open_mod(corpus / "ta/retail") as retail:
        assert (mayhem.patched, mayhem.folder("guis"), retail.patched) == (True, "guim", False)
        assert mayhem.role("guiM/ARMACA1.GUI") == "guis"


def empty_tar():
    stream = io.BytesIO()
    tarfile.open(fileobj=stream, mode="w").close()
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("folder.tar", empty_tar(), "it is empty"),
        ("folder.tar", bytes(1024), "it is empty"),
        ("a.ufo", b"", "the file is empty"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a mod"),
        ("a.ufo", archive("ufo", {f"units/{n}.fbi": os.urandom(99) for n in range(40)})[:3000], "cut short"),
    ],
    ids=["tar", "short tar", "no bytes", "picture", "cut off"],
)
def test_what_is_no_mod_gets_one_message(name, data, words):
    with pytest.raises(InputError) as refusal:
        catalog(upload(data, name))
    (fault,) = refusal.value.diagnostics
    assert words in fault.message


def test_a_7z_without_attributes(tmp_path):
    write(tmp_path / "mod", MOD)
    try:
        subprocess.run(
            ["7z", "a", "-mtr=off", "../a.sd7", "."], cwd=tmp_path / "mod", capture_output=True, check=True
        )
    except FileNotFoundError:
        pytest.skip("7z is not on PATH")
    assert contents(tmp_path / "a.sd7") == MOD


def test_a_mod_beside_a_project_is_compared_too(tmp_path):
    project = {
        "a/tdfkit.yaml": b"base: ../game",
        "a/units/A.FBI.yaml": b"UNITINFO: {}",
        "game/units/g.fbi": UNIT,
    }
    old = write(tmp_path / "old", project | {"b/units/b.fbi": UNIT})
    new = write(tmp_path / "new", project | {"b/units/b.fbi": UNIT.lower()})
    with open_pairs(old, new) as pairs:
        assert [(after.root, after.paths) for _, after in pairs] == [
            ("a/", ["units/A.FBI"]),
            ("b/", ["units/b.fbi"]),
        ]


def test_the_commit_that_adds_a_mod_leaves_the_other_files_alone(tmp_path):
    old = write(tmp_path / "old", {"README": b""})
    with open_pairs(old, write(tmp_path / "new", {"README": b"", "mod/units/a.fbi": UNIT})) as [
        (before, after)
    ]:
        assert (before.paths, before.outside, after.outside) == ([], ["../README"], ["../README"])


@pytest.mark.parametrize(
    ("names", "root"), [(("v1/m.ufo", "v2/m.ufo"), "v2"), (("v1.zip", "v2.zip"), "v2.zip")]
)
def test_versions_in_one_download_are_not_mixed(names, root):
    files = {name: archive(name[-3:], {"units/a.fbi": name.encode()}) for name in names}
    with pytest.raises(UsageError, match=f"several mods: .*'{root}'"):
        contents(upload(archive("zip", files)))
    assert contents(upload(archive("zip", files)), root=root) == {"units/a.fbi": names[1].encode()}
