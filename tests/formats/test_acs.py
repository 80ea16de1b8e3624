import pytest

import tdfkit
from documents import plain, problems, to_form, to_text

KINDS = b'a 010\nb "010"\nc\nd ""\ne\n{\n}\nf <kuid:-3:7>\ng "<kuid:-3:7>"\nh 1, 2.5\ni "null"\n10 1\n2 1\n'


def kinds(data):
    return [
        (node.name, node.is_section or node.value_kind, node.value)
        for node in tdfkit.parse(data, "trainz").root.children()
    ]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b'link   \nkind "hut"', {"link": None, "kind": "hut"}),
        (b"bits {\n}", {"bits": {}}),
        (b"bits\n{\n}", {"bits": {}}),
        (b"bits{ a 1 }", {"bits": {"a": "1"}}),
        (b'era "1920s;1930s"', {"era": "1920s;1930s"}),
        (b'mesh "a\\next.im"', {"mesh": "a\\next.im"}),
        (b'text "x\r\n}\r\ny "', {"text": "x\n}\ny "}),
        (b'text\n"below"', {"text": "below"}),
        (b"mass 5 ; tonnes", {"mass": "5"}),
        (b"Mass 5\nmass 6", {"mass": "5", "mass~2": "6"}),
        ('\ufeffname "Будка"'.encode(), {"name": "Будка"}),
    ],
)
def test_grammar(data, expected):
    assert plain(data, "trainz") == expected


def test_warnings():
    assert problems(b"; note\nMass 5\nmass 6\nkind hut\n" + b"k" * 512 + b" 1", "trainz") == [
        (code, "warning", line)
        for line, code in enumerate(
            ("acs-comment", "bad-key", "repeated-key", "unquoted-string", "bad-key"), 1
        )
    ]


@pytest.mark.parametrize("is_plain", [False, True])
@pytest.mark.parametrize("form", ["json", "yaml"])
def test_kinds_and_order_survive_every_form(form, is_plain):
    assert kinds(to_text(to_form(KINDS, form, "trainz", plain=is_plain), form, "acs")) == kinds(KINDS)


def test_generated_text_is_laid_out_as_the_game_does_it():
    document = "# dropped\nkind: hut  # too\nlink: null\n"
    document += "size: [1, 2]\ncategory-era: [1920s, 1930s]\nbits:\n  0: <kuid:1:2>\n"
    assert to_text(document, to="acs").decode().split("\r\n") == [
        "\ufeff" + "kind".ljust(40) + '"hut"',
        "link".ljust(40),
        "size".ljust(40) + "1,2",
        "category-era".ljust(40) + '"1920s;1930s"',
        *("bits", "{", "  0".ljust(40) + "<kuid:1:2>", "}", ""),
    ]


@pytest.mark.parametrize(
    "line", ["v: 'a \"b\"'", "Mass: 1", "my key: 1", "a}: 1", "k" * 512 + ": 1", "kuid: <kuid:1>"]
)
def test_what_the_format_cannot_hold_is_refused_at_its_line(line):
    with pytest.raises(tdfkit.InputError) as caught:
        to_text(f"ok: 1\n{line}\n", to="acs")
    assert [(found.code, found.line) for found in caught.value.diagnostics] == [("unwritable", 2)]


def test_one_grammar_is_not_passed_off_as_the_other():
    with pytest.raises(tdfkit.UsageError):
        to_text(to_form(KINDS, "yaml", "trainz"), to="tdf")
    with pytest.raises(tdfkit.UsageError):
        to_text(to_form(b"v=1;", "yaml"), to="acs")
