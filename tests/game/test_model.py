def test_the_base_lies_beneath_the_mod(load, units):
    base = units(OTTER="MaxDamage=1;", MOLE="Weapon1=GUN;") | {"weapons/w.tdf": "[GUN]{ID=1;}"}
    game = load({"UNITS/otter.FBI": "[UNITINFO]{UnitName=OTTER;MaxDamage=2;Weapon1=gun;}"}, base=base)
    assert [(unit.name, unit.from_base) for unit in game.index.definitions("unit")] == [
        ("OTTER", False),
        ("MOLE", True),
    ]
    assert game.index.find("unit", "otter").value("maxdamage") == 2
    assert [unit.name for unit in game.references.units_reached("weapon", "gun")] == ["MOLE", "OTTER"]


def test_a_clash_with_the_base_is_disputed(load):
    game = load({"weapons/mine.tdf": "[MINE]{ID=1;}"}, base={"weapons/w.tdf": "[GUN]{ID=1;}"})
    reason = game.why_ignored(game.index.definitions_in("weapons/mine.tdf")[0])
    assert (reason.by.name, reason.disputed) == ("GUN", True)


def test_a_renamed_folder_replaces_the_bases(load):
    base = {"weapons/w.tdf": "[GUN]{ID=1;}", "features/all/f.tdf": "[rock]{}"}
    game = load({"weaponM/mine.tdf": "[MINE]{ID=1;}", "UnitsM/a.fbi": "[UNITINFO]{}"}, base=base)
    assert (list(game.index.loaded("weapon")), list(game.index.loaded("feature"))) == (["mine"], ["rock"])


def test_an_unreadable_file_defines_nothing_and_the_rest_loads(load, units):
    game = load(units(OTTER="") | {"weapons/bad.tdf": "[A]{ID=1;}[B]{ID=2;", "weapons/empty.tdf": ""})
    assert [file.path for file in game.index.unreadable()] == ["weapons/bad.tdf"]
    assert (list(game.index.loaded("unit")), game.index.definitions("weapon")) == (["otter"], [])


def test_leftovers_are_what_no_definition_covers(load, units):
    sidedata = "top=1;[SIDE0]{}[GENERAL]{}[CANBUILD]{stray=1;[LAB]{}}[CANBUILD]{[LATE]{}}"
    game = load(units(OTTER="}[EXTRA]{") | {"gamedata/sidedata.tdf": sidedata})
    assert [node.name for node in game.index.leftovers("units/OTTER.fbi")] == ["EXTRA"]
    assert [node.name for node in game.index.leftovers("gamedata/sidedata.tdf")] == [
        "top",
        "GENERAL",
        "stray",
        "CANBUILD",
    ]


def test_a_look_up_finds_names_that_the_bytes_spell_differently(load):
    game = load(
        {
            "units/a.fbi": "[UNITINFO]{UnitName=Öl/**/x;Corpse=Tas É;}",
            "units/bare.fbi": "[UNITINFO]{}",
            "features/f.tdf": "[tas É]{}",
        }
    )
    assert game.index.find("unit", "Öl    X") is not None
    assert game.index.find("unit", "BARE") is not None
    assert len(game.references.units_reached("feature", game.index.find("feature", "TAS É").name)) == 1


def test_twins_share_files_but_not_verdicts(load):
    old = load({"weapons/a.tdf": "[A]{ID=1;}", "weapons/b.tdf": "[B]{ID=2;}"})
    files = {"weapons/a.tdf": "[A]{ID=1;}", "weapons/b.tdf": "[B]{ID=1;}"}
    new = load(files, twin=old, identical={"weapons/a.tdf"})
    [before], [after] = old.index.definitions_in("weapons/a.tdf"), new.index.definitions_in("weapons/a.tdf")
    assert before is after
    assert (old.why_ignored(before), new.why_ignored(after).code) == (None, "weapon-id-taken")


def test_a_wreck_reaches_the_units_whose_chains_lead_to_it(load, units):
    features = "[a]{featuredead=b;}[b]{featuredead=a;burnweapon=FIRE;}[c]{}"
    game = load(units(OTTER="Corpse=a;", MOLE="Corpse=B;", NEWT="Corpse=c;") | {"features/f.tdf": features})
    for name in (("feature", "a"), ("feature", "b"), ("weapon", "fire")):
        assert [unit.name for unit in game.references.units_reached(*name)] == ["MOLE", "OTTER"]
