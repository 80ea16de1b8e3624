"""The steps of loading, and what a game's scripts can do in them."""

import zipfile

import pytest

POST = "gamedata/unitdefs_post.lua"
MODEL = {"objects3d/a.s3o": ""}
FBI = {"units/a.fbi": "[UNITINFO]\n{\nobjectname=a;\nmaxdamage=100;\nsightdistance=10;\n}"}
LUA_UNIT = """-- a = { health = 1 }
return lowerkeys { a = {
  weaponDefs = {
    GUN = {
      name = "Gun", range = 300,
      damage = { default = 10 },
    },
  },
  name = "A", objectName = "a",
  health = 100, speed = 45, corpse = "DEAD",
  weapons = { [2] = { def = "GUN", onlyTargetCategory = "VTOL", mainDir = { 0, 1, 0 } } },
  featureDefs = { dead = { metal = 5, featureDead = "heap" }, heap = {} },
  buildOptions = {
    "a",
    "ghost",
  },
} }"""


def faults(game):
    return [(fault.code, fault.file, fault.line) for fault in game.index.diagnostics]


def test_a_lua_unit_reads_with_the_keys_of_an_fbi_file(load):
    game = load({"Units/A.lua": LUA_UNIT} | MODEL)
    unit = game.index.find("unit", "A")
    assert unit.texts() == {
        "name": "A",
        "objectname": "a",
        "maxdamage": "100",
        "maxvelocity": "1.5",
        "corpse": "a_dead",
        "weapon2": "a_gun",
        "onlytargetcategory2": "VTOL",
        "weaponmaindir2": "0 1 0",
    }
    assert [wreck.name for wreck in game.references.wrecks(unit)] == ["a_dead", "a_heap"]
    assert [(e.unit, e.node.line, bool(e.ignored)) for e in game.menus.entries] == [
        ("a", 14, False),
        ("ghost", 15, True),
    ]


def test_lines_in_a_lua_file(load):
    game = load({"Units/A.lua": LUA_UNIT})
    unit, gun = game.index.find("unit", "a").node, game.index.find("weapon", "a_gun").node
    assert [unit.file, gun.file] == ["Units/A.lua"] * 2
    assert [gun.line, gun.field("name").line, gun.section("damage").field("default").line] == [4, 5, 6]
    assert [unit.field(key).line for key in ("name", "maxdamage", "weapon2")] == [9, 10, 11]
    assert unit.line == 2


def test_a_port_from_fbi_loads_the_same(load):
    fbi = """[UNITINFO]{UnitName=A;objectname=a;MaxVelocity=2;CanMove=1;Weapon1=gun;wpri_badTargetCategory=SUB;
        init_cloaked=1;[SFXTypes]{explosiongenerator0=x;}[customParams]{tier=2;}}"""
    lua = """return {a = {objectname = "a", speed = 60, canMove = true, initCloaked = true,
        weapons = {{name = "gun", badTargetCategory = "SUB"}},
        sfxtypes = {explosiongenerators = {"x"}}, customParams = {tier = 2}}}"""
    old, new = (load(files).index.find("unit", "a") for files in ({"units/a.fbi": fbi}, {"units/a.lua": lua}))
    for section in ("", "sfxtypes", "customparams"):
        assert old.texts(section) == new.texts(section) != {}


def test_a_sound_category_equals_its_sounds_in_lua(load):
    files = {
        "gamedata/sound.tdf": "[KBOT]{ok1=Beep;ok2=boop;underattack=help;}",
        "units/a.fbi": "[UNITINFO]{soundcategory=kbot;}",
        "units/b.lua": "return {b = {sounds = {ok = {'beep', 'boop'}, underAttack = 'help'}}}",
    }
    index = load(files).index
    a, b = (index.spelt_out(index.find("unit", name)) for name in "ab")
    assert a.values() == b.values() == {}
    for sounds in (a.section("sounds"), b.section("sounds")):
        assert (sounds.values(), sounds.section("ok").values()) == (
            {"underattack": "help"},
            {"1": "beep", "2": "boop"},
        )


def test_each_value_is_traced_to_the_script_that_changed_it(load):
    game = load(
        FBI
        | {
            POST: "local a = UnitDefs.a a.health = a.maxdamage * 1.1 Spring.GetModOptions() VFS.Include('x.lua')",
            "x.lua": "UnitDefs.a.sightdistance = nil UnitDefs.b = {objectname = 'a', name = 'B'}",
            "gamedata/WeaponDefs_Post.lua": "DEFS.unitDefs.a.weapons = {{name = 'gun'}}",
            "modoptions.lua": "return {}",
        }
    )
    unit, made = game.index.find("unit", "a"), game.index.find("unit", "b")
    assert (unit.written.value("maxdamage"), unit.value("maxdamage"), unit.node.line) == (100, 110, 1)
    assert {key: unit.via((key,)) for key in ("objectname", "maxdamage", "sightdistance", "weapon1")} == {
        "objectname": "",
        "maxdamage": POST,
        "sightdistance": POST,
        "weapon1": "gamedata/WeaponDefs_Post.lua",
    }
    assert (made.path, made.via(("name",))) == (POST, POST)
    assert game.index.scripts.cause(POST, {"x.lua", "readme.txt"}) == "x.lua"


def test_tdf_values_are_strings_and_numbers_have_24_bits(load):
    script = """local a = UnitDefs.a
        a.name = type(a.maxdamage) .. math.floor(4.1 * 30)
        a.mass, a.buildtime, a.power, a.maxdamage = 0.1 * 3, 1 / 3, 2 ^ 24 + 1, true"""
    texts = load(FBI | {POST: script}).index.find("unit", "a").texts()
    assert [texts.get(key) for key in ("name", "mass", "buildtime", "power", "maxdamage")] == [
        "string123",
        "0.3",
        "0.33333334",
        "16777216",
        None,
    ]


def test_inherited_keys_count_and_lower_case_wins(load):
    unit = "return {A = reftable({name = 'base', mass = 2}, {Mass = 3, Power = 1, power = 4})}"
    assert load({"units/a.lua": unit}).index.find("unit", "a").texts() == {
        "name": "base",
        "mass": "3",
        "power": "4",
    }


def test_a_game_can_run_the_steps_itself_and_replace_what_they_call(load):
    game = load(
        {
            "gamedata/defs.lua": """DEFS = {}
                for _, name in ipairs({"unitDefs", "featureDefs", "weaponDefs", "armorDefs", "moveDefs"}) do
                  DEFS[name] = select(2, assert(pcall(VFS.Include, "gamedata/" .. name .. ".lua", nil, "Mb")))
                end
                DEFS.unitDefs.a.mass = #VFS.SubDirs("units") + #VFS.DirList("units", "*.{lua,fbi}", nil, true)
                return DEFS""",
            "gamedata/unitdefs_pre.lua": """Shared.hp = TDFparser.ParseText("[A]{HP=7;}").a.hp
                local original = setmetatable
                function setmetatable(scope, inherits) scope.TITLE = "given" return original(scope, inherits) end""",
            "units/x/a.lua": "return {a = {name = TITLE .. GetFilename(), maxdamage = Shared.hp}}",
            "units/b.fbi": "[UNITINFO]{}",
        }
    )
    unit = game.index.find("unit", "a")
    assert (faults(game), unit.texts()) == ([], {"name": "givenunits/x/a.lua", "maxdamage": "7", "mass": "3"})
    assert unit.via(("mass",)) == "gamedata/defs.lua"


def test_armour_movement_and_sides_in_lua(load):
    game = load(
        MODEL
        | {
            "units/a.lua": "return {a = {objectname = 'a', canmove = true, speed = 1, movementclass = 'TANK'}}",
            "gamedata/armordefs.lua": "return {Heavy = {'A'}, old = {a = 99}}",
            "gamedata/movedefs.lua": "return {{name = 'BOAT'}, {name = 'TANK', footprintX = 3}}",
            "gamedata/sidedata.lua": "return {{name = 'Arm', startUnit = 'a'}}",
            POST: "UnitDefs.a.name = Spring.GetSideData()[1].sideName",
        }
    )
    unit = game.index.find("unit", "a")
    assert (unit.title, game.stats.armor_class(unit)) == ("arm", "heavy")
    assert game.references.linked(unit, "movementclass").value("footprintx") == 3
    assert game.why_ignored(game.index.named("moveclass", "boat")[0]).code == "unused-class"
    assert [side[:2] for side in game.sides.all] == [("Arm", "a")]


@pytest.mark.parametrize(
    ("given", "seen"),
    [({}, "2.5 1 nil easy"), ({"HP": "3", "off": "1"}, "3 1 1 easy")],
    ids=["defaults", "given"],
)
def test_mod_options(load, given, seen):
    files = {
        "ModOptions.lua": """return {{key = "HP", def = 2.5}, {key = "on", def = true}, {key = "off", def = false},
            {key = "mode", def = "easy"}, {key = "section"}}""",
        POST: """local o = Spring.GetModOptions()
            UnitDefs.a.name = table.concat({o.hp, o.on, tostring(o.off), o.mode}, " ")""",
    }
    assert load(FBI | files, mod_options=given).index.find("unit", "a").title == seen


def test_a_unit_needs_its_model_only_if_all_models_are_at_hand(load, write_mod):
    other = {"objects3d/other.3do": ""}
    mutator = FBI | other | {"modinfo.lua": "return {depend = {'Spring Cursors', 'Big Game v1'}}"}
    assert load(FBI).index.find("unit", "a")
    assert not load(FBI | other).index.find("unit", "a")
    assert load(mutator).index.find("unit", "a")
    assert [fault.message.count("'big game v1'") for fault in load(mutator).index.diagnostics] == [1]
    assert not load(mutator, base=write_mod(other)).index.find("unit", "a")


def test_a_base_lends_its_scripts(load, write_mod):
    base = write_mod(
        {POST: "for _, u in pairs(UnitDefs) do u.mass = 9 end", "units/b.lua": "return {b = {}}"}
    )
    units = load(FBI, base=base).index.loaded("unit").values()
    assert [(unit.key, unit.from_base, unit.value("mass")) for unit in units] == [
        ("a", False, 9),
        ("b", True, 9),
    ]


def test_text_is_utf8_with_latin1_for_other_bytes(load):
    files = {
        "units/é.fbi": "[UNITINFO]{name=Véhicule;}",
        "units/b.lua": b"return {b = {name = 'l\xe9ger \"\\n'}}",
        POST: "UnitDefs['é'].description = #UnitDefs['é'].name",
    }
    units = load(files).index.loaded("unit")
    assert (units["é"].texts(), units["é"].path) == ({"name": "Véhicule", "description": "9"}, "units/é.fbi")
    assert units["b"].title == 'léger "\n'


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ("return {\nb = {,}}", "lua-error", 2, "unexpected symbol"),
        ("local b\n\nreturn {b = b.c}", "lua-error", 3, "attempt to index"),
        ("\nerror({}) -- b", "lua-error", 2, "error raised with a table"),
        ("\nVFS.Include('b.lua')", "lua-error", 2, "no file 'b.lua'"),
        ("\ufeffreturn {b = {}}", "lua-error", 1, "byte order mark"),
        ("\nreturn {b = Spring.GetWind()}", "lua-unknown-call", 2, "Spring.GetWind"),
    ],
)
def test_an_error_in_a_definition_file_leaves_only_its_own_unknown(load, text, code, line, words):
    path = f"units/{'Long' * 20}/x.lua"
    game = load(FBI | {path: text})
    assert faults(game) == [(code, path, line)]
    assert words in game.index.diagnostics[0].message
    assert game.index.scripts[:3] == (True, False, {path})
    assert [game.index.may_define("unit", name) for name in ("b", "x", "other")] == [True, True, False]
    assert list(game.index.loaded("unit")) == ["a"]


@pytest.mark.parametrize(
    "script", [POST, "gamedata/defs.lua", "gamedata/movedefs.lua", "gamedata/unitdefs.lua"]
)
def test_an_error_in_a_step_leaves_everything_unknown(load, script):
    game = load(
        FBI | {script: "VFS.Include('lib.lua')", "lib.lua": "\nx = nil + 1", "units/b.lua": "return {b={}}"}
    )
    assert faults(game) == [("lua-error", "lib.lua", 2)]
    assert "no definition loads" in game.index.diagnostics[0].message
    assert game.index.scripts.failed
    assert game.index.may_define("weapon", "any")
    assert list(game.index.loaded("unit")) == ["a", "b"]


def test_what_depends_on_the_map_is_named(load):
    game = load(FBI | {POST: "\nUnitDefs.a.mass = Game.gravity + Game.gameSpeed"})
    assert (faults(game), game.index.find("unit", "a").value("mass")) == ([("lua-assumed", POST, 2)], 160)


def test_without_lua_figures_are_as_written_and_nothing_is_rejected(load):
    files = MODEL | {
        "units/a.fbi": "[UNITINFO]{canmove=1;maxvelocity=1;movementclass=tank;}",
        "units/b.lua": "return {b = {}}",
        "weapons/w.tdf": "[gun]{stockpile=1;reloadtime=60;}",
        "gamedata/movedefs.lua": "return {{name = 'tank'}}",
        "gamedata/weapondefs_post.lua": "",
    }
    game = load(files, lua=False)
    assert faults(game) == [("lua-not-run", "", 0)]
    assert (list(game.index.loaded("unit")), game.index.may_define("unit", "b")) == (["a"], True)
    assert game.index.find("weapon", "gun").value("reloadtime") == 60


@pytest.mark.parametrize(
    ("change", "runs_again"),
    [
        ({"luaui/widget.lua": "", "lib/unread.lua": "return 2", "unitpics/a.png": ""}, False),
        ({"lib/read.lua": "return 2"}, True),
        ({"lib/optional.lua": ""}, True),
        ({"features/new.tdf": ""}, True),
        ({"units/a.fbi": "[UNITINFO]{}"}, True),
    ],
)
def test_a_load_serves_another_version_unless_its_inputs_changed(load, change, runs_again):
    files = FBI | {
        POST: "UnitDefs.a.mass = VFS.Include('lib/read.lua') VFS.FileExists('lib/optional.lua')",
        "lib/read.lua": "return 1",
        "units/b.lua": "return {b = {}}",
    }
    old = load(files)
    unit = old.index.find("unit", "b")
    new = load(files | change, twin=old)
    assert (new.index.load is not old.index.load) == runs_again
    assert new.index.find("unit", "b") is unit


def test_a_damaged_lua_file_is_unknown_and_not_gone(load, tmp_path):
    archive = tmp_path / "game.sdz"
    with zipfile.ZipFile(archive, "w") as written:
        written.writestr("modinfo.lua", "return {}")
        written.writestr("units/a.lua", "return {a = {mass = 1}}")
        written.writestr("units/b.lua", "return {b = {}}")
    archive.write_bytes(archive.read_bytes().replace(b"mass = 1", b"mass = 2"))
    game = load(archive)
    assert faults(game) == [("lua-error", "units/a.lua", 0)]
    assert (list(game.index.loaded("unit")), game.index.may_define("unit", "a")) == (["b"], True)


@pytest.mark.parametrize(
    "text",
    [
        'local name = "a"\nlocal def = {\n  damage = { mass = 1 },\n  mass = 2,\n}\nreturn { [name] = def }',
        "return {\r\n  b = { mass = 1 }, --[[ a = {\r\n]] ['a'] = { x = '{ mass = ',\r\n  mass = 2 } }",
    ],
)
def test_a_keys_line_is_found_however_its_table_is_named(load, text):
    assert load({"units/a.lua": text}).index.find("unit", "a").node.field("mass").line == 4


def test_a_lone_file_goes_through_the_scripts_of_its_base(load, write_mod):
    base = write_mod(MODEL | {POST: "for _, unit in pairs(UnitDefs) do unit.mass = 9 end"})
    game = load(write_mod({"x.fbi": "[UNITINFO]{objectname=x;}"}) / "x.fbi", base=base)
    assert game.index.find("unit", "x").value("mass") == 9


@pytest.mark.parametrize("speed", [50, 37.5, 299.99])
def test_a_speed_comes_back_as_it_was_written(load, speed):
    game = load({"units/a.lua": f"return {{a = {{speed = {speed}}}}}"})
    assert game.stats.values(game.index.find("unit", "a"))["speed"] == speed
