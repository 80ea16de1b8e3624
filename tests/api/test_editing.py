from base64 import b64decode

import pytest

from api.harness import MOD, UNIT, WEAPON, assert_problem, unzipped, zipped

ENDLESS = "(with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from n)"


def changed_files(response):
    assert response.ok, response.text
    files = response.json()["files"]
    return {file["path"]: file["content_base64"] and b64decode(file["content_base64"]) for file in files}


def test_a_table_is_queried(service):
    query = {"where": "buildcostmetal in (230, 231)", "columns": "name, buildcostmetal * 2 as twice"}
    assert service.post("/v1/table", zipped(MOD), params=query).json()["rows"] == [
        {"id": "ARMOTTER", "name": "Loëtre", "twice": 460}
    ]
    assert_problem(service.post("/v1/table", zipped(MOD), params={"where": "no such"}), 400)


def test_an_endless_query_is_ended_even_for_one_small_file(start):
    service = start(max_job_seconds=1, workers=1)
    assert service.post("/v1/table", UNIT, params={"where": ENDLESS}).status_code in (400, 413)
    assert not service.leftovers()


def test_set_gives_the_changed_files_and_the_diff(service):
    query = {"kind": "weapon", "id": "otter_gun", "edit": ["DAMAGE.default+=8", "reloadtime*=1.5"]}
    response = service.post("/v1/set", zipped(MOD), params=query)
    assert changed_files(response) == {
        "weapons/guns.tdf": WEAPON.replace(b"62", b"70").replace(b"=2;", b"=3;")
    }
    assert [change["affects"] for change in response.json()["diff"]["changes"]] == [["ARMOTTER"]]


@pytest.mark.parametrize("form", ["zip", "ufo"])
def test_set_gives_the_whole_mod_as_an_archive(service, form):
    archive = service.post(f"/v1/set?id=ARMOTTER&edit=BuildCostMetal=200&format={form}", zipped(MOD)).content
    assert unzipped(service.post("/v1/unpack", archive).content) == MOD | {
        "units/ARMOTTER.FBI": UNIT.replace(b"230", b"200")
    }


def test_one_file_is_no_archive(service):
    assert_problem(
        service.post("/v1/set?id=ARMOTTER&edit=BuildCostMetal=200&format=zip", UNIT), 422, "not-a-mod"
    )


def test_a_change_that_brings_an_error_needs_force(service):
    target = "/v1/set?kind=weapon&id=SLING&edit=ID=7"
    mod = zipped(MOD | {"weapons/sling.tdf": b"[SLING]{ID=8;}"})
    assert "force=true" in assert_problem(service.post(target, mod), 422, "refused")[-1]["hint"]
    assert changed_files(service.post(f"{target}&force", mod)) == {"weapons/sling.tdf": b"[SLING]{ID=7;}"}


def test_an_exported_sheet_is_applied(service):
    def applied(sheet):
        return changed_files(service.post("/v1/apply", files={"file": zipped(MOD), "sheet": sheet}))

    assert applied(service.post("/v1/table?format=xlsx", zipped(MOD)).content) == {}
    sheet = service.post("/v1/table?format=csv", zipped(MOD)).content
    assert applied(sheet.replace(b",230,", b",200,", 1)) == {
        "units/ARMOTTER.FBI": UNIT.replace(b"230", b"200")
    }


@pytest.mark.parametrize(
    "pack",
    [lambda unit: ("A.FBI", unit), lambda unit: zipped(MOD | {"units/ARMOTTER.FBI": unit})],
    ids=["files", "mods"],
)
def test_a_merge_gives_what_changes_in_ours(service, pack):
    def merged(theirs):
        ours = UNIT.replace(b"230", b"200")
        return service.post(
            "/v1/merge", files={"base": pack(UNIT), "ours": pack(ours), "theirs": pack(theirs)}
        )

    clean = merged(UNIT.replace(b"Lo\xebtre", b"Otter"))
    assert list(changed_files(clean).values()) == [
        UNIT.replace(b"230", b"200").replace(b"Lo\xebtre", b"Otter")
    ]
    assert [field["new"] for field in clean.json()["diff"]["changes"][0]["fields"]] == ["Otter"]
    conflicting = merged(UNIT.replace(b"230", b"260"))
    assert b"<<<<<<<" in next(iter(changed_files(conflicting).values()))
    assert conflicting.json()["diagnostics"][0]["code"] in conflicting.headers["X-Tdfkit-Errors"]


def test_lint_is_filtered_and_fixes(service):
    upload = zipped(MOD | {"units/ARMOTTER.FBI": UNIT.replace(b"230;", b"230")})

    def codes(query):
        return {found["code"] for found in service.post(f"/v1/lint?{query}", upload).json()["diagnostics"]}

    assert (
        codes("select=missing-semicolon")
        == {"missing-semicolon"}
        == codes("") - codes("ignore=missing-semicolon")
    )
    assert "missing-semicolon" not in codes("exclude=units/*") | codes("level=error")
    assert changed_files(service.post("/v1/lint?fix", upload)) == {"units/ARMOTTER.FBI": UNIT}
    assert unzipped(service.post("/v1/lint?fix&format=zip", upload).content) == MOD
    for query in ("fix&format=sarif", "format=zip"):
        assert_problem(service.post(f"/v1/lint?{query}", upload), 400, "bad-parameter")


def test_uses_rename_and_clone(service):
    assert (
        "units/ARMOTTER.FBI"
        in service.post("/v1/uses?kind=weapon&id=OTTER_GUN&format=text", zipped(MOD)).text
    )
    renamed = changed_files(service.post("/v1/rename?kind=weapon&old=OTTER_GUN&new=SLING", zipped(MOD)))
    assert renamed == {
        path: MOD[path].replace(b"OTTER_GUN", b"SLING") for path in ("units/ARMOTTER.FBI", "weapons/guns.tdf")
    }
    cloned = changed_files(service.post("/v1/clone?old=ARMOTTER&new=ARMMINK", zipped(MOD)))
    assert b"UnitName=ARMMINK;" in cloned["units/ARMMINK.FBI"]
