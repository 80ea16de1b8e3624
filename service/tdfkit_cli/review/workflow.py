"""What a GitHub, Gitea or Forgejo workflow tells its steps, and the job summary."""

import json
import os
from typing import NamedTuple

from tdfkit.operations.diff import Report, render_diff

SUMMARY_BYTES = 1 << 20

_GITHUB_API = "https://api.github.com"


class PullRequest(NamedTuple):
    number: int | None = None
    target: str | None = None
    target_commit: str | None = None
    head: str | None = None


def pull_request() -> PullRequest:
    """The pull request that started this run; empty outside one."""
    path = os.environ.get("GITHUB_EVENT_PATH")
    if not path:
        return PullRequest()
    with open(path, "rb") as file:
        try:
            event = json.load(file)["pull_request"]
            return PullRequest(
                event["number"], event["base"]["ref"], event["base"].get("sha"), event["head"]["sha"]
            )
        except (ValueError, KeyError, TypeError):
            return PullRequest()


def token_for(api_url: str) -> str:
    """TDFKIT_TOKEN; or else GITHUB_TOKEN, but only for the forge that it belongs to."""
    home = os.environ.get("GITHUB_API_URL") or _GITHUB_API
    at_home = api_url.rstrip("/") == home.rstrip("/")
    return os.environ.get("TDFKIT_TOKEN") or (os.environ.get("GITHUB_TOKEN", "") if at_home else "")


def run_url() -> str | None:
    """The page that shows the job summary. Only GitHub is known to show one."""
    if "GITEA_ACTIONS" in os.environ or "FORGEJO_ACTIONS" in os.environ:
        return None
    server, repository, run = (
        os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "RUN_ID")
    )
    return f"{server}/{repository}/actions/runs/{run}" if server and repository and run else None


def write_summary(path: str, report: Report, rest: str) -> None:
    """Add the report to the step's summary, cut so that the file stays within the limit in bytes."""
    with open(path, "ab") as file:
        limit = room = SUMMARY_BYTES - file.tell()
        while True:
            data = render_diff(report, "markdown", limit=max(limit, 0), rest=rest).encode(errors="replace")
            if len(data) <= max(room, 0):
                break
            limit = min(limit - 1, int(limit * room / len(data) * 0.98))
        file.write(data)
