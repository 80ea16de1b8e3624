"""`tdfkit serve` as it runs on Windows, here with fork, Unix sockets and the Unix modules taken away."""

import signal

import pytest

from api.harness import MOD, NERFED, UNIT, WEAPON, assert_problem, is_alive, unzipped, wait_for, zipped


def helper(service):
    return next(child for child in service.master.children() if "--multiprocessing-fork" in child.cmdline())


def test_the_page_documents_and_jobs_are_served(start, tmp_path):
    (tmp_path / "game.zip").write_bytes(zipped({"weapons/guns.tdf": WEAPON}))
    service = start(test_like_windows=1, bases=f"ta={tmp_path / 'game.zip'}")
    assert service.get("/").headers["Server"] == "waitress"
    assert service.get("/static/js/main.js").headers["Content-Type"].startswith("text/javascript")
    assert "ARMOTTER" in service.post("/v1/convert?to=yaml", UNIT).text
    (change,) = service.post("/v1/diff", files={"old": zipped(MOD), "new": zipped(NERFED)}).json()["changes"]
    assert change["id"] == "OTTER_GUN"
    project = service.post("/v1/import", zipped(MOD)).content
    assert unzipped(service.post("/v1/build", project).content) == MOD
    add_on = zipped({"units/ARMOTTER.FBI": UNIT})
    assert service.post("/v1/catalog?base=ta", add_on).json()["units"][0]["weapons"] == ["OTTER_GUN"]
    assert_problem(service.post("/v1/unpack", zipped(MOD)[:-30]), 422, "bad-archive")
    assert 'route="/v1/build",status="200"} 1' in service.get("/metrics").text
    assert not service.leftovers()

    process = helper(service)
    service.master.send_signal(signal.SIGINT)
    assert service.master.wait(60) == 0
    wait_for(lambda: not is_alive(process))


@pytest.mark.parametrize("fate", ["out of time", "killed"])
def test_a_lost_helper_is_replaced(start, fate):
    service = start(test_like_windows=1, max_job_seconds=1)
    first = helper(service)
    if fate == "killed":
        first.kill()
        wait_for(lambda: not is_alive(first))
    else:
        slow = b"".join(b"[S%d]{a=1;}\n" % number for number in range(2_000_000))
        assert_problem(service.post("/v1/lint", slow), 413, "time-limit")
    wait_for(lambda: service.post("/v1/unpack", zipped(MOD)).ok)  # a busy machine may need over a second
    assert helper(service) != first
    assert not service.leftovers()
