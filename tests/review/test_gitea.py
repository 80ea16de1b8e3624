"""The comment on a real Gitea, which runs on this machine for these tests."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from base64 import b64encode

import pytest
import requests
from click.testing import CliRunner

from tdfkit_cli.group import cli

SETTINGS = """\
RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = {home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
LEVEL = Error
"""


class Gitea:
    """A server with one user, o."""

    def __init__(self, home):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        (home / "app.ini").write_text(SETTINGS.format(user=getpass.getuser(), home=home, port=port))
        self.command = ["gitea", "--config", str(home / "app.ini"), "--work-path", str(home)]
        self.session = requests.Session()
        self.session.trust_env = False
        self.run("migrate")
        self.run("admin", "user", "create", "--username=o", "--email=o@example.invalid", "--random-password")
        self.run("admin", "user", "must-change-password", "--unset", "o")
        self.session.headers["Authorization"] = f"token {self.token('all')}"

    def run(self, *arguments):
        done = subprocess.run([*self.command, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def token(self, scopes):
        name = f"--token-name={os.urandom(4).hex()}"
        return self.run(
            "admin", "user", "generate-access-token", "-u", "o", "--raw", name, "--scopes", scopes
        ).split()[-1]

    def call(self, method, path, **body):
        answer = self.session.request(method, f"{self.url}/api/v1{path}", json=body or None)
        assert answer.ok, answer.text
        return answer.json()

    def wait(self, server):
        while server.poll() is None:
            try:
                return self.call("GET", "/version")
            except requests.ConnectionError:
                time.sleep(0.1)
        return pytest.fail("gitea stopped")


@pytest.fixture(scope="module")
def gitea(tmp_path_factory):
    """Its repository o/mod has one pull request, which makes the otter dearer."""
    if not shutil.which("gitea") and os.environ.get("CI") != "true":
        pytest.skip("gitea is not on PATH")
    forge = Gitea(tmp_path_factory.mktemp("gitea"))
    with subprocess.Popen([*forge.command, "web"], stdout=subprocess.DEVNULL) as server:
        try:
            forge.wait(server)
            forge.call("POST", "/user/repos", name="mod", auto_init=True, default_branch="main")
            unit, file = (
                b"[UNITINFO]{UnitName=OTTER;BuildCostMetal=%d;}",
                "/repos/o/mod/contents/units/OTTER.fbi",
            )
            blob = forge.call("POST", file, content=b64encode(unit % 200).decode())["content"]["sha"]
            forge.call("PUT", file, content=b64encode(unit % 230).decode(), sha=blob, new_branch="topic")
            forge.call("POST", "/repos/o/mod/pulls", base="main", head="topic", title="Dearer")
            yield forge
        finally:
            server.kill()


@pytest.fixture
def comment(gitea, tmp_path, monkeypatch):
    clone = ["git", "clone", "-q", "--depth=1", "-b", "topic", f"{gitea.url}/o/mod.git", tmp_path / "mod"]
    subprocess.run(clone, check=True)
    monkeypatch.chdir(tmp_path / "mod")

    def run(token, *arguments, api="/api/v1"):
        where = ["--api-url", gitea.url + api, "--repo", "o/mod", "--pr", "1", "--target", "main"]
        return CliRunner().invoke(cli, ["comment", *where, *arguments], env={"TDFKIT_TOKEN": token})

    return run


@pytest.mark.parametrize(("scopes", "path"), [("write:issue,read:user", "."), ("write:issue", "units")])
def test_one_comment_is_created_and_then_updated(gitea, comment, scopes, path):
    token = gitea.token(scopes)
    earlier = len(gitea.call("GET", "/repos/o/mod/issues/1/comments"))
    runs = [comment(token, "--path", path, *more) for more in ([], [], ["--dialect=spring"])]
    assert [run.output.splitlines()[-1] for run in runs] == [
        "Comment created.",
        "Comment unchanged.",
        "Comment updated.",
    ]
    (posted,) = gitea.call("GET", "/repos/o/mod/issues/1/comments")[earlier:]
    assert "230" in posted["body"]


def test_a_refusal_names_its_cause(gitea, comment):
    for result, words in (
        (comment(gitea.token("write:repository")), "needs the scope write:issue"),
        (comment(gitea.token("write:issue"), api=""), "ends with /api/v1"),
    ):
        assert result.exit_code == 2
        assert words in result.output
        assert "fork" not in result.output
