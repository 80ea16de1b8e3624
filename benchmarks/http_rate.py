"""Requests per second: converting a 2 KB unit, beside a bare Flask echo under the same gunicorn."""

import os
import selectors
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from statistics import median
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

_CONNECTIONS = 4
_REQUESTS = 400
_ROUNDS = 15
_UNIT = (
    "// Light scout\r\n[UNITINFO]\r\n{\r\n\tUnitName=ARMOTTER;\r\n\tCategory=ARM TANK LEVEL1 NOTAIR;\r\n"
    + "".join(f"\tSomeUnitProperty{number}={number * 37};\r\n" for number in range(76))
    + "}\r\n"
).encode()

_ECHO = """
import sys
from flask import Flask, request
from tdfkit_api.gunicorn_server import Server
from tdfkit_api.settings import read_settings

app = Flask("echo")
app.add_url_rule("/v1/convert", "echo", lambda: request.get_data(), methods=["POST"])
app.add_url_rule("/healthz", "health", lambda: "ok")
Server(app, f"127.0.0.1:{sys.argv[1]}", read_settings()).run()
"""


def running_service(**variables: str) -> AbstractContextManager[str]:
    """`tdfkit serve` on loopback. Yields its base URL."""
    return _running(["-m", "tdfkit_cli", "serve", "--port"], variables)


def measure(to: str = "json") -> tuple[float, float]:
    """Ours and the echo's. Each has one worker; they take turns, and the medians are returned."""
    one_worker = {"TDFKIT_WORKERS": "1"}
    with (
        _running(["-m", "tdfkit_cli", "serve", "--port"], one_worker) as ours,
        _running(["-c", _ECHO], one_worker) as echo,
    ):
        rounds = [(_rate(ours, to), _rate(echo, to)) for _ in range(_ROUNDS + 1)][1:]  # one to warm up
    return median(rate for rate, _ in rounds), median(rate for _, rate in rounds)


@contextmanager
def _running(arguments: list[str], variables: dict[str, str]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, *arguments, str(port)]
    with subprocess.Popen(command, env=os.environ | variables, stderr=subprocess.DEVNULL) as server:
        try:
            _wait_until_up(url := f"http://127.0.0.1:{port}")
            yield url
        finally:
            server.terminate()


def _wait_until_up(url: str) -> None:
    for _ in range(300):
        try:
            build_opener(ProxyHandler({})).open(f"{url}/healthz", timeout=30).close()
            return
        except OSError:
            time.sleep(0.1)
    raise RuntimeError("the server did not start")


def _rate(url: str, to: str) -> float:
    """Bare sockets, since a slower client would hide the difference between the servers."""
    head = f"POST /v1/convert?to={to} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(_UNIT)}\r\n\r\n"
    request = head.encode() + _UNIT
    with selectors.DefaultSelector() as selector, ExitStack() as stack:
        began = time.perf_counter()
        for _ in range(_CONNECTIONS):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port)))
            selector.register(connection, selectors.EVENT_READ, (connection, bytearray()))
            connection.sendall(request)
        answered = 0
        while answered < _REQUESTS:
            events = selector.select(timeout=30)
            if not events:
                raise RuntimeError("the server stopped answering")
            for key, _ in events:
                connection, received = key.data
                received += connection.recv(1 << 16)
                if _is_whole(received):
                    received.clear()
                    answered += 1
                    if answered + _CONNECTIONS <= _REQUESTS:
                        connection.sendall(request)
        return _REQUESTS / (time.perf_counter() - began)


def _is_whole(response: bytearray) -> bool:
    if not response.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"the server answered {bytes(response[:200])!r}")
    head, gap, body = response.partition(b"\r\n\r\n")
    return bool(gap) and len(body) == int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0])


if __name__ == "__main__":
    for form in ("json", "yaml"):
        ours, echo = measure(form)
        print(f"to {form}: {ours:,.0f} requests/s; the echo: {echo:,.0f}; {ours / echo:.0%}")
