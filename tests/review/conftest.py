import json
import os
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

import pytest


class Repository:
    def __init__(self, path):
        self.path = path

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, files):
        for name, text in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink() if text is None else path.write_bytes(text.encode())

    def commit(self, files):
        self.write(files)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Edit")
        return self.git("rev-parse", "HEAD")

    def clone(self, path, *options):
        self.git("clone", "-q", *options, self.path.as_uri(), str(path))
        return Repository(path)


@pytest.fixture(autouse=True)
def _outside_any_workflow(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GITEA_", "FORGEJO_", "GIT_", "TDFKIT_TOKEN")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy")])))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")


@pytest.fixture
def repository(tmp_path):
    (tmp_path / "origin").mkdir()
    made = Repository(tmp_path / "origin")
    made.git("init", "-q", "-b", "main")
    return made


@pytest.fixture
def unit():
    legal = "Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;"
    return lambda name, keys="": f"[UNITINFO]\n{{\nUnitName={name};\n{legal}\n{keys}\n}}\n"


class StandIn(ThreadingHTTPServer):
    """The issue-comment API of GitHub (paged, with Link) or of Gitea (all at once), for pull request 7."""

    token = "secret-token-123"

    def __init__(self, kind):
        super().__init__(("127.0.0.1", 0), Handler)
        self.kind = kind
        self.prefix = "/api/v1" if kind == "gitea" else ""
        self.url = f"http://127.0.0.1:{self.server_port}{self.prefix}"
        bots = {
            "github": {"id": 900, "login": "github-actions[bot]"},
            "gitea": {"id": -2, "login": "gitea-actions"},
        }
        self.user = bots[kind]
        self.knows_user = False
        self.read_only = False
        self.comments, self.requests, self.scripted = [], [], []
        self.ids = count(1)

    def add(self, body, user=None):
        self.comments.append(
            {"id": next(self.ids), "body": body, "user": user or {"id": 5, "login": "visitor"}}
        )
        return self.comments[-1]

    @property
    def writes(self):
        return [method for method, _ in self.requests if method != "GET"]

    def answer(self, method, url, headers, body):
        self.requests.append((method, url))
        if self.scripted:
            return self.scripted.pop(0)
        if headers["Authorization"] not in (f"token {self.token}", f"Bearer {self.token}"):
            return 401, {"message": "Bad credentials"}, {}
        path, query = urlsplit(url).path.removeprefix(self.prefix), parse_qs(urlsplit(url).query)
        if (path == "/user" and not self.knows_user) or (method != "GET" and self.read_only):
            return 403, {"message": "Resource not accessible by integration"}, {}
        if path == "/user":
            return 200, self.user, {}
        if len(body.get("body", "")) > 65536:
            return 422, {"message": "Validation Failed"}, {}
        if path == "/repos/o/mod/issues/7/comments":
            return (
                (201, self.add(body["body"], self.user), {}) if method == "POST" else self.page(path, query)
            )
        match = re.fullmatch(r"/repos/o/mod/issues/comments/(\d+)", path)
        for comment in self.comments:
            if match and comment["id"] == int(match[1]):
                if method == "DELETE":
                    self.comments.remove(comment)
                    return 204, None, {}
                comment["body"] = body["body"]
                return 200, comment, {}
        return 404, {"message": "Not Found"}, {}

    def page(self, path, query):
        if self.kind == "gitea":
            return 200, self.comments, {}
        size, page = min(int(query.get("per_page", [30])[0]), 100), int(query.get("page", [1])[0])
        link = {"Link": f'<{self.url}{path}?per_page={size}&page={page + 1}>; rel="next"'}
        return (
            200,
            self.comments[(page - 1) * size : page * size],
            link if page * size < len(self.comments) else {},
        )


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, answer, headers = self.server.answer(self.command, self.path, self.headers, body)
        data = b"" if answer is None else json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(data))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_DELETE = handle_any

    def log_message(self, *_):
        pass


@pytest.fixture
def start_forge():
    servers = []

    def start(kind="github"):
        servers.append(StandIn(kind))
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
