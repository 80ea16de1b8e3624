import io
from urllib.request import urlopen

import pytest
from PIL import Image

from api.harness import MOD, NERFED, UNIT, WEAPON, assert_problem, unzipped, zipped

PAIR = {"old": ("old.zip", zipped(MOD)), "new": ("new.zip", zipped(NERFED))}
MAP = (
    b"[GlobalHeader]{[Schema 0]{Type=Network 1;[specials]{[special0]{specialwhat=StartPos1;XPos=9;ZPos=9;}}}}"
)


def test_diff_of_two_mods(service):
    (change,) = service.post("/v1/diff", files=PAIR).json()["changes"]
    assert (change["id"], change["affects"]) == ("OTTER_GUN", ["ARMOTTER"])
    assert [(field["old"], field["new"]) for field in change["fields"]] == [("62", "56")]


def test_diff_of_documents_in_different_formats(service):
    edited = service.post("/v1/convert?to=yaml", UNIT.replace(b"230", b"200")).content
    files = {"old": ("A.FBI", UNIT), "new": ("A.FBI.yaml", edited), "base": ("", b"")}
    (change,) = service.post("/v1/diff", files=files).json()["changes"]
    assert change["fields"][0]["new"] == "200"


@pytest.mark.parametrize(
    ("query", "count"),
    [("kind=feature", 0), ("kind=feature,WEAPON", 1), ("unit=COR*", 0), ("key=range&key=default", 1)],
)
def test_diff_filters(service, query, count):
    assert len(service.post(f"/v1/diff?{query}", files=PAIR).json()["changes"]) == count


@pytest.mark.parametrize(("form", "subtype"), [("text", "plain"), ("markdown", "markdown"), ("html", "html")])
def test_diff_formats(service, form, subtype):
    response = service.post(f"/v1/diff?format={form}", files=PAIR)
    assert response.headers["Content-Type"] == f"text/{subtype}; charset=utf-8"
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert ("sandbox" in response.headers.get("Content-Security-Policy", "")) == (form == "html")
    assert "56" in response.text


def test_diff_with_text_that_cannot_be_decoded(service):
    config = b'kuid <kuid:1:2>\nusername "%s"\n'
    files = {"old": ("config.txt", config % b"a"), "new": ("config.txt", config % b"\xff")}
    assert service.post("/v1/diff", files=files).json()["unreadable"]


def test_a_base_resolves_references(service):
    files = {"file": zipped({"units/ARMOTTER.FBI": UNIT})}
    assert "OTTER_GUN" in service.post("/v1/lint?format=text", files=files).text
    files["base"] = zipped({"weapons/guns.tdf": WEAPON})
    assert "OTTER_GUN" not in service.post("/v1/lint?format=text", files=files).text


def test_lint_reports_errors_as_its_result(service):
    response = service.post("/v1/lint?name=B.FBI", b"[UNITINFO]\n{\n")
    assert response.status_code == 200
    assert response.headers["X-Tdfkit-Errors"] in response.text
    assert service.post("/v1/lint?format=sarif", UNIT).json()["version"] == "2.1.0"


def test_catalog_filters_and_pictures(service):
    Image.new("RGB", (8, 6), "teal").save(picture := io.BytesIO(), "PCX")
    upload = zipped(
        MOD | {"unitpics/armotter.pcx": picture.getvalue(), "units/B.FBI": b"[UNITINFO]{UnitName=B;}"}
    )
    catalog = service.post("/v1/catalog?kind=unit&id=armot*&pictures=true&name=otter.zip", upload).json()
    ((unit,), weapons) = catalog["units"], catalog["weapons"]
    assert (unit["id"], weapons) == ("ARMOTTER", [])
    with urlopen(unit["picture"]) as png:
        assert Image.open(png).convert("RGB").getcolors() == [(48, (0, 128, 128))]


def test_map_picture(service):
    maps = zipped({"maps/<One>.ota": MAP, "maps/Two.ota": MAP})
    response = service.post("/v1/map?map=<one>", maps)
    assert "&lt;One&gt;" in response.text
    assert response.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert_problem(service.post("/v1/map", maps), 422, "no-such-map")
    assert "Two" in assert_problem(service.post("/v1/map?map=Twp", maps), 422)[0]["hint"]
    assert service.post("/v1/map", MAP).text.startswith("<svg")


def test_pack_and_unpack(service):
    packed = service.post("/v1/pack?format=ufo&name=otter.zip", zipped(MOD))
    assert packed.content.startswith(b"HAPI")
    assert 'filename="otter.ufo"' in packed.headers["Content-Disposition"]
    assert unzipped(service.post("/v1/unpack", packed.content).content) == MOD


def test_a_name_that_no_folder_can_hold_is_refused(service):
    assert_problem(service.post("/v1/unpack", zipped({"n" * 300: b"x"})), 422, "unsafe-path")


def test_import_then_build_gives_the_same_files(service):
    project = service.post("/v1/import", zipped(MOD)).content
    assert {"tdfkit.yaml", "units/ARMOTTER.FBI.yaml"} <= unzipped(project).keys()
    assert unzipped(service.post("/v1/build", files={"file": project}).content) == MOD
    assert "checksums-change" in service.post("/v1/import?tidy", zipped(MOD)).headers["X-Tdfkit-Warnings"]


def test_the_starter_builds_and_is_explained(service):
    project = service.post("/v1/init").content
    assert service.post("/v1/build?format=ufo", project).content.startswith(b"HAPI")
    unit = service.post("/v1/catalog", project).json()["units"][0]["id"]
    values = service.post(f"/v1/explain?unit={unit}", project).json()["values"]
    assert all(value["sources"][0]["file"].endswith(".yaml") for value in values)
    assert unit in service.post(f"/v1/explain?unit={unit}&format=text", project).text
    assert "art-needed" in service.post("/v1/init?envelope=true").text


def test_a_build_error_is_at_its_line_of_yaml(service):
    project = zipped({"tdfkit.yaml": b"", "units/A.FBI.yaml": b"UNITINFO:\n  $extends: nothing\n"})
    found = assert_problem(service.post("/v1/build", project), 422)
    assert ("units/A.FBI.yaml", 2) in [(each["file"], each["line"]) for each in found]


@pytest.mark.parametrize("operation", ["catalog", "lint", "build", "import", "explain?unit=ARMOTTER"])
def test_no_path_that_a_request_names_is_read(service, tmp_path, operation):
    (tmp_path / "units").mkdir()
    (tmp_path / "units/S.FBI").write_bytes(UNIT.replace(b"230", b"987654"))
    project = {"units/A.FBI.yaml": b"UNITINFO:\n  $extends: ARMOTTER\n"}
    uploads = [
        *(("a.zip", zipped(project | {"tdfkit.yaml": f"{key}: {tmp_path}\n"})) for key in ("base", "root")),
        (str(tmp_path / "units/S.FBI"), b"[UNITINFO]{UnitName=A;}"),
        ("git:HEAD", b"[UNITINFO]{UnitName=A;}"),
    ]
    for upload in uploads:
        response = service.post(f"/v1/{operation}", files={"file": upload})
        assert response.status_code in (200, 422), response.text
        is_zip = response.content.startswith(b"PK")
        shown = repr(unzipped(response.content)) if is_zip else response.text
        assert "987654" not in shown
        assert str(service.temp.parent) not in shown


def test_a_real_map_as_it_is_and_inside_a_zip(service, corpus):
    archive = (corpus / "archives/Beta Tropics (Coasts).ufo").read_bytes()
    for upload in (archive, zipped({"Beta Tropics (Coasts).ufo": archive})):
        (listed,) = service.post("/v1/catalog", upload).json()["maps"]
        assert (len(listed["start_positions"]), listed["claimed_players"]) == (10, "2, 4")


def test_the_retail_game(service, corpus):
    top = corpus / "ta/retail"
    upload = zipped({path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*.*")})
    catalog = service.post("/v1/catalog", files={"file": upload}).json()
    unit = next(unit for unit in catalog["units"] if unit["id"] == "ARMPW")
    weapon = next(weapon for weapon in catalog["weapons"] if weapon["id"] == "EMG")
    assert "EMG" in unit["weapons"]
    assert "ARMLAB" in unit["builders"]
    assert weapon["derived"]["dps"] == pytest.approx(60)
