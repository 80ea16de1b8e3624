"""`explain` names the file that gave each value, a script too."""

from authoring.helpers import project, write
from tdfkit import explain

POST = """for _, unit in pairs(UnitDefs) do
    unit.maxdamage, unit.radardistance, unit.mass = unit.maxdamage * 2, 7, nil
end"""
GAME = {
    "modinfo.lua": "return {name = 'x'}",
    "gamedata/unitdefs_post.lua": POST,
    "units/b.lua": "return {b = {\nobjectname = 'b',\nmaxdamage = 5,\n}}",
}


def origins(explanation):
    return {value.path[-1].lower(): [source[:3] for source in value.sources] for value in explanation.values}


def test_a_script_over_a_template(tmp_path):
    files = {
        "templates/t.yaml": "t: {MaxDamage: 100, Mass: 3}",
        "units/a.fbi.yaml": "UNITINFO:\n  $extends: t\n  ObjectName: a",
    }
    assert origins(explain("a", project(tmp_path, GAME | files, "spring"))) == {
        "maxdamage": [("200", "gamedata/unitdefs_post.lua", 0), ("100", "templates/t.yaml", 1)],
        "mass": [("", "gamedata/unitdefs_post.lua", 0), ("3", "templates/t.yaml", 1)],
        "objectname": [("a", "units/a.fbi.yaml", 3)],
        "radardistance": [("7", "gamedata/unitdefs_post.lua", 0)],
    }


def test_a_unit_written_in_lua(tmp_path):
    found = origins(explain("b", write(tmp_path, GAME)))
    assert found["objectname"] == [("b", "units/b.lua", 2)]
    assert found["maxdamage"] == [("10", "gamedata/unitdefs_post.lua", 0), ("5", "units/b.lua", 3)]
