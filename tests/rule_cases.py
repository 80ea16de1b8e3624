"""For each rule, small mods that have its fault and no other. (c) stands for the Copyright line.

Under the key "base" are the files of the game beneath the mod.
"""

import spring_rule_cases


def unit(keys="", name="OTTER"):
    return {f"units/{name}.fbi": f"[UNITINFO]\n{{\nUnitName={name};(c)MaxDamage=1;\n{keys}\n}}"}


def weapons(text):
    return {"weapons/guns.tdf": text}


def ota(*schemas):
    return {"maps/Bay.ota": f"[GlobalHeader]{{{''.join(schemas)}}}"}


def schema(name="Schema 0", starts=(1, 2), kind="Network 1", extra=""):
    specials = "".join(f"[s{i}]{{specialwhat=StartPos{n};XPos=9;ZPos=9;}}" for i, n in enumerate(starts))
    return f"[{name}]{{Type={kind};[specials]{{{specials}}}{extra}}}"


def entries(*pairs, button=None):
    sections = (
        f"[E]{{UNITMENU={b};UNITNAME={u};MENU=3;BUTTON={button or i};}}" for i, (b, u) in enumerate(pairs)
    )
    return {"download/a.tdf": "".join(sections)}


def canbuild(keys):
    return {"gamedata/sidedata.tdf": f"[CANBUILD]{{[YARD]{{{keys}}}}}"}


def rule_on(name):
    return {"tdfkit.yaml": f"lint:\n  {name}: note\n"}


def page(number, *units):
    buttons = (
        f"[GADGET{i}]{{[COMMON]{{id=1;name={name};xpos={i * 64};ypos=27;width=64;height=64;commonattribs=4;}}}}"
        for i, name in enumerate(units)
    )
    return {f"guis/YARD{number}.gui": "".join(buttons)}


YARD_ALONE = unit("Builder=1;", "YARD")
YARD = YARD_ALONE | unit()
TANKS = {"gamedata/moveinfo.tdf": "[CLASS0]{Name=TANK2;FootprintX=2;FootprintZ=2;}"}
TERRAIN = {"maps/Bay.tnt": b"\0 \0\0\2\0\0\0\2\0\0\0"}  # 32 pixels square
SHOWER = "MeteorWeapon=ROCK;MeteorRadius=1;MeteorDensity=1;MeteorDuration=1;MeteorInterval=1;"
GUN = weapons("[GUN]{ID=1;}")

CASES = [
    ("bom", {"gamedata/help.tdf": b"\xef\xbb\xbf[A]{b=1;}"}),
    ("repeated-section", {"gamedata/help.tdf": "[A]{b=1;}[A]{b=2;}"}),
    ("repeated-key", unit("Name=A;Name=B;")),
    ("missing-semicolon", unit("Name=A\nSide=B;")),
    ("extra-semicolon", unit("Name=A;;Side=B;")),
    ("semicolon-after-section", {"gamedata/help.tdf": "[A]{[B]{};[C]{d=1;}"}),
    ("missing-equals", {"gamedata/help.tdf": "[A]{b=1;};"}),
    ("stray-brace", {"gamedata/help.tdf": "[A]{b=1;}}"}),
    ("no-hit-points", {"units/A.fbi": "[UNITINFO]{UnitName=A;(c)}"}),
    ("no-damage", weapons("[GUN]{ID=1;range=9;}")),
    ("no-damage", weapons("[GUN]{ID=1;[DAMAGE]{}default=5;}")),
    ("no-builder", unit() | {"base": YARD_ALONE | entries(("YARD", "YARD"))}),
    ("no-such-button", YARD | entries(("YARD", "OTTER"), button=6)),
    ("no-such-button", YARD | {"download/a.tdf": "[E]{UNITMENU=YARD;UNITNAME=OTTER;MENU=1;BUTTON=0;}"}),
    ("page-gap", YARD | page(1, "OTTER") | page(3, "OTTER")),
    ("unknown-unit", YARD | page(1, "OTTER", "OTER")),
    ("menu-button-taken", YARD | page(1, "OTTER") | page(2, "YARD") | entries(("YARD", "OTTER"))),
    ("missing-model", unit() | {"base": {"objects3d/mole.3do": "", **GUN}}),
    ("missing-picture", unit() | {"unitpics/mole.pcx": "", "base": {"unitpics/vole.pcx": "", **GUN}}),
    ("missing-sound", weapons("[BOW]{ID=2;soundhit=thud;}") | {"base": {"sounds/bang.wav": "", **unit()}}),
    ("hides-base", weapons("[BOW]{ID=2;}") | {"base": GUN}),
    ("base-wins", {"weapons/more.tdf": "[GUN]{ID=2;}", "base": GUN}),
    ("overrides-base", weapons("[GUN]{ID=1;name=Big;}") | {"base": GUN}),
    ("invented-key", {"tdfkit.yaml": "project: 1", "weapons/a.tdf.yaml": "GUN:\n  ID: 1\n  flavour: mint\n"}),
    ("unread-file", unit() | {"units/old/A.fbi": "[UNITINFO]{}"}),
    ("missing-section", {"units/A.fbi": "[UNITINF]{}"}),
    ("key-outside-section", {"weapons/X.TDF": "range=1;"}),
    ("missing-section", {"maps/A.ota": "[Header]{}"}),
    ("unknown-weapon", unit("Weapon1=GUM;") | GUN),
    ("unknown-weapon", ota(schema(extra=SHOWER))),
    ("unknown-feature", unit("Corpse=heap;")),
    ("unknown-feature", {"features/a.tdf": "[A]{featuredead=b;}"}),
    ("unknown-movement-class", unit("MovementClass=TANK3;") | TANKS),
    ("unknown-sound-category", unit("SoundCategory=TNAK;") | {"gamedata/sound.tdf": "[TANK]{}"}),
    ("unknown-unit", YARD | entries(("YARD", "OTER"))),
    ("unknown-unit", YARD | canbuild("canbuild1=OTER;")),
    ("unknown-unit", {"gamedata/sidedata.tdf": "[SIDE0]{commander=BOSS;}"}),
    ("unknown-unit", ota(schema(extra="[units]{[u0]{Unitname=X;}[u1]{Unitname=x;}}"))),
    ("unknown-damage-target", unit() | weapons("[GUN]{ID=1;[DAMAGE]{default=1;otter=2;oter=3;}}")),
    ("missing-model", unit("Objectname=otter2;") | {"objects3d/OTTER.3DO": ""}),
    ("missing-script", unit() | {"scripts/mole.cob": ""}),
    ("script-name", unit("Objectname=mole;") | {"Scripts/MOLE.COB": ""}),
    ("duplicate-unit", unit() | {"units/A.fbi": "[UNITINFO]{UnitName=otter;(c)MaxDamage=2;}", **rule_on("file-name")}),
    ("duplicate-name", weapons("[GUN]{ID=1;}[gun]{ID=2;}")),
    ("duplicate-name", weapons("[GUN]{ID=1;}[gun]{ID=1;}")),
    ("duplicate-name", {"features/a.tdf": "[A]{}", "features/b.tdf": "[a]{}"}),
    ("no-weapon-id", weapons("[GUN]{}")),
    ("weapon-id-taken", weapons("[GUN]{ID=1;}[BOW]{ID=01;}")),
    ("weapon-id-range", weapons("[GUN]{ID=256;}")),
    ("weapon-id-zero", weapons("[GUN]{ID=0;}")),
    ("no-unit-name", {"units/A.fbi": "[UNITINFO]{(c)MaxDamage=1;}"}),
    ("file-name", {"units/A.fbi": "[UNITINFO]{UnitName=B;(c)MaxDamage=1;}"}),
    ("copyright-gate", unit("Copyright=Mine;") | {"tdfkit.yaml": "lint:\n  repeated-key: off"}),
    ("version-gate", unit("Version=4;")),
    ("unread-class", {"gamedata/moveinfo.tdf": "[CLASS32]{Name=A;}"}),
    ("unread-side", {"gamedata/sidedata.tdf": "[SIDE0]{}[SIDE2]{}"}),
    ("misspelt-key", unit("MaxDamge=1;")),
    ("misspelt-key", unit("crusisealt=1;")),
    ("unknown-key", unit("Flavour=1;") | rule_on("unknown-key")),
    ("unread-key", unit("TEDClass=TANK;") | rule_on("unread-key")),
    ("dirty-number", unit("BuildTime=1,000;")),
    ("dirty-number", weapons("[GUN]{ID=1;range=;}")),
    ("dirty-number", weapons("[GUN]{ID=1;[DAMAGE]{default=1O;}}")),
    ("fraction-dropped", unit("BuildCostMetal=40.5;")),
    ("word-for-flag", unit("canmove=true;")),
    ("value-wraps", unit("TurnRate=70000;")),
    ("value-wraps", unit("canmove=2;")),
    ("name-cut", unit(f"Category={'WORD ' * 25};")),
    ("text-cut", unit(f"Name={'x' * 32};")),
    ("several-categories", unit("NoChaseCategory=VTOL SHIP;")),
    ("set-by-class", unit("MovementClass=tank2;FootprintX=3;FootprintZ=2;") | TANKS),
    ("unread-weapon", unit("Weapon4=GUN;") | GUN),
    ("zero-rate", unit("BMcode=1;MaxVelocity=1;TurnRate=9;")),
    ("yardmap-size", unit("FootprintX=2;FootprintZ=2;YardMap=oo o;")),
    ("yardmap-cell", unit("FootprintX=1;FootprintZ=2;YardMap=oox;")),
    ("mobile-yardmap", unit("BMcode=1;YardMap=o;") | rule_on("mobile-yardmap")),
    ("unknown-builder", unit() | canbuild("canbuild1=OTTER;canbuild2=OTTER;")),
    ("not-a-builder", unit() | entries(("OTTER", "OTTER"))),
    ("menu-incomplete", YARD | entries(("YARD", ""))),
    ("menu-gap", YARD | canbuild("canbuild1=OTTER;canbuild3=OTTER;")),
    ("menu-sixth-section", YARD | entries(*[("YARD", "OTTER")] * 6)),
    ("menu-full", YARD | canbuild("".join(f"canbuild{n}=OTTER;" for n in range(1, 33)))),
    ("menu-button-taken", YARD | entries(("YARD", "OTTER"), ("YARD", "YARD"), button=2)),
    ("no-schema", ota()),
    ("schema-name", ota(schema(), schema("Schema1"))),
    ("schema-gap", ota(schema(), schema("Schema 2"))),
    ("schema-type", ota(schema(kind="Network1"))),
    ("meteor-defaults", ota(schema(extra="MeteorWeapon=rock;MeteorRadius=90;"))),
    ("invalid-player", unit() | ota(schema(extra="[units]{[u]{Unitname=OTTER;Player=11;}}"))),
    ("schema-shadowed", ota(schema(kind="Easy"), schema("Schema 1", kind="easy"))),
    ("no-start-positions", ota(schema(starts=()))),
    ("start-position-gap", ota(schema(starts=(1, 3)))),
    ("start-position-taken", ota(schema(starts=(0, 1, 2)))),
    ("start-position-outside", ota(schema().replace("XPos=9", "XPos=40", 1)) | TERRAIN),
    ("unnamed-item", ota(schema(extra="[features]{[f0]{XPos=1;ZPos=1;}}"))),
    ("unplaced-feature", ota(schema(extra="[features]{[f0]{Featurename=rock;XPos=1;}}"))),
]  # fmt: skip
KUID = "kuid <kuid:7:1>\n"
OTHER_DIALECTS = [
    ("spring", "no-model", {"units/a.fbi": "[UNITINFO]{}"}),
    ("spring", "dirty-number", {"units/a.fbi": "[UNITINFO]{objectname=a;sightdistance=12abc;canmove=true;}"}),
    ("spring", "unread-weapon", {"units/a.fbi": "[UNITINFO]{objectname=a;weapon5=GUN;}"} | GUN),
    ("spring", "unknown-damage-target", {"armor.txt": "[HEAVY]{}"} | weapons("[A]{[DAMAGE]{heavy=1;heavvy=2;}}")),
    ("spring", "missing-model", {"units/a.fbi": "[UNITINFO]{objectname=b;}", "objects3d/a.s3o": ""}),
    ("kingdoms", "dirty-number", {"units/a.fbi": "[UNITINFO]{unitname=a;maxdamage=1;}[WEAPON1]{reloadtime=slow;}"}),
    ("kingdoms", "unknown-unit", unit(name="a") | {"canbuild/a/b.tdf": "[Menu]{}"}),
    ("kingdoms", "no-schema", ota()),
    ("trainz", "malformed-kuid", {"config.txt": "kuid <kuid2:7:1:128>\n"}),
    ("trainz", "malformed-kuid", {"config.txt": KUID + "kuid-table {\n0 <kuid:7>\n}\n"}),
    ("trainz", "no-kuid", {"config.txt": 'kind "scenery"\n'}),
    ("trainz", "duplicate-name", {"a/config.txt": KUID, "b/config.txt": KUID, "c/config.txt": "kuid <kuid2:7:1:1>"}),
    ("trainz", "unquoted-string", {"config.txt": KUID + "kind big scenery\n"}),
    ("spring", "yardmap-size", {"units/a.fbi": "[UNITINFO]{objectname=a;footprintx=2;footprintz=2;yardmap=oyo;}"}),
    ("trainz", "bad-key", {"config.txt": KUID + "Mass 5\n"}),
    ("trainz", "trailing-blank", {"config.txt": KUID + 'a "load2 "\ndescription-de "x "\nstring-table {\nb "y "\n}\nc "http://a\\b"'}),
]  # fmt: skip
ALL_CASES = [("ta", *case) for case in CASES] + OTHER_DIALECTS + spring_rule_cases.CASES
