"""The configuration in deploy/, under a real nginx in front of two services."""

import http.client
import io
import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from types import SimpleNamespace

import pytest
import yaml

from api.harness import (
    MOD,
    ROOT,
    UNIT,
    Client,
    assert_problem,
    program,
    reserved_port,
    wait_for,
    whole_lines,
    zipped,
)
from tdfkit_api.settings import Settings

TEMPLATE = (ROOT / "deploy/nginx.conf.template").read_text()
VARIABLE = re.compile(r"\$\{(\w+)\}")


@contextmanager
def proxy(folder, ports, **limits):
    with reserved_port() as port:
        yield from run_nginx(Client(port), folder, ports, **limits)


def run_nginx(client, folder, ports, upload_bytes=10_000_000, rate=100_000, burst=100_000):
    values = {
        "TDFKIT_LISTEN": f"127.0.0.1:{client.port}",
        "TDFKIT_UPSTREAM": " ".join(f"server 127.0.0.1:{port} max_fails=0;" for port in ports),
        "TDFKIT_MAX_UPLOAD_BYTES": upload_bytes,
        "TDFKIT_REQUESTS_PER_SECOND": rate,
        "TDFKIT_REQUEST_BURST": burst,
    }
    (folder / "site.conf").write_text(VARIABLE.sub(lambda match: str(values[match[1]]), TEMPLATE))
    paths = " ".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    # As one process, it keeps the test's user and can write in the test's folder.
    main = f"daemon off; master_process off; pid pid; events {{}} http {{ {paths} include site.conf; }}"
    (folder / "nginx.conf").write_text(main)
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with (folder / "access").open("w") as log, subprocess.Popen(command, stdout=log) as nginx:
        try:
            wait_for(lambda: nginx.poll() is not None or client.is_up())
            assert nginx.poll() is None
            yield client
        finally:
            nginx.kill()


def test_no_request_is_lost_when_a_replica_is_killed(start, tmp_path):
    doomed, survivor = start(workers=1), start(workers=1)
    uploads = [UNIT, zipped(MOD), UNIT + b"\r\n" * 100_000]
    with proxy(tmp_path, [doomed.port, survivor.port]) as front, ThreadPoolExecutor(8) as pool:
        expected = [survivor.post("/v1/convert?to=yaml", upload).content for upload in uploads]

        def convert(number):
            if number == 100:
                doomed.kill()
            return front.post("/v1/convert?to=yaml", uploads[number % 3]).content

        wait_for(lambda: convert(0) and "/v1/convert" in [event.get("route") for event in doomed.events()])
        assert list(pool.map(convert, range(300))) == expected * 100
        lines = whole_lines(tmp_path / "access")
        assert any(", " in json.loads(line)["replicas"] for line in lines), "no request needed a second try"

        survivor.kill()
        assert_problem(front.post("/v1/convert?to=yaml", UNIT), 503, "unavailable")


@pytest.mark.parametrize(
    "upload", [UNIT, zipped(MOD), UNIT + b"\r\n" * 100_000], ids=["text", "zip", "chunks"]
)
def test_a_reply_leaves_in_one_piece(service, upload):
    """nginx asks no other replica once it has a reply's head, so a kill must not part that from the body."""
    head = (
        "POST /v1/convert?to=yaml HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\nContent-Length: {}\r\n\r\n"
    )
    for _ in range(10):
        with service.connect(head.format(len(upload)).encode() + upload) as connection:
            first_piece = io.BytesIO(connection.recv(1 << 16))
        response = http.client.HTTPResponse(SimpleNamespace(makefile=lambda _, piece=first_piece: piece))
        response.begin()
        assert response.status == 200
        assert response.read()  # raises where the body is cut short


def test_a_client_that_waits_for_leave_to_upload_gets_it(service):
    head = b"POST /v1/lint HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n"
    with service.connect(head) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 100")


def test_the_proxy_refuses_with_problem_documents(service, tmp_path):
    with proxy(tmp_path, [service.port], upload_bytes=1000) as front:
        assert front.post("/v1/convert?to=json", b" " * 1000).ok
        for body in (b" " * 1001, iter([b" " * 1001])):
            assert_problem(front.post("/v1/convert?to=json", body), 413, "upload-too-large")
        assert_problem(front.get("/metrics"), 404)
        assert_problem(front.get("/.problem"), 404)
        assert_problem(front.request("TRACE", "/"), 405)
        assert_problem(front.get("/" + "a" * 9000), 414)
        assert_problem(front.get("/", headers={"X": "a" * 9000}), 400)
        assert_problem(front.post("/v1/convert?to=secret", UNIT), 400, "bad-parameter")
        with front.connect(b"GET / HTTP/1.1\r\n\r\n") as connection:
            response = http.client.HTTPResponse(connection)
            response.begin()
            assert response.status == json.load(response)["status"] == 400

        request_id = front.get("/v1/limits").headers["X-Request-Id"]
        wait_for(lambda: request_id in (tmp_path / "access").read_text())
        assert request_id in [event.get("id") for event in service.events()]
        assert "secret" not in (tmp_path / "access").read_text()


def test_the_rate_limit_spares_health_checks(service, tmp_path):
    with proxy(tmp_path, [service.port], rate=1, burst=2) as front:
        responses = (front.post("/v1/convert?to=json", UNIT) for _ in range(200))
        assert all(islice(responses, 3))
        refused = next(response for response in responses if not response.ok)
        assert_problem(refused, 429, "rate-limit")
        assert refused.headers["Retry-After"] == "1"
        assert all(front.get("/healthz") for _ in range(10))


def test_the_compose_file_is_valid_and_passes_every_setting_on():
    environment = {"PATH": os.environ["PATH"], "TDFKIT_API_KEYS": "k"}
    command = [program("docker-compose"), "config"]
    config = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True).stdout
    api, nginx = (yaml.safe_load(config)["services"][name] for name in ("api", "nginx"))
    assert set(api["environment"]) == {f"TDFKIT_{name.upper()}" for name in Settings._fields}
    assert set(nginx["environment"]) == set(VARIABLE.findall(TEMPLATE))
    assert api["environment"]["TDFKIT_API_KEYS"] == "k"
    assert nginx["environment"]["TDFKIT_MAX_UPLOAD_BYTES"] == str(Settings().max_upload_bytes)
    assert nginx["ports"][0]["host_ip"] == "127.0.0.1"
    assert "ports" not in api
    jobs, each = (int(api["environment"][f"TDFKIT_MAX_{name}"]) for name in ("JOBS", "JOB_MEMORY_BYTES"))
    assert each == Settings().max_job_memory_bytes
    assert int(api["mem_limit"]) == int(api["memswap_limit"]) == 2 * jobs * each + 2**30
