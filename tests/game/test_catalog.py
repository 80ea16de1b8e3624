import json
import struct
import subprocess
import sys
import zipfile
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from tdfkit.fields.table import field_table
from tdfkit.operations.catalog import catalog

SCHEMA = json.loads(files("tdfkit.reports").joinpath("catalog.schema.json").read_text())
SVG = "{http://www.w3.org/2000/svg}"


def checked(source, **options):
    result = catalog(source, **options)
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    sample = {key: value[:25] if isinstance(value, list) else value for key, value in result.items()}
    Draft202012Validator(SCHEMA).validate(sample)
    return result


def by_id(items):
    return {item["id"]: item for item in items}


def test_the_schema_is_one():
    Draft202012Validator.check_schema(SCHEMA)
    assert not Draft202012Validator(SCHEMA).is_valid({"units": []})


def test_retail(corpus):
    result = checked(corpus / "ta/retail")
    flash, weapons = by_id(result["units"])["ARMFLASH"], by_id(result["weapons"])
    assert (flash["weapons"], flash["builders"]) == (["EMG"], ["ARMVP"])
    assert weapons["EMG"]["derived"]["dps"] == 60
    assert (weapons["EMG"]["values"]["reloadtime"], weapons["EMG"]["raw"]["reloadtime"]) == (0.4, ".4")
    assert "ARMFLASH" in weapons["EMG"]["carriers"]
    assert "ARMFLASH" in weapons["BIG_UNITEX"]["explosion_of"]
    assert "dps" not in weapons["BIG_UNITEX"]["derived"]
    assert result["fields"]["unit"]["maxdamage"]["label"] == "hit points"


@pytest.mark.parametrize("zipped", [False, True])
def test_beta_tropics(corpus, tmp_path, zipped):
    source = corpus / "archives/Beta Tropics (Coasts).ufo"
    if zipped:
        with zipfile.ZipFile(tmp_path / "upload.zip", "w") as archive:
            archive.write(source, source.name)
        source = tmp_path / "upload.zip"
    [game_map] = checked(source)["maps"]
    assert [start["player"] for start in game_map["start_positions"]] == list(range(1, 11))
    assert (game_map["claimed_players"], game_map["supported_players"]) == ("2, 4", list(range(2, 11)))
    assert (game_map["width"], game_map["height"]) == (4608, 2048)


@pytest.mark.parametrize(
    ("name", "kind", "count"),
    [
        ("spring/kernel-panic", "units", 48),
        ("ta/mayhem", "maps", 105),
        ("smd", "maps", 2),
        ("trainz", "assets", 5),
    ],
)
def test_real_mods_fit_the_schema(corpus, name, kind, count):
    assert len(checked(corpus / name)[kind]) == count


def test_one_bad_file_gives_a_diagnostic_and_the_rest(write_mod, units):
    result = checked(write_mod(units(OTTER="") | {"units/bad.fbi": "[UNITINFO]\n{\nUnitName=BAD"}))
    assert list(by_id(result["units"])) == ["OTTER"]
    assert {d["file"] for d in result["diagnostics"] if d["severity"] == "error"} == {"units/bad.fbi"}
    assert "copyright-gate" in [d["code"] for d in result["diagnostics"]]


@pytest.mark.parametrize(("text", "status"), [("[GUN]{ID=1;}", 0), ("[GUN]{ID=1;", 1)])
def test_the_command_prints_the_catalog_even_with_a_bad_file(write_mod, units, text, status):
    mod = write_mod(units(OTTER="Name=Öl;") | {"weapons/w.tdf": text})
    run = subprocess.run([sys.executable, "-m", "tdfkit_cli", "catalog", mod], capture_output=True)
    assert (run.returncode, b"weapons/w.tdf" in run.stderr) == (status, bool(status))
    assert json.loads(run.stdout) == catalog(mod)


def test_a_file_that_defines_nothing_says_so(write_mod):
    folder = write_mod({"notes.tdf": "[A]{b=1;}"})
    assert [d["code"] for d in checked(folder / "notes.tdf")["diagnostics"]] == ["empty-catalog"]


def test_an_overlay_lists_its_own_and_what_they_take_from_the_base(write_mod, units):
    mod = write_mod(units(OTTER="Weapon1=GUN;") | {"download/o.tdf": "[E]{UNITMENU=LAB;UNITNAME=otter;}"})
    base = write_mod(units(LAB="Builder=1;") | {"weapons/w.tdf": "[GUN]{ID=1;}[SPARE]{ID=2;}"})
    over = checked(mod, base=base)
    assert [(unit["id"], unit["builders"]) for unit in over["units"]] == [("OTTER", ["LAB"])]
    assert [(weapon["id"], weapon["from_base"]) for weapon in over["weapons"]] == [("GUN", True)]
    alone = checked(mod)
    assert alone["units"][0]["references"] == {"weapon1": None}
    assert [entry["id"] for entry in alone["menus"][0]["ignored"]] == ["OTTER"]


@pytest.mark.parametrize(("dialect", "schema", "cell"), [("ta", "Schema 0", 1), ("kingdoms", "Map Data", 16)])
def test_the_picture_is_to_scale_and_keeps_a_name_as_text(write_mod, dialect, schema, cell):
    special = f"[s]{{specialwhat=StartPos3;XPos={512 // cell};ZPos={768 // cell};}}"
    mod = {
        "maps/a&b.ota": f"[GlobalHeader]{{[{schema}]{{Type=Network 1;[specials]{{{special}}}}}}}",
        "maps/a&b.tnt": struct.pack("<3I", 0x2000, 128, 64),
    }
    svg = ElementTree.fromstring(checked(write_mod(mod), dialect=dialect)["maps"][0]["svg"])
    marker = svg.find(f".//{SVG}text")
    assert svg.get("viewBox") == "0 0 432 232"
    assert (marker.text, marker.get("x"), marker.get("y")) == ("3", "116", "166")
    assert svg.find(f"{SVG}title").text.startswith("a&b:")


@settings(max_examples=25)
@given(
    st.sampled_from(["ta", "spring", "kingdoms"]),
    st.lists(
        st.sampled_from(["1e999", "-3e38", "3e38", "1e-320", "nan", "0", "", "-1", "1", "A"]), min_size=1
    ),
)
def test_extreme_values_give_valid_json(tmp_path_factory, dialect, texts):
    def body(kind, section=""):
        keys = [key.replace("<n>", "1") for key in field_table(dialect).keys(kind, section) if key != "id"]
        return "".join(f"{key}={texts[n % len(texts)]};\n" for n, key in enumerate(keys))

    weapon = f"{{ID=1;{body('weapon')}[DAMAGE]{{{body('weapon', 'damage')}}}}}"
    start = f"{{{body('start')}specialwhat=StartPos1;}}"
    schema = f"{{{body('schema')}Type=Network 1;[specials]{{[s]{start}}}}}"
    folder = tmp_path_factory.mktemp("extreme")
    for path, text in {
        "units/a.fbi": f"[UNITINFO]{{{body('unit')}UnitName=A;Weapon1=A;Builder=1;}}[WEAPON1]{weapon}",
        "weapons/a.tdf": f"[A]{weapon}",
        "features/a.tdf": f"[A]{{{body('feature')}}}",
        "download/a.tdf": f"[E]{{{body('menuentry')}UNITMENU=A;UNITNAME=A;}}",
        "maps/a.ota": f"[GlobalHeader]{{{body('map')}[Schema 0]{schema}[Map Data]{schema}}}",
        "maps/a.smd": f"[MAP]{{{body('map')}[TEAM0]{start}}}",
    }.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)
    result = checked(folder, dialect=dialect)
    rejected = [found for found in result["diagnostics"] if found["code"] == "rejected-unit"]  # as Spring may
    assert [len(result[kind]) for kind in ("weapons", "features", "maps")] == [1, 1, 1]
    assert len(result["units"]) == (0 if rejected else 1)
