"""Runs the steps of action.yml as a runner would."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
INPUT = re.compile(r"\$\{\{ inputs\.(\S+) }}")
INSTALL, REVIEW = ACTION["runs"]["steps"]

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="the action's steps need bash")


@pytest.fixture
def pull_request(repository, unit):
    """A branch of 40 commits that changes the otter, from a main that has since changed the mole."""
    repository.commit({"my mod/units/OTTER.fbi": unit("OTTER", "BuildCostMetal=200;")})
    start = repository.commit({"my mod/units/MOLE.fbi": unit("MOLE", "MaxDamage=10;canmove=yes;")})
    repository.commit({"my mod/units/MOLE.fbi": unit("MOLE", "MaxDamage=99;canmove=yes;")})
    repository.git("checkout", "-q", "-b", "topic", start)
    repository.commit({"my mod/units/OTTER.fbi": unit("OTTER", "BuildCostMetal=230;")})
    for _ in range(39):
        repository.git("commit", "-q", "--allow-empty", "-m", "Wait")
    return repository


@pytest.fixture
def run_action(pull_request, tmp_path):
    runs = []

    def run(server, *, shallow=True, install=False, **inputs):
        temp = tmp_path / f"run{len(runs)}"
        runs.append(temp)
        (temp / "tdfkit").mkdir(parents=True)
        if not install:  # the first step then finds tdfkit there already, as in a job's second use
            (temp / "tdfkit/python-path").write_text(sys.executable)
        checkout = pull_request.clone(temp / "work", "-b", "topic", *(["--depth=1"] if shallow else []))
        head, base = (pull_request.git("rev-parse", name) for name in ("topic", "main"))
        event = {"pull_request": {"number": 7, "base": {"ref": "main", "sha": base}, "head": {"sha": head}}}
        (temp / "event.json").write_text(json.dumps(event))
        env = os.environ | {
            "RUNNER_TEMP": str(temp),
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(install or ROOT),
            "GITHUB_API_URL": server.url,
            "GITHUB_SERVER_URL": "https://forge.example",
            "GITHUB_REPOSITORY": "o/mod",
            "GITHUB_RUN_ID": "5",
            "GITHUB_EVENT_PATH": str(temp / "event.json"),
            "GITHUB_STEP_SUMMARY": str(temp / "summary.md"),
        }
        given = {name: entry["default"] for name, entry in ACTION["inputs"].items()}
        given |= {"token": server.token, "path": "my mod", "python": sys.executable} | inputs
        for step in (INSTALL, REVIEW):
            own = {name: INPUT.sub(lambda found: given[found[1]], text) for name, text in step["env"].items()}
            shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
            done = subprocess.run(shell, cwd=checkout.path, env=env | own, capture_output=True, text=True)
            assert server.token not in done.stdout + done.stderr
            assert step is REVIEW or done.returncode == 0, done.stderr
        return done, (temp / "summary.md").read_text(encoding="utf-8")

    return run


@pytest.mark.parametrize(("kind", "shallow"), [("github", True), ("gitea", False)])
def test_one_comment_is_created_and_then_updated(run_action, start_forge, pull_request, unit, kind, shallow):
    server = start_forge(kind)
    done, summary = run_action(server, shallow=shallow)
    assert done.returncode == 0, done.stderr
    (comment,) = server.comments
    for text in (comment["body"], summary):
        assert "200 -> 230" in text.replace("\\>", ">").replace("&gt;", ">")
        assert "MOLE" not in text

    pull_request.commit({"my mod/units/OTTER.fbi": unit("OTTER", "BuildCostMetal=250;Weapon1=GONE;")})
    done, _ = run_action(server, shallow=shallow)
    assert (done.returncode, server.writes, len(server.comments)) == (0, ["POST", "PATCH"], 1)
    assert "250" in comment["body"]
    assert "unknown-weapon" in comment["body"]
    assert done.stdout.startswith("::warning file=my mod/units/OTTER.fbi,line=5,")


def test_a_read_only_token_still_succeeds(run_action, start_forge):
    server = start_forge()
    server.read_only = True
    done, summary = run_action(server)
    assert (done.returncode, server.comments) == (0, [])
    assert "not posted" in done.stderr
    assert "230" in summary


def test_a_new_error_fails_the_job_after_the_report_is_out(run_action, start_forge, pull_request):
    server = start_forge()
    pull_request.commit({"my mod/weapons/a.tdf": "[GUN]{}"})
    done, summary = run_action(server)
    assert done.returncode == 1
    assert "no-weapon-id" in summary
    assert "no-weapon-id" in server.comments[0]["body"]
    assert run_action(server, **{"fail-on": "never", "comment": "false"})[0].returncode == 0


@pytest.mark.skipif(
    not os.environ.get("TDFKIT_TEST_INSTALL"),
    reason="a real install downloads packages; set TDFKIT_TEST_INSTALL=1",
)
def test_the_action_installs_tdfkit_from_its_own_checkout(
    run_action, start_forge, pull_request, unit, tmp_path
):
    subprocess.run(["git", "clone", "-q", ROOT, tmp_path / "action"], check=True)
    # A review that needs YAML, Lua and a suggestion.
    files = {"tdfkit.yaml": "dialect: spring", "units/a.lua": "return {mink={maxdamage=77}}"}
    files["units/B.fbi"] = unit("B", "MaxDamgae=1;")
    pull_request.commit({f"my mod/{path}": text for path, text in files.items()})
    server = start_forge()
    done, _ = run_action(server, install=tmp_path / "action", **{"fail-on": "never"})
    assert (done.returncode, len(server.comments)) == (0, 1), done.stderr
    assert "mink" in server.comments[0]["body"]
    assert not list(tmp_path.glob("**/site-packages/flask")), "it should not spend time on the server"


def test_no_input_is_pasted_into_a_script():
    assert not any("${{" in step["run"] for step in (INSTALL, REVIEW))


def test_actionlint_accepts_the_example_workflow_and_our_inputs(repository):
    if not shutil.which("actionlint") and os.environ.get("CI") != "true":
        pytest.skip("actionlint is not on PATH")
    example = (ROOT / "examples/workflows/github.yml").read_text()
    local = example.replace("OWNER/tdfkit@main", "./\n        with: {path: mod, fail-on: warning}")
    workflows = {".github/workflows/a.yml": example, ".github/workflows/b.yml": local}
    repository.write(workflows | {"action.yml": (ROOT / "action.yml").read_text()})
    done = subprocess.run(["actionlint"], cwd=repository.path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_hooks_pass_a_sound_file_and_stop_a_broken_one(repository, unit):
    hooks = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
    repository.write({"units/A.FBI": unit("A", "Weapon1=ELSEWHERE;"), "units/B.Fbi": "[UNITINFO]{"})
    hook = hooks["tdfkit-lint"]
    assert re.search(hook["files"], "units/B.Fbi")
    command = [sys.executable, "-m", "tdfkit_cli", *hook["entry"].split()[1:], "units/A.FBI"]
    runs = (
        subprocess.run(command + more, cwd=repository.path, capture_output=True)
        for more in ([], ["units/B.Fbi"])
    )
    assert [done.returncode for done in runs] == [0, 1]
