import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import tdfkit
from tdfkit.operations.fixing import fix
from tdfkit_cli.group import cli

PATH = "weapons/a.tdf"
SOUND = b"[GUN]\r\n{\r\n\tID=1;\r\n\tburst=2; // two\r\n\tname=Gun;\r\n}\r\n[BOW]\r\n{\r\n\tID=2;\r\n}\r\n"
SLIPS = [
    lambda text: text.replace(b"ID=1;", b"ID=1"),
    lambda text: text.replace(b"burst=2;", b"burst=2"),
    lambda text: text.replace(b"ID=2;", b"ID=2"),
    lambda text: text.replace(b"name=Gun;", b"name=Gun;;"),
    lambda text: text.replace(b"\tname=", b"\tID=1;\r\n\tname="),
    lambda text: text.replace(b"}\r\n[BOW]", b"};\r\n[BOW]"),
    lambda text: b"\xef\xbb\xbf" + text,
    lambda text: text + b"}\r\n",
]


def run(*arguments):
    return CliRunner().invoke(cli, ["lint", "--fix", *map(str, arguments)], catch_exceptions=False)


@settings(max_examples=60)
@given(st.sets(st.sampled_from(range(len(SLIPS))), min_size=1))
def test_any_mix_of_slips_is_undone_to_the_byte(tmp_path_factory, slips):
    text = SOUND
    for slip in sorted(slips):
        text = SLIPS[slip](text)
    file = tmp_path_factory.mktemp("mod") / "a.tdf"
    file.write_bytes(text)
    assert fix(file, dialect="ta").written
    assert file.read_bytes() == SOUND
    assert fix(file, dialect="ta").files == {}


@pytest.mark.parametrize(
    "text",
    [
        b"[GUN]{ID=1;burst=1;burst=2;}",
        b"[GUN]{ID=1;burst=1;burst=2;burst=1;}",
        b"[GUN]{ID=1;}}[BOW]{ID=2;}",
        b"[GUN]{ID=1;\nburst=1;\nburst=1; // tdfkit: ignore\n}",
        "\ufeff[GUN]{ID=1;name=Véhicule;}".encode(),
    ],
)
def test_what_a_person_must_decide_is_left(write, text):
    assert fix(write({PATH: text}), dialect="ta").files == {}


def test_the_command_shows_the_diff_and_writes_only_where_asked(write, tmp_path):
    broken = SLIPS[0](SOUND)
    mod = write({PATH: broken})
    assert "burst" in run(mod, "--dry-run").stdout.lower()
    assert run(mod, "-o", tmp_path / "copy").exit_code == 0
    assert ((mod / PATH).read_bytes(), (tmp_path / "copy" / PATH).read_bytes()) == (broken, SOUND)
    assert "mended: 1 missing-semicolon" in run(mod).stderr
    assert (mod / PATH).read_bytes() == SOUND


def test_an_error_that_is_left_still_fails(write):
    assert run(write({PATH: "[GUN]{}"})).exit_code == 1


def test_a_real_mod_loses_no_value_and_needs_one_run(corpus, tmp_path):
    result = fix(corpus / "spring/rota", output=tmp_path / "fixed")
    assert len(result.files) > 10
    assert {change["effect"] for change in result.diff.to_dict()["changes"]} <= {"none"}
    assert result.diff.introduced == []
    assert tdfkit.lint(tmp_path / "fixed").fixable == 0


def test_fixes_that_overlap_are_both_made(tmp_path):
    file = tmp_path / "config.txt"
    file.write_bytes(b'kind "scenery"\n  }  }\n')
    assert fix(file, dialect="trainz").written
    assert file.read_bytes() == b'kind "scenery"\n'
