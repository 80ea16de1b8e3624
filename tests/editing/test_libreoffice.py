"""Sheets that go through a real spreadsheet program."""

import io
import os
import subprocess

import openpyxl
import pytest

from api.harness import program
from editing.mods import as_csv, changed_fields, exported_rows
from tdfkit.operations.apply import apply
from tdfkit.operations.table import render_table, table

SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale"><value>{}</value></prop></item>
</oor:items>
"""
# The options of the CSV filter are the separator, the quote and the encoding: 1 is Windows-1252, 76 is UTF-8.
LOCALES = {"de-DE": ("59,34,1", b";1,75;"), "en-US": ("44,34,76", b",1.75,")}
EXPECTED = {("TANK", "maxdamage"): ("900", "1350"), ("TANK", "maxvelocity"): ("1.125", "1.75")}


@pytest.mark.parametrize("locale", LOCALES)
def test_a_sheet_saved_by_libreoffice_applies(shared_mod, tmp_path, locale):
    soffice, (csv_options, sample) = program("soffice"), LOCALES[locale]
    (tmp_path / "profile/user").mkdir(parents=True)
    (tmp_path / "profile/user/registrymodifications.xcu").write_text(SETTINGS.format(locale))

    book = openpyxl.load_workbook(io.BytesIO(render_table(table(shared_mod), "xlsx")))
    tank = {cell.value: book.active.cell(5, cell.column) for cell in book.active[2]}
    tank["maxdamage"].value, tank["maxvelocity"].value = f"={tank['turnrate'].coordinate}*2.7", 1.75
    book.save(tmp_path / "book.xlsx")
    rows = exported_rows(shared_mod)
    rows[2] |= {"maxdamage": "1350", "maxvelocity": sample[1:-1].decode()}
    (tmp_path / "text.csv").write_bytes(as_csv(rows).encode("utf-8-sig"))

    for target in ("xlsx", f"csv:Text - txt - csv (StarCalc):{csv_options}"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [
            soffice,
            profile,
            "--headless",
            "--convert-to",
            target,
            "--outdir",
            "out",
            "book.xlsx",
            "text.csv",
        ]
        subprocess.run(
            command, cwd=tmp_path, check=True, capture_output=True, env=os.environ | {"LC_ALL": "C.UTF-8"}
        )

    assert sample in (tmp_path / "out/book.csv").read_bytes()
    for name in ("book.xlsx", "book.csv", "text.xlsx", "text.csv"):
        assert changed_fields(apply(shared_mod, tmp_path / "out" / name, dry_run=True).diff) == EXPECTED, name
