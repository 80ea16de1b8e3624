import json
import shutil
import subprocess

import pytest

import tdfkit
from documents import to_form, to_text


def refusal(document):
    with pytest.raises(tdfkit.InputError) as caught:
        to_text(document, "json")
    return caught.value.diagnostics[0]


def test_lossless_json_survives_sorted_keys_and_javascript():
    data = b"[T] { lamp=.04; 10=1.10; 2=9007199254740993; } // x\n"
    document = to_form(data, "json")
    assert to_text(json.dumps(json.loads(document), sort_keys=True), "json") == data
    if shutil.which("node"):
        script = "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0))))"
        assert to_text(subprocess.check_output(["node", "-e", script], input=document), "json") == data


def test_spacing_is_optional():
    field = {"type": "field", "name": "v", "value": "1", "comment": " x"}
    document = {"format": "tdfkit", "nodes": [{"type": "section", "name": "U", "nodes": [field]}]}
    assert to_text(json.dumps(document), "json") == b"[U]\r\n{\r\n\tv=1; // x\r\n}\r\n"


def test_an_edited_value_wins_over_its_old_spelling():
    document = json.loads(to_form(b"v=5/* once 4 */;\n", "json"))
    document["nodes"][0]["value"] = "6"
    assert to_text(json.dumps(document), "json") == b"v=6; /* once 4 */\n"


@pytest.mark.parametrize("member", ["shape", "source"])
def test_spacing_cannot_smuggle_a_field(member):
    for text in ("w=9;_=_;", "v=1;w=9;", "_=_;w=9;", "v=1;//", "v=1;}"):
        field = {"type": "field", "name": "v", "value": "1", member: text}
        assert to_text(json.dumps({"format": "tdfkit", "nodes": [field]}), "json") == b"v=1;\r\n"


def test_hand_written_objects_keep_their_numbers():
    document = (
        b'\xef\xbb\xbf{"a": 1.10, "b": 2.0, "c": 9007199254740993, "canfly": true, "Category": ["X", 2]}'
    )
    assert (
        to_text(document, "json")
        == b"a=1.10;\r\nb=2.0;\r\nc=9007199254740993;\r\ncanfly=1;\r\nCategory=X 2;\r\n"
    )


@pytest.mark.parametrize(
    ("document", "code", "place"),
    [
        ('{"U": {"tip": "a;b=1"}}', "unwritable", "/U/tip"),
        ('{"U": {"v": 1, "V": 2}}', "duplicate-key", "/U/V"),
        ('{"v": null}', "bad-json", "/v"),
        ('{"v": Infinity}', "bad-json", "/v"),
        ('{"v": [{}]}', "bad-list", "/v"),
        ('{"v": "\\ud800"}', "unwritable", "/v"),
        ('{"format": "tdfkit", "nodes": [{"type": "field", "name": "v"}]}', "bad-json", "/nodes/0"),
        ('{"format": "tdfkit", "nodes": [{"type": "comment", "text": "\\nv=9;"}]}', "unwritable", "/nodes/0"),
    ],
)
def test_a_refusal_gives_the_path(document, code, place):
    found = refusal(document)
    assert found.code == code
    assert f"at {place}:" in found.message


def test_bad_json_gives_the_line():
    assert refusal('{\n"v": .04}').line == 2
    assert refusal("[1]").code == "bad-json"
    assert refusal('{"a":' * 100_000).code == "too-deep"
    assert refusal('{"format": "tdfkit", "version": 2, "nodes": []}').code == "unknown-version"
