import struct

import pytest


def schema(name, kind, starts=0, body=""):
    specials = "".join(f"[special{n}]{{specialwhat=StartPos{n + 1};XPos={n};ZPos=1;}}" for n in range(starts))
    return f"[{name}]{{Type={kind};{body}[specials]{{{specials}}}}}"


@pytest.fixture
def ota(load):
    def ota(body, dialect="ta", **more):
        files = {"maps/Isle.ota": f"[GlobalHeader]{{{body}}}"}
        game = load(files | {f"maps/ISLE.{suffix}": data for suffix, data in more.items()}, dialect)
        return game.maps[game.index.find("map", "isle")]

    return ota


def test_schemas_are_found_by_name_up_to_the_first_gap(ota):
    names = ["schema 1", "Schema 0", "Schema 0", "Schema2", "Schema 02", "Schema 3"]
    game_map = ota("SCHEMACOUNT=1;" + "".join(schema(name, "Easy") for name in names))
    assert [(s.name, s.ignored and s.ignored.code) for s in game_map.schemas] == [
        ("Schema 0", None),
        ("Schema 0", "repeated-section"),
        ("schema 1", None),
        ("Schema2", "schema-name"),
        ("Schema 02", "schema-name"),
        ("Schema 3", "schema-gap"),
    ]


def test_choice_by_players_and_difficulty(ota):
    kinds = [
        ("Network 1", 2),
        ("NETWORK 1", 2),
        ("Network 2", 4),
        ("Network 3", 4),
        ("Network 5", 9),
        ("Hard", 8),
    ]
    kinds += [("Network 4", 0), ("easy", 0)]
    game_map = ota("".join(schema(f"Schema {n}", *kind) for n, kind in enumerate(kinds)))
    assert [game_map.schema_for_players(n).name[-1] for n in (2, 3, 4, 9)] == ["1", "2", "3", "2"]
    assert [game_map.schema_for_difficulty(d).name[-1] for d in ("easy", "medium", "Hard")] == ["7", "7", "5"]
    assert game_map.player_counts == [2, 3, 4]


def test_start_positions(ota):
    whats = ["StartPos0", "startpos", "StartPos5", "StartPosX", "Other", "STARTPOS1"]
    specials = "".join(f"[s]{{specialwhat={what};XPos=65540;ZPos=40000;}}" for what in whats)
    game_map = ota(f"[Schema 0]{{Type=Network 1;[specials]{{{specials}}}}}")
    starts = game_map.schemas[0].starts
    assert [start.slot for start in starts] == [0, 0, 4, 1, 0]
    assert (starts[0].x, starts[0].z) == (4, -25536)
    assert game_map.player_counts == [2]  # nobody could start third


def test_defaults_and_placed_items(ota):
    features = "[f]{Featurename=rock;XPos=0;ZPos=0;}[f]{Featurename=rock;ZPos=3;}[f]{XPos=1;ZPos=1;}"
    body = f"aiprofile=;[features]{{{features}}}[units]{{[u]{{Unitname=OTTER;XPos=7;}}}}"
    game_map = ota("gravity=-1;" + schema("Schema 0", "Easy", body=body))
    [only] = game_map.schemas
    assert [f.ignored and f.ignored.code for f in only.features] == [None, "unplaced-feature", "unnamed-item"]
    [unit] = only.units
    assert (unit.name, unit.x, unit.z) == ("OTTER", 7, 0)
    assert only.units.record(unit).value("healthpercentage") == 100
    assert game_map.overrides(only) == {"aiprofile": "default"}
    assert game_map.definition.value("maxunits") == 200
    summary = game_map.summary()
    assert (summary["description"], summary["gravity"], summary["max_wind"]) == (
        "No description available",
        112,
        0,
    )


@pytest.mark.parametrize(
    ("header", "size"),
    [
        (struct.pack("<3I", 0x2000, 64, 32), (1024, 512)),
        (struct.pack("<3I", 0x2000, 0, 32), None),
        (b"version https://git-lfs", None),
        (b"\0 ", None),
    ],
)
def test_size_comes_from_the_terrain_header(ota, header, size):
    assert ota("size=9 x 9;", TNT=header).size == size


def test_kingdoms_has_one_map_data(ota):
    game_map = ota(schema("Map Data", "Network 1", 3), "kingdoms")
    assert game_map.player_counts == [2, 3]
    assert game_map.summary()["description"] is None


def test_spring_map(load):
    smd = "[MAP]{Gravity=90;[ATMOSPHERE]{MinWind=1;}"
    smd += "[TEAM0]{StartPosX=1.5;StartPosZ=2;}[TEAM1]{StartPosX=3;StartPosZ=4;}}"
    smf = struct.pack("<16s5i", b"spring map file", 1, 0, 128, 256, 8)
    game = load({"maps/isle.smd": smd, "maps/isle.smf": smf}, "spring")
    game_map = game.maps[game.index.find("map", "isle")]
    assert [start[:3] for start in game_map.schemas[0].starts] == [(0, 1.5, 2), (1, 3, 4)]
    assert (game_map.size, game_map.player_counts) == ((1024, 2048), [2])
    assert [game_map.summary()[key] for key in ("gravity", "min_wind", "max_wind")] == [90, 1, 25]
