import json
from importlib.resources import files

import jsonschema
import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

import tdfkit
from documents import DIALECTS, plain, soups, text_format, to_form, to_text, well_formed, without_layout
from tdfkit.text.encodings import decode_as_spring

SCHEMA = jsonschema.Draft202012Validator(
    json.loads(files("tdfkit.formats").joinpath("lossless.schema.json").read_text())
)
YAML_1_2 = YAML(typ="safe", pure=True)
any_file = soups | well_formed | st.binary(max_size=40)


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(max_examples=1200)
@given(any_file)
@example(b"=1;=2;[]{}[]{}")
@example(b"k" * 2000 + b" = 1; // x\n[" + b"s" * 2000 + b"] {a=1;}")
@example(b"[a]{" * 101)
@example(b"[a]{" * 100 + b"x =1;" + b"}" * 100)
def test_any_bytes_come_back(dialect, data):
    assert bytes(tdfkit.parse(data, dialect)) == data
    for form in ("json", "yaml"):
        assert to_text(to_form(data, form, dialect), form, text_format(dialect)) == data


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(max_examples=150)
@given(any_file)
def test_other_readers_accept_the_output(dialect, data):
    SCHEMA.validate(json.loads(to_form(data, "json", dialect)))
    document = to_form(data, "yaml", dialect)
    assert list(yaml.safe_load(document)) == list(YAML_1_2.load(document))


@pytest.mark.parametrize("dialect", ["ta", "spring"])
@settings(max_examples=300)
@given(well_formed)
def test_layout_and_plain_forms_keep_the_meaning(dialect, data):
    expected = plain(data, dialect)
    assert (
        plain(to_text(without_layout(to_form(data, "yaml", dialect)), dialect=dialect), dialect) == expected
    )
    assert yaml.safe_load(to_form(data, "yaml", dialect, plain=True)) == expected
    for form in ("json", "yaml"):
        assert (
            plain(to_text(to_form(data, form, dialect, plain=True), form, dialect=dialect), dialect)
            == expected
        )


@pytest.mark.parametrize("dialect", ["ta", "spring"])
@settings(max_examples=300)
@given(well_formed, well_formed | soups)
def test_another_files_layout_never_changes_meaning(dialect, data, other):
    foreign = to_form(other, "yaml", dialect)
    document = without_layout(to_form(data, "yaml", dialect)) + foreign[len(without_layout(foreign)) :]
    assert plain(to_text(document), dialect) == plain(data, dialect)


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(max_examples=500)
@given(soups, soups)
def test_a_name_and_value_are_refused_or_read_back(dialect, name, value):
    name, value = name.decode("latin-1")[:6], value.decode("latin-1")
    nodes = [{"type": "field", "name": name, "value": value}, {"type": "field", "name": "z", "value": "1"}]
    try:
        data = to_text(
            json.dumps({"format": "tdfkit", "nodes": nodes}), "json", text_format(dialect), dialect=dialect
        )
    except tdfkit.InputError as error:
        data, codes = None, {found.code for found in error.diagnostics}
    if data is None:
        assert codes == {"unwritable"}
    else:
        first, second = tdfkit.parse(data, dialect).root.children()
        for found, given_text in ((first.name, name), (first.value, value)):
            # Spring reads such text as Ã© as the UTF-8 that its bytes are.
            as_utf8 = decode_as_spring(given_text.encode("latin-1")) if dialect == "spring" else given_text
            assert found.split() in (given_text.split(), as_utf8.split())
        assert (second.name, second.value) == ("z", "1")


@settings(max_examples=600)
@given(st.text("0123456789.-+_:eExXob #tTZ,", max_size=7) | st.text(max_size=5))
def test_no_yaml_reader_sees_another_value(value):
    value = value.replace(";", "").replace("\0", "").replace("/", "").replace("\r", "").strip(" \t\n")
    document = to_form(f"k={value};".encode(), "yaml", encoding="utf-8")
    for loaded in (yaml.safe_load(document)["k"], YAML_1_2.load(document)["k"]):
        assert (
            loaded == value
            if isinstance(loaded, str)
            else value in (str(loaded), f"{loaded:.12f}".strip("0"))
        )
