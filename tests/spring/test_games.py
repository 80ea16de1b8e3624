"""Whole games, held against what Spring 106 itself loaded from them."""

import json

import pytest

from spring.against_engine import MAP_FEATURES, differences
from tdfkit.game.model import load_game
from tdfkit.operations.opening import open_mod

# The engine was given no mod options, so it did not have this one's default.
NO_OPTIONS = {"mo_transportenemy": ""}
BALANCED = {
    ("unit", "upright"): 2,  # Spring 106 keeps hovercraft upright, and Recoil does not
    ("unit", "heatMapping"): 159,  # the engine reports it as off for every class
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
