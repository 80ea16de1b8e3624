from tdfkit.game import trainz


def test_spring_goes_by_file_name_and_the_last_definition_wins(load):
    game = load(
        {
            "units/sub/Otter.fbi": "[UNITINFO]{UnitName=OTHER;"
            "Weapon2=gun;Weapon4=gun;Weapon6=far;TurnRate=9x;}",
            "weapons/a.tdf": "[GUN]{ID=1;range=1;}[FAR]{ID=1;}",
            "weapons/b/b.tdf": "[gun]{range=2;}",
        },
        "spring",
    )
    otter = game.index.find("unit", "OTTER")
    assert game.index.find("unit", "other") is None
    assert {slot: weapon.value("range") for slot, weapon in game.references.weapons(otter).items()} == {
        2: 2,
        4: 2,
    }
    assert list(game.stats.inert_keys(otter)) == ["weapon6"]
    assert game.references.units_reached("weapon", "far") == []
    assert game.why_ignored(game.index.definitions_in("weapons/a.tdf")[0]).by.path == "weapons/b/b.tdf"
    assert (otter.value("health"), otter.value("turnrate")) == (100, 0)


def test_spring_armour_figures_and_features(load, units):
    game = load(
        units(otter="Weapon1=gun;MaxVelocity=1.1;BuildTime=100;WorkerTime=40;")
        | {
            "Armor.txt": "[Light]{OTTER=99;ghost=1;}",
            "weapons/a.tdf": "[gun]{reloadtime=.5;burst=2;projectiles=3;"
            "[DAMAGE]{default=1.5;light=.5;}}[dud]{}",
            "features/a.tdf": "[rock]{indestructible=true;}[tree]{}",
        },
        "spring",
    )
    otter = game.index.find("unit", "otter")
    assert game.stats.armor_class(otter) == "light"
    assert game.references.units_reached("armor", "light") == [otter]
    assert game.stats.damage(game.index.find("weapon", "gun")) == {"default": 1.5, "light": 0.5}
    assert game.stats.damage(game.index.find("weapon", "dud")) == {"default": 1}
    assert {name: figure.value for name, figure in game.stats.figures(otter).items()} == {
        "dps": 18,
        "speed": 33,
    }
    assert game.stats.build_seconds(otter, otter).value == 2.5
    assert [game.stats.overrides(f)["reclaimable"] for f in game.index.definitions("feature")] == [
        False,
        True,
    ]


def test_spring_menus_have_no_gaps_or_limits(load, units):
    download = "".join(f"[E{n}]{{UNITMENU=lab;UNITNAME=c;}}" for n in (1, 1, 2, 3, 4, 5, 6))
    game = load(
        units(lab="", a="", b="", c="")
        | {
            "gamedata/sidedata.tdf": "[CANBUILD]{[LAB]{canbuild10=a;canbuild2=b;}}",
            "gamedata/moveinfo.tdf": "[CLASS0]{name=near;}[CLASS2]{name=far;}",
            "download/d.tdf": download,
        },
        "spring",
    )
    assert "".join(entry.unit for entry in game.menus.by_builder["lab"]) == "bacccccc"
    assert list(game.index.loaded("moveclass")) == ["near"]


def test_kingdoms_weapons_are_inline_and_menus_are_files(load, units):
    archer = """[UNITINFO]{unitname=ARCHER;damagecategory=Human;}
        [WEAPON2]{name=Bow;[DAMAGE]{default=100;monarch=0.29;}} [EXPLODEAS]{}"""
    game = load(
        units(KEEP="", SCOUT="")
        | {
            "units/archer.fbi": archer,
            "canbuild/keep/archer.tdf": "[Menu]{Priority=10;}",
            "canbuild/keep/scout.tdf": "[Menu]{Priority=9;}",
            "canbuild/keep/ghost.tdf": "[Menu]{}",
        },
        "kingdoms",
    )
    unit = game.index.find("unit", "archer")
    [(slot, bow)] = game.references.weapons(unit).items()
    assert (slot, bow.name, bow.owner) == (2, "ARCHER.WEAPON2", unit)
    assert game.stats.damage(bow) == {"default": 100, "monarch": 28}
    assert game.references.units_reached("weapon", "archer.explodeas") == [unit]
    assert game.stats.armor_class(unit) == "human"
    assert game.stats.figures(bow) == {}
    assert [entry.unit for entry in game.menus.by_builder["keep"]] == ["scout", "archer"]


def test_trainz_assets_match_across_versions(load):
    table = "kuid-table\n{\n  0 <kuid:-3:7>\n  lib <kuid2:5:6:2>\n  1 <kuid:bad>\n}\n"
    game = load(
        {
            "new/config.txt": f'kuid <kuid2:700:12:2>\nusername "Hut"\n{table}',
            "old/config.txt": "kuid <KUID:700:12>\n",
        },
        "trainz",
    )
    asset = game.index.find("asset", "700:12")
    assert (asset.path, asset.title) == ("new/config.txt", "Hut")
    assert [(d.kuid, d.name) for d in trainz.dependencies(asset)] == [((-3, 7, 0), None), ((5, 6, 2), "lib")]
    assert game.index.leftovers(asset.path) == []
