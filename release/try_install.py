"""python release/try_install.py [TDFKIT...]

Uses an installed tdfkit as its users do, on any system, through every part that a package could leave out:
data files, Lua, pictures, sheets and the page. It needs only the standard library.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
TDFKIT = sys.argv[1:] or ["tdfkit"]
UNIT = "otter/before/units/ARMOTTER.FBI"
LUA_GAME = {
    "modinfo.lua": "return {name = 'Lua', modtype = 1}",
    "units/raft.lua": "return {raft = {name = 'Raft', maxdamage = 6 * 7}}",
}
# One pixel in a PCX file.
PICTURE = bytes([10, 5, 1, 8, *[0] * 61, 1, 2, *[0] * 61, 7, 7, 12, *[9] * 768])


def run(*arguments: str, given: bytes = b"") -> bytes:
    return subprocess.run([*TDFKIT, *arguments], input=given, stdout=subprocess.PIPE, check=True).stdout


def write(folder: str, files: dict[str, str]) -> None:
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)


def try_commands() -> None:
    document = run("convert", UNIT, "--to", "yaml")
    assert run("convert", "-", "--from", "yaml", "--to", "tdf", given=document) == Path(UNIT).read_bytes()
    assert b"metal cost" in run("diff", "otter/before", "otter/after", "--format", "html")
    run("init", "project")
    run("build", "project", "-o", "project/mod.ufo")
    run("set", "project", "--id", "mytower", "MaxDamage=1234")
    run("table", "project", "-o", "units.xlsx")
    run("apply", "project", "units.xlsx")
    assert b"1234" in run("table", "project", "--columns", "maxdamage")
    write("lua", LUA_GAME)
    assert json.loads(run("catalog", "lua"))["units"][0]["values"]["maxdamage"] == 42
    os.mkdir("otter/before/unitpics")
    Path("otter/before/unitpics/ARMOTTER.pcx").write_bytes(PICTURE)
    run("catalog", "otter/before", "--pictures", "pictures")
    assert os.listdir("pictures") == ["unit-armotter.png"]


def try_service() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(path: str, body: bytes | None = None) -> bytes:
        with opener.open(f"http://127.0.0.1:{port}/{path}", body, timeout=120) as reply:
            return reply.read()

    server = subprocess.Popen([*TDFKIT, "serve", "--port", str(port)], stderr=subprocess.DEVNULL)
    try:
        for _ in range(240):
            try:
                fetch("healthz")
                break
            except OSError:
                time.sleep(0.5)
        assert b"UnitName: ARMOTTER" in fetch("v1/convert?to=yaml", Path(UNIT).read_bytes())
        archive = Path(shutil.make_archive("lua", "zip", "lua")).read_bytes()
        assert json.loads(fetch("v1/catalog", archive))["units"][0]["id"] == "raft"
        assert all(map(fetch, ("", "docs", "openapi.json")))
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shutil.copytree(EXAMPLES / "otter", Path(scratch, "otter"))
        os.chdir(scratch)
        os.environ["TDFKIT_CACHE"] = os.path.join(scratch, "cache")
        try_commands()
        try_service()
        os.chdir(EXAMPLES)
    print("works:", *TDFKIT)
