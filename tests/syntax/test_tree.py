import warnings

import pytest

import tdfkit
from documents import plain, problems, to_form
from tdfkit.syntax.codes import MAX_DEPTH, MAX_DOCUMENT_BYTES, MAX_NOTES
from tdfkit.syntax.numbers import leading_float, leading_int, whole_float


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"v=1/**/2;", {"v": "1    2"}),
        (b"v=1;/*/ w=2; */", {"v": "1"}),
        (b"v=1;// x\rw=2;\nz=3;", {"v": "1", "z": "3"}),
        (b"v=\x0c1\x0b;", {"v": "\x0c1\x0b"}),
        (b"v=1;\0w=2;", {"v": "1"}),
        (b"v=1; /* w=2;", {"v": "1"}),
        (b"[P]{v=1}[Q]{w=2;}", {"p": {"v": "1}[Q]{w=2"}}),
        (b"[P]{v=1;;}[Q]{w=2;z=3;}", {"p": {"v": "1", ";}[q]{w": "2", "z": "3"}}),
        (b"[]{=;}", {"": {"": ""}}),
        (b"[a/*]*/b]{}", {"a     b": {}}),
        (b"\xc4=1;\xe4=2;", {"Ä": "1", "ä": "2"}),
        (b"[N]{}n=1;[n]{v=1;}", {"n": "1", "n~2": {}, "n~3": {"v": "1"}}),
        (b'v="a;w=b";', {"v": '"a', "w": 'b"'}),
    ],
)
def test_ta_grammar(data, expected):
    assert tdfkit.parse(data).ok
    assert plain(data) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b'v = "a; b" ;;w=2;', {"v": "a; b", "w": "2"}),
        (b'v="a" b;', {"v": '"a" b'}),
        (b"\x0cv=1;", {"v": "1"}),
        (b"n=1;[N]{}", {"n": {}}),
        (b"[N]{}n=1;", {"n": "1"}),
        (b"/*v=1;", {"/*v": "1"}),
    ],
)
def test_spring_grammar(data, expected):
    assert tdfkit.parse(data, "spring").ok
    assert plain(data, "spring") == expected


@pytest.mark.parametrize(
    ("dialect", "data", "code", "line"),
    [
        ("ta", b"[P]{}\n\x1a", "missing-equals", 2),
        ("ta", b"[P]{\nv=1\n}", "missing-semicolon", 2),
        ("ta", b"\n[P", "unclosed-name", 2),
        ("ta", b"[P]\nv=1;", "missing-brace", 1),
        ("ta", b"[P]{\n/* v=1; }", "unclosed-comment", 2),
        ("ta", "[P]{}".encode("utf-16"), "not-text", 1),
        ("spring", b"[]{}", "empty-name", 1),
        ("spring", b"\nmy key=1;", "missing-equals", 2),
        ("spring", b"v=1;\n/* w", "unclosed-comment", 2),
        ("trainz", b'kind "hut\nname "Shed"', "unclosed-quote", 1),
        ("trainz", b'a 1\nname "The "Shed""', "text-after-string", 2),
        ("trainz", b"a 1\nparts\n{\n", "unclosed-section", 2),
        ("trainz", b"a 1\n{\n}", "missing-key", 2),
        ("trainz", b"ACS$\x01\0\0", "binary-config", 1),
        ("trainz", b'a 1\nname "H\xfctte"', "bad-encoding", 2),
    ],
)
def test_errors_point_at_the_cause(dialect, data, code, line):
    assert problems(data, dialect) == [(code, "error", line)]
    with pytest.raises(tdfkit.InputError):
        tdfkit.convert(data, to="json", dialect=dialect)


def test_a_diagnostic_has_its_place_source_and_hint():
    (found,) = tdfkit.parse(b"[P]\r\n{\r\n\tv=1; V=2;\r\n}", name="p.fbi").diagnostics
    assert (found.file, found.line, found.column, found.source_line) == ("p.fbi", 3, 7, "\tv=1; V=2;")
    assert found.hint


def test_lines_are_right_far_into_a_file():
    fields = tdfkit.parse(b"".join(b"  k%d=1;\n" % line for line in range(1, 3000))).root.fields()
    assert [(field.line, field.column) for field in reversed(fields)] == [(n, 3) for n in range(2999, 0, -1)]


@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_a_bom_is_trivia_with_a_warning(dialect):
    assert plain(b"\xef\xbb\xbf[P]{v=1;}", dialect) == {"p": {"v": "1"}}
    assert problems(b"\xef\xbb\xbf[P]{v=1;}", dialect) == [("bom", "warning", 1)]


def test_utf8_text_says_what_the_game_shows():
    (found,) = tdfkit.parse("name=Möwe;".encode()).diagnostics
    assert "MÃ¶we" in found.message
    assert not tdfkit.parse("name=Möwe;".encode(), encoding="utf-8").diagnostics
    assert not tdfkit.parse("name=É» à;".encode("cp1252")).diagnostics


def test_a_semicolon_missing_within_a_line():
    assert (
        problems(b"[P]{x=4 z=5;}")
        == problems(b"[P]{x=4 z=5;}", "spring")
        == [("missing-semicolon", "warning", 1)]
    )


@pytest.mark.parametrize("line_end", [b"\r", b""])
def test_a_comment_that_no_line_feed_ends(line_end):
    data = line_end.join([b"// unit", b"[P]", b"{", b"v=1;", b"}", b""])
    assert problems(data) == [("comment-hides-lines", "warning", 1)]
    assert problems(b"[P]{v=1;} // unit") == []


@pytest.mark.parametrize("data", [b"a=x//y;\nb=1;", b'a="x";', b"[P]{}[P]{}"])
def test_an_assumed_dialect_is_named_where_spring_differs(data):
    for dialect, named in ((None, True), ("ta", False)):
        found = []
        tdfkit.convert(data, to="json", dialect=dialect, on_warning=found.append)
        assert ("--dialect" in found[0].message) == named


def test_warnings_go_through_python_without_a_callback():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        tdfkit.convert(b"v=1;v=2;", to="json")
    assert [warning.message.diagnostic.code for warning in caught] == ["repeated-key"]


def test_numbers():
    texts = ("12abc", "-2.9", ".9", "0x1F", "1e3", "4294967297", " +7", "1_000", "٣", "9" * 5000)
    assert [leading_int(text) for text in texts] == [12, -2, 0, 0, 1, 1, 7, 1, 0, -1]
    assert [leading_float(text) for text in ("1,5", "1.5d2", "2e", "nan", "inf", "-.5x")] == [
        1,
        150,
        2,
        0,
        0,
        -0.5,
    ]
    assert [whole_float(text) for text in ("1.5 ", "12abc", "0x10", "nan", "")] == [1.5, None, 16, None, None]


def test_typed_getters_follow_the_dialect():
    data = b"a=2;b=true;c=12abc;"
    ta, spring = tdfkit.parse(data).root, tdfkit.parse(data, "spring").root
    assert (ta.get_flag("a"), ta.get_flag("b"), ta.get_int("c", 5), ta.get_float("c")) == (
        False,
        False,
        12,
        12.0,
    )
    assert (spring.get_flag("a"), spring.get_flag("b"), spring.get_int("c", 5)) == (True, True, 5)


def test_other_encodings():
    assert tdfkit.parse("n=Чайка;".encode("cp1251"), encoding="cp1251").root.get("n") == "Чайка"
    for encoding in ("utf-16", "shift_jis", "rot13", "nonsense", "cp037", "utf-7", "idna"):
        with pytest.raises(tdfkit.UsageError):
            tdfkit.parse(b"", encoding=encoding)


def test_limits_just_under_and_just_over():
    assert tdfkit.parse(b"[a]{" * MAX_DEPTH + b"}" * MAX_DEPTH).ok
    assert problems(b"[a]{" * 1_000_000)[0][0] == "too-deep"
    assert len(problems(b"v=1;" * (MAX_NOTES + 1))) == MAX_NOTES
    assert problems(b"v=1;" * 1_000_000)[-1][0] == "too-many-diagnostics"
    assert (
        tdfkit.parse(b"v=" + b"x" * (MAX_DOCUMENT_BYTES - 3) + b";").root.fields()[0].end
        == MAX_DOCUMENT_BYTES
    )
    with pytest.raises(tdfkit.LimitError):
        tdfkit.parse(bytes(MAX_DOCUMENT_BYTES + 1))


def test_an_error_is_reported_past_any_number_of_warnings():
    assert problems(b"[P]{" + b"v=1;" * 5000)[-1] == ("unclosed-section", "error", 1)


def test_a_broken_file_keeps_what_was_read():
    assert to_form(b"[P]\n{\n\tv=1;\n\tw=2\n", "yaml").startswith(b'P:\n  v: 1\n  $raw: "\\n\\tw=2\\n"\n')


@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_a_name_sent_in_place_of_its_file_gets_a_hint(dialect):
    assert "@" in tdfkit.parse(b"units/My Otter.FBI", dialect).diagnostics[0].hint
    assert "@" not in tdfkit.parse(b"[A]{}\nnotes.txt", dialect).diagnostics[0].hint
