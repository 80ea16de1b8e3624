"""A Spring game is compared as it is loaded."""

import json

import pytest

from tdfkit.operations.diff import diff, render_diff

POST = "gamedata/unitdefs_post.lua"
TANK = "[UNITINFO]{name=Tank;objectname=t;maxdamage=%s;sightdistance=100;}"
LUA_TANK = 'return {tank = {name = "Tank", objectname = "t", maxdamage = %s, buildoptions = {%s}}}'


def post(statement):
    return {POST: f"for name, unit in pairs(UnitDefs) do {statement} end"}


def case(cases, name):
    return diff(cases / name / "old", cases / name / "new", findings=False)


def fields(report):
    return [field for change in report.changes for field in change.fields]


def test_an_edit_to_a_script_lists_the_units_that_it_reaches(compare):
    units = {f"units/u{n}.fbi": TANK % (100 + 10 * n) for n in range(25)}
    scale = "unit.maxdamage = unit.maxdamage * %s"
    report = compare(units | post(scale % 1), post(scale % 1.5), "spring")
    assert [(field.path, field.via, field.percent) for field in fields(report)] == [
        (("maxdamage",), POST, 50)
    ] * 25
    assert f"25 units: hit points +50%; by {POST}" in render_diff(report, "text")
    assert report.not_analysed == []


def test_an_edit_that_lua_alters_shows_both_values(compare):
    old = {"units/tank.fbi": TANK % 100} | post("unit.maxdamage = unit.maxdamage * 2")
    (field,) = fields(compare(old, {"units/tank.fbi": TANK % 150}, "spring"))
    assert (field.old, field.new, field.written, field.via) == ("200", "300", ("100", "150"), POST)


def test_an_edit_that_lua_replaces_has_no_effect(compare):
    old = {"units/tank.fbi": TANK % 100} | post("unit.maxdamage = 7")
    (field,) = fields(compare(old, {"units/tank.fbi": TANK % 150}, "spring"))
    assert (field.old, field.new, field.effect, field.via) == ("100", "150", "none", POST)


def test_another_spelling_has_an_effect_if_lua_sees_it(compare):
    old = {"units/tank.fbi": TANK % 100} | post('if unit.maxdamage == "100" then unit.sightdistance = 5 end')
    found = fields(compare(old, {"units/tank.fbi": TANK % "100.0"}, "spring"))
    assert [(f.new, f.effect, f.via) for f in found] == [("100.0", "gameplay", ""), ("100", "gameplay", POST)]


def test_a_port_to_lua_is_no_change(compare):
    old = {"units/tank.fbi": "[UNITINFO]{UnitName=TANK;Name=Tank;ObjectName=t;MaxDamage=100.0;}"}
    report = compare(old, {"units/tank.fbi": None, "units/tank.lua": LUA_TANK % (100, "")}, "spring")
    assert not report.has_differences
    changed = compare(old, {"units/tank.fbi": None, "units/tank.lua": LUA_TANK % (120, "")}, "spring")
    assert [(field.percent, field.via) for field in fields(changed)] == [(20, "")]


def test_the_menu_of_a_lua_unit(compare):
    old = {"units/tank.lua": LUA_TANK % (1, '"a", "b"')} | {f"units/{n}.fbi": TANK % 1 for n in "abc"}
    (menu,) = compare(old, {"units/tank.lua": LUA_TANK % (1, '"b", "a", "c"')}, "spring").changes
    assert (menu.kind, menu.added, menu.notes) == ("menu", ("c",), ("its menu is in another order",))


def test_a_unit_that_a_script_drops_is_removed(compare):
    old = {"units/tank.fbi": TANK % 1, POST: ""}
    (change,) = compare(old, {POST: "UnitDefs.tank = nil"}, "spring").changes
    assert (change.id, change.status) == ("tank", "removed")


@pytest.mark.parametrize("broken", [{"units/tank.lua": "return {tank = "}, {POST: "error('no')"}])
@pytest.mark.parametrize("repaired", [False, True])
def test_what_a_lua_error_may_define_is_unknown(compare, broken, repaired):
    sound = {"units/tank.lua": LUA_TANK % (1, ""), POST: ""}
    report = compare(sound | broken, sound, "spring") if repaired else compare(sound, broken, "spring")
    assert (report.changes, report.unreadable) == ([], list(broken))
    assert [fault.code for fault in report.diagnostics] == ["lua-error"]


def test_without_lua_the_figures_are_as_written_and_nothing_is_idle(compare):
    old = {"units/tank.fbi": TANK % 100} | post("unit.maxdamage = 7")
    report = compare(old, {"units/tank.fbi": TANK % "100.0"}, "spring", lua=False)
    assert [field.effect for field in fields(report)] == ["gameplay"]
    for form in ("text", "markdown", "notes", "html", "json"):
        assert "Figures are as written" in render_diff(report, form)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lua-port", "No changes."),
        (
            "lua-post",
            "gravity 0.1 -> 0.17 (+70%); written as 0.1 -> absent, then altered by gamedata/weapondefs_post",
        ),
        ("spring/lua-overrides-fbi", "No changes to the game."),
        ("spring/wsec", "No changes to the game."),
        ("spring/dps-frames", "damage per second stays 1000"),
        ("spring/dps-frames2", "damage per second 1500 -> 3000 (+100%)"),
        ("spring/dps-long-salvo", "damage per second stays 200"),
        ("spring/dps-beam-burst", "damage per second stays"),
        ("spring/unknown-weapon5", "damage per second 600 -> 400"),
        ("spring/moveclass-case", "1 unit removed; 1 movement class changed."),
        ("spring/aoe-default", "crater area 0 -> 12"),
        ("spring/volume-default", "the default is 1"),
        ("spring/category-tab", "1 unit changed."),
    ],
)
def test_the_engines_rules(cases, name, text):
    report = render_diff(case(cases, name), "text")
    assert text in report
    assert "No effect" not in report or text.startswith("No changes")


ENGINE_KEYS = {
    "unit": {"metalCost": "buildcostmetal", "energyCost": "buildcostenergy", "buildTime": "buildtime"}
    | {"health": "maxdamage", "speed": "maxvelocity", "turnRate": "turnrate", "losRadius": "sightdistance"}
    | {"radarRadius": "radardistance", "humanName": "name", "tooltip": "description"},
    "weapon": {"range": "range", "reload": "reloadtime", "salvoSize": "burst", "damages": "damage"}
    | {"damageAreaOfEffect": "areaofeffect", "flightTime": "flighttime", "maxAngle": "tolerance"},
}


def test_two_releases_differ_as_they_do_in_the_engine(games):
    names = "balanced-15.6.2", "balanced-15.8.2"
    old, new = (json.loads((games / "engine" / f"{name}.json").read_bytes()) for name in names)
    report = diff(*(games / "spring" / name for name in names), findings=False)
    ours = {(change.kind, change.id, field.path[0]) for change in report.changes for field in change.fields}
    theirs = {
        (kind, name, key)
        for kind, keys in ENGINE_KEYS.items()
        for name in new[kind]
        for figure, key in keys.items()
        if old[kind][name].get(figure) != new[kind][name].get(figure)
    }
    assert len(theirs) > 8
    assert theirs <= ours
    menus = {
        name
        for name, unit in new["unit"].items()
        if unit["buildOptions"] != old["unit"][name]["buildOptions"]
    }
    assert {change.id for change in report.changes if change.kind == "menu"} == menus


def test_a_port_may_spell_out_its_sound_category(compare):
    old = {
        "units/tank.fbi": "[UNITINFO]{ObjectName=t;SoundCategory=LOUD;}",
        "gamedata/sound.tdf": "[LOUD]{select1=beep;}",
    }
    ported = 'return {tank = {objectname = "t", sounds = {select = {"%s"}}}}'
    for sound, differs in (("beep", False), ("boop", True)):
        report = compare(old, {"units/tank.fbi": None, "units/tank.lua": ported % sound}, "spring")
        assert report.has_differences == differs


def test_a_key_that_lua_uses_up_has_an_effect(compare):
    unit = "[UNITINFO]{objectname=t;maxdamage=10;scale=%d;}"
    script = post("unit.maxdamage = unit.maxdamage * unit.scale; unit.scale = nil")
    found = fields(compare({"units/t.fbi": unit % 1} | script, {"units/t.fbi": unit % 2}, "spring"))
    assert [(field.new, field.effect) for field in found] == [("2", "gameplay"), ("20", "gameplay")]


def test_a_ported_weapon_shows_each_value_that_differs(compare):
    ported = {"weapons/w.tdf": None, "weapons/w.lua": "return {gun = {reloadtime = 2, burst = 3}}"}
    report = compare({"weapons/w.tdf": "[GUN]{reloadtime=1;burst=2;}"}, ported, "spring")
    assert {("reloadtime",), ("burst",)} <= {field.path for field in fields(report)}
