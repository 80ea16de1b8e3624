import pytest

COPYRIGHT = "Copyright=Copyright 2020 Humongous Entertainment. All rights reserved.;"


def verdicts(game, kind):
    return [
        (found.name, (why := game.why_ignored(found)) and why.code) for found in game.index.definitions(kind)
    ]


def names(definitions):
    return [found.name for found in definitions]


def test_weapon_table(load):
    game = load(
        {
            "weapons/a.tdf": "[OLD]{ID=5;[DAMAGE]{default=1;otter=7;mole=8;}}"
            "[TWIN]{ID=9;} [NOID]{} [BIG]{ID=256;}",
            "weapons/b.tdf": "[NEW]{ID=5;[DAMAGE]{default=2;mole=3;}} [twin]{ID=8;range=1;}",
        }
    )
    assert verdicts(game, "weapon") == [
        ("OLD", "weapon-id-taken"),
        ("TWIN", "duplicate-name"),
        ("NOID", "no-weapon-id"),
        ("BIG", "weapon-id-range"),
        ("NEW", None),
        ("twin", None),
    ]
    assert game.index.find("weapon", "old") is None
    assert game.index.find("weapon", "Twin").value("range") == 1
    assert game.index.find("weapon", "new").value("range") == 32767
    assert game.stats.damage(game.index.find("weapon", "new")) == {"default": 2, "mole": 3, "otter": 7}
    assert game.why_ignored(
        game.index.named("weapon", "old")[0]
    ).disputed  # its damage against the otter lives on


def test_a_unit_fires_three_slots_and_never_weapon_zero(load, units):
    files = units(OTTER="Weapon1=ZERO;Weapon2=nothing;Weapon3=gun;Weapon4=GUN;")
    game = load(files | {"weapons/w.tdf": "[ZERO]{ID=0;}[GUN]{ID=1;}"})
    assert {
        slot: w.name for slot, w in game.references.weapons(game.index.find("unit", "otter")).items()
    } == {3: "GUN"}
    assert [doubt.code for doubt in game.index.doubts(game.index.find("weapon", "zero"))] == [
        "weapon-id-zero"
    ]


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        (COPYRIGHT + "Version=3.1;", []),
        (COPYRIGHT + "Version=3.2;", ["version-gate"]),
        (COPYRIGHT.lower(), ["copyright-gate"]),
        (COPYRIGHT + "UnitName=MOLE;", ["file-name"]),
    ],
)
def test_a_unit_that_fails_a_gate_is_still_loaded(load, units, keys, codes):
    index = load(units(OTTER=keys)).index
    [unit] = index.loaded("unit").values()
    assert [doubt.code for doubt in index.doubts(unit)] == codes


def test_of_two_units_the_one_in_the_file_of_that_name_is_taken(load, units):
    game = load(units(A="UnitName=OTTER;", OTTER="}[UNITINFO]{UnitName=LATE;"))
    assert game.index.find("unit", "otter").path == "units/OTTER.fbi"
    assert verdicts(game, "unit") == [
        ("OTTER", "duplicate-name"),
        ("OTTER", None),
        ("LATE", "repeated-section"),
    ]


def test_defaults_follow_other_keys(load, units):
    unit = load(units(OTTER="MaxVelocity=1.2;CloakCost=30.9;")).index.find("unit", "otter")
    assert unit.value("objectname") == "OTTER"
    assert unit.value("cloakcostmoving") == 30
    assert unit.stored("moverate1") == 2 * 78643
    assert unit.stored("standingmoveorder") == 2
    assert unit.stored("madeup") is None
    assert unit.stored("badslope") is None  # its default is disputed


def test_a_movement_class_replaces_the_units_own_terrain_keys(load, units):
    classes = (
        "[CLASS7]{Name=TANK;FootprintX=7;}[CLASS2]{Name=tank;FootprintX=2;MaxSlope=30;MaxWaterSlope=20;}"
    )
    files = units(
        OTTER="MovementClass=Tank;FootprintX=5;MaxWaterDepth=3;", MOLE="MovementClass=FAR;FootprintX=5;"
    )
    game = load(files | {"gamedata/MOVEINFO.TDF": classes + "[CLASS32]{Name=FAR;}"})
    otter, mole = game.index.find("unit", "otter"), game.index.find("unit", "mole")
    assert verdicts(game, "moveclass") == [
        ("TANK", "duplicate-name"),
        ("tank", None),
        ("FAR", "unread-class"),
    ]
    values = game.stats.overrides(otter)
    assert (values["footprintx"], values["maxwaterdepth"], values["maxslope"]) == (2, 10000, 20)
    assert set(game.stats.inert_keys(otter)) == {"footprintx", "maxwaterdepth"}
    assert (game.stats.overrides(mole)["footprintx"], game.stats.inert_keys(mole)) == (5, {})
    assert names(game.references.units_reached("moveclass", "TANK")) == ["OTTER"]


def test_an_unknown_sound_category_is_an_index(load, units):
    files = units(A="SoundCategory=loud;", B="SoundCategory=typo;", C="SoundCategory=1;", D="")
    game = load(files | {"gamedata/sound.tdf": "[QUIET]{}[LOUD]{}"})
    assert names(game.references.units_reached("sound", "quiet")) == ["B", "D"]
    assert names(game.references.units_reached("sound", "loud")) == ["A", "C"]


def test_wreck_chains_resolve_both_ways(load, units):
    features = {
        "features/all/a.tdf": "[dead]{featuredead=HEAP;}[heap]{featuredead=dead;burnweapon=fire;}",
        "features/all/b.tdf": "[heap]{featuredead=other;}",
    }
    game = load(units(OTTER="Corpse=Dead;", MOLE="Name=heap;") | features)
    assert game.index.find("feature", "heap").path == "features/all/a.tdf"
    assert names(game.references.units_reached("weapon", "fire")) == ["OTTER"]
    assert names(game.references.wrecks(game.index.find("unit", "otter"))) == ["dead", "heap"]
    assert names(game.references.units_reached("feature", "heap")) == ["OTTER"]


def entries(*pairs, extra=""):
    return "".join(f"[ANY]{{UNITMENU={builder};UNITNAME={unit};{extra}}}" for builder, unit in pairs)


def test_menu_rules(load, units):
    download = entries(("lab", "b"), ("A", "B"), ("NONE", "B"), ("LAB", "NONE"), extra="MENU=259;BUTTON=-1;")
    game = load(
        units(LAB="Builder=1;", A="", B="", C="")
        | {
            "gamedata/sidedata.tdf": "[CANBUILD]{[LAB]{canbuild2=A;canbuild1=NONE;canbuild4=C;}}",
            "download/x.tdf": download + entries(("LAB", "A"), ("LAB", "C")),
        }
    )
    assert [(entry.unit, entry.ignored and entry.ignored.code) for entry in game.menus.entries] == [
        ("NONE", "unknown-unit"),
        ("A", None),
        ("C", "menu-gap"),
        ("b", None),
        ("B", "not-a-builder"),
        ("B", "unknown-builder"),
        ("NONE", "unknown-unit"),
        ("A", None),
        ("C", "menu-sixth-section"),
    ]
    assert (game.menus.by_builder["lab"][1].page, game.menus.by_builder["lab"][1].button) == (3, 255)
    assert game.menus.builders == {"a": ["lab"], "b": ["lab"]}
    assert game.why_ignored(game.index.definitions_in("download/x.tdf")[5]).code == "menu-sixth-section"


def test_a_menu_ends_at_31_units(load, units):
    listed = "".join(f"canbuild{n + 1}=U{n};" for n in range(30))
    game = load(
        units(LAB="Builder=1;", **{f"U{n}": "" for n in range(32)})
        | {
            "gamedata/sidedata.tdf": f"[CANBUILD]{{[LAB]{{{listed}}}}}",
            "download/x.tdf": entries(("LAB", "U30"), ("LAB", "U31")),
        }
    )
    assert len(game.menus.by_builder["lab"]) == 31
    assert game.menus.entries[-1].ignored.code == "menu-full"


def test_figures(load, units):
    weapons = """
        [GUN]{ID=1;turret=1;reloadtime=.43;burst=3;energypershot=2;areaofeffect=9;[DAMAGE]{default=8;}}
        [BOMB]{ID=2;dropped=1;reloadtime=1;burst=3;[DAMAGE]{default=5;}}
        [BIG]{ID=3;turret=1;commandfire=1;reloadtime=1;[DAMAGE]{default=900;}}
        [STUN]{ID=4;turret=1;paralyzer=1;reloadtime=1;[DAMAGE]{default=900;}}"""
    files = units(
        OTTER="Weapon1=GUN;Weapon2=BOMB;Weapon3=BIG;MaxVelocity=1.5;BuildTime=900;",
        LAB="WorkerTime=119;",
        SLOW="WorkerTime=29;",
    )
    game = load(files | {"weapons/w.tdf": weapons})

    def figures(kind, name):
        return {key: figure.value for key, figure in game.stats.figures(game.index.find(kind, name)).items()}

    assert figures("weapon", "gun") == {"blast_radius": 4, "dps": 60, "energy_per_second": 5}
    assert figures("weapon", "stun") == {}
    assert figures("unit", "otter") == {"dps": 65, "speed": 45}
    otter = game.index.find("unit", "otter")
    assert game.stats.build_seconds(otter, game.index.find("unit", "lab")).value == 10
    assert game.stats.build_seconds(otter, game.index.find("unit", "slow")) is None
