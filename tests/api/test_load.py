"""A job is made slow by stopping its process, so that nothing here depends on the machine's speed."""

import http.client
import os
import random
import signal
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from api.harness import MOD, NERFED, UNIT, assert_problem, is_alive, is_stopped, wait_for, zipped

MB = 1_000_000
# For the large lane, yet so little work that no queue or client runs out of time on a busy machine.
LARGE = b"".join(b"[S%d]{name=value%s;}\n" % (number, b"s" * 1000) for number in range(1100))


@pytest.fixture
def pool():
    executor = ThreadPoolExecutor(8)
    yield executor
    executor.shutdown(wait=False)


def hold_a_large_job(service, pool):
    """The pending response, and the job's stopped process."""
    service.pause_next_job()
    pending = pool.submit(service.post, "/v1/convert?to=yaml", LARGE)
    return pending, service.paused_job()


def convert_on_each_worker(service, count):
    """The workers, each of which has now started and served one request while the others were stopped."""
    workers = wait_for(lambda: len(found := service.workers()) == count and found)
    for worker in workers:
        others = [other for other in workers if other is not worker]
        for other in others:
            other.suspend()
        wait_for(lambda others=others: all(map(is_stopped, others)))
        assert service.post("/v1/convert?to=json", UNIT).ok
        for other in others:
            other.resume()
    return workers


def assert_small_requests_are_served(service):
    assert service.get("/healthz").ok
    assert service.post("/v1/convert?to=json", UNIT).ok
    assert service.post("/v1/catalog", zipped(MOD)).ok


def refuses_connections(service):
    try:
        service.connect().close()
    except ConnectionError:
        return True
    return False


def sample(service, name, **labels):
    families = text_string_to_metric_families(service.get("/metrics").text)
    samples = (each for family in families for each in family.samples)
    return sum(each.value for each in samples if each.name == name and each.labels.items() >= labels.items())


def test_slow_clients_delay_nobody_else(service):
    openings = (
        b"",
        b"POST /v1/conv",
        b"POST /v1/lint HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n[",
        b"GET /healthz HTTP/1.0\r\n\r\n",  # answered, but never closes: each would cost the main loop 2 s
    )
    with ExitStack() as stack:
        for opening in openings * 150:
            stack.enter_context(service.connect(opening))
        assert_small_requests_are_served(service)


def test_a_stalled_client_is_let_go(start):
    service = start(max_idle_seconds=1, workers=1)
    with service.connect(b"POST /v1/lint HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n[") as body:
        assert body.recv(99).startswith(b"HTTP/1.1 408")
    with service.connect(b"POST /v1/li") as head:
        assert head.recv(99) == b""
    assert "Traceback" not in service.log.read_text()


def test_large_jobs_are_bounded_and_leave_room_for_small_ones(start, pool):
    service = start(max_jobs=1, max_queued_jobs=1)
    first, job = hold_a_large_job(service, pool)
    others = [pool.submit(service.post, "/v1/convert?to=tdf", LARGE) for _ in range(2)]
    refused = wait_for(lambda: next((other for other in others if other.done()), None))
    assert_problem(refused.result(), 503, "busy")
    assert refused.result().headers["Retry-After"]
    assert service.jobs() == [job]
    assert_small_requests_are_served(service)
    job.resume()
    assert sorted(each.result().status_code for each in (first, *others)) == [200, 200, 503]


def test_a_job_waits_only_so_long(start, pool):
    service = start(max_jobs=1, max_queue_seconds=1, workers=1)
    hold_a_large_job(service, pool)
    assert_problem(service.post("/v1/convert?to=tdf", LARGE), 503, "busy")


def test_the_time_limit_ends_a_job(start):
    service = start(max_job_seconds=1, workers=1)
    service.pause_next_job()
    assert_problem(service.post("/v1/convert?to=yaml", LARGE), 413, "time-limit")
    assert not service.jobs()
    assert not service.leftovers()


def test_the_memory_limit_ends_a_job(start):
    service = start(max_job_memory_bytes=250 * MB, workers=1)
    sections = b"".join(b"[S%d]{name=value;}\n" % number for number in range(300_000))
    assert_problem(service.post("/v1/convert?to=json", sections * 9), 413, "memory-limit")
    assert_small_requests_are_served(service)


def test_nothing_is_left_by_a_killed_job_worker_runner_or_service(start, pool):
    service = start(workers=1)
    pending, job = hold_a_large_job(service, pool)
    assert service.leftovers()
    job.kill()
    assert_problem(pending.result(), 500)
    assert not service.leftovers()

    _, job = hold_a_large_job(service, pool)
    service.workers()[0].kill()
    wait_for(lambda: not is_alive(job) and not service.leftovers())
    wait_for(lambda: sample(service, "tdfkit_requests_in_progress") == 1)

    _, job = hold_a_large_job(service, pool)
    runner = service.runner()
    service.kill()
    wait_for(lambda: not is_alive(job) and not is_alive(runner))
    assert not service.leftovers()

    service = start(workers=1)
    runner = service.runner()
    runner.kill()
    wait_for(lambda: not is_alive(runner))
    assert_small_requests_are_served(service)


def test_a_job_ends_when_its_client_has_gone(service):
    head = b"POST /v1/convert?to=yaml HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n" % len(LARGE)
    service.pause_next_job()
    with service.connect(head + LARGE):
        job = service.paused_job()
    wait_for(lambda: not is_alive(job))


def test_shutdown_refuses_new_connections_and_lets_a_running_request_finish(start, pool):
    service = start(workers=2)
    convert_on_each_worker(service, 2)  # one that is still starting would miss the signal
    pending, job = hold_a_large_job(service, pool)
    runner = service.runner()
    service.master.send_signal(signal.SIGTERM)
    wait_for(lambda: refuses_connections(service))
    assert not pending.done()
    job.resume()
    assert pending.result().text.count("name: value") == 1100
    assert service.master.wait(60) == 0
    wait_for(lambda: not is_alive(runner))
    assert not os.listdir(service.temp)


def test_metrics_add_up_across_workers_and_outlive_them(start, pool):
    service = start(workers=3)
    workers = convert_on_each_worker(service, 3)
    assert all(pool.map(lambda _: service.post("/v1/convert?to=json", UNIT).ok, range(117)))
    service.get("/no/such/path")
    for worker in workers:
        worker.kill()
    wait_for(lambda: not any(map(is_alive, workers)))
    service.post("/v1/convert?to=json", UNIT)
    assert sample(service, "tdfkit_requests_total", route="/v1/convert", status="200") == 121
    assert sample(service, "tdfkit_request_duration_seconds_count", route="/v1/convert") == 121
    assert sample(service, "tdfkit_upload_bytes_total") == 121 * len(UNIT)
    assert sample(service, "tdfkit_requests_total", route="other", status="404") == 1


def test_a_300_mb_archive_of_art_needs_under_200_mb(start, pool, tmp_path):
    path, art = tmp_path / "art.zip", random.Random(1).randbytes(30 * MB)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (MOD | {f"anims/{number}.gaf": art for number in range(10)}).items():
            archive.writestr(name, data)
    service, peak = start(workers=2), 0
    with path.open("rb") as file:
        pending = pool.submit(service.post, "/v1/catalog", file)
        while not (pending.done() and peak):
            with suppress(psutil.Error):
                peak = max(peak, sum(process.memory_full_info().pss for process in service.processes()))
    path.unlink()
    assert [unit["id"] for unit in pending.result().json()["units"]] == ["ARMOTTER"]
    assert peak < 200 * MB


def test_memory_and_files_are_flat_over_10000_mixed_requests(start):
    service = start(workers=1)
    part = b'--b\r\nContent-Disposition: form-data; name="%s"; filename="a"\r\n\r\n%s\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=b"}

    def pair(old, new):
        return part % (b"old", old) + part % (b"new", new) + b"--b--\r\n"

    mix = [
        *[("convert?to=yaml&name={}.fbi", UNIT, {}, 200), ("convert?to=json", UNIT, {}, 200)] * 35,
        *[("convert?to=json", b"[A]{", {}, 422), ("convert?x{}=1", UNIT, {}, 400), ("n{}", b"", {}, 404)] * 6,
        *[("lint", UNIT, {}, 200), ("catalog", UNIT, {}, 200), ("diff", pair(UNIT, b""), form, 200)] * 3,
        ("diff", pair(zipped(MOD), zipped(NERFED)), form, 200),
        ("import", zipped(MOD), {}, 200),
        ("unpack", zipped(MOD)[:-30], {}, 422),
    ]

    def open_files():
        return sum(process.num_fds() for process in service.processes())

    def memory_after(numbers):
        with closing(http.client.HTTPConnection("127.0.0.1", service.port, timeout=60)) as connection:
            for number in numbers:
                target, body, headers, status = mix[number % len(mix)]
                body = body.replace(b"Name=Lo", b"K%d=Lo" % number) if body is UNIT else body
                connection.request("POST", f"/v1/{target.format(number)}", body, headers)
                response = connection.getresponse()
                assert response.status == status, response.read()
                response.read()
            wait_for(lambda: not service.jobs() and not service.leftovers())
            return sum(process.memory_info().rss for process in service.processes())

    for number in range(60):  # fills the bounded caches of names, so that what grows later is a leak
        names = b"".join(b"W%d=1;" % key for key in range(number * 4000, number * 4000 + 4000))
        assert service.post(f"/v1/convert?to={('json', 'yaml')[number % 2]}", names).ok
    memory, files = memory_after(range(2000)), open_files()
    assert memory_after(range(2000, 10_000)) - memory < 5 * MB
    wait_for(lambda: open_files() <= files)  # the last request's may still be closing
