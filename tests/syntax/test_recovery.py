import pytest
from hypothesis import example, given, settings

import tdfkit
from documents import DIALECTS, plain, problems, soups, to_form, to_text, well_formed
from tdfkit.syntax.fixes import certain_fix
from tdfkit.text.spans import apply_edits

WEAPON = "[{}]\n{{\n\trange=1;\n\t[DAMAGE]\n\t{{\n\t\tdefault=5;\n\t}}\n}}\n"
CONFLICT = b"<<<<<<< HEAD\n%s\n=======\n%s\n>>>>>>> theirs\n"


def nested(section):
    return [(node.name, nested(node) if node.is_section else node.value) for node in section.children()]


@pytest.mark.parametrize("is_flat", [False, True])
@pytest.mark.parametrize(
    ("dialects", "old", "new", "code"),
    [
        (["ta", "spring"], "]\n{", "]\n", "missing-brace"),
        (["ta", "spring"], "\n}\n", "\n\n", "unclosed-section"),
        (["ta", "spring"], "\t}\n", "\n", "unclosed-section"),
        (["spring"], "range=1;", "range=1 // short", "missing-semicolon"),
        (["spring"], "5;\n\t}", "5\n\t}", "missing-semicolon"),
        (["spring"], "\n}\n", "\n};\n", "missing-equals"),
        (["spring"], "\n}\n", "\n}}\n", "stray-brace"),
        (["spring"], "\trange", "\tsome note\n\tmore of it\n\trange", "missing-equals"),
    ],
)
def test_three_faults_are_three_errors(dialects, old, new, code, is_flat):
    sound = [WEAPON.format(name) for name in "ABCDE"]
    text = "".join(part.replace(old, new, 1) if n in (0, 2, 3) else part for n, part in enumerate(sound))
    for dialect in dialects:
        tree = tdfkit.parse((text.replace("\t", "") if is_flat else text).encode(), dialect)
        assert not tree.ok
        assert [found.code for found in tree.diagnostics if found.severity == "error"] == [code] * 3
        assert nested(tree.recovered.root) == nested(tdfkit.parse("".join(sound).encode()).root)


def test_the_plain_form_stops_where_the_engine_does():
    data = b"[A]{x=1;}\n[B]\nx=1;}\n[C\n{x=1\n}\nD]{x=1;}"
    assert plain(data) == {"a": {"x": "1"}}
    assert [line for _, _, line in problems(data)] == [2, 4, 5, 7]
    assert nested(tdfkit.parse(data).recovered.root) == [(name, [("x", "1")]) for name in "ABCD"]


def test_a_section_that_ta_reads_into_a_value_is_recovered():
    tree = tdfkit.parse(b"[A]\n{\n[DAMAGE]\n{\ndefault=5\n}\n}\n[B]\n{\nid=2;\n}\n")
    assert [found.code for found in tree.diagnostics] == ["missing-semicolon", "unclosed-section"]
    assert [section.name for section in tree.recovered.root.sections()] == ["A", "B"]


def test_an_unclosed_comment_in_a_value_hides_nothing_from_the_view():
    view = tdfkit.parse(b"[A]{x=3/* k;\n}\n[B]{y=1;}").recovered
    assert [section.name for section in view.root.sections()] == ["A", "B"]


def test_a_ta_value_may_run_over_lines_in_the_view():
    view = tdfkit.parse(b"[A]\ntext=one\n\n two;\n}").recovered
    assert view.find("a", "text").value == "one\n\n two"


def test_a_file_that_is_cut_off_has_one_fault():
    assert problems(b"[A]\n{\n\t[B]\n\t{\n\t\tx=1;\n") == [("unclosed-section", "error", 3)]


def test_acs_text_recovers():
    data = b'name "The "Shed""\nparts\n{\n  a "x\n  b "y"\n\nkind "hut"\n'
    assert problems(data, "trainz") == [
        ("text-after-string", "error", 1),
        ("unclosed-section", "error", 2),
        ("unclosed-quote", "error", 4),
    ]
    assert nested(tdfkit.parse(data, "trainz").recovered.root)[1:] == [
        ("parts", [("a", "x"), ("b", "y")]),
        ("kind", "hut"),
    ]


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(max_examples=400)
@given(soups | well_formed)
@example(b'a\vb"; x')
def test_any_text_has_a_view_and_an_error_just_when_it_is_not_ok(dialect, data):
    tree = tdfkit.parse(data, dialect)
    assert tree.ok != any(found.severity == "error" for found in tree.diagnostics)
    assert (tree.recovered is tree) == tree.ok
    nested(tree.recovered.root)
    assert all(0 <= found.span.start <= found.span.stop <= len(data) for found in tree.diagnostics)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(
    ("source", "document"),
    [
        ("tdf", b"[A]{\n" + CONFLICT % (b"x=1;", b"x=2;") + b"y=1;}"),
        ("acs", b"a 1\n" + CONFLICT % (b"x 1", b"x 2")),
        ("yaml", b"A:\n" + CONFLICT % (b"  x: 1", b"  x: 2")),
        ("json", b"{\n" + CONFLICT % (b'"x": 1', b'"x": 2') + b"}"),
    ],
)
def test_conflict_markers_are_one_error(source, document, line_end):
    with pytest.raises(tdfkit.InputError) as raised:
        tdfkit.convert(document.replace(b"\n", line_end), source=source, to="json")
    (found,) = raised.value.diagnostics
    assert (found.severity, found.line, "merge conflict" in found.message) == ("error", 2, True)


def test_a_conflict_survives_a_lenient_round_trip_and_decoration_is_none():
    data = b"[A]{\n" + CONFLICT % (b"x=1;", b"x=2;") + b"y=1;}"
    assert to_text(to_form(data, "yaml")) == data
    assert tdfkit.parse(b"/*\n<<<<<<< UNITS >>>>>>>\n*/").ok


def test_a_stray_brace_costs_spring_the_whole_file():
    assert "cannot read the file" in tdfkit.parse(b"[A]{}}", "spring").diagnostics[0].message
    assert "nothing after it" in tdfkit.parse(b"[A]{}}").diagnostics[0].message


def fixed(data, dialect):
    tree = tdfkit.parse(data, dialect)
    return apply_edits(data, {edit for found in tree.diagnostics for edit in certain_fix(tree, found)})


@pytest.mark.parametrize("dialect", ["ta", "spring"])
@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"[A]{\r\nx=1 // c\r\ny=a b\r\nz=3;\r\n}", b"[A]{\r\nx=1; // c\r\ny=a b;\r\nz=3;\r\n}"),
        (b"[A]{\nx=1\n}\n[B]{\ny=1;\n}\n", b"[A]{\nx=1;\n}\n[B]{\ny=1;\n}\n"),
        (b"[A]{\nx=1\n}\n", b"[A]{\nx=1;\n}\n"),
        (b"[A]{x=4 z=5;}", b"[A]{x=4; z=5;}"),
        (b"[A]{x=1;};\n[B]{y=1;}", b"[A]{x=1;}\n[B]{y=1;}"),
        (b"\xef\xbb\xbf[A]{}", b"[A]{}"),
        (b"[A]{\n x=1;\n X=1;\n}", b"[A]{\n x=1;\n}"),
        (b"[A]{\n x=1;\n x=1; // why\n}", b"[A]{\n x=1;\n // why\n}"),
        (b"[A]{}\n}\n}\n// end\n", b"[A]{}\n// end\n"),
        (b"[A]{\n x=1;\n x=2;\n}", None),
        (b"[A]{}\n}\n[B]{}", None),
        (b"[A]\n}\n}\n", None),
        (b"[A]{x=1;}\ny=1;\n}\n", None),
        (b"[A]{\nx=1:\ny=2;\n}", None),
    ],
)
def test_certain_fixes(dialect, data, expected):
    assert fixed(data, dialect) == (expected or data)
    assert fixed(expected or data, dialect) == (expected or data)


def test_a_double_semicolon_is_fixed_for_ta():
    assert fixed(b"[A]{x=1;;\ny=2;}", "ta") == b"[A]{x=1;\ny=2;}"


def test_a_repeat_with_a_fault_of_its_own_is_mended_and_not_removed():
    assert fixed(b"a=1\nb=2;\na=1\nb=2;", "ta") == b"a=1;\nb=2;\na=1;\nb=2;"
