import hashlib

import pytest

from tdfkit import UsageError, catalog
from tdfkit.game.model import load_game
from tdfkit.operations.catalog import preload
from tdfkit.operations.opening import open_mod


def ids(entries):
    return [(entry["kind"], entry["id"]) for entry in entries]


@pytest.mark.parametrize("upload", ["d-same-unit", "e-same-unitname"])
def test_a_unit_of_the_base_is_listed_as_overridden(cases, upload):
    account = catalog(cases / "upload" / upload, base=cases / "upload/base")["over_base"]
    assert (ids(account["overrides"]), account["adds"], account["hides"]) == ([("unit", "ARMPW")], [], [])


def test_a_file_that_hides_the_bases_says_what_is_lost_and_who_used_it(write_mod, units):
    entry = "[E]{{UNITMENU=LAB;UNITNAME={};}}".format
    base = units(LAB="Builder=1;", PW="Weapon1=EMG;") | {
        "weapons/w.tdf": "[EMG]{ID=1;}[KEPT]{ID=2;}",
        "weapons/x.tdf": "[BOMB]{ID=3;}",
        "download/d.tdf": entry("PW"),
    }
    mod = units(NEW="") | {"WEAPONS/W.TDF": "[KEPT]{ID=2;}", "download/d.tdf": entry("NEW")}
    account = catalog(write_mod(mod), base=write_mod(base))["over_base"]
    assert (ids(account["adds"]), ids(account["overrides"])) == ([("unit", "NEW")], [("weapon", "KEPT")])
    assert [(lost["id"], lost["hidden_by"], lost["used_by"]) for lost in account["hides"]] == [
        ("EMG", "WEAPONS/W.TDF", ["PW"]),
        ("LAB/PW", "download/d.tdf", ["LAB"]),
    ]
    assert sorted(account["replaced_files"]) == ["WEAPONS/W.TDF", "download/d.tdf"]


def test_what_an_unreadable_file_may_hold_is_not_called_lost(write_mod):
    base = write_mod({"weapons/w.tdf": "[EMG]{ID=1;}"})
    assert catalog(write_mod({"weapons/w.tdf": "[EMG]{ID=1;"}), base=base)["over_base"]["hides"] == []


def test_names_outside_the_upload_are_shown(write_mod, units):
    mod = units(OTTER="Weapon1=GUN;") | {"download/o.tdf": "[E]{UNITMENU=LAB;UNITNAME=otter;}"}
    assert catalog(write_mod(mod))["units"][0]["outside"] == [
        {"kind": "weapon", "id": "GUN", "key": "weapon1"},
        {"kind": "unit", "id": "LAB", "key": "builders"},
    ]


def test_uploads_share_what_is_read_from_an_open_base(write_mod, units):
    with open_mod(write_mod(units(LAB=""))) as base:
        preload(base)
        found = []
        for name in "AB":
            with open_mod(write_mod(units(**{name: ""})), base=base) as mod:
                found.append(load_game(mod).index.find("unit", "lab"))
    assert found[0] is found[1]
    assert found[0].from_base


def test_a_unit_lists_its_files_with_checksums(write_mod, units):
    art = {
        "Objects3D/otter.3DO": b"model",
        "scripts/OTTER.cob": b"script",
        "sounds/bang.wav": b"",
        "x.3do": b"",
    }
    files = units(OTTER="Weapon1=GUN;") | art | {"weapons/w.tdf": "[GUN]{ID=1;soundhit=BANG;}"}
    listed = catalog(write_mod(files))["units"][0]["files"]
    assert [(file["role"], file["path"]) for file in listed] == [
        ("unit", "units/OTTER.fbi"),
        ("model", "Objects3D/otter.3DO"),
        ("script", "scripts/OTTER.cob"),
        ("weapon", "weapons/w.tdf"),
        ("sound", "sounds/bang.wav"),
    ]
    assert (listed[1]["size"], listed[1]["sha256"]) == (5, hashlib.sha256(b"model").hexdigest())


def test_filters_keep_a_unit_with_what_belongs_to_it(write_mod, units):
    files = units(OTTER="Name=River Otter;Weapon1=GUN;", MOLE="") | {
        "weapons/w.tdf": "[GUN]{ID=1;}[X]{ID=2;}"
    }
    mod = write_mod(files)

    def listed(**filters):
        result = catalog(mod, **filters)
        return [entry["id"] for entry in result["units"] + result["weapons"]]

    assert listed(names=["river *"]) == listed(names="otter") == ["OTTER", "GUN"]
    assert listed(kinds=["weapon"]) == ["GUN", "X"]
    assert listed(kinds=["unit"], names=["nobody"]) == []
    assert catalog(mod, names=["oter"])["diagnostics"][-1]["hint"] == "did you mean 'OTTER'?"
    with pytest.raises(UsageError, match="'units' is not a kind"):
        listed(kinds=["units"])


@pytest.mark.parametrize(
    ("keys", "default", "intended"),
    [("", 0, 480), ("toairweapon=1;", 90, 480), ("", 90, 90), ("toairweapon=1;", 900, 900)],
)
def test_damage_is_against_what_the_weapon_is_meant_for(write_mod, keys, default, intended):
    weapon = f"[AA]{{ID=1;turret=1;reloadtime=2;{keys}[DAMAGE]{{default={default};a=480;b=480;c=600;}}}}"
    [found] = catalog(write_mod({"weapons/w.tdf": weapon}))["weapons"]
    assert (found["target_damage"], found["derived"]["dps"]) == (intended, intended / 2)
    assert found["targets"] == (["a", "b"] if intended == 480 else [])


def test_real_kingdoms_data_needs_no_options(games):
    result = catalog(games / "kingdoms/full")
    assert (result["dialect"], len(result["units"]), len(result["weapons"])) == ("kingdoms", 254, 272)
    assert {
        key
        for unit in result["units"]
        for key in unit["raw"].keys() - unit["values"].keys()
        if "." not in key
    } <= {
        "cruisalt",
        "firestandorder",
        "damagetype",
        "watermultipliser",
    }
