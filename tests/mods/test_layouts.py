import pytest

from authoring.helpers import posix
from mods.samples import ASSET, FEATURE, MOD, UNIT, WEAPON, codes, contents, upload, write
from tdfkit.operations.opening import open_mod
from tdfkit.storage.limits import Limits
from tdfkit.text.errors import LimitError, UsageError


@pytest.mark.parametrize(
    ("name", "dialect", "root", "units", "weapons"),
    [
        ("ta/retail", "ta", "", 272, 72),
        ("ta/mayhem", "ta", "", 494, 8),
        ("ta/redux", "ta", "rev31/", 278, 72),
        ("spring/xta", "spring", "", 993, 29),
        ("spring/rota", "spring", "", 425, 45),
        ("pairs/spring-mass-rename/before", "spring", "", 421, 7),
        ("pairs/trainz-tags/before", "trainz", "", 0, 0),
        ("smd", "spring", "", 0, 0),
    ],
)
def test_real_mods(corpus, name, dialect, root, units, weapons):
    with open_mod(corpus / name) as mod:
        assert (mod.dialect, mod.root, mod.diagnostics) == (dialect, root, [])
        assert (len(mod.files("units")), len(mod.files("weapons"))) == (units, weapons)
        assert len(mod.paths) == sum(path.is_file() for path in (corpus / name).rglob("*"))


def test_a_mod_in_a_subfolder_keeps_what_lies_outside(tmp_path):
    write(tmp_path, {"README": b"hi", "src/mod/Units/a.FBI": UNIT, ".git/config": b""})
    with open_mod(tmp_path) as mod:
        assert (mod.root, mod.paths, mod.outside) == ("src/mod/", ["Units/a.FBI"], ["../../README"])
        assert mod.find("UNITS/A.fbi") == "Units/a.FBI"
        assert mod.head("Units/a.FBI", 3) == b"[UN"
        assert mod.read("../../README") == b"hi"
        assert mod.trees(mod.paths)[0] is mod.tree("Units/a.FBI")


@pytest.mark.parametrize(
    "folders",
    [("unitsE", "weaponE", "gamedatE", "downloadsE"), ("ZUnits", "ZWeapon", "ZGameDat", "ZBuildMenu")],
)
def test_a_patched_engines_folders_win_over_the_usual_ones(tmp_path, folders):
    paths = [
        f"{f}/{name}" for f, name in zip(folders, ["a.fbi", "b.tdf", "sidedata.tdf", "c.tdf"], strict=True)
    ]
    write(tmp_path, dict.fromkeys([*paths, "units/old.fbi"], b""))
    with open_mod(tmp_path) as mod:
        assert [mod.role(path) for path in paths] == ["units", "weapons", "gamedata", "download"]
        assert (mod.role("units/old.fbi"), codes(mod)) == (None, ["ambiguous-folder"])


def test_one_odd_folder_is_a_backup(tmp_path):
    with open_mod(write(tmp_path, {"units/a.fbi": UNIT, "units2/a.fbi": UNIT})) as mod:
        assert mod.files("units") == ["units/a.fbi"]


@pytest.mark.parametrize(
    ("dialect", "units"),
    [("ta", ["units/ab.fbi", "units/a_.fbi"]), ("spring", ["units/a_.fbi", "units/ab.fbi", "units/x/c.fbi"])],
)
def test_recursion_and_order_follow_the_dialect(tmp_path, dialect, units):
    write(tmp_path, dict.fromkeys(["units/ab.fbi", "units/a_.fbi", "units/x/c.fbi"], UNIT))
    with open_mod(tmp_path, dialect=dialect) as mod:
        assert mod.files("units") == units


def test_loose_files_get_roles(tmp_path):
    with open_mod(
        write(tmp_path, {"a.fbi": UNIT, "b.tdf": WEAPON, "c.tdf": FEATURE, "d.tdf": b"[x]{}"})
    ) as mod:
        assert [mod.role(path) for path in mod.paths] == ["units", "weapons", "features", None]


@pytest.mark.parametrize(
    ("path", "data", "role"),
    [
        ("a.FBI", b"", "units"),
        ("Downloads/a.tdf", WEAPON, "weapons"),
        ("weapons/a.tdf", b"[x]{}", "weapons"),
        ("features/trees/a.tdf", b"[x]{}", "features"),
        ("MOVEINFO.TDF", b"", "gamedata"),
        ("a.tdf", b"[MENUENTRY1]{}", "download"),
        ("shed.txt", ASSET, "assets"),
    ],
)
def test_the_role_of_a_lone_file(tmp_path, path, data, role):
    with open_mod(write(tmp_path, {path: data}) / path) as mod:
        assert mod.lone
        assert mod.files(role) == [path.rpartition("/")[2]]


def test_a_nameless_upload_is_known_by_its_content():
    with open_mod(upload(UNIT)) as mod:
        assert mod.files("units") == ["upload"]


def test_a_yaml_document_appears_under_its_data_name(tmp_path):
    write(tmp_path, {"A.FBI.yaml": b"UNITINFO:\n  UnitName: OTTER\n"})
    with open_mod(tmp_path / "A.FBI.yaml") as mod:
        assert mod.files("units") == ["A.FBI"]
        field = mod.tree("A.FBI").root.section("unitinfo").field("unitname")
        assert (field.value, field.file, field.line) == ("OTTER", "A.FBI.yaml", 2)


@posix
def test_names_that_differ_in_case_are_both_kept(tmp_path):
    with open_mod(write(tmp_path, {"units/A.fbi": UNIT, "units/a.fbi": b""})) as mod:
        assert mod.files("units") == ["units/A.fbi", "units/a.fbi"] == [mod.find(path) for path in mod.paths]
        assert codes(mod) == ["case-clash"]


@posix
def test_links_do_not_leave_the_folder(tmp_path):
    folder = (
        write(tmp_path, {"private/a.fbi": b"private", "mod/units/a.fbi": UNIT, "mod/.git/config": b"x"})
        / "mod"
    )
    (folder / "units/inside.fbi").symlink_to("a.fbi")
    (folder / "units/outside.fbi").symlink_to(tmp_path / "private/a.fbi")
    (folder / "units/git.fbi").symlink_to("../.git/config")
    (folder / "features").symlink_to(tmp_path / "private")
    (folder / "units/loop").symlink_to(".")
    with open_mod(folder) as mod:
        assert mod.paths == ["units/a.fbi", "units/inside.fbi"]
        assert codes(mod) == ["skipped-file"] * 4


def test_the_size_limit_of_a_file(tmp_path):
    size = len(MOD["art/otter.3do"])
    assert contents(write(tmp_path, MOD), limits=Limits(file_bytes=size)) == MOD
    with pytest.raises(LimitError):
        contents(tmp_path, limits=Limits(file_bytes=size - 1))


def test_a_missing_source(tmp_path):
    with pytest.raises(UsageError, match="no such file"):
        contents(tmp_path / "absent")
