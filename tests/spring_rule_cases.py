"""For each of Spring's rules, a mod that breaks it and no other."""

MODEL = {"objects3d/a.s3o": ""}
UNIT = {"units/a.fbi": "[UNITINFO]{objectname=a;}"}
POST = "gamedata/unitdefs_post.lua"

CASES = [
    ("spring", "rejected-unit", {"units/a.fbi": "[UNITINFO]{objectname=a;buildtime=0;}"}),
    ("spring", "rejected-unit", MODEL | {"units/a.fbi": "[UNITINFO]{objectname=a;canmove=1;maxvelocity=1;}"}),
    ("spring", "armor-twice", UNIT | {"armor.txt": "[light]{a=1;}[heavy]{a=1;}"}),
    ("spring", "armor-not-a-list", UNIT | {"gamedata/armordefs.lua": "return {heavy = {a = 99}}"}),
    ("spring", "menu-without-builder", UNIT | {"download/a.tdf": "[E]{unitname=a;}"}),
    ("spring", "missing-game", UNIT | {"modinfo.tdf": "[MOD]{Depend0=game.sdz;}"}),
    ("spring", "lua-error", UNIT | {POST: "x = = 1"}),
    ("spring", "lua-unknown-call", UNIT | {POST: "Spring.GetWind()"}),
    ("spring", "lua-assumed", UNIT | {POST: "x = Game.gravity"}),
]
