import pytest

import tdfkit
from editing.mods import SPRING, TA, built, changed_fields, codes, contents, unit, value, write
from tdfkit.editing.plan import Plan
from tdfkit.operations.changing import change_mod
from tdfkit.operations.set_values import set_values


def replaced(path, old, new):
    assert TA[path].count(old) == 1
    return {path: TA[path].replace(old, new).encode("windows-1252")}


@pytest.mark.parametrize(
    ("edits", "old", "new"),
    [
        (["BuildCostMetal*=1.1"], "= 125 ;", "= 138 ;"),
        (["buildcostmetal/=2"], "= 125 ;", "= 63 ;"),
        (["buildcostmetal+=5", "buildcostmetal*=2"], "= 125 ;", "= 260 ;"),
        (["brakerate*=1.1"], "=.04;", "=0.044;"),
        (["maxdamage -= 100"], "=900;", "=800;"),
        (["Name=Big Tank"], "=Tank; //", "=Big Tank; //"),
        (["Category+=LEVEL1 tank"], "ARM  TANK;", "ARM TANK LEVEL1;"),
        (["Category-=tank"], "ARM  TANK;", "ARM;"),
        (["radardistance+=300"], "=7;\r\n", "=7;\r\n\tRadarDistance=300;\r\n"),
        (["ShootMe=true"], "=7;\r\n", "=7;\r\n\tShootMe=1;\r\n"),
    ],
)
def test_only_the_value_changes(shared_mod, edits, old, new):
    assert set_values(shared_mod, edits, ids="tank", dry_run=True).files == replaced(
        "units/TANK.FBI", old, new
    )


def test_a_value_that_comes_out_the_same_keeps_its_spelling(shared_mod):
    edits = ["brakerate*=1", "Category+=ARM", "radardistance+=0"]
    assert set_values(shared_mod, edits, ids="TANK", dry_run=True).files == {}


def test_the_repeat_that_the_game_reads_is_edited_and_all_are_removed(shared_mod):
    result = set_values(shared_mod, "MaxDamage*=2", ids="SCOUT", dry_run=True)
    assert result.files == replaced("units/SCOUT.FBI", "=80;", "=160;")
    result = set_values(shared_mod, remove="MaxDamage", ids="SCOUT", dry_run=True, force=True)
    assert result.files == replaced("units/SCOUT.FBI", "\tMaxDamage=1;\r\n\tmaxdamage=80;\r\n", "")


def test_every_damage_entry_of_every_weapon_is_scaled(mod):
    result = set_values(mod, "DAMAGE.**=1.1", kind="weapon", where="1")
    assert changed_fields(result.diff) == {
        ("GUN", "damage.default"): ("45", "50"),
        ("GUN", "damage.tank"): ("15", "17"),
        ("BOMB", "damage.default"): ("500", "550"),
    }
    assert result.written
    assert value(mod, "BOMB", "damage.default", "weapon") == 550


def test_a_definition_without_the_key_is_left_out_and_named(shared_mod):
    result = set_values(shared_mod, "range*=2", kind="weapon", where="1", dry_run=True)
    assert changed_fields(result.diff) == {("GUN", "range"): ("200", "400")}
    assert [note.message for note in result.notes] == ["'range*=2' leaves out BOMB, where it is not written"]


@pytest.mark.parametrize(
    ("edit", "choices", "code", "words"),
    [
        ("MaxDamage", {}, "bad-edit", "is not an edit"),
        ("MaxDamage=lots", {}, "bad-edit", "not a number"),
        ("MaxDamage*=1,1", {}, "bad-edit", "no commas"),
        ("MaxDamage+=10%", {}, "bad-edit", "*=1.1"),
        ("MaxDamage/=0", {}, "bad-edit", "zero"),
        ("Name=caf\udce9", {}, "bad-edit", "encoding"),
        ("Name*=2", {}, "bad-edit", "text"),
        ("ShootMe=2", {}, "bad-edit", "switch"),
        ("dps=5", {}, "bad-edit", "derived"),
        ("UnitName=X", {}, "bad-edit", "use rename"),
        ("MaxDamge=5", {}, "unknown-key", "did you mean 'maxdamage'?"),
        ("MaxDamge*=2", {}, "unknown-key", "did you mean 'maxdamage'?"),
        ("RadarDistance*=2", {}, "nothing-to-edit", "not written"),
        ("MaxDamage=5", {"ids": "TNAK"}, "not-found", "did you mean 'TANK'?"),
        ("range=5", {"ids": "GUN"}, "not-found", "--kind weapon"),
        ("MaxDamage=5", {"ids": (), "where": "0"}, "no-match", "no unit matches"),
        ("MaxDamage=5", {"ids": ()}, "bad-edit", "what to change"),
        ("DAMAGE.*=1.1", {"ids": "GUN", "kind": "weapon"}, "bad-edit", "write DAMAGE.**=1.1"),
        ("ID=1", {"ids": "BOMB", "kind": "weapon"}, "weapon-id-taken", "such as 2"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(mod, edit, choices, code, words):
    before = contents(mod)
    with pytest.raises(tdfkit.TdfkitError) as error:
        set_values(mod, ["Name=Changed", edit], **{"ids": "TANK"} | choices)
    first = error.value.diagnostics[0]
    assert first.code == code
    assert words in f"{first.message} {first.hint}"
    assert contents(mod) == before


@pytest.mark.parametrize("text", ["a;b", "http://x", "Танк"])
def test_a_text_that_the_game_would_misread_is_refused(shared_mod, text):
    with pytest.raises(tdfkit.InputError):
        set_values(shared_mod, f"Name={text}", ids="TANK", dry_run=True, force=True)


def test_a_file_that_cannot_be_parsed_is_named_as_left_out(mod):
    write(mod, {"units/LAB.FBI": "[UNITINFO]{"})
    assert "units/LAB.FBI" in set_values(mod, "MaxDamage*=2", where="1").notes[0].message


def test_the_key_is_edited_under_the_name_that_spring_text_has(spring):
    result = set_values(spring, "health*=2", ids="tank", dry_run=True)
    assert result.files["units/tank.fbi"] == SPRING["units/tank.fbi"].replace("900", "1800").encode()


def test_force_sets_a_key_that_nothing_knows(shared_mod):
    result = set_values(shared_mod, "Turbo=1", ids="TANK", dry_run=True, force=True)
    assert changed_fields(result.diff) == {("TANK", "turbo"): (None, "1")}


def test_an_archive_is_changed_as_a_copy(shared_mod, tmp_path):
    tdfkit.pack(shared_mod, tmp_path / "a.ufo")
    with pytest.raises(tdfkit.UsageError):
        set_values(tmp_path / "a.ufo", "MaxDamage=5", ids="TANK")
    set_values(tmp_path / "a.ufo", "MaxDamage=5", ids="TANK", output=tmp_path / "b.ufo")
    assert changed_fields(tdfkit.diff(tmp_path / "a.ufo", tmp_path / "b.ufo")) == {
        ("TANK", "maxdamage"): ("900", "5")
    }


def test_a_lone_file_is_changed_in_place(mod):
    set_values(mod / "units/TANK.FBI", "MaxDamage=5", ids="TANK")
    assert value(mod, "TANK", "maxdamage") == 5


def test_a_file_that_is_saved_meanwhile_stops_the_change(mod):
    def plan(opened):
        files = {
            path: opened.tree(path).data + b"// edited\r\n" for path in ("units/LAB.FBI", "units/TANK.FBI")
        }
        write(mod, {"units/TANK.FBI": unit("TANK", "MaxDamage=12345;")})
        return Plan(files)

    with pytest.raises(tdfkit.UsageError):
        change_mod(mod, plan)
    assert value(mod, "TANK", "maxdamage") == 12345
    assert b"edited" not in (mod / "units/LAB.FBI").read_bytes()


@pytest.mark.parametrize("is_project", [False, True])
def test_a_definition_of_the_base_is_overridden_in_the_mod(shared_mod, tmp_path, is_project):
    addon = write(tmp_path / "addon", {"units/NEW.FBI": unit("NEW", "MaxDamage=5;")})
    if is_project:
        write(addon, {"tdfkit.yaml": "project: 1\n"})
    before = contents(shared_mod)
    result = set_values(addon, "range*=2", kind="weapon", ids="GUN", base=shared_mod)
    assert changed_fields(result.diff) == {("GUN", "range"): ("200", "400")}
    set_values(addon, "range+=1", kind="weapon", ids="BOMB", base=shared_mod)
    set_values(addon, "MaxDamage*=2", remove="Corpse", ids="TANK", base=shared_mod)
    assert value(addon, "GUN", "range", "weapon", base=shared_mod) == 400
    assert value(addon, "BOMB", "range", "weapon", base=shared_mod) == 32768
    assert value(addon, "TANK", "maxdamage", base=shared_mod) == 1800
    assert value(addon, "TANK", "corpse", base=shared_mod) == ""
    assert contents(shared_mod) == before
    if is_project:
        assert b"TurnRate" not in (addon / "units/TANK.FBI.yaml").read_bytes()


def test_an_inherited_value_gets_an_override(project):
    before = contents(project)
    result = set_values(project, "MaxDamage*=1.5", remove="Corpse", ids="HGFLAK")
    (path,) = result.files
    assert path == "units/HGFLAK.FBI.yaml"
    assert set(contents(project)[path].splitlines()) - set(before[path].splitlines()) == {
        b"  MaxDamage: 1200",
        b"  $remove: [Corpse]",
    }


def test_heirs_follow_and_are_named(project):
    result = set_values(project, "range=400", kind="weapon", ids="HG_LASER")
    assert changed_fields(result.diff) == {
        ("HG_LASER", "range"): ("340", "400"),
        ("HG_HEAVY_LASER", "range"): ("425", "500"),
    }
    assert [note.message for note in result.notes] == ["the change is inherited by HG_HEAVY_LASER"]


def test_an_heir_that_is_selected_too_is_scaled_once_and_keeps_its_link(project):
    set_values(project, "range*=2", kind="weapon", where="1")
    assert value(project, "HG_HEAVY_LASER", "range", "weapon") == 850
    assert "range: {$scale: 1.25}" in (project / "weapons/GUARD.TDF.yaml").read_text()


@pytest.fixture
def anchored(tmp_path):
    weapons = (
        "A: &a\n  ID: 1\n  range: 100\n  DAMAGE: &d\n    default: 10\n    U: 3\n"
        "B:\n  <<: *a\n  ID: 2\n"
        "C:\n  ID: 3\n  DAMAGE: *d\n"
    )
    units = "UNITINFO:\n  UnitName: U\n  Category: [X, Y]\n"
    return write(
        tmp_path, {"tdfkit.yaml": "project: 1\n", "weapons/W.TDF.yaml": weapons, "units/U.FBI.yaml": units}
    )


@pytest.mark.parametrize("name", ["B", "C"])
def test_an_override_of_an_anchored_section_keeps_its_other_entries(anchored, name):
    result = set_values(anchored, ["DAMAGE.default*=2", "DAMAGE.V=1"], kind="weapon", ids=name)
    assert changed_fields(result.diff) == {
        (name, "damage.default"): ("10", "20"),
        (name, "damage.v"): (None, "1"),
    }


def test_a_key_from_an_anchor_cannot_be_removed(anchored):
    with pytest.raises(tdfkit.InputError, match="comes from an anchor"):
        set_values(anchored, remove="range", kind="weapon", ids="B")


def test_a_yaml_list_stays_a_list(anchored):
    assert set_values(anchored, "Category+=Z", ids="U").files["units/U.FBI.yaml"].endswith(b"[X, Y, Z]\n")


def test_a_scaled_value_can_be_removed(project):
    set_values(project, remove="reloadtime", kind="weapon", ids="HG_FLAK")
    assert value(project, "HG_FLAK", "reloadtime", "weapon") == 0


@pytest.mark.parametrize(
    ("template", "edit", "name", "column", "expected"),
    [
        ("turret", "MaxDamage+=100", "HGLANCE2", "maxdamage", 1575),
        ("veteran", "MaxDamage*=2", "HGLANCE2", "maxdamage", 2800),
        ("veteran", "SightDistance*=2", "HGLANCE2", "sightdistance", 560),
        (
            "veteran",
            "Category-=NOTSUB",
            "HGLANCE2",
            "category",
            ["ARM", "NOTAIR", "WEAPON", "GROUND", "LEVEL2"],
        ),
    ],
)
def test_a_template_changes_when_it_is_named(project, template, edit, name, column, expected):
    assert list(set_values(project, edit, template=template).files) == ["templates/units.yaml"]
    assert value(project, name, column) == expected


def test_a_json_document_of_a_project_is_edited(mod, tmp_path):
    original = (mod / "units/TANK.FBI").read_bytes()
    project = write(
        tmp_path / "p",
        {"tdfkit.yaml": "project: 1\n", "units/TANK.FBI.json": tdfkit.convert(original, to="json")},
    )
    set_values(project, "MaxDamage=5", ids="TANK")
    assert built(project, tmp_path / "out")["units/TANK.FBI"] == original.replace(b"=900;", b"=5;")


def test_a_unit_that_lua_defines_is_named_and_not_changed(spring):
    with pytest.raises(tdfkit.InputError) as error:
        set_values(spring, "maxDamage=5", ids="drone")
    assert (codes(error), error.value.diagnostics[0].file) == (["defined-in-lua"], "units/drone.lua")
    result = set_values(spring, "maxDamage*=2", where="1")
    assert {change.id for change in result.diff.changes} == {"tank", "lab"}
    assert [note.message for note in result.notes] == ["defined in Lua, and so not changed: drone"]


def test_a_value_that_lua_overrides_is_not_reported_as_changed(spring):
    result = set_values(spring, ["sightDistance=900", "buildCostMetal=150"], ids="tank")
    assert [f.path[-1].lower() for f in result.diff.changes[0].fields if f.effect == "gameplay"] == [
        "buildcostmetal"
    ]
    assert [note.message.rpartition(": ")[2] for note in result.notes] == [
        "sightDistance of tank stays 500",
        "buildCostMetal of tank becomes 300",
    ]
    assert all("gamedata/unitdefs_post.lua" in note.message for note in result.notes)


def test_kingdoms_damage_is_not_scaled_twice(kingdoms):
    result = set_values(kingdoms, "DAMAGE.**=2", kind="weapon", ids="archer.weapon1")
    assert changed_fields(result.diff) == {("ARCHER.WEAPON1", "damage.default"): ("100", "200")}


def test_a_trainz_value_keeps_its_kind(trainz):
    set_values(trainz, ["mass*=1.5", "username=12"], ids="<kuid:10:1>")
    assert 'username "12"\ntrainz-build 3.7\nmass 150\n' in (trainz / "bridge/config.txt").read_text()
