import pytest
import yaml
from ruamel.yaml import YAML

import tdfkit
from documents import plain, to_form, to_text

TRAPS = [
    *("no", "on", "off", "010", "08", "1e3", ".04", "-.5", "1.10", "5.", "+5", "1_000", "0x1F", "12:30"),
    *("~", "null", "", "2001-02-03", "2001-13-45", "=", "<<", "true"),
]


def refusal(document, **options):
    with pytest.raises(tdfkit.InputError) as caught:
        to_text(document, **options)
    return [(found.code, found.line) for found in caught.value.diagnostics]


def test_the_yaml_is_what_a_person_would_type():
    data = (
        b"// Light scout\r\n[UNITINFO]\r\n\t{\r\n\tUnitName=ARMOTTER;\r\n\tBuildCostMetal=230; // was 200\r\n\r\n"
        b"\t/* slow\r\n\t   for now */\r\n\tBrakeRate=.04;\r\n\t}\r\n"
    )
    assert to_form(data, "yaml").decode() == (
        "# Light scout\nUNITINFO:\n  UnitName: ARMOTTER\n  BuildCostMetal: 230  # was 200\n\n"
        "  #/* slow\n  #\t   for now */\n  BrakeRate: .04\n"
        "$layout: {v: 1, dialect: ta, encoding: windows-1252, newline: crlf, braces: indented}\n"
    )


def test_hand_written_yaml_gives_tidy_crlf_text():
    document = """\
# Raft
UNITINFO:  # the unit
  Category: [ARM, SHIP]
  canmove: true
  Name: true
  Floater: "false"
  YardMap: |
    oo
    cc

  Sounds:
    # none yet
    ok:
  # the end
GlobalHeader: {numplayers: [2, 4]}

"""
    assert to_text(document).decode().split("\r\n") == [
        *("// Raft", "[UNITINFO] // the unit", "{", "\tCategory=ARM SHIP;", "\tcanmove=1;", "\tName=true;"),
        *(
            "\tFloater=false;",
            "\tYardMap=oo",
            "cc;",
            "",
            "\t[Sounds]",
            "\t{",
            "\t\t// none yet",
            "\t\tok=;",
            "\t}",
        ),
        *("\t// the end", "}", "[GlobalHeader]", "{", "\tnumplayers=2, 4;", "}", ""),
    ]


@pytest.mark.parametrize("text", TRAPS)
def test_scalars_are_read_as_typed(text):
    assert to_text(f"k: {text}\n") == f"k={text};\r\n".encode()


@pytest.mark.parametrize("text", [*TRAPS, "Barge #3", "[W] Cay", "Mk3: light", "*"])
def test_other_readers_see_the_same_text(text):
    document = to_form(f"k={text};".encode(), "yaml")
    for loaded in (yaml.safe_load(document), YAML(typ="safe", pure=True).load(document)):
        assert loaded["k"] == (0.04 if text == ".04" else text)


def test_a_value_cut_by_a_comment_is_named():
    found = []
    tdfkit.convert(
        b"a: Barge #3\nb: 5 #was 4\nc: Raft # note\n", source="yaml", to="tdf", on_warning=found.append
    )
    assert [(warning.code, warning.line) for warning in found] == [("value-cut-by-comment", 1)]


@pytest.mark.parametrize("text", ["[W] Cay", "Mk3: light", "*", "*nothing", "!tag x", "[{a: 1}]", '"open'])
def test_what_yaml_cannot_read_is_refused_at_its_line(text):
    assert [line for _, line in refusal(f"a: 1\nk: {text}\n")] == [2]


def test_duplicates_need_their_explicit_form():
    assert refusal("U:\n  Range: 1\n  range: 2\n  v: 1\n  v: 2\n") == [
        ("duplicate-key", 3),
        ("duplicate-key", 5),
    ]
    assert to_text("v: 1\nv~2: 2\n1: a\n01: b\ntrue: c\n") == b"v=1;\r\nv=2;\r\n1=a;\r\n01=b;\r\ntrue=c;\r\n"
    assert plain(to_text("name: x\nNAME: {}\n")) == {"name": "x", "name~2": {}}
    assert refusal("name: x\nNAME: {}\n", dialect="spring") == [("duplicate-key", 2)]


def test_names_that_look_like_syntax_are_escaped():
    assert to_form(b"$raw=1;v~2=2;<<=3;", "yaml").startswith(b'$$raw: 1\nv~2~1: 2\n"<<": 3\n')
    assert refusal("U:\n  $extends: x\n") == [("unknown-directive", 2)]
    assert refusal("$raw: x\nv: 1\n") == [("misplaced-raw", 2)]


def test_merge_keys_are_shallow_as_in_yaml_but_ignore_case():
    document = "P: &p {Range: 1, DAMAGE: {default: 5, ship: 9}, Burst: &n 3}\n"
    document += "C:\n  <<: *p\n  range: *n\n  DAMAGE: {default: 6}"
    assert plain(to_text(document))["c"] == {"burst": "3", "range": "3", "damage": {"default": "6"}}


def test_comments_blank_lines_and_order_survive():
    document = "# a\n\nU:\n  lamp: +5  # b\n\n\n  10: TRUE\n  2: ~\n  # c\n\n# d\n"
    expected = document.replace("10: TRUE", '"10": "TRUE"').replace("2: ~", '"2": "~"').replace("+5", '"+5"')
    assert to_form(to_text(document), "yaml").decode().startswith(expected)


def test_byte_85_and_no_break_space_are_text():
    data = b"v=\xa0a\x85b\xa0; //\x81\x01\n"
    assert yaml.safe_load(to_form(data, "yaml", encoding="latin-1"))["v"] == "\xa0a\x85b\xa0"
    assert to_text(to_form(data, "yaml", encoding="latin-1")) == data


def test_a_value_of_several_lines_keeps_its_line_ends():
    for data in (b"v=a\r\nb;\r\n", b"v=a\r\nb;\nw=c\nd;\n"):
        assert to_text(to_form(data, "yaml")) == data


def test_a_comment_never_becomes_a_field():
    for comments in ("#/* a */ v=9;", "#/* a\n# b */ v=9;", "#/* never closed", "# */ v=9;", "#\\x0Av=9;"):
        assert plain(to_text(f"{comments}\nw: 1  {comments.splitlines()[0]}\n")) == {"w": "1"}


def test_a_comment_outside_the_encoding_is_escaped():
    assert to_text("v: 1  # 4 → 5\n") == b"v=1; // 4 \\u2192 5\r\n"


@pytest.mark.parametrize(
    "saved", [b"\xef\xbb\xbfU:\r\n  v: 1\r\n", b"U:\r  v: 1\r", b"---\nU:\n    v: 1  \n\n\n...\n"]
)
def test_yaml_as_editors_save_it(saved):
    assert to_text(saved) == b"[U]\r\n{\r\n\tv=1;\r\n}\r\n"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("U:\n  v: 1\n".encode("utf-16"), "UTF-16"),
        (b"U:\n  v: M\xf6we\n", "ANSI"),
        (b"U:\n\tv: 1\n", "tabs"),
        (b"U:\n  a: 1\n  v:1\n  w: 2\n", "space after the colon"),
        (b"a: 1\n---\nb: 2\n", "second YAML document"),
        (b"$layout: {v: 2}", "Upgrade"),
    ],
)
def test_a_refusal_names_the_cause(saved, cause):
    with pytest.raises(tdfkit.InputError) as caught:
        to_text(saved)
    assert cause in caught.value.diagnostics[0].message + caught.value.diagnostics[0].hint


def test_keys_can_follow_the_layout():
    assert to_text(to_form(b"a=1;\n", "yaml") + b"# new\nb: 2\n") == b"a=1;\n// new\nb=2;\n"


def test_bombs_and_deep_nesting_are_refused():
    levels = [f"l{n + 1}: &l{n + 1} {{{', '.join(f'k{k}: *l{n}' for k in range(9))}}}" for n in range(12)]
    with pytest.raises(tdfkit.LimitError):
        to_text("\n".join(["l0: &l0 {v: 1}", *levels]))
    assert refusal("a: " + "{a: " * 100_000)[0][0] == "too-deep"
    assert refusal("a: " + "[" * 500)[0][0] == "too-deep"
    assert refusal("a: &a {b: *a}")[0][0] == "bad-yaml"
    chain = [f"l{n + 1}: &l{n + 1} {{k: *l{n}}}" for n in range(150)]
    assert refusal("\n".join(["l0: &l0 {v: 1}", *chain]))[0][0] == "too-deep"


@pytest.mark.parametrize(
    ("text", "cause"), [("Ox\u0301", "COMBINING ACUTE ACCENT"), ("Ot\u200bter", "ZERO WIDTH SPACE")]
)
def test_a_character_that_cannot_be_seen_is_named(text, cause):
    with pytest.raises(tdfkit.InputError, match=cause):
        to_text(f"Name: {text}\n")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        *[(line, "no tabs") for line in ("\tSide: ARM", "  \tSide: ARM", "\t", "\t# note")],
        *[(line, "same number of spaces") for line in ("   Side: ARM", " Side: ARM")],
        *[(line, "space after the colon") for line in ("  Side:ARM", "    Side:ARM", "    Side = ARM;")],
        *[(line, "ordinary spaces") for line in ("\xa0\xa0Side: ARM", "  \u3000Side: ARM")],
        *[(line, "single quotes") for line in ('  Path: "C:\\mods"', '  Path: "C:\\units"')],
        ("  Side: ARM: core", "in quotes"),
    ],
)
def test_a_slip_is_refused_at_its_line_with_its_remedy(line, advice):
    with pytest.raises(tdfkit.InputError) as caught:
        to_text(f"UNITINFO:\n  Name: Raft\n{line}\n")
    (found,) = caught.value.diagnostics
    assert found.line == 3
    assert advice in found.hint


def test_a_section_of_keys_without_spaces_does_not_become_a_value():
    assert refusal("UNITINFO:\n  Name:Raft\n  Side:ARM\n") == [("bad-yaml", 2)]
    document = 'a:\n  two\n  lines\nb:\n  C:\\mods\nc:\n  "Side:ARM"\nd:\n  http://x\n"\xa0e": 1\n'
    expected = {"a": "two lines", "b": "C:\\mods", "c": "Side:ARM", "d": "http://x", "\xa0e": "1"}
    assert plain(to_text(document, dialect="spring"), "spring") == expected


def test_an_accent_that_is_stored_apart_joins_its_letter_only_where_it_must():
    document = 'Cafe\u0301:\n  Name: "\\"e\u0301"\n'
    assert to_text(document) == b'[Caf\xe9]\r\n{\r\n\tName="\xe9;\r\n}\r\n'
    assert to_text(document, encoding="utf-8").startswith("[Cafe\u0301]".encode())


def test_a_name_that_begins_with_a_wide_space_comes_back():
    data = "\u3000a=1;\xa0b=2;".encode()
    assert to_text(to_form(data, "yaml", encoding="utf-8")) == data


@pytest.mark.parametrize("dialect", ["ta", "spring"])
@pytest.mark.parametrize(
    ("value", "meant"),
    [("3200;", "'hp: 3200'"), ("3200 // was 3000", "'hp: 3200  # was 3000'"), ("5; //x", "'hp: 5  # x'")],
)
def test_a_habit_from_tdf_gets_a_hint(dialect, value, meant):
    found = []
    try:
        tdfkit.convert(
            f"hp: {value}".encode(), source="yaml", to="tdf", dialect=dialect, on_warning=found.append
        )
    except tdfkit.InputError as error:
        found = error.diagnostics
    assert [meant in each.hint for each in found] == [True]


def test_utf8_in_a_code_page_gets_a_note_and_spring_reads_it():
    data, found = "name=Véhicule; // léger → rapide\n".encode(), []
    document = tdfkit.convert(data, to="yaml", dialect="spring", on_warning=found.append)
    assert [(each.severity, "--encoding utf-8" in each.hint) for each in found] == [("note", True)]
    assert to_text(document) == data
    assert plain(data + b"b=\xe9\xc3\xa9;", "spring") == {"name": "Véhicule", "b": "éé"}
    assert plain(to_text("name: a — b → c", dialect="spring"), "spring") == {"name": "a — b → c"}
