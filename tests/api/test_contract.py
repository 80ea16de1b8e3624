import importlib
import io
import os
import subprocess
import sys

import jsonschema
import pytest
import yaml
from openapi_spec_validator import validate

from api.harness import MOD, NERFED, ROOT, UNIT, unzipped, zipped
from tdfkit_api.openapi.spec import build_spec, spec_as_yaml

SPEC_FILE = ROOT / "openapi/openapi.yaml"


@pytest.fixture(scope="module")
def spec():
    return build_spec()


def check(spec, schema, value):
    jsonschema.Draft202012Validator({**schema, "components": spec["components"]}).validate(value)


def checked_result(service, spec, target, **files):
    response = service.post(f"/v1/{target}", files=files)
    assert response.status_code == 200, response.text
    content = spec["paths"][f"/v1/{target.partition('?')[0]}"]["post"]["responses"]["200"]["content"]
    check(spec, content[response.headers["Content-Type"]]["schema"], response.json())
    return response.json()


def test_the_committed_document_is_current():
    is_current = SPEC_FILE.read_text(encoding="utf-8") == spec_as_yaml()
    assert is_current, "run python -m tdfkit_api.openapi"


def test_the_served_document_is_valid_and_the_same(service):
    served = service.get("/openapi.json").json()
    validate(served)
    assert served == yaml.safe_load(spec_as_yaml())


def test_every_body_has_a_schema_and_an_example_that_fits(spec):
    operations = [operation for path in spec["paths"].values() for operation in path.values()]
    bodies = [
        *spec["components"]["responses"].values(),
        *(operation["responses"]["200"] for operation in operations),
        *(operation["requestBody"] for operation in operations if "requestBody" in operation),
    ]
    for body in bodies:
        for content in body["content"].values():
            check(spec, content["schema"], content["example"])


@pytest.mark.parametrize(
    "target",
    [
        *("catalog", "lint", "lint?format=sarif", "explain?unit=ARMOTTER", "diff"),
        *("table", "uses?id=ARMOTTER", "set?id=ARMOTTER&edit=MaxDamage=9", "rename?old=ARMOTTER&new=B"),
        *("convert?to=json&envelope", "import?envelope", "pack?format=hpi&envelope", "unpack?envelope"),
    ],
)
def test_real_results_fit_their_schemas(service, spec, target):
    files = {"old": zipped(MOD), "new": zipped(NERFED)} if target == "diff" else {"file": zipped(MOD)}
    checked_result(service, spec, target, **files)


def test_results_with_a_damaged_archive_fit_their_schemas(service, spec):
    packed = service.post("/v1/pack?format=ufo", zipped(MOD)).content
    whole, damaged = (zipped({"a.ufo": packed, "b.ufo": other}) for other in (packed, packed[:30]))
    for target in ("catalog", "lint", "explain?unit=ARMOTTER", "convert?to=yaml&envelope"):
        found = checked_result(service, spec, target, file=damaged)["diagnostics"]
        assert ("bad-archive", "b.ufo") in [(each["code"], each["file"]) for each in found]
    assert checked_result(service, spec, "diff", old=whole, new=damaged)["unreadable"] == ["b.ufo"]


@pytest.mark.parametrize(("interval", "weapon"), [(60, "ROCK"), (0, None)])
def test_a_map_with_meteors_fits_the_schema(service, spec, interval, weapon):
    shower = f"MeteorWeapon=ROCK;MeteorRadius=9;MeteorDensity=.5;MeteorDuration=5;MeteorInterval={interval};"
    upload = ("A.ota", f"[GlobalHeader]{{[Schema 0]{{Type=Easy;{shower}}}}}")
    (listed,) = checked_result(service, spec, "catalog", file=upload)["maps"]
    assert listed["schemas"][0]["values"]["meteorweapon"] == weapon


def test_a_diff_with_menu_notes_fits_the_schema(service, spec):
    units = {f"units/{name}.fbi": f"[UNITINFO]{{UnitName={name};Builder=1;}}" for name in ("lab", "a", "b")}
    a, b = (f"[{name}]{{UNITMENU=lab;MENU=2;BUTTON=0;UNITNAME={name};}}" for name in "ab")
    old, new = (zipped(units | {"download/d.tdf": entries}) for entries in (a + b, b + a))
    changes = checked_result(service, spec, "diff", old=old, new=new)["changes"]
    assert [change["id"] for change in changes if change["kind"] == "menu" and change["notes"]] == ["lab"]


def test_the_served_schema_describes_lossless_json(service):
    document = service.post("/v1/convert?to=json", UNIT).json()
    schema = service.get("/v1/schemas/lossless.json").json()
    jsonschema.validate(document, schema)
    assert not jsonschema.Draft202012Validator(schema).is_valid({"nodes": 1})


def test_schemathesis_finds_no_server_error_and_no_response_outside_the_spec(service, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json", "--seed=1"),
        f"--checks={checks},response_headers_conformance,response_schema_conformance",
        *("--max-examples=15", "--phases=examples,coverage,fuzzing", "--suppress-health-check=all"),
        "--request-timeout=120",
    ]
    environment = os.environ | {"NO_PROXY": "127.0.0.1"}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr


def test_a_generated_client_converts_and_diffs(service, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    command = [sys.executable, "-m", "openapi_python_client", "generate", f"--path={SPEC_FILE}"]
    command += ["--meta=none", "--output-path=generated", "--config=config.yaml"]
    subprocess.run(command, cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    generated, models, types, convert, diff = (
        importlib.import_module(f"generated{name}")
        for name in ("", ".models", ".types", ".api.operations.convert", ".api.operations.diff")
    )

    def file(data):
        return types.File(io.BytesIO(data), "A.FBI")

    with generated.Client(service.url, httpx_args={"trust_env": False}) as client:
        assert "UnitName: ARMOTTER" in convert.sync(client=client, body=file(UNIT), to=models.ConvertTo.YAML)
        archive = convert.sync_detailed(client=client, body=file(zipped(MOD)), to=models.ConvertTo.JSON)
        assert "units/ARMOTTER.FBI.json" in unzipped(archive.content)
        body = models.DiffBody(old=file(UNIT), new=file(UNIT.replace(b"230", b"200")))
        (change,) = diff.sync(client=client, body=body).changes
        assert (change.id, change.fields[0].new) == ("ARMOTTER", "200")


@pytest.mark.parametrize("path", ["/", "/docs", "/docs/"])
def test_pages_may_load_nothing_from_elsewhere(service, path):
    policy = service.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "//" not in policy
    assert "*" not in policy
