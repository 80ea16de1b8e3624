"""A mod is drawn as data, and then written out in drawn styles."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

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
