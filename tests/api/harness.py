"""Real servers on loopback, and what to send them."""

import io
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
import requests

ROOT = Path(__file__).parents[2]
UNIT = (
    b"// Light scout\r\n[UNITINFO]\r\n{\r\n\tUnitName=ARMOTTER;\r\n\tName=Lo\xebtre;\r\n"
    b"\tBuildCostMetal=230;\r\n\tWeapon1=OTTER_GUN;\r\n}\r\n"
)
WEAPON = (
    b"[OTTER_GUN]\r\n{\r\n\tID=7;\r\n\treloadtime=2;\r\n\t[DAMAGE]\r\n\t{\r\n\t\tdefault=62;\r\n\t}\r\n}\r\n"
)
MOD = {"units/ARMOTTER.FBI": UNIT, "weapons/guns.tdf": WEAPON, "objects3d/ARMOTTER.3do": bytes(range(256))}
NERFED = MOD | {"weapons/guns.tdf": WEAPON.replace(b"62", b"56")}


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in members.items():
            archive.writestr(path, data)
    return stream.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def assert_problem(response, status, code=None):
    """The diagnostics of a well-formed problem document."""
    assert response.status_code == status, response.text[:500]
    assert response.headers["Content-Type"] == "application/problem+json"
    body = response.json()
    assert body["status"] == status
    assert body["title"]
    assert body["detail"]
    assert body["diagnostics"]
    for found in body["diagnostics"]:
        assert found.keys() >= {"code", "severity", "message", "file", "line", "column"}
    assert code is None or code in [found["code"] for found in body["diagnostics"]], body
    return body["diagnostics"]


def program(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not on PATH")
    return path


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


@contextmanager
def reserved_port():
    """Bound but not listening, so a server can take it while the system hands it to nobody else."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def is_stopped(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_STOPPED
    return False


def whole_lines(log):
    """The last may be half written."""
    return log.read_text().split("\n")[:-1]


class Client:
    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, timeout=60, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, data=None, **options):
        return self.request("POST", path, data=data, **options)

    def connect(self, sent=b""):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        connection.sendall(sent)
        return connection

    def is_up(self):
        with suppress(requests.ConnectionError):
            return self.get("/healthz").ok
        return False


class Service(Client):
    def __init__(self, folder, port, settings):
        super().__init__(port)
        self.temp, self.log, self._pause_request = folder / "temp", folder / "log", folder / "pause"
        self.temp.mkdir(parents=True)
        variables = {f"TDFKIT_{name.upper()}": str(value) for name, value in settings.items()}
        paths = filter(None, [str(ROOT / "tests/api/hooks"), os.environ.get("PYTHONPATH")])
        variables |= {"PYTHONPATH": os.pathsep.join(paths), "PAUSE_REQUEST": str(self._pause_request)}
        with self.log.open("wb") as log:
            self.master = psutil.Popen(
                [sys.executable, "-m", "tdfkit_cli", "serve", "--port", str(self.port)],
                env=os.environ | variables | {"TMPDIR": str(self.temp)},
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def processes(self):
        return [self.master, *self.master.children(recursive=True)]

    def workers(self):
        return [child for child in self.master.children() if os.getsid(child.pid) == self.master.pid]

    def runner(self):
        return next(child for child in self.master.children() if os.getsid(child.pid) != self.master.pid)

    def jobs(self):
        return self.runner().children()

    def pause_next_job(self):
        self._pause_request.touch()

    def paused_job(self):
        return wait_for(lambda: next(filter(is_stopped, self.jobs()), None))

    def leftovers(self):
        """What requests have left in the temporary folder."""
        return [name for name in os.listdir(self.temp) if not name.startswith("tdfkit-metrics-")]

    def events(self):
        return [json.loads(line) for line in whole_lines(self.log) if line.startswith("{")]

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.master.pid, signal.SIGKILL)
        self.master.wait()


@contextmanager
def serving(folder, **settings):
    if not hasattr(os, "fork"):
        pytest.skip("gunicorn does not run on Windows")
    with reserved_port() as port:
        service = Service(folder, port, settings)
        try:
            wait_for(lambda: service.master.poll() is not None or service.is_up())
            assert service.master.poll() is None, service.log.read_text()
            yield service
        finally:
            service.kill()
