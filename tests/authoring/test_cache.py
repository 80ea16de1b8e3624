"""A build with the cache is always the build without it."""

import random

import pytest

from authoring.helpers import project, snapshot, unit, write
from tdfkit import InputError, build
from tdfkit.authoring import compiling
from tdfkit.operations import build_findings
from tdfkit.operations.build import BuildCache

# Each file's versions; None removes it.
VERSIONS = {
    "tdfkit.yaml": [
        "dialect: ta",
        "dialect: ta\nlint: {unknown-weapon: error}",
        "dialect: ta\nencoding: utf-8",
    ],
    "templates/t.yaml": [
        "t: {MaxDamage: 1}",
        "t: {MaxDamage: 2}",
        "t: {$extends: B}",
        "t: [",
        "t: {}\nB: {x: 1}",
    ],
    "units/A.FBI.yaml": [
        unit("A", "$extends: t", *lines)
        for lines in (
            [],
            ["Weapon1: GUN"],
            ["", "Weapon1: GUN"],
            ["Name: Möwe #2"],
            ["Weapon1: NONESUCH"],
            ["a: b;"],
        )
    ],
    "units/B.FBI.yaml": [unit("B", "MaxDamage: 5"), unit("B", "MaxDamage: 6"), unit("B", "extends: t"), None],
    "units/C.FBI.yaml": [unit("C", "$extends: B"), unit("C", "Corpse: rock", "MaxDamage: 1")],
    "weapons/W.TDF.yaml": ["GUN: {ID: 1}", "GUN: {ID: 2}", "\nGUN: {ID: 2}", "RENAMED: {ID: 1}"],
    "weapons/X.TDF": ["[X]{ID=3;}", "[X]{ID=2;}", None],
    "features/F.TDF.yaml": ["rock: {metal: 1}", "rock: {metal: 2}", "tree: {metal: 1}"],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TDFKIT_CACHE", str(tmp_path / "cache"))
    return project(tmp_path / "p", {path: versions[0] for path, versions in VERSIONS.items()})


def outcome(folder, output, cache):
    try:
        diagnostics = build(folder, output, cache=cache).diagnostics
    except InputError as error:
        return [found.to_dict() for found in error.diagnostics]
    return [found.to_dict() for found in diagnostics if found.code != "loose-units"], snapshot(output)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("in_memory", [False, True])
def test_no_series_of_edits_makes_it_stale(folder, tmp_path, seed, in_memory):
    chance, cache = random.Random(seed), BuildCache() if in_memory else True
    for _ in range(60):
        path = chance.choice(list(VERSIONS))
        text = VERSIONS[path][0] if chance.random() < 0.3 else chance.choice(VERSIONS[path])
        (folder / path).unlink(missing_ok=True)
        write(folder, {} if text is None else {path: text})
        assert outcome(folder, tmp_path / "cached", cache) == outcome(folder, tmp_path / "fresh", False)


def test_one_edit_compiles_one_file_and_lints_no_other(folder, tmp_path, monkeypatch):
    write(folder, {"units/C.FBI.yaml": VERSIONS["units/C.FBI.yaml"][1]})
    build(folder, tmp_path / "out")
    printed, print_outline = [], compiling.print_outline
    monkeypatch.setattr(
        compiling, "print_outline", lambda *given: printed.append(given[1]) or print_outline(*given)
    )
    monkeypatch.setattr(build_findings, "lint_game", None)
    write(folder, {"units/B.FBI.yaml": unit("B", "MaxDamage: 7")})
    assert build(folder, tmp_path / "out").written == printed == ["units/B.FBI"]


def test_it_lies_outside_the_project_and_damage_to_it_does_no_harm(folder, tmp_path):
    before = snapshot(folder)
    expected = outcome(folder, tmp_path / "out", True)
    assert snapshot(folder).keys() - before.keys() == {".tdfkit", ".tdfkit/outputs.json"}
    (file,) = (tmp_path / "cache/builds").iterdir()
    for damaged in (file.read_bytes().replace(b"MaxDamage=1", b"MaxDamage=9"), b""):
        assert damaged != file.read_bytes()
        file.write_bytes(damaged)
        assert outcome(folder, tmp_path / "out", True) == expected
