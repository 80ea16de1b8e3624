import io
import re
import unicodedata
import zipfile

import openpyxl
import pytest

import tdfkit
from editing.mods import as_csv, changed_fields, codes, contents, exported_rows, upload, value
from tdfkit.editing.sheets import reader as sheet_reader
from tdfkit.editing.sheets.numerals import readings
from tdfkit.operations.apply import apply
from tdfkit.operations.set_values import set_values
from tdfkit.operations.table import render_table, table

EDITED = {("TANK", "maxdamage"): ("900", "1250"), ("TANK", "maxvelocity"): ("1.125", "1.75")}


def edited_rows(mod, **cells):
    rows = exported_rows(mod)
    rows[2] |= cells or {"maxdamage": "1250", "maxvelocity": "1.75"}
    return rows


def changes(mod, sheet, **options):
    return changed_fields(apply(mod, upload(sheet), dry_run=True, **options).diff)


def workbook(mod):
    book = openpyxl.load_workbook(io.BytesIO(render_table(table(mod), "xlsx")))
    return book, {cell.value: book.active.cell(5, cell.column) for cell in book.active[2]}


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_commas(rows):
    return [
        {k: v.replace(".", ",") if v.replace(".", "").isdigit() else v for k, v in row.items()}
        for row in rows
    ]


def with_records_left_behind(rows):
    return [row | {"_exported": other["_exported"]} for row, other in zip(rows[::-1], rows, strict=True)]


SAVED_FORMS = {
    "as exported": as_csv,
    "German": lambda rows: as_csv(with_commas(rows), ";").encode("windows-1252"),
    "decimal commas in quotes": lambda rows: as_csv(with_commas(rows)),
    "semicolons and points": lambda rows: as_csv(rows, ";"),
    "Unicode text": lambda rows: as_csv(rows, "\t").encode("utf-16"),
    "BOM": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "UTF-8 opened as Windows text": lambda rows: as_csv(rows).encode().decode("windows-1252"),
    "accents apart": lambda rows: unicodedata.normalize("NFD", as_csv(rows)),
    "title": lambda rows: "Balance, second pass\r\n\r\n" + as_csv(rows, ";"),
    "sep line": lambda rows: "sep=;\r\n" + as_csv(rows, ";"),
    "old Mac": lambda rows: as_csv(rows).replace("\r\n", "\r"),
    "sorted": lambda rows: as_csv(rows[::-1]),
    "sorted without the hidden column": lambda rows: as_csv(with_records_left_behind(rows)),
    "deleted rows": lambda rows: as_csv(rows[2:]),
    "extra columns": lambda rows: as_csv([{"Remarks": "cheap", **row, "ratio": "0.5"} for row in rows]),
    "moved columns": lambda rows: as_csv([dict(reversed(row.items())) for row in rows]),
    "capitals": lambda rows: as_csv([{f" {k.upper()} ": v for k, v in row.items()} for row in rows]),
    "totals": lambda rows: as_csv(rows) + ",,,\r\nTotal,,,,1635\r\n",
    "thousands": lambda rows: as_csv(rows).replace(",1250,", ',"1,250",').replace(",1500,", ',"1,500",'),
    "German thousands": lambda rows: as_csv(with_commas(rows), ";").replace(";1250;", ";1.250;"),
    "lost points": lambda rows: re.sub(r",0?(\d*)\.(\d{3})(?=,)", r",\1\2", as_csv(rows)),
    "no apostrophe": lambda rows: as_csv(rows).replace("'=1+1", "=1+1"),
    "rounded figures": lambda rows: as_csv(rows).replace(",33.75,", ",33.8,"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_sheet_as_people_save_it_gives_the_same_result(shared_mod, form):
    assert changes(shared_mod, SAVED_FORMS[form](edited_rows(shared_mod))) == EDITED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,5", {",": 1.5}),
        ("0.125", {".": 0.125}),
        ("1.234", {".": 1.234, ",": 1234}),
        ("1.234,5", {",": 1234.5}),
        ("1\u202f234,5", {",": 1234.5}),
        ("1'234.5", {".": 1234.5}),
        ("\u22122,5E+03", {",": -2500}),
        ("1.2.3", {}),
        ("nan", {}),
    ],
)
def test_numbers_in_any_locale(text, expected):
    assert readings(text) == expected


def test_an_old_sheet_undoes_nothing(mod):
    sheet = as_csv(edited_rows(mod))
    set_values(mod, ["BuildCostMetal=7", "Name=Panzer"], remove="Weapon1", ids="TANK,SCOUT")
    (mod / "units/LAB.FBI").unlink()
    assert changed_fields(apply(mod, upload(sheet)).diff) == EDITED
    assert value(mod, "TANK", "buildcostmetal") == 7
    assert apply(mod, upload(sheet)).files == {}


def test_a_cell_changed_on_both_sides_is_refused_by_name(mod):
    sheet = as_csv(edited_rows(mod))
    set_values(mod, "MaxDamage=1000", ids="TANK")
    before = contents(mod)
    with pytest.raises(tdfkit.InputError) as error:
        apply(mod, upload(sheet))
    assert str(error.value.diagnostics[0]) == (
        "sheet:4: error: maxdamage of TANK was 900 when exported, and is now 1250 in the sheet but 1000 in the mod"
        " [sheet-conflict]"
    )
    assert changes(mod, sheet, force=True)["TANK", "maxdamage"] == ("1000", "1250")
    assert contents(mod) == before


@pytest.mark.parametrize(
    ("cells", "code", "words"),
    [
        ({"dps": "100"}, "derived-column", "dps of TANK"),
        ({"builders": "SCOUT"}, "derived-column", "builders of TANK"),
        ({"id": "PANZER"}, "id-edited", "PANZER"),
        ({"unitname": "PANZER"}, "id-edited", "rename"),
        ({"maxdamage": "lots"}, "bad-cell", "not a number"),
        ({"maxvelocity": "01. Mai"}, "bad-cell", "date"),
        ({"maxvelocity": "1,250"}, "bad-cell", "write 1.2500 or 1250"),
        ({"maxdamage": "=900*2"}, "bad-cell", "formula"),
        ({"shootme": "3"}, "bad-cell", "1 or 0"),
        ({"_exported": "v1xabc"}, "bad-sheet", "damaged"),
    ],
)
def test_a_bad_cell_is_refused_with_its_row(shared_mod, cells, code, words):
    with pytest.raises(tdfkit.InputError) as error:
        changes(shared_mod, as_csv(edited_rows(shared_mod, **cells)))
    assert [(found.code, found.line) for found in error.value.diagnostics] == [(code, 4)]
    assert words in str(error.value)


def test_cells_are_rounded_cleared_and_switched(shared_mod):
    rows = edited_rows(
        shared_mod, buildcostmetal="137.49999999999999999", corpse="", shootme="WAHR", name="'-X-"
    )
    assert changes(shared_mod, as_csv(rows)) == {
        ("TANK", "buildcostmetal"): ("125", "138"),
        ("TANK", "corpse"): ("tank_dead", None),
        ("TANK", "shootme"): (None, "1"),
        ("TANK", "name"): ("Tank", "-X-"),
    }


def test_a_sheet_made_by_hand_may_mix_kinds(shared_mod):
    sheet = "id,_kind,MaxDamage,damage.scout\ntank,unit,5,\nlab,unit,,\ngun,weapon,,9\n"
    assert changes(shared_mod, sheet) == {
        ("TANK", "maxdamage"): ("900", "5"),
        ("GUN", "damage.scout"): (None, "9"),
    }


def test_an_export_without_its_record_needs_force(shared_mod):
    sheet = as_csv([{k: v for k, v in row.items() if k != "_exported"} for row in edited_rows(shared_mod)])
    with pytest.raises(tdfkit.InputError) as error:
        changes(shared_mod, sheet)
    assert codes(error) == ["not-exported", "refused"]
    assert changes(shared_mod, sheet, force=True) == EDITED


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("", "heading 'id'"),
        ("name,maxdamage\nTank,5\n", "heading 'id'"),
        ("id,maxdamge\nTANK,5\n", "no column is named after a key"),
        ("id,maxdamage,maxdamage\nTANK,5,6\n", "more than one column"),
        ("id,maxdamage\nTNAK,5\n", "no unit 'TNAK'"),
        ("id,maxdamage\nTANK,5\nTANK,6\n", "another new value"),
        ("id,maxvelocity\nTANK,1,5\n", "more cells than there are headings"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
        (b"PK\x03\x04 cut short", "not a readable .xlsx"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(shared_mod, sheet, words):
    with pytest.raises(tdfkit.InputError) as error:
        changes(shared_mod, sheet)
    assert words in str(error.value)


def test_a_workbook_is_applied(shared_mod):
    book, tank = workbook(shared_mod)
    tank["maxdamage"].value, tank["maxvelocity"].value = 1250, 1.75
    book.create_sheet("Notes", 0)["A1"] = "Tanks are too weak"
    assert changes(shared_mod, saved(book)) == EDITED


@pytest.mark.parametrize(("content", "words"), [("=900*2", "no saved result"), ("#DIV/0!", "#DIV/0!")])
def test_a_formula_without_a_result_does_not_clear_the_value(shared_mod, content, words):
    book, tank = workbook(shared_mod)
    tank["maxdamage"].value = content
    with pytest.raises(tdfkit.InputError) as error:
        changes(shared_mod, saved(book))
    assert words in str(error.value)


def test_the_limits_of_a_sheet(shared_mod, monkeypatch):
    data = saved(workbook(shared_mod)[0])
    size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    for name, limit, sheet in (("MOST_SHEET_BYTES", size, data), ("MOST_CELLS", 4, "id,name\nLAB,\nTANK,\n")):
        monkeypatch.setattr(sheet_reader, name, limit)
        assert changes(shared_mod, sheet) == {}
        monkeypatch.setattr(sheet_reader, name, limit - 1)
        with pytest.raises(tdfkit.LimitError):
            changes(shared_mod, sheet)


def test_an_extra_column_adds_no_member_to_an_armour_class(spring):
    rows = [row | {"remarks": "too strong"} for row in exported_rows(spring, kind="armor")]
    assert changes(spring, as_csv(rows)) == {}


def test_a_cell_that_lua_would_alter_is_refused(spring):
    with pytest.raises(tdfkit.InputError, match="buildCostMetal of tank becomes 440"):
        changes(spring, "id,buildcostmetal\ntank,220\n")
