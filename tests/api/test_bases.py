"""Base games that the server holds, and Spring's Lua."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from api.harness import ROOT, UNIT, WEAPON, assert_problem, serving, zipped

ADD_ON = zipped({"units/ARMOTTER.FBI": UNIT})
LUA_GAME = {
    "modinfo.lua": "return {name = 'Lua game', modtype = 1}",
    "units/a.lua": "return {a = {name = 'A', maxdamage = tonumber(Spring.GetModOptions().health) or 100}}",
}


@pytest.fixture(scope="module")
def holding(tmp_path_factory):
    """Its games are deleted once it has started, so a request that read them again would fail."""
    games = tmp_path_factory.mktemp("games")
    (games / "guns.zip").write_bytes(zipped({"weapons/guns.tdf": WEAPON}))
    (games / "ta/weapons").mkdir(parents=True)
    (games / "ta/weapons/guns.tdf").write_bytes(WEAPON.replace(b"62", b"99"))
    bases = f"Zip={games / 'guns.zip'}, folder={games / 'ta'}"
    with serving(tmp_path_factory.mktemp("holding"), bases=bases, workers=2) as service:
        assert service.post("/v1/lint?base=zip", ADD_ON).ok  # the job runner has started too
        shutil.rmtree(games)
        yield service


def test_the_games_are_listed_by_name_alone(holding, service):
    assert holding.get("/v1/bases").json() == {
        "bases": [{"name": name, "dialect": "ta"} for name in ("zip", "folder")]
    }
    assert service.get("/v1/bases").json() == {"bases": []}


def test_each_game_is_parsed_once_for_threads_and_jobs_alike(holding):
    def damage(case):
        name, upload = case
        return holding.post(f"/v1/catalog?base={name}", upload).json()["weapons"][0]["damage"]["default"]

    cases = [(name, upload) for name in ("ZIP", "folder") for upload in (UNIT, ADD_ON)] * 5
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(damage, cases)) == [62, 62, 99, 99] * 5


def test_one_upload_leaves_nothing_for_the_next(holding):
    before = holding.post("/v1/lint?base=zip", UNIT).json()
    for _ in range(6):
        assert holding.post("/v1/lint?base=zip&name=guns.tdf", WEAPON.replace(b"OTTER", b"OTHER")).ok
        assert holding.post("/v1/lint?base=zip", UNIT).json() == before


def test_a_wrong_choice_of_base(holding):
    (found,) = assert_problem(holding.post("/v1/lint?base=spring", UNIT), 400, "no-such-base")
    assert found["hint"] == "it holds zip, folder"
    assert_problem(holding.post("/v1/lint?base=zip", files={"file": UNIT, "base": ADD_ON}), 400, "bad-part")


def test_no_result_shows_where_a_game_is_kept(start, tmp_path):
    (tmp_path / "secret.zip").write_bytes(
        zipped({"weapons/guns.tdf": WEAPON, "units/B.fbi": b"[UNITINFO]{UnitName=B;}"})
    )
    service = start(bases=f"ta={tmp_path / 'secret.zip'}", workers=1)
    for target in (
        "catalog?",
        "lint?format=sarif",
        "explain?unit=B",
        "explain?unit=none",
        "uses?id=OTTER_GUN&kind=weapon",
        "set?id=B&edit=MaxDamage=5",
        "rename?old=B&new=C",
    ):
        assert "secret" not in service.post(f"/v1/{target}&base=ta", ADD_ON).text


def test_a_game_that_cannot_be_read_stops_the_start(tmp_path):
    command = [sys.executable, "-m", "tdfkit_cli", "serve", "--port=0", f"--base=ta={tmp_path / 'none'}"]
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 2
    assert "none" in done.stderr
    assert not os.listdir(tmp_path)


def test_lua_runs_with_mod_options_unless_the_request_or_the_operator_says_no(service, start):
    def health(server, query=""):
        units = server.post(f"/v1/catalog?{query}", zipped(LUA_GAME)).json()["units"]
        return [unit["values"]["maxdamage"] for unit in units]

    assert (health(service), health(service, "mod_option=health=250")) == ([100], [250])
    assert health(service, "lua=false") == []
    assert health(start(lua="off", workers=1), "lua=true") == []
