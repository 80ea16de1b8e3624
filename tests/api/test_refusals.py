import http.client
import json

import pytest

from api.harness import MOD, UNIT, assert_problem, zipped
from tdfkit import UsageError
from tdfkit_api.problems import problem_for
from tdfkit_api.settings import Settings, read_settings


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("convert", "'to' is required"),
        ("convert?to=xml", "one of tdf, acs, json, yaml"),
        ("convert?to=json&dialct=ta", "did you mean 'dialect'?"),
        ("convert?to=json&plain=maybe", "true or false"),
        ("convert?to=json&to=yaml", "twice"),
        ("convert?to=json&encoding=nonsense", "encoding"),
        ("convert?to=json&encoding=a%00b", "encoding"),
        ("convert?to=tdf&plain=true", "plain"),
        ("convert?to=json&%ff%00=1", "not known"),
        ("catalog?base=/tmp", "no base game named '/tmp'"),
        ("diff?kind=units", "'kind' must be one of"),
        ("diff", "no part named 'old'"),
    ],
)
def test_a_wrong_request_says_what_is_wrong(service, target, words):
    found = assert_problem(service.post(f"/v1/{target}", UNIT), 400)[0]
    assert words in found["message"] + found["hint"]


def test_wrong_parts(service):
    url = "/v1/convert?to=json"
    assert_problem(service.post(url, files={"flie": UNIT}), 400, "bad-part")
    assert_problem(service.post(url, files=[("file", UNIT), ("file", UNIT)]), 400, "bad-part")
    cut_short = b'--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n[A]{}'
    for boundary, body in (("", UNIT), ("b", UNIT), ("b", cut_short), ("b", b"x" * 2_000_000)):
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        assert_problem(service.post(url, body, headers=headers), 400, "bad-body")


@pytest.mark.parametrize(
    ("target", "files", "code"),
    [
        ("unpack", {"file": ("A.FBI", UNIT)}, "bad-archive"),
        ("pack?format=ufo", {"file": ("A.FBI", UNIT)}, "not-a-mod"),
        ("pack?format=ufo", {"file": zipped({"units/A.FBI.yaml": b"UNITINFO: {}"})}, "not-a-mod"),
        (
            "diff",
            {"old": ("config.txt", b"kuid <kuid:1:2>"), "new": ("a.sdz", zipped(MOD))},
            "mixed-dialects",
        ),
    ],
)
def test_the_wrong_kind_of_upload_is_the_fault_of_the_content(service, target, files, code):
    assert_problem(service.post(f"/v1/{target}", files=files), 422, code)


def test_unknown_paths_and_methods(service):
    assert "/v1/convert" in assert_problem(service.post("/v1/convrt"), 404)[0]["hint"]
    for path in ("/static/none.js", "/static/..%2fapp.py", "/docs/none", "/v1/schemas/none", "/static/%00"):
        assert_problem(service.get(path), 404)
    response = service.get("/v1/convert")
    assert_problem(response, 405)
    assert "POST" in response.headers["Allow"]
    assert_problem(service.get("/v1/limits?x=1"), 400)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"nonsense\r\n\r\n", 400),
        (b"GET /" + b"a" * 5000 + b" HTTP/1.1\r\nHost: a\r\n\r\n", 414),
        (b"GET / HTTP/1.1\r\nHost: a\r\nX: " + b"a" * 9000 + b"\r\n\r\n", 431),
        (b"POST /v1/lint HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
        (b"POST /v1/lint HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n[A]{}", 400),
        (b"POST /v1/lint HTTP/1.1\r\nHost: a\r\nContent-Length: 99999999999\r\n\r\n", 413),
    ],
    ids=["no request line", "long URL", "long header", "bad chunk", "cut short", "too large"],
)
def test_broken_http_is_a_problem_document_too(service, sent, status):
    with service.connect(sent) as connection:
        connection.shutdown(1)
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert response.getheader("Content-Type") == "application/problem+json"
        assert response.status == json.load(response)["status"] == status


def test_each_limit_just_under_and_just_over(start):
    limits = {"max_upload_bytes": 5000, "max_file_bytes": 4000, "max_members": 5, "max_nesting": 1}
    service = start(**limits, max_unpacked_bytes=9000, workers=1)
    assert service.get("/v1/limits").json().items() >= limits.items()
    url = "/v1/convert?to=json"
    assert service.post(url, b" " * 4000).ok
    assert_problem(service.post(url, b" " * 4001), 413, "too-large")
    assert_problem(service.post(url, b" " * 5000), 413, "too-large")
    for body in (b" " * 5001, iter([b" " * 5001]), b" " * 30_000_000):
        assert_problem(service.post(url, body), 413, "upload-too-large")
    assert service.post(url, zipped({f"{n}.tdf": b"" for n in range(5)})).ok
    assert_problem(service.post(url, zipped({f"{n}.tdf": b"" for n in range(6)})), 413, "too-many-members")
    assert service.post(url, zipped({"a.tdf": b"", "art": bytes(9000)})).ok
    assert_problem(service.post(url, zipped({"a.tdf": b"", "art": bytes(9001)})), 413, "archive-too-large")
    assert_problem(service.post("/v1/catalog", zipped({"a.sdz": zipped(MOD)})), 413)


def test_keys_and_origins(start, service):
    site = {"Origin": "https://mods.example"}
    assert "Access-Control-Allow-Origin" not in service.post("/v1/lint", UNIT, headers=site).headers

    guarded = start(api_keys="first, second", cors_origins="https://mods.example/", workers=1)
    for headers in ({}, {"X-API-Key": "firs"}, {"Authorization": "Basic first"}, {"X-API-Key": "é"}, site):
        assert_problem(guarded.post("/v1/lint", UNIT, headers=headers), 401)
    assert_problem(guarded.get("/metrics"), 401)
    assert guarded.post("/v1/lint", UNIT, headers={"Authorization": "bearer second"}).ok
    assert all(guarded.get(path).ok for path in ("/", "/docs", "/openapi.json", "/v1/limits"))

    allowed = guarded.post("/v1/lint", UNIT, headers=site | {"X-API-Key": "first"})
    assert allowed.headers["Access-Control-Allow-Origin"] == site["Origin"]
    assert "X-Tdfkit-Warnings" in allowed.headers["Access-Control-Expose-Headers"]
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-api-key"}
    preflight = guarded.request("OPTIONS", "/v1/lint", headers=site | asking)
    assert preflight.headers["Access-Control-Allow-Headers"] == "x-api-key"
    for origin in ("https://mods.example.other.example", "https://modsxexample", "null"):
        assert (
            "Access-Control-Allow-Origin" not in guarded.get("/healthz", headers={"Origin": origin}).headers
        )
    assert "first" not in guarded.log.read_text()


def test_an_unforeseen_error_is_neither_shown_nor_quoted_in_the_log(capfd):
    reply = problem_for(KeyError("a user's text"), "id7")
    logged = json.loads(capfd.readouterr().err)
    assert (reply.status, logged["id"], logged["error"]) == (500, "id7", "KeyError")
    assert "user's text" not in f"{reply.body}{logged}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("MAX_UPLOAD_BYTES", "5M"),
        ("MAX_JOBS", "0"),
        ("API_KEYS", ","),
        ("CORS_ORIGINS", "mods.example"),
        ("BASES", "/games/ta"),
        ("BASES", "a=/x, A=/y"),
        ("LUA", "never"),
    ],
)
def test_a_senseless_setting_stops_the_start(name, text):
    with pytest.raises(UsageError, match=f"TDFKIT_{name}"):
        read_settings({f"TDFKIT_{name}": text})
    assert read_settings({f"TDFKIT_{name}": ""}) == Settings()
