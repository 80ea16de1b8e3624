import json
import subprocess
from base64 import b64decode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tdfkit
from api.harness import MOD, UNIT, assert_problem, program, unzipped, zipped

YAML = tdfkit.convert(UNIT, to="yaml")
BROKEN = b"[UNITINFO]\n{\n\tName=x;\n"


@pytest.mark.parametrize(
    "flags",
    [
        ["--data-binary", "@A.FBI"],
        ["--data-binary", "@A.FBI", "-H", "Transfer-Encoding: chunked"],
        ["-F", "file=@A.FBI"],
        ["-F", "file=<A.FBI"],
        ["-F", "file=@A.FBI", "-H", "Transfer-Encoding: chunked"],
        ["--data-binary", "@A.FBI", "-H", "Origin: http://localhost", "--compressed"],
    ],
)
def test_every_way_that_curl_sends_a_file(service, tmp_path, flags):
    (tmp_path / "A.FBI").write_bytes(UNIT)
    command = [program("curl"), "-sf", "--noproxy", "*", *flags, f"{service.url}/v1/convert?to=yaml"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout == YAML


@settings(max_examples=40)
@given(st.lists(st.sampled_from([b"\r", b"\n", b"--", b"[a]", b"{", b"}", b"x=1;", b"\xff"])).map(b"".join))
def test_any_bytes_come_back_through_multipart(service, data):
    for form in ("json", "yaml"):
        there = service.post(f"/v1/convert?to={form}&lenient=true", files={"file": ("a.tdf", data)})
        assert (
            service.post("/v1/convert?to=tdf", files={"file": (f"a.{form}", there.content)}).content == data
        )


@pytest.mark.parametrize("size", [65_535, 65_536, 65_537, 262_000, 262_144, 3_000_000])
def test_sizes_around_each_buffer(service, size):
    data = (b"[A]{}" + b"\r\n//--" * size)[:size]
    assert service.post("/v1/convert?to=tdf&lenient", data).content == data
    assert service.post("/v1/convert?to=tdf&lenient", iter([data[:9], data[9:]])).content == data
    assert service.post("/v1/convert?to=tdf&lenient", files={"file": data}).content == data


@pytest.mark.parametrize("form", ["json", "yaml"])
def test_what_is_written_is_read_back_although_it_is_past_the_limit_on_one_file(start, form):
    data = b"".join(b"[S%d]{name=value;cost=%d;}\n" % (n, n) for n in range(3000))
    service = start(max_file_bytes=len(data), workers=1)
    there = service.post(f"/v1/convert?to={form}", data).content
    assert len(there) > len(data)
    assert service.post(f"/v1/convert?to=tdf&from={form}", there).content == data
    archive = service.post(f"/v1/convert?to={form}", zipped({"a.tdf": data})).content
    assert unzipped(service.post("/v1/convert?to=tdf", archive).content)["a.tdf"] == data


def test_an_empty_body_is_an_empty_document(service):
    assert service.post("/v1/convert?to=json&plain=true", b"").json() == {}
    with service.connect(b"POST /v1/convert?to=json&plain HTTP/1.0\r\n\r\n") as connection:
        assert connection.makefile("rb").read().endswith(b"\r\n\r\n{}\n")


@pytest.mark.parametrize(
    ("query", "content_type"),
    [
        ("from=yaml", "application/json"),
        ("name=A.FBI.yaml", "application/json"),
        ("from=YAML&dialect=&plain=&lenient=", "text/plain"),
        ("", "application/yaml; charset=utf-8"),
    ],
)
def test_the_source_is_told_by_option_then_name_then_media_type(service, query, content_type):
    response = service.post(f"/v1/convert?to=tdf&{query}", YAML, headers={"Content-Type": content_type})
    assert response.content == UNIT
    assert response.text == UNIT.decode("cp1252")


def test_headers_name_the_dialect_and_the_warnings(service):
    response = service.post("/v1/convert?to=json&dialect=spring", b"\xef\xbb\xbf[A]{x=1;}")
    assert response.headers["X-Tdfkit-Dialect"] == "spring"
    assert response.headers["X-Tdfkit-Warnings"] == "bom"
    assert "X-Tdfkit-Warnings" not in service.post("/v1/convert?to=json", UNIT).headers


def test_the_envelope_holds_text_exact_bytes_and_diagnostics(service):
    body = service.post("/v1/convert?to=tdf&from=yaml&envelope=true", YAML).json()
    assert (body["document"], b64decode(body["document_base64"])) == (UNIT.decode("cp1252"), UNIT)
    body = service.post("/v1/convert?to=yaml&envelope=true&lenient=true&name=B.FBI", BROKEN).json()
    assert service.post("/v1/convert?to=tdf&from=yaml", body["document"].encode()).content == BROKEN
    assert body["diagnostics"][0]["file"] == "B.FBI"


def test_bad_content_is_refused_at_its_line(service):
    found = assert_problem(service.post("/v1/convert?to=json&name=B.FBI", BROKEN), 422)[0]
    assert (found["file"], found["line"]) == ("B.FBI", 1)


def test_yaml_aliases_are_expanded(service):
    response = service.post("/v1/convert?to=json&from=yaml&plain=true", b"A: &a {x: 1}\nB: *a\n")
    assert response.json() == {"a": {"x": "1"}, "b": {"x": "1"}}


def test_an_archive_becomes_a_zip_and_comes_back(service):
    response = service.post("/v1/convert?to=yaml", zipped(MOD | {"units/B.FBI": BROKEN}))
    members = unzipped(response.content)
    assert list(members) == [
        "units/ARMOTTER.FBI.yaml",
        "weapons/guns.tdf.yaml",
        "objects3d/ARMOTTER.3do",
        "tdfkit-diagnostics.json",
    ]
    (refusal,) = json.loads(members["tdfkit-diagnostics.json"])["diagnostics"]
    assert (refusal["file"], refusal["code"]) == ("units/B.FBI", response.headers["X-Tdfkit-Errors"])
    body = service.post("/v1/convert?to=tdf&envelope=true", response.content).json()
    assert unzipped(b64decode(body["document_base64"])) == MOD | {
        "tdfkit-diagnostics.json": b'{"diagnostics":[]}'
    }
    assert len(unzipped(service.post("/v1/convert?to=yaml&data_only", zipped(MOD)).content)) == 3


def test_an_archive_of_which_nothing_converts_is_refused(service):
    assert_problem(service.post("/v1/convert?to=yaml", zipped({"units/B.FBI": BROKEN})), 422)
    assert_problem(service.post("/v1/convert?to=yaml", zipped(MOD)[:-30]), 422, "bad-archive")


def test_a_file_name_stays_text_in_headers_and_out_of_the_log(service):
    name = 'C:\\mods\\sé"cret\r\nSet-Cookie: a=b.fbi'
    response = service.post("/v1/convert", UNIT, params={"to": "yaml", "name": name})
    assert "Set-Cookie" not in response.headers
    assert response.headers["Content-Disposition"] == (
        'attachment; filename="s__cretSet-Cookie_ a_b.fbi.yaml"; '
        "filename*=UTF-8''s%C3%A9%22cretSet-Cookie%3A%20a%3Db.fbi.yaml"
    )
    assert response.headers["X-Request-Id"] in [event.get("id") for event in service.events()]
    assert not any(word in service.log.read_text() for word in ("cret", "ARMOTTER"))


@pytest.mark.parametrize("copies", [100, 10_000])
def test_compression_is_as_the_client_asks(service, copies):
    data = b"".join(b"[S%d]{x=1;}\n" % number for number in range(copies))
    for accepted, used in (("gzip, br", "gzip"), ("gzip;q=0", None), ("identity", None)):
        response = service.post("/v1/convert?to=json", data, headers={"Accept-Encoding": accepted})
        assert response.headers.get("Content-Encoding") == used
        assert response.content == tdfkit.convert(data, to="json")
