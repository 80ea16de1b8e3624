import pytest

from tdfkit.game.model import load_game
from tdfkit.operations.opening import open_mod


def test_the_base_lies_beneath_the_mod(load, units):
    base = units(OTTER="MaxDamage=1;", MOLE="Weapon1=GUN;") | {"weapons/w.tdf": "[GUN]{ID=1;}"}
    game = load({"UNITS/otter.FBI": "[UNITINFO]{UnitName=OTTER;MaxDamage=2;Weapon1=gun;}"}, base=base)
    assert [(unit.name, unit.from_base) for unit in game.definitions("unit")] == [
        ("OTTER", False),
        ("MOLE", True),
    ]
    assert game.find("unit", "otter").value("maxdamage") == 2
    assert [unit.name for unit in game.units_reached("weapon", "gun")] == ["MOLE", "OTTER"]


def test_a_clash_with_the_base_is_disputed(load):
    game = load({"weapons/mine.tdf": "[MINE]{ID=1;}"}, base={"weapons/w.tdf": "[GUN]{ID=1;}"})
    reason = game.definitions_in("weapons/mine.tdf")[0].ignored
    assert (reason.by.name, reason.disputed) == ("GUN", True)


def test_a_renamed_folder_replaces_the_bases(load):
    base = {"weapons/w.tdf": "[GUN]{ID=1;}", "features/all/f.tdf": "[rock]{}"}
    game = load({"weaponM/mine.tdf": "[MINE]{ID=1;}", "UnitsM/a.fbi": "[UNITINFO]{}"}, base=base)
    assert (list(game.loaded("weapon")), list(game.loaded("feature"))) == (["mine"], ["rock"])


def test_an_unreadable_file_defines_nothing_and_the_rest_loads(load, units):
    game = load(units(OTTER="") | {"weapons/bad.tdf": "[A]{ID=1;}[B]{ID=2;", "weapons/empty.tdf": ""})
    assert [file.path for file in game.unreadable()] == ["weapons/bad.tdf"]
    assert (list(game.loaded("unit")), game.definitions("weapon")) == (["otter"], [])


def test_leftovers_are_what_no_definition_covers(load, units):
    sidedata = "top=1;[SIDE0]{}[GENERAL]{}[CANBUILD]{stray=1;[LAB]{}}[CANBUILD]{[LATE]{}}"
    game = load(units(OTTER="}[EXTRA]{") | {"gamedata/sidedata.tdf": sidedata})
    assert [node.name for node in game.leftovers("units/OTTER.fbi")] == ["EXTRA"]
    assert [node.name for node in game.leftovers("gamedata/sidedata.tdf")] == [
        "top",
        "GENERAL",
        "stray",
        "CANBUILD",
    ]


def test_a_search_finds_names_that_the_bytes_spell_differently(load):
    game = load(
        {
            "units/a.fbi": "[UNITINFO]{UnitName=Öl/**/x;Corpse=Tas É;}",
            "units/bare.fbi": "[UNITINFO]{}",
            "features/f.tdf": "[tas É]{}",
        }
    )
    assert game.find("unit", "Öl    X") is not None
    assert game.find("unit", "BARE") is not None
    assert len(game.units_reached("feature", game.find("feature", "TAS É").name)) == 1


def test_a_look_up_parses_only_the_files_that_match(load, units, monkeypatch):
    files = units(OTTER="Weapon1=GUN;", MOLE="", NEWT="") | {
        "weapons/w.tdf": "[GUN]{}",
        "weapons/x.tdf": "[X]{}",
    }
    game = load(files, "spring")
    parsed, parse = set(), game.mod.tree
    monkeypatch.setattr(game.mod, "tree", lambda path, *data: parsed.add(path) or parse(path, *data))
    assert game.find("weapon", "gun").ignored is None
    assert len(game.units_reached("weapon", "gun")) == 1
    assert parsed == {"units/OTTER.fbi", "weapons/w.tdf"}


def test_twins_share_files_but_not_verdicts(load):
    old = load({"weapons/a.tdf": "[A]{ID=1;}", "weapons/b.tdf": "[B]{ID=2;}"})
    files = {"weapons/a.tdf": "[A]{ID=1;}", "weapons/b.tdf": "[B]{ID=1;}"}
    new = load(files, twin=old, identical={"weapons/a.tdf"})
    [before], [after] = old.definitions_in("weapons/a.tdf"), new.definitions_in("weapons/a.tdf")
    assert before.node is after.node
    assert (before.ignored, after.ignored.code) == (None, "weapon-id-taken")


@pytest.mark.parametrize("name", ["ta/retail", "spring/rota"])
def test_searching_agrees_with_the_index(corpus, name):
    with open_mod(corpus / name) as mod:
        indexed = load_game(mod)
        for _ in range(100):
            indexed.referrers("weapon", "")
        for kind in ("unit", "weapon", "feature", "moveclass", "sound"):
            loaded = indexed.loaded(kind)
            assert loaded
            for key in sorted(loaded)[:: len(loaded) // 6 + 1]:
                fresh = load_game(mod)
                assert fresh.find(kind, key).node == loaded[key].node
                reached = [[unit.key for unit in game.units_reached(kind, key)] for game in (fresh, indexed)]
                assert reached[0] == reached[1]
