import pytest

import tdfkit
from editing.mods import codes, contents, unit, value, write
from tdfkit.editing.names.spelling import respelling
from tdfkit.operations.rename import rename
from tdfkit.operations.uses import render_uses, uses


def renames(report):
    return [
        (change.kind, change.renamed_from, change.id)
        for change in report.changes
        if change.renamed_from and change.effect == "gameplay"
    ]


def test_uses_lists_every_place(shared_mod):
    assert render_uses(uses(shared_mod, "tank")) == (
        """unit TANK

Defined in:
  units/TANK.FBI:3: [UNITINFO] UnitName=TANK

Referred to in:
  ai/default.txt:2: Weight TANK 2
  ai/default.txt:3: limit tank 10
  camps/useonly/Raid.tdf:1: [TANK]
  gamedata/SIDEDATA.TDF:10: [CANBUILD] [LAB] canbuild1=TANK
  guis/LAB1.GUI:2: [GADGET1] [COMMON] name=TANK
  maps/Raid.ota:1: [GlobalHeader] KillUnitType=Tank, 3
  maps/Raid.ota:1: [GlobalHeader] [Schema 0] [units] [unit0] Unitname=TANK
  maps/Raid.ota:1: [GlobalHeader] [Schema 0] [units] [unit0] InitialMission=w 10,a TANK,b SCOUT 2
  weapons/GUNS.TDF:11: [GUN] [DAMAGE] tank=15

Files found by its name:
  scripts/tank.cob: script
  unitpics/TANK.PCX: picture
  units/TANK.FBI: definition

Also named, where rename changes nothing:
  anims/LAB1.GAF: the name of its picture
"""
    )


def test_a_renamed_unit_is_reached_everywhere(mod):
    result = rename(mod, "tank", "panzer")
    after = contents(mod)
    assert renames(result.diff) == [("unit", "TANK", "PANZER")]
    assert [(note.code, note.file) for note in result.notes] == [("not-renamed", "anims/LAB1.GAF")]
    assert sum(use.role == "reference" for use in uses(mod, "PANZER").uses) == 9
    with pytest.raises(tdfkit.UsageError):
        uses(mod, "TANK")
    assert (
        after["ai/default.txt"]
        == b"// TANK first\r\nWeight PANZER 2\r\nlimit panzer 10\r\nWeight TANKER 3\r\n"
    )
    assert b"KillUnitType=Panzer, 3;" in after["maps/Raid.ota"]
    assert b"Objectname=TANK;" in after["units/PANZER.FBI"]
    assert b"SoundCategory=TANK;" in after["units/PANZER.FBI"]
    assert {"scripts/panzer.cob", "unitpics/PANZER.PCX", "objects3d/tank.3do"} <= after.keys()
    assert not {"scripts/tank.cob", "unitpics/TANK.PCX", "units/TANK.FBI"} & after.keys()


def test_a_name_under_a_key_that_is_not_known_is_listed(mod):
    write(mod, {"gamedata/morphs.tdf": "[LAB]{into=SCOUT, tank;}"})
    assert "gamedata/morphs.tdf" in [note.file for note in rename(mod, "TANK", "PANZER").notes]


def test_a_builder_keeps_its_pages(mod):
    assert set(rename(mod, "LAB", "PLANT").files) >= {"guis/PLANT1.GUI", "anims/PLANT1.GAF"}
    assert value(mod, "PLANT", "builds") == ["TANK", "SCOUT"]


def test_a_model_found_by_the_name_follows_and_stays_for_whoever_shares_it(mod):
    write(mod, {"units/DECOY.FBI": unit("DECOY", "Objectname=SCOUT;")})
    before = contents(mod)
    rename(mod, "SCOUT", "SPY")
    assert contents(mod)["objects3d/spy.3do"] == contents(mod)["objects3d/scout.3do"]
    rename(mod, "SPY", "SCOUT")
    assert contents(mod) == before


def test_a_weapon_rename_is_one_change(mod):
    report = rename(mod, "gun", "CANNON", kind="weapon").diff
    assert renames(report) == [("weapon", "GUN", "CANNON")]
    assert [change.id for change in report.changes if change.effect == "gameplay"] == ["CANNON"]
    assert value(mod, "TANK", "weapon1") == "Cannon"


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("TANK", "scout", "name-taken"),
        ("TANK", "../x", "bad-name"),
        ("TANK", "X" * 32, "bad-name"),
        ("X", "Y", "not-found"),
    ],
)
def test_a_bad_name_is_refused(shared_mod, old, new, code):
    with pytest.raises(tdfkit.UsageError) as error:
        rename(shared_mod, old, new, dry_run=True)
    assert codes(error) == [code]


def test_a_file_in_the_way_is_kept(mod):
    write(mod, {"scripts/PANZER.COB": "another script"})
    before = contents(mod)
    with pytest.raises(tdfkit.UsageError, match="exists already"):
        rename(mod, "TANK", "PANZER", force=True)
    assert contents(mod) == before


def test_a_feature_in_terrain_stops_a_rename(mod):
    write(mod, {"maps/Raid.tnt": "\0\0tank_heap\0\0"})
    with pytest.raises(tdfkit.InputError) as error:
        rename(mod, "tank_heap", "scrap", kind="feature")
    assert error.value.diagnostics[0].file == "maps/Raid.tnt"


def test_over_a_base_its_files_are_copied_and_its_units_stay(shared_mod, tmp_path):
    addon = write(tmp_path / "addon", {"units/TANK.FBI": unit("TANK", "Objectname=TANK;|MaxDamage=5;")})
    with pytest.raises(tdfkit.UsageError, match="belongs to the base"):
        rename(addon, "LAB", "PLANT", base=shared_mod)
    result = rename(addon, "TANK", "PANZER", base=shared_mod)
    assert list(contents(addon)) == ["scripts/panzer.cob", "unitpics/PANZER.PCX", "units/PANZER.FBI"]
    assert "gamedata/SIDEDATA.TDF" in {note.file for note in result.notes}


@pytest.mark.parametrize(
    ("kind", "old"),
    [("unit", "HGWRIGHT"), ("unit", "HGLANCE"), ("weapon", "HG_LASER"), ("feature", "hgturret_dead")],
)
def test_a_project_is_renamed_in_templates_and_directives_and_back(project, kind, old):
    before = contents(project)
    result = rename(project, old, "FRESH", kind=kind)
    assert len(renames(result.diff)) == 1
    assert sum(change.effect == "gameplay" for change in result.diff.changes) == 1
    assert not result.diff.introduced
    with pytest.raises(tdfkit.UsageError):
        uses(project, old, kind=kind)
    rename(project, "FRESH", old, kind=kind)
    assert contents(project) == before


def test_spring_renames_the_file_and_lists_lua(spring):
    result = rename(spring, "tank", "panzer")
    assert [(note.file, note.line) for note in result.notes] == [("units/drone.lua", 1)]
    assert (value(spring, "panzer", "armor_class"), value(spring, "panzer", "builders")) == ("heavy", ["lab"])
    rename(spring, "heavy", "plated", kind="armor")
    assert value(spring, "gun", "damage.plated", "weapon") == 15
    with pytest.raises(tdfkit.InputError, match="defined in Lua"):
        rename(spring, "drone", "bee")


def test_spring_leaves_the_unitname_that_another_file_copied(spring):
    write(spring, {"units/tank2.fbi": "[UNITINFO]{unitname=tank;objectName=t.s3o;maxDamage=1;}"})
    assert "units/tank2.fbi" not in rename(spring, "tank", "panzer").files


def test_kingdoms_renames_both_balances_and_the_menu_files(kingdoms):
    rename(kingdoms, "archer", "ranger")
    rename(kingdoms, "keep", "fort")
    assert list(contents(kingdoms)) == [
        "canbuild/fort/ranger.tdf",
        "units/fort.fbi",
        "units/ranger.fbi",
        "unitscb/ranger.fbi",
    ]
    assert value(kingdoms, "unitscb/RANGER", "buildcost") == 90


def test_a_trainz_asset_gets_a_new_kuid_in_every_version(trainz):
    rename(trainz, "<kuid:10:1>", "<kuid:99:5>")
    after = contents(trainz)
    assert after["bridge/config.txt"].startswith(b"kuid <kuid2:99:5:3>\n")
    assert after["yard/config.txt"].startswith(b"kuid <kuid:10:12>\n")
    assert b"0 <kuid:99:5>" in after["yard/config.txt"]


@pytest.mark.parametrize(
    ("old", "new"), [("ARMPW", "newpw"), ("ARMPW", "ArmScout"), ("ArmPW", "NEWPW"), ("Armpw", "big_one")]
)
def test_letter_case_survives_a_rename_and_back(old, new):
    spellings = list({old, "ARMPW", "armpw", "Armpw"})
    there = respelling(old, new, spellings)
    renamed = list(map(there, spellings))
    assert list(map(respelling(there(old), old, renamed), renamed)) == spellings
