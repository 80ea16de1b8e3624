import io
import json

import openpyxl
import pytest

import tdfkit
from editing.mods import codes, exported_rows, unit, write
from tdfkit.editing.tables import query
from tdfkit.operations.table import render_table, table


def ids(mod, **choices):
    return [row[0] for row in table(mod, **choices).rows]


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("side = 'arm' and BuildCostMetal > 200", ["LAB"]),
        ("has(category, 'tank')", ["TANK"]),
        ("has(builders, 'LAB')", ["SCOUT", "TANK"]),
        ("has(builds, 'scout') -- a comment", ["LAB"]),
        ("buildcostmetal / 50 = 2.5", ["TANK"]),
        ("dps is null", ["LAB"]),
        ("shootme", ["SCOUT"]),
        ("maxdamage = 80", ["SCOUT"]),
        ("name in ('select', 'lab')", ["LAB"]),
    ],
)
def test_where_selects_by_typed_values_and_lists(shared_mod, where, expected):
    assert ids(shared_mod, where=where) == expected


def test_sort_limit_and_computed_columns(shared_mod):
    result = table(
        shared_mod, columns="dps, dps / buildcostmetal as worth", sort="dps / buildcostmetal desc", limit=2
    )
    assert result.to_dict()["rows"] == [
        {"id": "SCOUT", "dps": 90, "worth": 9},
        {"id": "TANK", "dps": 90, "worth": 0.72},
    ]


def test_weapons_have_damage_carriers_and_their_own_id(shared_mod):
    result = table(
        shared_mod, kind="weapon", where="damage.default < 100", columns="weapon_id,damage.*,carriers"
    )
    assert result.to_dict()["rows"] == [
        {"id": "GUN", "weapon_id": 1, "damage.default": 45, "damage.tank": 15, "carriers": ["SCOUT", "TANK"]}
    ]


def test_values_are_those_of_the_catalog(corpus):
    mod = corpus / "ta/redux"
    catalog = {entry["id"]: entry["derived"] | entry["values"] for entry in tdfkit.catalog(mod)["units"]}
    rows = table(mod).to_dict()["rows"]
    assert [row["id"] for row in rows] == list(catalog)
    for row in rows:
        shared = row.keys() & catalog[row["id"]].keys()
        assert len(shared) > 50
        assert {key: row[key] for key in shared} == {key: catalog[row["id"]][key] for key in shared}


@pytest.mark.parametrize(
    ("choices", "hint"),
    [
        ({"where": "buildcostmetl > 1"}, "did you mean 'buildcostmetal'?"),
        ({"where": '"maxdamge" > 1'}, "did you mean 'maxdamage'?"),
        ({"sort": "dsp desc"}, "did you mean 'dps'?"),
        ({"columns": "name,maxdamge"}, "did you mean 'maxdamage'?"),
        ({"where": "side = ARM"}, "A text goes in single quotes: 'ARM'."),
    ],
)
def test_a_wrong_column_gets_a_hint(shared_mod, choices, hint):
    with pytest.raises(tdfkit.UsageError) as error:
        table(shared_mod, **choices)
    assert [(found.code, found.hint) for found in error.value.diagnostics] == [("unknown-column", hint)]


@pytest.mark.parametrize(
    "where",
    [
        "1; attach 'x.db' as x",
        "1) or (1",
        "(with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n)",
        "length(zeroblob(1000000000))",
        "load_extension('x')",
        "name = 'open",
        "maxdamage >",
        "",
        "1\0",
        "1 + " * query.MOST_CHARACTERS + "1",
        "(" * 5000 + "1" + ")" * 5000,
    ],
    ids=lambda where: ascii(where[:20]),
)
def test_anything_but_an_expression_is_refused(shared_mod, where):
    with pytest.raises(tdfkit.UsageError) as error:
        table(shared_mod, where=where)
    assert codes(error) == ["bad-query"]


def test_a_query_is_stopped_at_its_time_limit(monkeypatch):
    monkeypatch.setattr(query, "MOST_SECONDS", -1)
    with pytest.raises(tdfkit.UsageError, match="was stopped"):
        query.select(["id"], lambda _: range(5000), where="id > 1")


def test_the_base_is_listed_on_request(shared_mod, tmp_path):
    addon = write(tmp_path, {"units/NEW.FBI": unit("NEW", "Weapon1=GUN;")})
    assert table(addon, base=shared_mod, columns="dps").rows == [["NEW", 90]]
    assert ids(addon, base=shared_mod, with_base=True, where="from_base") == ["LAB", "SCOUT", "TANK"]


def test_an_unreadable_file_is_reported_beside_the_rest(mod):
    write(mod, {"units/LAB.FBI": "[UNITINFO]{"})
    result = table(mod)
    assert [row[0] for row in result.rows] == ["SCOUT", "TANK"]
    assert [(found.file, found.severity) for found in result.diagnostics] == [("units/LAB.FBI", "error")]


def test_text_shows_the_main_columns_and_those_of_the_query(shared_mod):
    lines = render_table(table(shared_mod, sort="turnrate desc"), "text").decode().splitlines()
    assert lines[0].split() == [
        "id",
        "name",
        "side",
        "buildcostmetal",
        "maxdamage",
        "dps",
        "speed",
        "turnrate",
    ]
    assert lines[2].split() == ["TANK", "Tank", "ARM", "125", "900", "90", "33.75", "500"]


def test_json_describes_its_columns(shared_mod):
    columns = json.loads(render_table(table(shared_mod, columns="maxdamage,speed"), "json"))["columns"]
    assert columns[1:] == [
        {"name": "maxdamage", "label": "hit points", "unit": "", "type": "number", "editable": True},
        {"name": "speed", "label": "speed", "unit": "px/s", "type": "number", "editable": False},
    ]


def test_the_workbook_has_labels_filters_and_real_numbers(shared_mod):
    data = render_table(table(shared_mod, columns="description,maxdamage,speed"), "xlsx")
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    rows = [row[:4] for row in sheet.values]
    assert rows[:2] == [
        ("Unit", "Description", "Hit points", "Speed (px/s)"),
        ("id", "description", "maxdamage", "speed"),
    ]
    assert rows[3] == ("SCOUT", "=1+1", 80, 75)
    assert sheet["B4"].data_type == "s"
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet.column_dimensions["E"].hidden) == (
        "B3",
        "A2:E5",
        True,
    )


def test_mod_text_is_no_formula_in_csv(shared_mod):
    assert exported_rows(shared_mod, where="id = 'SCOUT'")[0]["description"] == "'=1+1"
