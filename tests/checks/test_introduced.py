import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdfkit.checks.introduced import introduced_findings
from tdfkit.game.model import load_game
from tdfkit.operations.diff import diff
from tdfkit.operations.opening import Upload, open_mod

UNIT = "[UNITINFO]{UnitName=A;(c)\nWeapon1=GUN;\ncanmove=yes;\nx=1;x=2;}"
GUNS = "[GUN]{ID=1;}\n[BOW]{ID=2;range=1O;a=1;a=2;}"
MOD = {"units/A.fbi": UNIT, "weapons/a.tdf": GUNS, "gamedata/help.tdf": "[A]{a=1;a=2;}"}


@pytest.fixture
def change(write):
    def change(new, old=MOD):
        report = diff(
            write(old), write({path: text for path, text in (old | new).items() if text is not None})
        )
        return [(found.code, found.file) for found in report.introduced], report.fixed

    return change


def test_a_finding_survives_shifted_lines_and_a_move(change):
    moved = {
        "weapons/a.tdf": "[GUN]{ID=1;}",
        "weapons/b.tdf": "\n\n[bow]\n{\nID=2;\na=1;\na=2;\nRange=1O;\n}",
    }
    renamed = {"gamedata/help.tdf": None, "gamedata/los.tdf": MOD["gamedata/help.tdf"]}
    assert change(moved | renamed | {"units/A.fbi": "// new\n" + UNIT}) == ([], 0)


def test_a_change_breaks_a_file_that_it_does_not_touch(change):
    assert change({"weapons/a.tdf": GUNS.replace("GUN", "GUN2")}) == ([("unknown-weapon", "units/A.fbi")], 0)


def test_the_same_fault_in_another_unit_is_new(change):
    new = {"units/A.fbi": UNIT.replace("yes", "1"), "units/B.fbi": "[UNITINFO]{UnitName=B;(c)canmove=yes;}"}
    assert change(new) == ([("word-for-flag", "units/B.fbi")], 1)


def test_breaking_a_file_fixes_nothing(change):
    assert change({"weapons/a.tdf": GUNS[:-1]}) == ([("unclosed-section", "weapons/a.tdf")], 0)


BROKEN = MOD | {"weapons/a.tdf": "[GUN]{ID=1;\n[BOW]{ID=2;\nrange=1O;\na=1;a=2;}\n[AXE]{ID=3;\n}"}
REPAIRED = BROKEN["weapons/a.tdf"].replace("ID=1;", "ID=1;}")


def test_repairing_a_file_introduces_none_of_its_old_findings(change):
    assert change({"weapons/a.tdf": REPAIRED}, BROKEN)[0] == []


@pytest.mark.parametrize(
    ("old", "new", "introduced"),
    [
        ("ID=3;\n", "ID=3;\nrange=1O;\n", ("dirty-number", "weapons/a.tdf")),  # a line that BOW has too
        ("ID=3;", "", ("no-weapon-id", "weapons/a.tdf")),
        ("ID=3;", "ID=2;", ("weapon-id-taken", "weapons/a.tdf")),
        ("[GUN]", "[GUN2]", ("unknown-weapon", "units/A.fbi")),
    ],
)
def test_a_repair_hides_no_new_finding(change, old, new, introduced):
    assert change({"weapons/a.tdf": REPAIRED.replace(old, new)}, BROKEN)[0] == [introduced]


def test_turning_a_rule_on_introduces_nothing(change):
    assert change({"tdfkit.yaml": "lint: {unknown-key: error}"}) == ([], 0)


NAMES = st.sampled_from(["aa", "bb", "cc"])
DIGITS = st.sampled_from("012")


def fields(**choices):
    return st.fixed_dictionaries({}, optional=choices).map(
        lambda d: "".join(f"{k}={v};\n" for k, v in d.items())
    )


def sections(names, body, most=3):
    pairs = st.lists(st.tuples(names, body), min_size=1, max_size=most)
    return pairs.map(lambda found: "".join(f"[{name}]\n{{\n{text}}}\n" for name, text in found))


UNITS = sections(
    st.just("UNITINFO"),
    fields(
        unitname=NAMES, weapon1=NAMES, corpse=NAMES, movementclass=NAMES, soundcategory=NAMES, objectname=NAMES,
        builder=DIGITS, footprintx=DIGITS, yardmap=st.just("oo"), maxdamage=st.sampled_from(["1", "1x"]),
    ),
    most=2,
)  # fmt: skip
WEAPONS = sections(
    NAMES, st.tuples(fields(id=DIGITS, model=NAMES), NAMES).map(lambda p: f"{p[0]}[DAMAGE]{{{p[1]}=1;}}")
)
FEATURES = sections(NAMES, fields(featuredead=NAMES, burnweapon=NAMES, object=NAMES))
MENUS = sections(st.just("E"), fields(unitmenu=NAMES, unitname=NAMES, button=DIGITS))
CONTENTS = {
    **dict.fromkeys(["units/aa.fbi", "units/bb.fbi", "units/cc.fbi"], UNITS),
    **dict.fromkeys(["weapons/a.tdf", "weapons/b.tdf"], WEAPONS),
    **dict.fromkeys(["features/a.tdf", "features/x/b.tdf"], FEATURES),
    **dict.fromkeys(["download/a.tdf", "download/b.tdf", "canbuild/aa/bb.tdf"], MENUS),
    **dict.fromkeys(
        ["objects3d/aa.3do", "objects3d/bb.3do", "scripts/aa.cob", "scripts/bb.cob"], st.just("")
    ),
    "gamedata/moveinfo.tdf": sections(DIGITS.map("CLASS".__add__), fields(name=NAMES, footprintx=DIGITS)),
    "gamedata/sound.tdf": sections(NAMES, st.just("")),
    "armor.txt": sections(NAMES, st.just("")),
    "gamedata/sidedata.tdf": st.tuples(
        sections(DIGITS.map("SIDE".__add__), fields(commander=NAMES)),
        sections(NAMES, fields(canbuild1=NAMES, canbuild2=NAMES)),
    ).map(lambda parts: f"{parts[0]}[CANBUILD]{{{parts[1]}}}"),
    "maps/m.ota": NAMES.map(
        lambda n: (
            f"[GlobalHeader]{{[Schema 0]{{Type=Easy;MeteorWeapon={n};MeteorRadius=1;MeteorDensity=1;"
            f"MeteorDuration=1;MeteorInterval=1;[units]{{[u]{{Unitname={n};XPos=x;}}[v]{{XPos=x;}}}}}}}}"
        )
    ),
}


@st.composite
def versions(draw):
    old = draw(st.fixed_dictionaries(CONTENTS))
    for path in draw(st.lists(st.sampled_from(sorted(old)), max_size=4, unique=True)):
        del old[path]
    new = dict(old)
    for path in draw(st.lists(st.sampled_from(sorted(CONTENTS)), min_size=1, max_size=3, unique=True)):
        edit = draw(
            st.sampled_from(["write", "write", "tweak", "tweak", "delete", "move", "respell", "repair"])
        )
        if edit == "write" or path not in old:
            new[path] = draw(CONTENTS[path])
        elif edit == "tweak":
            for value in draw(st.permutations(list(re.finditer("=([^;]*);", old[path]))))[:1]:
                new[path] = old[path][: value.start(1)] + draw(NAMES | DIGITS) + old[path][value.end(1) :]
        elif edit == "repair":
            old[path] += "[open]{"
        elif edit == "delete":
            del new[path]
        else:
            new[path.upper() if edit == "respell" else path.replace(".", "z.")] = new.pop(path)
    return old, new


def upload(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in sorted(files, key=str.lower):
            archive.writestr(path, files[path])
    data.seek(0)
    return Upload("mod.zip", data)


BASE = {
    "weapons/b.tdf": "[aa]{id=1;}",
    "weapons/z.tdf": "[zz]{id=2;}",
    "units/cc.fbi": "[UNITINFO]{unitname=cc;}",
}


@pytest.mark.parametrize("dialect", ["ta", "spring", "kingdoms"])
@settings(max_examples=80)
@given(versions(), st.booleans())
def test_checking_what_changed_equals_linting_both_sides_whole(dialect, pair, over_base):
    old, new = pair
    changed = [path for path in old if old[path] != new.get(path)]
    results = []
    for paths in (changed, None):
        mods = [
            open_mod(upload(side), dialect=dialect, base=upload(BASE) if over_base else None) for side in pair
        ]
        with mods[0] as before, mods[1] as after:
            found, fixed = introduced_findings(load_game(before), load_game(after), paths)
        results.append((sorted((d.code, d.file, d.severity, d.message) for d in found), fixed))
    assert results[0] == results[1]


def test_the_same_holds_for_real_commits(corpus):
    for pair in sorted((corpus / "pairs").iterdir()):
        with open_mod(pair / "before") as old, open_mod(pair / "after") as new:
            changed = [path for path in old.paths if new.find(path) == path and old.differs(path, new, path)]
            part, whole = (
                introduced_findings(load_game(old), load_game(new), paths) for paths in (changed, None)
            )
        assert part == whole, pair.name


def test_a_repair_can_show_that_a_file_never_held_its_namesake():
    files = {
        "units/lab.fbi": "[UNITINFO]{unitname=lab;builder=1;}",
        "units/bb.fbi": "[UNITINFO]{unitname=cc;}",
        "gamedata/sidedata.tdf": "[CANBUILD]{[lab]{canbuild1=bb;}}",
    }
    broken = files | {"units/bb.fbi": files["units/bb.fbi"] + "[open]{"}
    with open_mod(upload(broken)) as old, open_mod(upload(files)) as new:
        found, _ = introduced_findings(load_game(old), load_game(new), ["units/bb.fbi"])
    assert "unknown-unit" in [fault.code for fault in found]
