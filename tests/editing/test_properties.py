"""What holds for any edit."""

import shutil
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tdfkit
from editing.mods import TA, as_csv, built, changed_fields, contents, exported_rows, upload, write
from tdfkit.operations.apply import apply
from tdfkit.operations.clone import clone
from tdfkit.operations.opening import open_mod
from tdfkit.operations.rename import rename
from tdfkit.operations.set_values import set_values
from tdfkit.operations.table import render_table, table

UNITS = ("LAB", "SCOUT", "TANK")
WRITTEN = {
    "buildcostmetal": {"LAB": "1500", "SCOUT": "10", "TANK": "125"},
    "maxdamage": {"LAB": "2000", "SCOUT": "80", "TANK": "900"},
    "turnrate": {"SCOUT": "900", "TANK": "500"},
    "radardistance": {},
    "name": {"LAB": "Lab", "SCOUT": "Éclaireur", "TANK": "Tank"},
}
NUMBERS = [key for key in WRITTEN if key != "name"]

texts = st.text("aZ09 é'\"=+-@,:#[{&*", min_size=1, max_size=12).map(str.strip).filter(bool)
cells = st.tuples(st.sampled_from(NUMBERS), st.integers(2, 30000).map(str)) | st.tuples(
    st.just("name"), texts
)
factors = st.decimals("0.5", "3", places=2)
selections = st.lists(st.sampled_from(UNITS), min_size=1, unique=True)
edits = st.one_of(
    cells.map(lambda cell: {"edits": "=".join(cell)}),
    factors.map(lambda factor: {"edits": f"maxdamage*={factor}"}),
    st.just({"edits": "Category+=HEAVY"}),
    st.sampled_from(["name", "turnrate", "maxdamage", "unitnumber"]).map(lambda key: {"remove": key}),
)


def assert_exactly(result, wanted):
    """The diff holds these values and no others, and each costs one line."""
    expected = {(name, key): (WRITTEN[key].get(name), new) for (name, key), new in wanted.items()}
    expected = {cell: change for cell, change in expected.items() if change[0] != change[1]}
    assert changed_fields(result.diff) == expected
    assert set(result.files) == {f"units/{name}.FBI" for name, _ in expected}
    for path, data in result.files.items():
        keys = tuple(key for name, key in expected if name in path)
        old, new = TA[path].splitlines(True), data.decode("windows-1252").splitlines(True)
        others = [
            [line for line in lines if not line.strip().lower().startswith(keys)] for lines in (old, new)
        ]
        assert others[0] == others[1]
        assert sum(line not in old for line in new) == len(keys)


@settings(max_examples=40)
@given(selections, cells, factors)
def test_set_makes_exactly_the_asked_changes(shared_mod, names, cell, factor):
    wanted = {}
    for name in names:
        scaled = Decimal(WRITTEN["maxdamage"][name]) * factor
        wanted[name, "maxdamage"] = str(scaled.quantize(1, ROUND_HALF_UP))
        wanted[name, cell[0]] = cell[1]
    result = set_values(shared_mod, [f"maxdamage*={factor}", "=".join(cell)], ids=names, dry_run=True)
    assert_exactly(result, wanted)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(UNITS), cells), max_size=5), st.sampled_from(",;\t"))
def test_apply_makes_exactly_the_asked_changes(shared_mod, edited, separator):
    rows = {row["id"]: row for row in exported_rows(shared_mod, columns=[*WRITTEN, "dps", "brakerate"])}
    for name, (key, text) in edited:
        rows[name][key] = f"'{text}" if text[0] in "=+-@'" else text
    result = apply(shared_mod, upload(as_csv(list(rows.values()), separator)), dry_run=True)
    assert_exactly(result, {(name, key): text for name, (key, text) in edited})


@pytest.fixture(scope="module")
def imported(shared_mod, tmp_path_factory):
    project = tmp_path_factory.mktemp("imported") / "project"
    tdfkit.import_mod(shared_mod, project)
    return project


def assert_builds_alike(mod, project, folder, change):
    change(mod, output=folder / "mod", force=True)
    change(project, output=folder / "project", force=True)
    assert built(folder / "project", folder / "built") == contents(folder / "mod")


@settings(max_examples=25)
@given(selections, edits)
def test_a_mod_and_its_project_build_the_same_bytes_after_set(
    shared_mod, imported, tmp_path_factory, names, edit
):
    def change(source, **options):
        set_values(source, ids=names, **edit, **options)

    assert_builds_alike(shared_mod, imported, tmp_path_factory.mktemp("alike"), change)


@pytest.mark.parametrize(
    "change",
    [
        lambda mod, **options: set_values(
            mod, ["DAMAGE.**=2", "DAMAGE.LAB=3"], kind="weapon", where="1", **options
        ),
        lambda mod, **options: rename(mod, "TANK", "PANZER", **options),
        lambda mod, **options: rename(mod, "LAB", "PLANT", **options),
        lambda mod, **options: rename(mod, "GUN", "CANNON", kind="weapon", **options),
        lambda mod, **options: clone(mod, "TANK", "PANZER", weapons=True, **options),
        lambda mod, **options: clone(mod, "LAB", "PLANT", **options),
    ],
)
def test_a_mod_and_its_project_build_the_same_bytes(shared_mod, imported, tmp_path, change):
    assert_builds_alike(shared_mod, imported, tmp_path, change)


@settings(max_examples=25)
@given(
    st.text(st.characters(codec="windows-1252", exclude_characters=";/\0"), max_size=20),
    st.sampled_from(["csv", "xlsx"]),
)
def test_export_then_apply_changes_nothing_whatever_the_text(tmp_path_factory, text, form):
    body = f"[UNITINFO]{{UnitName=A;Name={text};Description=_x0041_;MaxVelocity={text};Side=007;}}"
    mod = write(tmp_path_factory.mktemp("text"), {"units/A.FBI": body})
    assert apply(mod, upload(render_table(table(mod), form))).files == {}


@pytest.mark.parametrize(
    ("path", "kind", "form"),
    [("ta/redux", "weapon", "xlsx"), ("spring/kernel-panic", "unit", "csv"), ("trainz", "asset", "xlsx")],
)
def test_export_then_apply_changes_nothing_in_a_real_mod(corpus, path, kind, form):
    sheet = render_table(table(corpus / path, kind=kind), form)
    assert apply(corpus / path, upload(sheet), dry_run=True).files == {}


@settings(max_examples=25)
@given(
    st.sampled_from(
        [*(("unit", name) for name in UNITS), ("weapon", "GUN"), ("feature", "tank_dead"), ("sound", "TANK")]
    ),
    st.from_regex(r"[Nn][A-Za-z][A-Za-z0-9_]{0,8}", fullmatch=True),
)
def test_rename_and_back_gives_the_original_bytes(shared_mod, tmp_path_factory, definition, new):
    kind, old = definition
    mod = shutil.copytree(shared_mod, tmp_path_factory.mktemp("renamed") / "mod")
    assert rename(mod, old, new, kind=kind).diff.introduced == []
    rename(mod, new, old, kind=kind)
    assert contents(mod) == contents(shared_mod)


@pytest.mark.parametrize(("kind", "old"), [("unit", "ARMCK"), ("weapon", "EMG")])
def test_rename_and_back_in_a_real_mod(games, kind, old):
    with open_mod(games / "ta/retail") as mod:
        there = rename(mod, old, "FRESH", kind=kind, dry_run=True)
        back = rename(mod.with_changes(there.files), "FRESH", old, kind=kind, dry_run=True)
        assert there.diff.introduced == []
        assert [change.id for change in there.diff.changes if change.effect == "gameplay"] == ["FRESH"]
        assert back.files == {path: mod.read(path) if mod.find(path) else None for path in there.files}
