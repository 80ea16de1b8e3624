"""Twenty faults that other TDF software has had, each with the right result."""

import io
import json

import pytest

import tdfkit
from documents import plain, problems, to_form, to_text


def message(data, dialect="ta"):
    return " ".join(found.message for found in tdfkit.parse(data, dialect).diagnostics)


def refusal(document, **options):
    with pytest.raises(tdfkit.InputError) as caught:
        to_text(document, **options)
    return [(found.code, found.line) for found in caught.value.diagnostics]


def test_01_empty_statement():
    data = b"[Isle]\n{\nmotto=; ;\nwaves=3;\n}"
    assert plain(data)["isle"] == {"motto": "", ";\nwaves": "3"}
    assert problems(data) == [("extra-semicolon", "warning", 3)]
    assert "'waves' is lost" in message(data)
    assert problems(data, "spring") == [("missing-equals", "error", 3)]


def test_02_missing_semicolon():
    data = b"[Reef]\n{\nwidth=6\nrise=12;\n}"
    reef = tdfkit.parse(data).find("reef")
    assert (reef.get("width"), reef.get_int("width"), reef.get("rise")) == ("6\nrise=12", 6, None)
    assert problems(data) == [("missing-semicolon", "warning", 3)]
    assert "'rise' is lost" in message(data)
    assert problems(data, "spring") == [("missing-semicolon", "error", 3)]


@pytest.mark.parametrize("data", [b"[B]\n{\ntag=;Heron\npace=7;\n}", b"[B]\n{\ny=8;\n23;\npace=7;\n}"])
def test_03_misplaced_semicolon(data):
    assert tdfkit.parse(data).find("b", "pace") is None
    assert "'pace' is lost" in message(data)
    assert tdfkit.parse(data).ok
    assert not tdfkit.parse(data, "spring").ok


def test_04_legacy_encoding():
    data = b"[U]{Name=M\xf6we \x80\x81\x8d\x8f\x90\x9d;}"
    assert plain(data)["u"]["name"] == "Möwe €\x81\x8d\x8f\x90\x9d"
    document = to_form(data, "json")
    assert json.loads(document)["encoding"] == "windows-1252"
    assert to_text(document, "json") == data
    assert refusal("U:\n  Name: Чайка\n") == [("unwritable", 2)]


def test_05_repeated_key():
    data = b"[U]{Draft=1;draft=40;}"
    assert [field.value for field in tdfkit.parse(data).find("u").fields()] == ["1", "40"]
    assert plain(data) == {"u": {"draft": "40"}}
    assert "'1'" in message(data)
    (change,) = tdfkit.diff(*uploads(data, data.replace(b"=1", b"=2"))).to_dict()["changes"]
    assert [field["effect"] for field in change["fields"]] == ["none"]


def uploads(*contents):

    return [tdfkit.Upload("a.tdf", io.BytesIO(data)) for data in contents]


def test_06_repeated_section():
    data = b"[U]{[More]{p=1;}[MORE]{q=2;}}"
    assert plain(data) == {"u": {"more": {"p": "1"}, "more~2": {"q": "2"}}}
    assert plain(data, "spring") == {"u": {"more": {"q": "2"}}}
    assert tdfkit.parse(data).find("u", "more", "p").value == "1"
    assert tdfkit.parse(data, "spring").find("u", "more", "p") is None
    assert problems(data) == problems(data, "spring") == [("repeated-section", "warning", 1)]


def test_07_letter_case_is_kept_and_ignored():
    data = b"[SeaInfo]{Label=Grey Sound;}"
    assert to_form(data, "yaml").startswith(b"SeaInfo:\n  Label: Grey Sound\n")
    assert tdfkit.parse(data).find("seainfo", "LABEL").value == "Grey Sound"
    assert not tdfkit.diff(*uploads(data, data.replace(b"Label", b"LABEL"))).changes


def test_08_slashes_in_a_value():
    data = b"[M]\n{\nhome=https://example.com/x;\nseats=2;\n}"
    assert plain(data, "spring") == {"m": {"home": "https://example.com/x", "seats": "2"}}
    assert list(plain(data)["m"]) == ["home"]
    assert problems(data) == [("comment-in-value", "warning", 3)]
    assert "'seats' is lost" in message(data)
    assert refusal("M:\n  home: https://example.com/x\n") == [("unwritable", 2)]


def test_09_value_that_cannot_be_written():
    assert to_text('tip: "big;cost=1"', dialect="spring") == b'tip="big;cost=1";\r\n'
    assert refusal('a: 1\ntip: "big;cost=1"') == [("unwritable", 2)]
    assert refusal('a: "x\\ny"\nb: \'x;"\'', dialect="spring") == [("unwritable", 1), ("unwritable", 2)]


@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_10_brackets_in_a_value(dialect):
    data = b"[M]{t=[Z] Cove]] {r3} p=q;}"
    assert plain(data, dialect) == {"m": {"t": "[Z] Cove]] {r3} p=q"}}
    assert problems(data, dialect) == []
    assert b't: "[Z] Cove]] {r3} p=q"' in to_form(data, "yaml", dialect)


def test_11_block_comments():
    around, inside = b"[U]{/* x */v=9;/* y */}", b"[U]{v=9/* once 8 */;}"
    assert plain(around) == plain(around, "spring") == plain(inside) == {"u": {"v": "9"}}
    assert plain(inside, "spring") == {"u": {"v": "9/* once 8 */"}}
    assert b"v: 9  #/* once 8 */" in to_form(inside, "yaml")


@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_12_unusual_names(dialect):
    assert plain(b"[Wave 3]{arm2=x;3rd_arm=y;}", dialect) == {"wave 3": {"arm2": "x", "3rd_arm": "y"}}


def test_13_empty_and_one_line_sections():
    data = b"[RAFT] {}\n[BARGE] { crew=; guns=2; }"
    assert plain(data) == {"raft": {}, "barge": {"crew": "", "guns": "2"}}
    assert to_form(data, "yaml").startswith(b'RAFT: {}\nBARGE:\n  crew: ""\n  guns: 2\n')


def test_14_empty_and_dirty_numbers():
    unit = tdfkit.parse(b"[U]{p=;q=3O;r=0,7;s=020;}").find("u")
    assert list(unit.values().values()) == ["", "3O", "0,7", "020"]
    assert [unit.get_int(key, 99) for key in "pqrst"] == [0, 3, 0, 20, 99]


def test_15_padding():
    assert plain(b"[ Q ]{n=w ;}") == {"q": {"n": "w"}}
    assert plain(b"[ Q ]{n=w ;}", "spring") == {" q ": {"n": "w "}}


@pytest.mark.parametrize("dialect", ["ta", "spring"])
def test_16_unbalanced_braces(dialect):
    assert problems(b"\n[Mortar]{[DAMAGE]{default=3;}\n[Mine]{range=1;}", dialect) == [
        ("unclosed-section", "error", 2)
    ]
    assert ("unclosed-section", "error", 1) in problems(b"[Mortar]{\nrange=1", dialect)
    surplus = b"[P]{v=1;}\n}\n[Q]{w=2;}"
    assert problems(surplus, dialect) == [("stray-brace", "warning" if dialect == "ta" else "error", 2)]
    assert plain(surplus, dialect) == {"p": {"v": "1"}}


def test_17_semicolon_after_a_section():
    data = b"[P]{v=1;};\n[Q]{w=2;}"
    assert problems(data)[0] == ("semicolon-after-section", "warning", 1)
    assert "section 'Q'" in message(data)
    assert not tdfkit.parse(data, "spring").ok
    assert to_text("P: {v: 1}\nQ: {}", dialect="spring") == b"[P]\r\n{\r\n\tv=1;\r\n}\r\n[Q]\r\n{\r\n}\r\n"


def test_18_very_large_map():
    data = b"[Things]{\n" + b"".join(b"[thing%d]{v=1;}\n" % number for number in range(60_000)) + b"}"
    assert len(plain(data)["things"]) == 60_000
    document = to_form(data, "yaml")
    assert len(document) - document.index(b"$layout") < 400
    assert to_text(document) == data


@pytest.mark.parametrize("dialect", ["ta", "spring", "trainz"])
def test_19_binary_file(dialect):
    assert problems(b"\x00\x07\x00\x00dial", dialect) == [("not-text", "error", 1)]


def test_20_line_ends():
    data = b"[P]\n{\nv=1;\nmap=oo\n oo;\n}\n"
    report = tdfkit.diff(*uploads(data, data.replace(b"\n", b"\r\n")))
    assert (report.changes, len(report.formatting_only)) == ([], 1)
