"""A mod is drawn as data, and then written out in drawn styles."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import tdfkit

KEYS = st.sampled_from(["maxdamage", "range", "category", "brakerate", "patched", "default"])
TEXTS = st.sampled_from(["1", "01", "2", ".5", "0.5", "a b", "B", ""])
FIELDS = st.lists(st.tuples(KEYS, TEXTS), max_size=4)
BODIES = st.builds(
    lambda fields, sections: fields + sections,
    FIELDS,
    st.lists(st.tuples(st.sampled_from(["damage", "extra"]), FIELDS), max_size=3),
)
MODS = st.fixed_dictionaries(
    {
        path: st.lists(st.tuples(st.sampled_from(names), BODIES), min_size=1, max_size=3)
        for path, names in {
            "units/a.fbi": ["unitinfo", "other"],
            "weapons/a.tdf": ["gun", "bomb"],
            "weapons/b.tdf": ["gun", "bomb"],
            "features/x/a.tdf": ["rock", "tree"],
            "gamedata/sound.tdf": ["loud"],
            "maps/a.ota": ["globalheader"],
            "misc/a.tdf": ["gadget"],
        }.items()
    }
)
DIALECTS = st.sampled_from(["ta", "spring", "kingdoms"])
GAPS = ["", " ", "\t", "\n", "\r\n", " // note\n", "/* a=1; */"]


def text_of(entries, gap=str, case=str):
    return "".join(
        f"{gap()}{case(name)}={value};{gap()}"
        if isinstance(value, str)
        else f"{gap()}[{case(name)}]{gap()}{{{text_of(value, gap, case)}}}"
        for name, value in entries
    )


def files_of(mod):
    return {path: text_of(entries) for path, entries in mod.items()}


@settings(max_examples=60, phases=[Phase.generate])
@given(MODS, DIALECTS, st.randoms(use_true_random=False))
def test_layout_comments_case_and_file_names_change_nothing(compare, mod, dialect, random):
    def case(name):
        return random.choice([str.upper, str.title, str.lower])(name)

    edits = dict.fromkeys(mod)
    for path, entries in mod.items():
        folder, _, name = path.replace("/x/a", "/y/b").rpartition("/")
        edits[f"{folder}/{case(name)}"] = text_of(entries, lambda: random.choice(GAPS), case)
    assert compare(files_of(mod), edits, dialect).changes == []


@settings(max_examples=150, phases=[Phase.generate])
@given(MODS, DIALECTS, st.data())
def test_one_changed_value_is_reported_once(compare, values, mod, dialect, data):
    def places(entries):
        for index, (_, value) in enumerate(entries):
            yield from [(entries, index)] if isinstance(value, str) else places(value)

    mod["units/a.fbi"][0][1].append(("last", "1"))
    old = files_of(mod)
    entries, index = data.draw(st.sampled_from([place for file in mod.values() for place in places(file)]))
    key, text = entries[index]
    entries[index] = key, "77"
    found = values(compare(old, files_of(mod), dialect))
    named = [(path.rpartition(".")[2].partition("~")[0], was, now) for _, path, was, now, _ in found]
    assert named == [(key, text, "77")]


TEMPLATE_FAULTS = ["", "  Name: a\n  name: b\n", "  $extends: nothing\n", "  x: [\n", "  $extends: tank\n"]
UNIT_FAULTS = ["", "  $extends: tank\n", "  y: {\n", "  $unknown: 1\n"]


def project(template, unit, template_fault="", unit_fault=""):
    return {
        "tdfkit.yaml": "dialect: ta\n",
        "templates/t.yaml": f"tank:\n  MaxDamage: {template}\n{template_fault}",
        "units/A.FBI.yaml": f"UNITINFO:\n  $extends: tank\n  UnitName: A\n  BuildTime: {unit}\n{unit_fault}",
        "units/B.FBI.yaml": "UNITINFO:\n  UnitName: B\n",
    }


FAULTS = st.tuples(st.sampled_from(TEMPLATE_FAULTS), st.sampled_from(UNIT_FAULTS)) | st.just(("", ""))


@settings(max_examples=60, phases=[Phase.generate], derandomize=True)
@given(FAULTS, FAULTS | st.none(), st.booleans())
def test_an_edit_to_a_project_is_reported_or_unreadable(compare, values, before, after, in_template):
    after = after or before
    report = compare(project(1, 1, *before), project(1 + in_template, 2 - in_template, *after))
    if any(before + after):
        assert report.unreadable
        assert [change.status for change in report.changes if change.status != "changed"] == []
    else:
        assert values(report) == [("A", "MaxDamage" if in_template else "BuildTime", "1", "2", "gameplay")]


@settings(max_examples=25, phases=[Phase.generate], derandomize=True)
@given(MODS, MODS, DIALECTS)
def test_two_projects_differ_as_their_mods_do(write, values, old, new, dialect):
    mods = [write(files_of(mod)) for mod in (old, new)]
    projects = [mod.with_name(f"{mod.name}-project") for mod in mods]
    for mod, folder in zip(mods, projects, strict=True):
        tdfkit.import_mod(mod, folder, dialect=dialect)
    reports = [tdfkit.diff(*pair, dialect=dialect, findings=False) for pair in (mods, projects)]
    assert values(reports[0]) == values(reports[1])
    assert reports[0].counts == reports[1].counts
