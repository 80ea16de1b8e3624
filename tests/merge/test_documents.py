import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tdfkit
from documents import plain, soups, text_format, to_form, to_text, well_formed
from tdfkit.compare.merging.documents import merge_file

GUN = "[GUN]\n{\n\trange=1;\n\treload=2;\n}\n"


def merged(base, ours, theirs, form="text", dialect="ta"):
    result = merge_file(base.encode(), ours.encode(), theirs.encode(), "f", form, dialect)
    return result.data.decode(), [found.line for found in result.conflicts]


def weapon(name, keys="\trange=1;\n"):
    return f"[{name}]\n{{\n{keys}}}\n"


def conflict(ours, theirs):
    return f"<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("form", "base", "ours", "theirs", "expected"),
    [
        ("text", "a=1;\nb=1;\n", "a=2;\nb=1;\n", "a=1;\nb=3;\n", "a=2;\nb=3;\n"),
        (
            "text",
            "[A]{a=1;b=1;}",
            "[A]{a=2;b=1;}",
            "[A]\n{\n\ta = 1;\n\tb = 3;\n}\n",
            "[A]\n{\n\ta = 2;\n\tb = 3;\n}\n",
        ),
        ("text", "a=1;\n", "a=1; // why\n", "A=2;\n", "A=2; // why\n"),
        ("text", "a=1;\nb=1;\n", "b=1;\n", "a = 1;\nb = 1;\n", "b = 1;\n"),
        ("text", "a=1;\nb=1;\nc=1;\n", "c=1;\na=1;\nb=1;\n", "a=1;\nb=1;\nc=2;\n", "c=2;\na=1;\nb=1;\n"),
        (
            "text",
            GUN,
            GUN.replace("GUN", "BIG"),
            GUN.replace("=2", "=3"),
            "[BIG]\n{\n\trange=1;\n\treload=3;\n}\n",
        ),
        (
            "text",
            GUN,
            GUN.replace("\t", "  "),
            GUN.replace("}", "\tburst=3;\n}"),
            "[GUN]\n{\n  range=1;\n  reload=2;\n  burst=3;\n}\n",
        ),
        (
            "text",
            "[M]{u=a;b=1;}\n[M]{u=b;b=2;}\n",
            "[M]{u=z;b=0;}\n[M]{u=a;b=1;}\n[M]{u=b;b=2;}\n",
            "[M]{u=a;b=5;}\n[M]{u=b;b=2;}\n",
            "[M]{u=z;b=0;}\n[M]{u=a;b=5;}\n[M]{u=b;b=2;}\n",
        ),
        (
            "yaml",
            "A:\n  a: 1\n  b: 1\n",
            "A:\n  a: 2 # é\n  b: 1\n",
            "A:\n  a: 1\n  b: [x]\n",
            "A:\n  a: 2 # é\n  b: [x]\n",
        ),
        (
            "yaml",
            "A:\n  a: 1\n",
            "A:\n    a: 1\n",
            "A:\n  a: 1\n  D:\n    x: 1\n",
            "A:\n    a: 1\n    D:\n      x: 1\n",
        ),
        (
            "yaml",
            "D: {a: 1, b: 1}\n",
            "D: {a: 2, b: 1}\n",
            "D: {a: 1, b: 3, c: 4}\n",
            "D: {a: 2, b: 3, c: 4}\n",
        ),
        ("yaml", "D:\n  a: 1\n", "D: {}\n", "D:\n  a: 1\n  b: 2\n", "D:\n  b: 2\n"),
        ("yaml", "D:\n  a: 1\n  b: 1\n", "D:\n  a: 1\n", "D:\n  b: 1\n", "D: {}\n"),
        ("yaml", "a: 1\nb: 1\n", "a:\n  $scale: 2\nb: 1\n", "a: 1\nb:\n", "a:\n  $scale: 2\nb:\n"),
    ],
)
def test_changes_merge_whichever_side_is_ours(form, base, ours, theirs, expected, line_end):
    base, ours, theirs, expected = (text.replace("\n", line_end) for text in (base, ours, theirs, expected))
    assert merged(base, ours, theirs, form) == merged(base, theirs, ours, form) == (expected, [])


def test_two_appended_weapons_are_both_kept_whole_with_their_comments():
    ours, theirs = "\n//---\n" + weapon("A"), "\n//---\n" + weapon("B")
    assert merged(GUN, GUN + ours, GUN + theirs) == (GUN + ours + theirs, [])
    assert merged(GUN, GUN + ours, GUN + ours + theirs) == (GUN + ours + theirs, [])


def test_repeats_in_yaml_are_matched_by_content_and_numbered_anew():
    base = "M:\n  u: a\n  b: 1\n"
    ours, theirs = "M:\n  u: z\nM~2:\n  u: a\n  b: 1\n", "M:\n  u: a\n  b: 5\nM~2:\n  u: c\n"
    assert merged(base, ours, theirs, "yaml") == ("M:\n  u: z\nM~2:\n  u: a\n  b: 5\nM~3:\n  u: c\n", [])


def test_two_new_definitions_of_one_name_are_not_fused():
    assert merged("", weapon("A", "a=1;\nb=1;\n"), weapon("A", "a=1;\nc=1;\n"))[1] == [1]


def test_both_sides_comments_are_kept():
    assert merged("// x\na=1;\n", "// y\na=1; // p\n", "// z\na=1; // q\n") == (
        "// y\n// z\na=1; // p // q\n",
        [],
    )


def test_new_line_ends_merge_with_an_edit():
    assert merged(GUN, GUN.replace("\n", "\r\n"), GUN.replace("1", "5"))[0] == GUN.replace("1", "5").replace(
        "\n", "\r\n"
    )


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        (
            GUN,
            GUN.replace("1", "5"),
            GUN.replace("1", "6").replace("2", "7"),
            weapon("GUN", conflict("\trange=5;\n", "\trange=6;\n") + "\treload=7;\n"),
        ),
        (GUN, "", GUN.replace("1", "6"), conflict("", GUN.replace("1", "6"))),
        ("", weapon("A"), weapon("A", "\trange=2;\n"), conflict(weapon("A"), weapon("A", "\trange=2;\n"))),
        # Our repeat would hide their change.
        ("a=1;\n", "a=1;\na=5;\n", "a=2;\n", "a=1;\n" + conflict("a=5;\n", "a=2;\n")),
    ],
)
def test_markers_stand_around_just_the_conflict(base, ours, theirs, expected):
    assert merged(base, ours, theirs) == (expected, [expected.split("\n").index("<<<<<<< ours") + 1])


def test_two_orders_conflict_only_where_the_engine_goes_by_position():
    base, ours, theirs = ("".join(map(weapon, order)) for order in ("ABCDE", "BCDEA", "BCADE"))
    assert merged(base, ours, theirs)[1]
    assert merged(base, ours, theirs, dialect="spring") == (ours, [])


@pytest.mark.skipif(not shutil.which("git"), reason="the line merge is git's")
def test_what_cannot_be_parsed_is_merged_by_line():
    base = "[A\n1\n2\n3\n4\n"
    assert merged(base, base.replace("1", "x"), base.replace("4", "y")) == ("[A\nx\n2\n3\ny\n", [])
    assert merged(base, base.replace("1", "x"), base.replace("1", "y"))[1] == [2]


KEYS = [(section, *inner, key) for section in "pqr" for inner in ((), ("damage",)) for key in "abc"]
edits = st.dictionaries(st.sampled_from(KEYS), st.none() | st.sampled_from(["7", "x y", ""]), max_size=6)
BASES = {
    "ta": b"// top\r\n[p]\r\n{\r\n\ta=1; // one\r\n\tb = 2 ;\r\n\r\n\t[damage] { a=1; b=2; }\r\n}\r\n\r\n[q]{a=1;c=3;}",
    "spring": b'[p] {\n  a="1";\n  /* x\n  y */\n  b=2;\n}\n[q]\n{\n[damage]\n{\na=1;\n}\n}\n',
    "trainz": b'p\n{\n  a 1\n  b "two"\n  damage\n  {\n    c\n  }\n}\nq {\n  a 1 }\n',
}


def applied(data, dialect, changes):
    tree = tdfkit.parse(data, dialect)
    for path, value in changes.items():
        if value is not None:
            tree = tree.set(path, value)
        elif tree.find(*path):
            tree = tree.remove(path)
    return bytes(tree)


@pytest.mark.parametrize("form", ["text", "yaml"])
@pytest.mark.parametrize("dialect", BASES)
@settings(max_examples=100)
@given(edits, edits)
def test_edits_to_different_keys_merge_to_both_applied(dialect, form, ours, theirs):
    theirs = {path: value for path, value in theirs.items() if path not in ours}
    base = BASES[dialect]
    versions = [base, applied(base, dialect, ours), applied(base, dialect, theirs)]
    expected = plain(applied(versions[1], dialect, theirs), dialect)
    old, one, other = [to_form(data, "yaml", dialect) for data in versions] if form == "yaml" else versions
    for sides in ((one, other), (other, one)):
        data, conflicts = merge_file(old, *sides, "f", form, dialect)
        assert conflicts == []
        assert plain(to_text(data, to=text_format(dialect)) if form == "yaml" else data, dialect) == expected


@pytest.mark.parametrize("form", ["text", "yaml"])
@settings(max_examples=150)
@given(well_formed, well_formed, well_formed | soups)
def test_no_new_value_is_ever_lost(form, base, ours, theirs):
    ours, theirs = b"mine=ours;\n" + ours, b"other=theirs;\n" + theirs
    versions = [to_form(data, "yaml") if form == "yaml" else data for data in (base, ours, theirs)]
    data, conflicts = merge_file(*versions, "f", form, "ta")
    assert b"\0" in versions[2] or (b"mine" in data and b"other" in data)
    assert b"\0" in versions[2] or len(conflicts) == len(re.findall(rb"(?m)^<{7} ours", data))
