"""An add-on changes one definition of its base, and nothing else."""

import pytest

from authoring.helpers import places, project, refusal, snapshot, unit, write
from tdfkit import build, explain, pack
from tdfkit.authoring.patches import patch_document
from tdfkit.authoring.provenance import inherited_from
from tdfkit.game.model import load_game
from tdfkit.operations.opening import open_mod

GAME = {
    "weapons/W.TDF": "// guns\n[EMG]{ID=1;range=180;[DAMAGE]{default=8;LAB=3;}}\n[LASER]{ID=2;  range=200;} // odd\n",
    "features/all/F.TDF": "[rock]{metal=1;}\n[tree]{energy=2;}\n",
    "gamedata/MOVEINFO.TDF": "[CLASS0]{Name=KBOT;MaxSlope=10;}\n[CLASS1]{Name=TANK;MaxSlope=20;}\n",
    "gamedata/SIDEDATA.TDF": "[SIDE0]{name=ARM;}\n[CANBUILD]{[LAB]{canbuild1=A;canbuild2=B;}[COM]{canbuild1=LAB;}}\n",
}
KINDS = ("weapon", "feature", "moveclass", "buildlist", "side")


def loaded(source, **options):
    with open_mod(source, **options) as mod:
        index = load_game(mod).index
        return {
            (kind, key, *path): value
            for kind in KINDS
            for key, found in index.loaded(kind).items()
            for path, value in [
                *(((key,), value) for key, value in found.texts().items()),
                *((("damage", key), value) for key, value in found.texts("damage").items()),
            ]
        }


def effect(tmp_path, files, dialect="ta"):
    """What differs in the game once the built add-on is installed; None for a value that is gone."""
    base = write(tmp_path / "game", GAME)
    build(project(tmp_path / "p", files, dialect), tmp_path / "out", base=base, lenient=True)
    before, after = loaded(base, dialect=dialect), loaded(tmp_path / "out", base=base, dialect=dialect)
    return {key: after.get(key) for key in before.keys() | after.keys() if before.get(key) != after.get(key)}


@pytest.mark.parametrize("dialect", ["ta", "spring"])
@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("weapons/A.TDF", "EMG: {$extends: EMG, range: 999}", {("weapon", "emg", "range"): "999"}),
        ("features/a.tdf", "Rock: {$extends: rock, metal: {$scale: 5}}", {("feature", "rock", "metal"): "5"}),
        (
            "gamedata/MOVEINFO.TDF",
            "TANK: {$extends: TANK, MaxSlope: 5}",
            {("moveclass", "tank", "maxslope"): "5"},
        ),
        (
            "gamedata/moveinfo.tdf",
            "CLASS0: {$extends: TANK, MaxSlope: 5}",
            {("moveclass", "tank", "maxslope"): "5"},
        ),
        (
            "gamedata/mine.tdf",
            "CLASS1: {$extends: CLASS1, MaxSlope: 5}",
            {("moveclass", "tank", "maxslope"): "5"},
        ),
        (
            "gamedata/MOVEINFO.TDF",
            "CLASS0: {$extends: TANK, Name: BIG}",
            {("moveclass", "big", "name"): "BIG", ("moveclass", "big", "maxslope"): "20"},
        ),
        (
            "gamedata/SIDEDATA.TDF",
            "CANBUILD: {LAB: {$extends: LAB, canbuild3: C}, NEW: {canbuild1: A}}",
            {("buildlist", "lab", "canbuild3"): "C", ("buildlist", "new", "canbuild1"): "A"},
        ),
        (
            "gamedata/lists.tdf",
            "LAB: {$extends: LAB, canbuild: {$remove: [a], $add: [C, D]}}",
            {("buildlist", "lab", f"canbuild{number}"): name for number, name in enumerate("BCD", 1)},
        ),
    ],
)
def test_a_patch_takes_effect_and_loses_nothing(tmp_path, dialect, path, text, expected):
    assert effect(tmp_path, {f"{path}.yaml": text}, dialect) == expected


def test_patches_share_a_copy_whose_other_bytes_stay(tmp_path):
    files = {
        "weapons/a.tdf.yaml": "EMG: {$extends: EMG, range: 9}\nOWN: {ID: 7}",
        "features/a.tdf.yaml": "rock: {$extends: rock, metal: 3}",
        "features/b.tdf.yaml": "tree: {$extends: tree, energy: 4}",
    }
    assert len(effect(tmp_path, files)) == 4
    built = {path: data for path, data in snapshot(tmp_path / "out").items() if data}
    assert set(built) == {"weapons/a.tdf", "weapons/W.TDF", "features/all/F.TDF"}
    assert built["weapons/W.TDF"].startswith(b"// guns\n")
    assert built["weapons/W.TDF"].endswith(b"[LASER]{ID=2;  range=200;} // odd\n")
    assert b"EMG" not in built["weapons/a.tdf"]


def test_two_patches_of_one_definition_are_refused(tmp_path):
    files = {f"gamedata/{name}.tdf.yaml": "TANK: {$extends: TANK}" for name in "ab"}
    found = refusal(project(tmp_path / "p", files), base=write(tmp_path / "game", GAME))
    assert places(found) == [("duplicate-patch", "gamedata/b.tdf.yaml", 1)]


def test_a_patch_of_a_table_that_the_project_replaces_is_refused(tmp_path):
    files = {
        "gamedata/a.tdf.yaml": "TANK: {$extends: TANK}",
        "gamedata/moveinfo.tdf.yaml": "CLASS0: {Name: X}",
    }
    folder, base = project(tmp_path / "p", files), write(tmp_path / "game", GAME)
    assert ("hidden-patch", "gamedata/a.tdf.yaml", 1) in places(refusal(folder, base=base))
    assert effect(tmp_path, {"gamedata/moveinfo.tdf.yaml": "KBOT: {$extends: KBOT}"}) == {}


def test_the_cases(cases, tmp_path):
    addon = cases / "addon"
    before = loaded(addon / "base")
    assert loaded(addon / "patch-weapon") == before | {("weapon", "emg", "range"): "999"}
    assert [value for key, value in loaded(addon / "scale-damage").items() if key not in before][-1] == "12"
    range_ = next(
        value for value in explain("EMG", addon / "patch-weapon").values if value.path == ("range",)
    )
    assert [(each.value, each.file) for each in range_.sources] == [
        ("999", "weapons/PATCH.TDF.yaml"),
        ("180", "weapons/WEAPONS.TDF"),
    ]


@pytest.mark.parametrize(("dialect", "air"), [("ta", "6"), ("kingdoms", "3")])
def test_a_section_is_scaled_as_a_whole(tmp_path, dialect, air):
    files = {
        "templates/t.yaml": "t: {DAMAGE: {default: 8, air: 3, own: 1}}",
        "units/a.fbi.yaml": "WEAPON1: {$extends: t, DAMAGE: {$scale: 2, own: 5}}",
    }
    with open_mod(project(tmp_path, files, dialect)) as mod:
        damage = mod.tree("units/a.fbi").find("WEAPON1", "DAMAGE")
        assert damage.values() == {"default": "16", "air": air, "own": "5"}
        assert [bool(inherited_from(mod, field)) for field in damage.fields()] == [True, True, False]


def test_a_value_is_inherited_through_another_units_override(tmp_path):
    files = {
        "templates/t.yaml": "t: {x: 1, y: 1, D: {}}",
        "units/a.fbi.yaml": unit("A", "$extends: t", "x: 2"),
        "units/b.fbi.yaml": unit("B", "$extends: A", "y: {$scale: 2}"),
    }
    with open_mod(project(tmp_path, files)) as mod:
        tree = mod.tree("units/b.fbi")
        assert [inherited_from(mod, tree.find("UNITINFO", key)) for key in "xyD"] == [
            "unit A",
            "",
            "template t",
        ]


@pytest.mark.parametrize(("kind", "name"), [("weapon", "EMG"), ("moveclass", "TANK"), ("buildlist", "LAB")])
def test_the_shortest_patch_changes_nothing(tmp_path, kind, name):
    with open_mod(write(tmp_path / "game", GAME)) as mod:
        path, text, _ = patch_document(mod, kind, name, load_game(mod).index.find(kind, name).path)
    assert effect(tmp_path, {path: text}) == {}
    assert any(snapshot(tmp_path / "out").values())


@pytest.mark.parametrize(("archive", "is_outranked"), [("rev31.gp3", True), ("totala1.hpi", False)])
def test_a_patch_that_a_stronger_archive_hides_is_named(tmp_path, archive, is_outranked):
    pack(write(tmp_path / "files", GAME), tmp_path / "game" / archive)
    folder = project(tmp_path / "p", {"weapons/a.tdf.yaml": "EMG: {$extends: EMG, range: 9}"})
    codes = [found.code for found in build(folder, tmp_path / "a.ufo", base=tmp_path / "game").diagnostics]
    assert ("outranked-file" in codes) == is_outranked


def test_patching_retail_changes_only_what_was_asked(corpus, tmp_path):
    files = {
        "weapons/mine.tdf.yaml": "EMG: {$extends: EMG, range: 999}",
        "features/mine.tdf.yaml": "armpw_dead: {$extends: armpw_dead, metal: 1}",
        "gamedata/mine.tdf.yaml": "TANKSH2: {$extends: TANKSH2, MaxSlope: 99}\n"
        "CANBUILD: {ARMLAB: {$extends: ARMLAB, canbuild: {$add: ARMFLASH}}}",
    }
    base = corpus / "ta/retail"
    built = build(project(tmp_path / "p", files), tmp_path / "a.ufo", base=base)
    assert [found.code for found in built.diagnostics] == ["overrides-base"] * 4
    before, after = loaded(base), loaded(tmp_path / "a.ufo", base=base)
    assert before.keys() <= after.keys()
    assert sorted(value for key, value in after.items() if before.get(key) != value) == [
        "1",
        "99",
        "999",
        "ARMFLASH",
    ]
