"""`import --templates` saves lines and changes no meaning."""

import random

import pytest

from authoring.helpers import write
from tdfkit import build, diff, import_mod
from tdfkit.formats.plain import plain
from tdfkit.operations.opening import open_mod
from tdfkit.reports.diff_formats import render_diff


def meaning(source):
    with open_mod(source) as mod:
        return {path: plain(mod.tree(path)) for path in mod.files("units")}


def lines(folder):
    paths = [*folder.glob("templates/*"), *folder.rglob("*.[Ff][Bb][Ii].yaml")]
    return sum(path.read_bytes().count(b"\n") for path in paths)


@pytest.mark.parametrize("name", ["ta/retail", "ta/mayhem", "spring/xta"])
def test_real_mods_lose_three_tenths_of_their_unit_lines(corpus, tmp_path, name):
    import_mod(corpus / name, tmp_path / "whole")
    import_mod(corpus / name, tmp_path / "factored", templates=True)
    assert lines(tmp_path / "factored") <= 0.7 * lines(tmp_path / "whole")
    assert "No changes" in render_diff(diff(corpus / name, tmp_path / "factored"), "text")
    assert {b"arm:", b"kbot:", b"aircraft:"} <= set(
        (tmp_path / "factored/templates/units.yaml").read_bytes().split(b"\n")
    )
    assert build(tmp_path / "factored", tmp_path / "out", check=True).paths


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_odd_units_keep_their_meaning_and_comments(tmp_path, seed, dialect):
    chance = random.Random(seed)
    usual = ["Side=ARM;", "TEDClass=KBOT;", "a=1;", "b=true;", "c=x y;", "d=;", "MaxVelocity=1;", "e=1;"]
    odd = ["", "Side=CORE;", "A=2;", "a=1; // why", "b=true;b=3;", "[c]{}", "// note", "canfly=1;", "e=1 ;"]
    files = {
        f"units/u{number}.fbi": "[UNITINFO]\n{\n"
        + "".join(f"{chance.choice(odd) if chance.random() < 0.15 else line}\n" for line in usual)
        + "}\n"
        for number in range(25)
    }
    mod = write(tmp_path / "mod", files | {"tdfkit.yaml": f"dialect: {dialect}"})
    import_mod(mod, tmp_path / "p", templates=True)
    assert (tmp_path / "p/templates/units.yaml").exists()
    assert meaning(tmp_path / "p") == meaning(mod)
    with open_mod(tmp_path / "p") as built:
        assert all(b"// why" in built.read(path) for path, text in files.items() if "why" in text)
