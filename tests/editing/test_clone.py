import pytest

import tdfkit
from editing.mods import codes, contents, unit, value, write
from tdfkit.operations.clone import clone
from tdfkit.operations.table import table


def problems(report):
    return [found for found in report.introduced if found.severity != "note"]


def test_a_clone_has_its_own_wreck_files_and_button(mod):
    result = clone(mod, "tank", "PANZER")
    catalog = {entry["id"]: entry for entry in tdfkit.catalog(mod)["units"]}
    assert problems(result.diff) == []
    assert catalog["PANZER"]["wrecks"] == ["panzer_dead", "panzer_heap"]
    assert catalog["TANK"]["wrecks"] == ["tank_dead", "tank_heap"]
    assert (catalog["PANZER"]["weapons"], catalog["PANZER"]["builders"]) == (["GUN"], ["LAB"])
    assert catalog["PANZER"]["raw"]["unitnumber"] == "8"
    assert b"\tMENU=2;\r\n\tBUTTON=2;\r\n" in result.files["download/PANZER.TDF"]
    assert result.files["scripts/panzer.cob"] == b"tank script"
    assert value(mod, "GUN", "damage.panzer", "weapon") == 15


def test_own_weapons_get_free_ids(mod):
    result = clone(mod, "TANK", "PANZER", weapons=True)
    assert problems(result.diff) == []
    assert value(mod, "PANZER", "weapons") == ["PANZER_GUN"]
    assert table(mod, kind="weapon", columns="weapon_id,damage.panzer").rows == [
        ["BOMB", 2, 500],
        ["GUN", 1, 15],
        ["PANZER_GUN", 3, 15],
    ]


def test_a_clone_keeps_the_model_that_went_by_the_old_name(mod):
    clone(mod, "SCOUT", "SPY")
    assert value(mod, "SPY", "objectname") == "SCOUT"


def test_a_cloned_builder_builds_the_same(mod):
    result = clone(mod, "LAB", "PLANT")
    assert value(mod, "PLANT", "builds") == value(mod, "LAB", "builds")
    assert {"guis/PLANT1.GUI", "anims/PLANT1.GAF", "gamedata/SIDEDATA.TDF"} <= result.files.keys()


def test_with_no_free_id_nothing_is_written(mod):
    write(mod, {"weapons/MORE.TDF": "".join(f"[W{n}]{{ID={n};}}" for n in range(3, 256))})
    before = contents(mod)
    with pytest.raises(tdfkit.InputError) as error:
        clone(mod, "TANK", "PANZER", weapons=True)
    assert codes(error) == ["no-free-id"]
    assert contents(mod) == before


@pytest.mark.parametrize("is_project", [False, True])
def test_a_unit_of_the_base_is_cloned_without_hiding_anything(shared_mod, tmp_path, is_project):
    addon = write(tmp_path / "addon", {"units/NEW.FBI": unit("NEW", "MaxDamage=5;")})
    if is_project:
        write(addon, {"tdfkit.yaml": "project: 1\n"})
    result = clone(addon, "TANK", "PANZER", weapons=True, base=shared_mod)
    assert not {path.removesuffix(".yaml") for path in result.files} & contents(shared_mod).keys()
    assert ("units/PANZER.FBI.yaml" in result.files) == is_project
    assert value(addon, "PANZER", "builders", base=shared_mod) == ["LAB"]
    assert "which is listed by GUN" in result.notes[-1].message


def test_the_button_picture_of_a_real_addon_takes_the_new_name(games):
    files = clone(games / "addons/ArmBani.ufo", "ARMBANI", "ARMX", dry_run=True).files
    picture = files["anims/ARMX_gadget.gaf"]
    assert b"ARMX\0" in picture
    assert b"ARMBANI" not in picture.upper()


def test_an_addon_without_its_game_keeps_to_its_own_buttons_and_ids(tmp_path):
    files = {
        "units/NEW.FBI": unit("NEW", "MaxDamage=5;|Weapon1=ZAP;"),
        "weapons/NEW.TDF": "[ZAP]{ID=240;}",
        "download/NEW.TDF": "[MENUENTRY1]{UNITMENU=ARMCK;MENU=5;BUTTON=5;UNITNAME=NEW;}",
    }
    result = clone(write(tmp_path, files), "NEW", "NEWER", weapons=True)
    assert b"UNITMENU=ARMCK;\r\n\tMENU=6;\r\n\tBUTTON=0;" in result.files["download/NEWER.TDF"]
    assert result.files["weapons/NEWER.TDF"] == b"[NEWER_ZAP]{ID=241;}\n"
    assert [note.code for note in result.notes] == ["no-base"]


def test_a_clone_in_a_project_keeps_its_templates(project):
    result = clone(project, "HGLANCE2", "HGPIKE", weapons=True)
    assert problems(result.diff) == []
    assert b"$extends: [HGLANCE, veteran]" in result.files["units/HGPIKE.FBI.yaml"]
    assert value(project, "HGPIKE", "dps") == value(project, "HGLANCE2", "dps")
    assert value(project, "HGPIKE", "builders") == ["HGWRIGHT"]


def test_spring_lists_the_clone_in_its_menu_and_armour_class(spring):
    result = clone(spring, "tank", "panzer", weapons=True)
    row = table(spring, where="id = 'panzer'", columns="builders,armor_class,weapons").rows
    assert row == [["panzer", ["lab"], "heavy", ["panzer_gun"]]]
    assert "units/drone.lua" in result.notes[0].message


def test_kingdoms_clones_both_balances(kingdoms):
    result = clone(kingdoms, "ARCHER", "RANGER")
    assert list(result.files) == ["canbuild/keep/ranger.tdf", "units/ranger.fbi", "unitscb/ranger.fbi"]
    assert value(kingdoms, "RANGER.WEAPON1", "range", "weapon") == 500


def test_a_trainz_asset_is_copied_with_its_folder(trainz):
    files = clone(trainz, "10:1", "<kuid:10:2>").files
    assert files["kuid 10 2/mesh.im"] == b"mesh"
    assert files["kuid 10 2/config.txt"].startswith(b"kuid <kuid:10:2>\n")
