"""A diff checks only what a change can affect. It must find what linting both versions whole would."""

import io
import re
import zipfile
from contextlib import ExitStack

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rule_cases import ALL_CASES
from tdfkit.checks.introduced import introduced_findings
from tdfkit.checks.registry import rules_for
from tdfkit.checks.scopes import whole_mod
from tdfkit.game.model import load_game
from tdfkit.operations.opening import Upload, open_mod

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


ALL_ON = "lint:\n" + "".join(
    f"  {code}: note\n" for code in {r.code for r in rules_for() if r.level == "off"}
)


def twins(old, new):
    """Loaded as a diff loads them."""
    identical = old.unchanged(new, set(old.paths).intersection(new.paths))
    game = load_game(old)
    return game, load_game(new, twin=game, identical=identical)


def assert_same_as_whole(old, new, dialect, base=None):
    changed = [path for path in old if old[path] != new.get(path)]
    is_project = any(path.endswith(".tdf.yaml") for path in old)
    sources = [upload(files | {"tdfkit.yaml": ALL_ON + "project: 1\n" * is_project}) for files in (old, new)]
    with ExitStack() as stack:
        base = base and stack.enter_context(open_mod(upload(base), dialect=dialect))
        mods = [stack.enter_context(open_mod(source, dialect=dialect, base=base)) for source in sources]
        for before, after in (mods, mods[::-1]):
            results = []
            for paths in (changed, None):
                games = twins(before, after) if paths is not None else (load_game(before), load_game(after))
                found, fixed = introduced_findings(*games, paths)
                results.append((sorted((d.code, d.file, d.severity, d.message) for d in found), fixed))
            assert results[0] == results[1], (old, new)


@pytest.mark.parametrize("dialect", ["ta", "spring", "kingdoms"])
@settings(max_examples=40, phases=[Phase.generate])  # shrinking two mods takes minutes
@given(versions(), st.booleans())
def test_checking_what_changed_equals_linting_both_sides_whole(dialect, pair, over_base):
    assert_same_as_whole(*pair, dialect, BASE if over_base else None)


def small_edits(files):
    """The files without each one in turn, and with each value and section name altered in turn."""
    for path, text in files.items():
        yield {other: files[other] for other in files if other != path}
        if isinstance(text, bytes):
            yield files | {path: text.replace(b"\2", b"\7")}
        elif len(files) > 1:
            for word in list(re.finditer(r"(?<=[=\[])\w+", text))[:8]:
                yield files | {path: f"{text[: word.start()]}7{text[word.end() :]}"}


@pytest.mark.parametrize("rule", rules_for(), ids=[rule.check.__name__ for rule in rules_for()])
def test_the_scope_of_every_rule_covers_what_it_reads(rule):
    cases = [case for case in ALL_CASES if case[1] == rule.code and case[0] in (rule.dialects or case[:1])]
    assert cases or rule.scope is whole_mod, "a rule with a narrower scope needs a case in rule_cases.py"
    for dialect, _, files in cases:
        base, files = files.get("base"), {path: files[path] for path in files if path != "base"}
        for edited in small_edits(files):
            assert_same_as_whole(files, edited, dialect, base)


def test_the_same_holds_when_a_repair_lets_spring_load_again():
    files = {"units/a.fbi": "[UNITINFO]{objectname=a;weapon1=gone;}", "download/a.tdf": "[E]{unitname=a;}"}
    assert_same_as_whole(files, files | {"download/a.tdf": files["download/a.tdf"] + "[open]{"}, "spring")


def test_the_same_holds_for_real_commits(corpus):
    for pair in sorted((corpus / "pairs").iterdir()):
        with open_mod(pair / "before") as old, open_mod(pair / "after") as new:
            changed = [path for path in old.paths if new.find(path) == path and old.differs(path, new, path)]
            part = introduced_findings(*twins(old, new), changed)
            whole = introduced_findings(load_game(old), load_game(new), None)
        assert part == whole, pair.name
