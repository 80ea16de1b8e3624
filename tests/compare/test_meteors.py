"""A schema with incomplete meteor settings takes all of them from meteor.tdf."""

import pytest

import tdfkit

FULL = "MeteorWeapon=rock;MeteorRadius=1;MeteorDensity=2;MeteorDuration=3;MeteorInterval=4;"
PARTIAL = FULL.replace("MeteorInterval=4;", "")
TABLE = {"gamedata/meteor.tdf": "[Default]{MeteorWeapon=hail;MeteorRadius=50;}"}


def ota(settings, name="bay"):
    return {f"maps/{name}.ota": f"[GlobalHeader]{{[Schema 0]{{Type=Easy;{settings}}}}}"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [(ota(FULL) | TABLE, ("rock", 1)), (ota(PARTIAL) | TABLE, ("hail", 50)), (ota(PARTIAL), (None, None))],
)
def test_the_catalog_has_the_values_in_effect(write, files, expected):
    values = tdfkit.catalog(write(files))["maps"][0]["schemas"][0]["values"]
    assert (values["meteorweapon"], values["meteorradius"]) == expected


@pytest.mark.parametrize(
    ("old", "new", "effect"),
    [
        (FULL, FULL.replace("1", "9"), "gameplay"),
        (FULL, PARTIAL, "gameplay"),
        (PARTIAL, FULL, "gameplay"),
        (PARTIAL, PARTIAL.replace("1", "9"), "none"),
        (PARTIAL, PARTIAL.replace("MeteorWeapon=rock;", ""), "gameplay"),
        ("MeteorRadius=1;", "MeteorRadius=9;", "none"),
    ],
)
def test_an_edit_counts_where_the_schemas_own_settings_do(compare, old, new, effect):
    assert [change.effect for change in compare(ota(old), ota(new)).changes] == [effect]


def test_an_edit_to_the_table_names_the_maps_that_take_it(compare):
    old = ota(PARTIAL) | ota(FULL, "own") | ota("", "calm") | TABLE
    (change,) = compare(old, {path: text.replace("50", "60") for path, text in TABLE.items()}).changes
    assert change.notes == ("used by map bay",)


@pytest.mark.parametrize(
    ("settings", "codes"),
    [(FULL, ["unknown-weapon"]), (PARTIAL, ["meteor-defaults"]), ("MeteorWeapon=rock;", [])],
)
def test_lint_checks_what_is_in_effect(write, settings, codes):
    assert [found.code for found in tdfkit.lint(write(ota(settings)))] == codes
