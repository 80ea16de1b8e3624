import subprocess

import pytest


@pytest.fixture
def git(tmp_path, monkeypatch):
    """Runs git in a new repository, which is also the current folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        settings = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "core.autocrlf=false",
        ]
        return subprocess.run(
            ["git", *settings, *arguments], check=True, capture_output=True, text=True
        ).stdout

    run("init", "-q")
    return run
