"""An upload or an add-on, checked against the game beneath it."""

import pytest

import tdfkit
from rule_cases import GUN, YARD, entries, unit, weapons
from tdfkit.operations.lint import lint, render_lint


def found_in(report, code):
    return [found for found in report if found.code == code]


def upload(cases, name):
    return lint(cases / "upload" / name, base=cases / "upload/base")


def test_a_file_that_hides_the_bases_names_what_is_lost_and_who_used_it(cases):
    (lost,) = found_in(lint(cases / "addon/hides-file"), "hides-base")
    assert (lost.severity, lost.file) == ("error", "weapons/WEAPONS.TDF.yaml")
    assert lost.message.endswith("so the game loses weapon LASER; used by AK")
    (lost,) = found_in(upload(cases, "c-hides-file"), "hides-base")
    assert lost.severity == "error"
    assert "used by ARMPW" in lost.message


def test_an_empty_file_removes_on_purpose_unless_something_is_still_used(check):
    assert [d.severity for d in check(weapons(""), base=GUN)] == ["note"]
    assert [d.severity for d in check(weapons(""), base=GUN | unit("Weapon1=GUN;"))] == ["error"]


def test_a_unit_without_its_model_and_script(cases):
    codes = {found.code for found in upload(cases, "a-no-model-no-script")}
    assert codes >= {"missing-model", "missing-script"}


def test_a_weapon_that_loses_its_name_to_the_bases(cases):
    (found,) = found_in(upload(cases, "b-weapon-name"), "base-wins")
    assert found.message.startswith("EMG: the base's weapon of that name")


@pytest.mark.parametrize("name", ["d-same-unit", "e-same-unitname"])
def test_a_unit_with_the_name_of_the_bases_is_listed_as_an_override(cases, name):
    report = upload(cases, name)
    assert [own["id"] for own in report.to_dict()["over_base"]["overrides"]] == ["ARMPW"]
    assert "Overrides 1 unit (ARMPW)" in render_lint(report, "text")


def test_nothing_is_known_of_models_if_the_base_ships_none(cases):
    assert not lint(cases / "stock-models/mod", base=cases / "addon/base").diagnostics


def test_slips_in_yaml_that_leave_a_useless_unit(cases):
    found = [(d.code, d.file, d.line) for d in lint(cases / "yaml-slips")]
    assert [(code, file) for code, file, _ in found] == [
        ("no-hit-points", "units/A.FBI.yaml"),
        ("no-damage", "weapons/G.TDF.yaml"),
        ("no-damage", "weapons/G.TDF.yaml"),
    ]
    assert [line for *_, line in found[1:]] == [4, 9]


def test_the_third_weapons_key_is_wspe(cases):
    (found,) = found_in(lint(cases / "third-weapon-key"), "misspelt-key")
    assert found.hint == "did you mean 'wspe_badTargetCategory'?"


def test_kingdoms_keys_and_map_packs_are_known(cases):
    report = lint(cases / "kingdoms-keys/mod", select=["misspelt-key", "unknown-key"])
    assert report.diagnostics == []
    assert not lint(cases / "kingdoms-map-pack/pack/kmap/Reed Bay.ota").diagnostics
    assert not lint(cases / "kingdoms-map-pack/pack").diagnostics


@pytest.mark.parametrize(
    ("name", "unit_name", "warnings"),
    [
        ("ArmBani.ufo", "ARMBANI", ["base-wins"]),  # it also ships a changed ARMAIR2AIRLASER
        ("ArmSLab.zip", "ARMSLAB", []),
        ("deployablebridgev6.ufo", "DeployableBridge", []),
    ],
)
def test_real_add_ons_over_the_retail_game(games, name, unit_name, warnings):
    report = lint(games / "addons" / name, base=games / "ta/retail", level="warning")
    assert [found.code for found in report] == warnings
    assert f"Adds 1 unit ({unit_name})" in render_lint(report, "text")
    assert report.to_dict()["over_base"]["hides"] == []


def test_an_invented_key_is_found_in_yaml_unless_it_was_imported(write, tmp_path):
    tdfkit.import_mod(write(unit("Flavour=mint;")), tmp_path / "project")
    file = tmp_path / "project/units/OTTER.fbi.yaml"
    assert not lint(tmp_path / "project").diagnostics
    file.write_text(file.read_text().replace("Flavour: mint", "Flavour: lime\n  HitPoints: 5"))
    assert [(d.code, d.hint) for d in lint(tmp_path / "project")] == [
        ("invented-key", "did you mean 'MaxDamage'?")
    ]


def test_art_beside_the_unit_counts_in_a_download_without_folders(check):
    base = GUN | {"objects3d/a.3do": "", "scripts/a.cob": ""}
    flat = {"OTTER.fbi": unit()["units/OTTER.fbi"], "otter.3DO": ""}
    assert [found.code for found in check(flat, base=base)] == ["missing-script"]


def test_a_patched_engine_may_have_larger_pages(check):
    files = YARD | entries(("YARD", "OTTER"), button=11)
    assert [found.code for found in check(files)] == ["no-such-button"]
    assert not check({path.replace("/", "E/"): text for path, text in files.items()}).diagnostics
