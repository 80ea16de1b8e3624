"""Small mods to change, and ways to look at the result."""

import csv
import io
import shutil
from pathlib import Path

import tdfkit
from tdfkit.operations.table import render_table, table

EXAMPLES = Path(__file__).parents[2] / "examples"
COPYRIGHT = "Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;"


def unit(name, body):
    lines = "".join(f"\t{line.strip()}\r\n" for line in f"UnitName={name};|{COPYRIGHT}|{body}".split("|"))
    return f"[UNITINFO]\r\n\t{{\r\n{lines}\t}}\r\n"


def page(*names):
    gadgets = [f"[GADGET0]{{[COMMON]{{id=0;name=HEADER;}}totalgadgets={len(names)};}}\r\n"]
    for index, name in enumerate(names):
        place = f"xpos={index % 2 * 64};ypos={27 + index // 2 * 64};width=64;height=64;"
        gadgets.append(f"[GADGET{index + 1}]{{[COMMON]{{id=1;name={name};{place}commonattribs=4;}}}}\r\n")
    return "".join(gadgets)


TA = {
    "units/TANK.FBI": unit(
        "TANK",
        "Name=Tank; // the first|Side=ARM;|Objectname=TANK;|BuildCostMetal = 125 ;|MaxDamage=900;|BMcode=1;|"
        "MaxVelocity=1.125;|BrakeRate=.04;|TurnRate=500;|Category=ARM  TANK;|Weapon1=Gun;|Corpse=tank_dead;|"
        "SoundCategory=TANK;|UnitNumber=7;",
    ),
    "units/SCOUT.FBI": unit(
        "SCOUT",
        "Name=Éclaireur;|Description==1+1;|Side=CORE;|BuildCostMetal=10;|MaxDamage=1;|maxdamage=80;|BMcode=1;|"
        "MaxVelocity=2.5;|BrakeRate=0.125;|TurnRate=900;|Category=CORE;|Weapon1=GUN;|ShootMe=1;",
    ),
    "units/LAB.FBI": unit(
        "LAB",
        "Name=Lab;|Side=ARM;|Objectname=LAB;|BuildCostMetal=1500;|MaxDamage=2000;|Builder=1;|WorkerTime=90;",
    ),
    "weapons/GUNS.TDF": (
        "// Guns\r\n[GUN]\r\n\t{\r\n\tID=1;\r\n\tturret=1;\r\n\trange=200;\r\n\treloadtime=.5;\r\n"
        "\t[DAMAGE]\r\n\t\t{\r\n\t\tdefault=45;\r\n\t\ttank=15; /* armoured */\r\n\t\t}\r\n\t}\r\n\r\n"
        "[BOMB]\r\n\t{\r\n\tID=2;\r\n\t[DAMAGE]\r\n\t\t{\r\n\t\tdefault=500;\r\n\t\t}\r\n\t}\r\n"
    ),
    "features/corpses/DEAD.TDF": (
        "[tank_dead]\r\n\t{\r\n\tobject=tank_dead;\r\n\tmetal=100;\r\n\tfeaturedead=tank_heap;\r\n\t}\r\n"
        "[tank_heap]\r\n\t{\r\n\tobject=tank_dead;\r\n\tmetal=50;\r\n\t}\r\n"
    ),
    "gamedata/SIDEDATA.TDF": (
        "[SIDE0]\r\n\t{\r\n\tname=ARM;\r\n\tcommander=LAB;\r\n\t}\r\n"
        "[CANBUILD]\r\n\t{\r\n\t[LAB]\r\n\t\t{\r\n\t\tcanbuild1=TANK;\r\n\t\t}\r\n\t}\r\n"
    ),
    "gamedata/SOUND.TDF": "[TANK]\r\n\t{\r\n\t}\r\n",
    "guis/LAB1.GUI": page("TANK", *["IGPATCH"] * 5),
    "download/SCOUT.TDF": (
        "[MENUENTRY1]\r\n\t{\r\n\tUNITMENU=LAB;\r\n\tMENU=2;\r\n\tBUTTON=1;\r\n\tUNITNAME=SCOUT;\r\n\t}\r\n"
    ),
    "maps/Raid.ota": (
        "[GlobalHeader]{KillUnitType=Tank, 3;[Schema 0]{Type=Easy;"
        "[units]{[unit0]{Unitname=TANK;InitialMission=w 10,a TANK,b SCOUT 2;}}}}"
    ),
    "camps/useonly/Raid.tdf": "[TANK]{}\r\n[LAB]{}\r\n",
    "ai/default.txt": "// TANK first\r\nWeight TANK 2\r\nlimit tank 10\r\nWeight TANKER 3\r\n",
    "scripts/tank.cob": "tank script",
    "scripts/scout.cob": "scout script",
    "scripts/lab.cob": "lab script",
    "objects3d/tank.3do": "tank model",
    "objects3d/tank_dead.3do": "wreck model",
    "objects3d/scout.3do": "scout model",
    "objects3d/lab.3do": "lab model",
    "unitpics/TANK.PCX": "picture",
    "anims/LAB1.GAF": "\0\0TANK\0\0\0",
}

SPRING = {
    "modinfo.lua": "return {name = 'Test'}",
    "units/tank.fbi": (
        "[UNITINFO]\n{\n\tname=Tank;\n\tobjectName=t.s3o;\n\tmaxDamage=900;\n"
        "\tbuildCostMetal=100;\n\tweapon1=gun;\n}\n"
    ),
    "units/lab.fbi": (
        "[UNITINFO]\n{\n\tname=Lab;\n\tobjectName=l.s3o;\n\tmaxDamage=2000;\n"
        "\tbuilder=1;\n\tworkerTime=90;\n}\n"
    ),
    "units/drone.lua": "return {drone = {name = 'Drone', objectName = 'd.s3o', maxDamage = 50, decoyFor = 'tank'}}",
    "weapons/guns.tdf": "[gun]\n{\n\trange=200;\n\t[DAMAGE]\n\t{\n\t\tdefault=45;\n\t\theavy=15;\n\t}\n}\n",
    "armor.txt": "[heavy]\n{\n\ttank=1;\n}\n",
    "gamedata/sidedata.tdf": "[CANBUILD]\n{\n\t[lab]\n\t{\n\t\tcanbuild1=tank;\n\t}\n}\n",
    "gamedata/unitdefs_post.lua": (
        "for _, ud in pairs(UnitDefs) do ud.sightdistance = 500; ud.buildcostmetal = (ud.buildcostmetal or 1) * 2 end"
    ),
    "scripts/tank.cob": "script",
}

KINGDOMS = {
    "units/archer.fbi": (
        "[UNITINFO]\n{\nunitname = ARCHER;\nbuildcost = 100;\nmaxdamage = 500;\nobjectname = ARCHER;\n}\n"
        "[WEAPON1]\n{\nrange = 500;\n[DAMAGE]\n{\ndefault = 100;\nhuman = 0.5;\n}\n}\n"
    ),
    "units/keep.fbi": "[UNITINFO]\n{\nunitname = KEEP;\nmaxdamage = 5000;\nbuilder = 1;\n}\n",
    "unitscb/archer.fbi": (
        "[UNITINFO]\n{\nunitname = ARCHER;\nbuildcost = 90;\nmaxdamage = 500;\nobjectname = ARCHER;\n}\n"
    ),
    "canbuild/keep/archer.tdf": "[Menu]\n{\nPriority = 1;\n}\n",
}

TRAINZ = {
    "bridge/config.txt": 'kuid <kuid2:10:1:3>\nkind "scenery"\nusername "Bridge"\ntrainz-build 3.7\nmass 100\n',
    "bridge/mesh.im": "mesh",
    "yard/config.txt": 'kuid <kuid:10:12>\nkind "scenery"\nusername "Yard"\nkuid-table\n{\n  0 <kuid:10:1>\n}\n',
}


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode("windows-1252") if isinstance(text, str) else text)
    return folder


def contents(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in files
        if ".tdfkit" not in path.parts
    }


def example_project(folder):
    return Path(shutil.copytree(EXAMPLES / "yaml-mod", folder / "guard"))


def built(project, output):
    tdfkit.build(project, output, lenient=True)
    return contents(output)


def changed_fields(report):
    return {(c.id, ".".join(f.path).lower()): (f.old, f.new) for c in report.changes for f in c.fields}


def value(mod, name, column, kind="unit", **options):
    return table(mod, kind=kind, where=f"id = '{name}'", columns=[column], **options).rows[0][1]


def exported_rows(mod, **choices):
    text = render_table(table(mod, **choices), "csv").decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def as_csv(rows, separator=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def upload(sheet):
    return tdfkit.Upload("sheet", io.BytesIO(sheet.encode() if isinstance(sheet, str) else sheet))


def codes(error):
    return [diagnostic.code for diagnostic in error.value.diagnostics]
