"""The engine's own rules, which hold with or without an interpreter."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lupa import lua51

import tdfkit
from tdfkit.game.spring.lua_tables import ListLayout, key_order, lua_table

STARTS_LUA = {"gamedata/featuredefs_pre.lua": ""}


def versions(load, cases, name, kind="weapon", key="gun"):
    games = [load(cases / "spring" / name / side) for side in ("old", "new")]
    return [(game, game.index.find(kind, key)) for game in games]


@pytest.mark.parametrize(("case", "ratio"), [("dps-frames", 1), ("dps-frames2", 2), ("dps-beam-burst", 1)])
def test_damage_per_second_goes_by_frames(load, cases, case, ratio):
    old, new = (game.stats.figures(gun)["dps"].value for game, gun in versions(load, cases, case))
    assert new == old * ratio


def test_no_shot_comes_until_the_salvo_ends(load, cases):
    assert [
        game.stats.figures(gun)["dps"].value for game, gun in versions(load, cases, "dps-long-salvo")
    ] == [200] * 2


def test_armour(load, cases):
    game = load(cases / "spring/armor-twice")
    assert game.stats.armor_class(game.index.find("unit", "tank")) == "heavy"
    game = load(cases / "spring/damage-by-unit")
    assert game.stats.damage(game.index.find("weapon", "gun")) == {"default": 100, "heavy": 10}


def test_an_unknown_weapon_ends_the_list_from_slot_five(load, cases):
    slots = [
        max(game.references.weapons(tank))
        for game, tank in versions(load, cases, "unknown-weapon5", "unit", "tank")
    ]
    assert slots == [6, 4]


def test_a_class_in_another_letter_case_is_dropped_with_its_unit(load, cases):
    (_, old), (game, new) = versions(load, cases, "moveclass-case", "unit", "tank")
    assert (bool(old), new) == (True, None)
    assert "letter case" in game.why_ignored(game.index.named("unit", "tank")[0]).message


def test_defaults_and_bounds(load, cases):
    assert [gun.value("craterareaofeffect") for _, gun in versions(load, cases, "aoe-default")] == [0, 12]
    assert {gun.value("soundstartvolume") for _, gun in versions(load, cases, "volume-default")} == {1, -1}
    assert tdfkit.catalog(cases / "spring/footprint-zero/mod")["units"][0]["values"]["footprintx"] == 1


def test_only_spaces_split_categories(load, cases):
    counts = [
        len(tank.value("category")) for _, tank in versions(load, cases, "category-tab", "unit", "tank")
    ]
    assert sorted(counts) == [1, 2]


def test_the_second_weapons_named_key_is_erased_first(load, cases):
    old, new = (tank.texts() for _, tank in versions(load, cases, "wsec", "unit", "tank"))
    assert old == new


@pytest.mark.parametrize(
    ("case", "code"),
    [
        ("download-no-unitmenu", "menu-without-builder"),
        ("rejected-unit", "rejected-unit"),
        ("no-moveclass", "rejected-unit"),
    ],
)
def test_what_the_engine_refuses_is_an_error(cases, case, code):
    assert [found.code for found in tdfkit.lint(cases / "spring" / case) if found.severity == "error"] == [
        code
    ]


@pytest.mark.parametrize(("keys", "cost"), [("maxdamage=%d;", 1), ("health=%d;", 0)])
def test_spring_raises_what_recoil_takes_or_rejects(load, keys, cost):
    game = load({"units/a.fbi": "[UNITINFO]{%s}" % (keys % 5), "units/b.fbi": "[UNITINFO]{%s}" % (keys % 0)})
    assert game.stats.value(game.index.find("unit", "a"), "buildcostmetal") == cost
    assert game.why_ignored(game.index.named("unit", "b")[0]).disputed == bool(cost)


NAMES = st.text("abcdefgh_0123456789", min_size=1, max_size=40)


@given(st.lists(NAMES, unique=True, max_size=40))
def test_keys_come_in_luas_order(keys):
    lua = lua51.LuaRuntime()
    table = lua.eval("function(keys) local t = {} for _, k in ipairs(keys) do t[k] = 1 end return t end")
    assert key_order(keys) == list(table(lua.table(*keys)))


@given(st.integers(0, 20), st.lists(st.none() | st.integers(1, 40), max_size=8))
def test_insertion_among_gaps_is_luas(length, positions):
    lua = lua51.LuaRuntime()
    insert, theirs, ours = lua.eval("table.insert"), lua.table(), lua_table(["old"] * length)
    for _ in range(length):
        insert(theirs, "old")
    layout = ListLayout(ours)
    for value, position in enumerate(positions):
        insert(theirs, *([position] if position else []), value)
        layout.insert(position, value)
    assert ours == dict(theirs.items())


ENTRY = st.tuples(
    st.sampled_from("abc"), st.sampled_from(["", "aftername=a;", "menu=2;button=1;", "menu=3;button=0;"])
)
FLAGS = st.lists(
    st.sampled_from(
        "stockpile=1 dropped=1 manualbombsettings=0 lineofsight=1 rendertype=4 color=2 color=200 reloadtime=.3 "  # noqa: SIM905
        "areaofeffect=9 beamweapon=false ballistic=true model=laser".split()
    )
)


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(ENTRY, max_size=6), st.lists(FLAGS, min_size=5, max_size=5), st.booleans())
def test_the_rules_give_the_same_with_an_interpreter(load, entries, weapons, own_weapon):
    files = {
        f"units/{name}.fbi": "[UNITINFO]{objectname=a;weapon2=w0;wsec_badtargetcategory=x;soundcategory=s;}"
        for name in "abc"
    }
    files |= {
        "objects3d/a.3do": "",
        "units/a.fbi": "[UNITINFO]{objectname=A;weapon1=w1;init_cloaked=1;movementclass=T;description=: x;}",
        "units/sub/a.fbi": "[UNITINFO]{objectname=a;movementclass=U;weapon2=w0;wsec_badtargetcategory=x;}",
        "units/z.fbi": f"[UNITINFO]{{objectname=a;{'[weapondefs]{[own]{}}' * own_weapon}}}",
        "units/unseen.fbi": "[UNITINFO]{objectname=gone;movementclass=V;}",
        "gamedata/moveinfo.tdf": "[CLASS0]{name=T;}[CLASS1]{name=U;}[CLASS2]{name=V;}",
        "armor.txt": "[heavy]{a=1;}",
        "gamedata/sound.tdf": "[S]{ok1=a;ok=b;}",
        "gamedata/sidedata.tdf": "[SIDE0]{commander=a;}[CANBUILD]{[a]{canbuild2=a;canbuild1=B;canbuild7=d;}}",
        "download/d.tdf": "".join(
            f"[E{n}]{{unitmenu=A;unitname={u};{at}}}" for n, (u, at) in enumerate(entries)
        ),
        "weapons/w.tdf": "".join(f"[W{n}]{{{';'.join(keys)};}}" for n, keys in enumerate(weapons) if keys),
    }

    def loaded(game):
        texts = {
            (d.kind, d.key): d.texts() for kind in game.index.kinds for d in game.index.loaded(kind).values()
        }
        entries = sorted(game.menus.entries, key=lambda entry: bool(entry.ignored))
        return texts, [(e.unit, e.ignored and e.ignored.code) for e in entries]

    plain, scripted = load(files), load(files | STARTS_LUA)
    assert (plain.index.scripts.ran, scripted.index.scripts.ran) == (False, True)
    assert loaded(plain) == loaded(scripted)
