"""Whole games, held against what Spring 106 itself loaded from them."""

import json

import pytest

import tdfkit
from spring.against_engine import MAP_FEATURES, differences
from tdfkit.game.model import load_game
from tdfkit.operations.opening import open_mod

# The engine was given no mod options, so it did not have the defaults of these.
NO_OPTIONS = {"mo_transportenemy": "", "mo_heatmap": ""}
BALANCED = {
    ("unit", "upright"): 2,  # Spring 106 keeps hovercraft upright, and Recoil does not
    ("unit", "tooltip"): 1,  # the record of the engine took UTF-8 for Latin-1
}
KNOWN_DIFFERENCES = {
    "kernel-panic": {},
    "rota": {},
    "universal": {},
    "xta": {("unit", "upright"): 10, ("unit", "noChaseCategories"): 1},  # the engine holds only 32 categories
    "balanced-15.6.2": BALANCED,
    "balanced-15.8.2": BALANCED,
}


@pytest.mark.parametrize("name", KNOWN_DIFFERENCES)
def test_a_game_loads_as_in_the_engine(games, name):
    engine = json.loads((games / "engine" / f"{name}.json").read_bytes())
    with open_mod(games / "spring" / name, mod_options=NO_OPTIONS) as mod:
        game = load_game(mod)
        assert game.index.diagnostics == []
        for kind, definitions in engine.items():
            assert game.index.loaded(kind).keys() == definitions.keys() - MAP_FEATURES
        counts = {}
        for kind, key, *_ in differences(game, engine):
            counts[kind, key] = counts.get((kind, key), 0) + 1
        assert counts == KNOWN_DIFFERENCES[name]


# The engine's names for what the maintainers compare, each with the key that a diff must then list.
COMPARED = {
    "unit": {
        "metalCost": "buildcostmetal",
        "energyCost": "buildcostenergy",
        "buildTime": "buildtime",
        "health": "maxdamage",
        "speed": "maxvelocity",
        "turnRate": "turnrate",
        "losRadius": "sightdistance",
        "radarRadius": "radardistance",
        "humanName": "name",
        "tooltip": "description",
        "armorType": "armor",
        "weapons": "weapon1",
    },
    "weapon": {
        "range": "range",
        "reload": "reloadtime",
        "salvoSize": "burst",
        "damageAreaOfEffect": "areaofeffect",
        "damages": "damage",
        "flightTime": "flighttime",
        "maxAngle": "tolerance",
    },
}


def test_what_differs_for_the_engine_is_in_the_diff(games):
    names = "balanced-15.6.2", "balanced-15.8.2"
    old, new = (json.loads((games / "engine" / f"{name}.json").read_bytes()) for name in names)
    changes = tdfkit.diff(*(games / "spring" / name for name in names)).to_dict()["changes"]
    listed = {(c["kind"], c["id"], field["path"][0]) for c in changes for field in c.get("fields", ())}
    expected = {
        (kind, name, key)
        for kind, keys in COMPARED.items()
        for name, was in old[kind].items()
        for theirs, key in keys.items()
        if was.get(theirs) != new[kind][name].get(theirs)
    }
    menus = {
        name
        for name, was in old["unit"].items()
        if was.get("buildOptions") != new["unit"][name].get("buildOptions")
    }
    assert len(expected) > 10
    assert expected == {found for found in listed if found[2] in COMPARED.get(found[0], {}).values()}
    assert menus == {change["id"] for change in changes if change["kind"] == "menu"} != set()
