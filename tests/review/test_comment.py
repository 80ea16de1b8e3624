import re
import time

import pytest
from click.testing import CliRunner

from tdfkit_cli.group import cli
from tdfkit_cli.review import git, workflow
from tdfkit_cli.review.comment import marker, publish
from tdfkit_cli.review.forge import Forge, ForgeError


def post(server, text, name="", waits=None):
    forge = Forge(server.url, server.token, (waits if waits is not None else []).append)
    return publish(forge, "o/mod", 7, marker(name) + text)


@pytest.mark.parametrize("kind", ["github", "gitea"])
@pytest.mark.parametrize("personal", [False, True])
def test_only_our_own_comment_is_updated_however_far_down(start_forge, kind, personal):
    server = start_forge(kind)
    if personal:
        server.user, server.knows_user = {"id": 77, "login": "maintainer"}, True
    for _ in range(230):
        server.add(marker("") + "a copy")
    assert [post(server, text) for text in ("one", "two", "two")] == ["created", "updated", "unchanged"]
    assert post(server, "another mod", "maps") == "created"
    assert [c["body"].partition("\n")[2] for c in server.comments] == ["a copy"] * 230 + [
        "two",
        "another mod",
    ]


def test_a_token_that_cannot_ask_who_it_is_still_leaves_one_comment(start_forge):
    server = start_forge()
    server.user = {"id": 31, "login": "some-app[bot]"}
    assert [post(server, text) for text in ("one", "two")] == ["created", "updated"]
    assert [(c["id"], c["body"]) for c in server.comments] == [(1, marker("") + "two")]


def test_rate_limits_are_waited_out(start_forge):
    server, waits = start_forge(), []
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 100)}
    secondary = {"message": "You have exceeded a secondary rate limit"}
    server.scripted = [(403, secondary, {}), (429, {}, {"Retry-After": "7"}), (403, {}, spent)]
    assert post(server, "one", waits=waits) == "created"
    assert waits == [60, 7, pytest.approx(95, abs=10)]
    server.scripted = [(429, {}, {"Retry-After": "3000"})]
    with pytest.raises(ForgeError, match="another 3000 s"):
        post(server, "two")


def test_a_renamed_repository_is_followed_but_another_server_is_not(start_forge):
    server, other = start_forge(), start_forge()
    path = "/repos/o/mod/issues/7/comments"
    server.scripted = [(200, [], {}), (307, {}, {"Location": server.url + path})]
    assert post(server, "one") == "created"
    for answer in (
        (301, {}, {"Location": other.url + path}),
        (200, [], {"Link": f'<{other.url}{path}>; rel="next"'}),
    ):
        server.scripted = [answer]
        with pytest.raises(ForgeError, match="another address"):
            post(server, "two")
    assert other.requests == []


@pytest.fixture
def comment(start_forge, repository, monkeypatch):
    server = start_forge()
    monkeypatch.chdir(repository.path)

    def run(*arguments, **env):
        where = ["--api-url", server.url, "--repo", "o/mod", "--pr", "7"]
        env = {"TDFKIT_TOKEN": server.token} | env
        return CliRunner().invoke(cli, ["comment", *arguments, *where], env=env, catch_exceptions=False)

    return server, run


def test_the_token_is_never_shown_or_sent_astray(comment, repository, unit):
    server, run = comment
    repository.write({"a/units/A.fbi": unit("A"), "b/units/A.fbi": unit("A", "MaxDamage=1;")})
    server.scripted = [(401, {"message": f"{server.token} is not valid"}, {})]
    for result in (run("a", "b"), run("a", "b", TDFKIT_TOKEN=f"{server.token}\nx")):
        assert result.exit_code == 2
        assert server.token not in result.output
    assert "TDFKIT_TOKEN is not set" in run("a", "b", TDFKIT_TOKEN="", GITHUB_TOKEN=server.token).output
    assert len(server.requests) == 1


def test_a_change_to_600_files_fits_and_says_where_the_rest_is(
    comment, repository, unit, tmp_path, monkeypatch
):
    server, run = comment
    keys = ("MaxDamage", "BuildTime", "BuildCostMetal", "BuildCostEnergy", "SightDistance", "RadarDistance")
    for n in range(600):
        for side, step in (("a", 0), ("b", 1)):
            stats = "".join(
                f"{key}={100 + n + step * (1 + (n * 37 + i * 91) % 400)};" for i, key in enumerate(keys)
            )
            repository.write({f"{side}/units/U{n}.fbi": unit(f"U{n}", f"Name=@all <b>é {n};{stats}")})
    monkeypatch.setattr(workflow, "SUMMARY_BYTES", 100_000)
    summary = tmp_path / "summary.md"
    result = run("a", "b", "--rest-url", "https://ci.example/9", GITHUB_STEP_SUMMARY=str(summary))
    assert result.exit_code == 0
    body = server.comments[0]["body"]
    assert 55_000 < len(body) < 65_536
    assert "600 units changed" in body
    assert body.count("hit points") > 150
    assert "https://ci.example/9" in body
    outside_code = re.sub("`[^`]*`", "", body)
    assert "@all" not in outside_code
    assert "<b>" not in outside_code
    assert 80_000 < summary.stat().st_size <= 100_000


def test_a_pull_request_that_adds_the_mod_or_leaves_it_alone(
    comment, repository, unit, tmp_path, monkeypatch
):
    server, run = comment
    repository.commit({"README": "a"})
    clone = repository.clone(tmp_path / "clone")
    monkeypatch.chdir(clone.path)
    clone.commit({"README": "b"})
    assert run("--target", "main").exit_code == 0
    assert server.comments == []
    clone.commit({"mod/units/A.fbi": unit("A")})
    assert run("--target", "main", "--path", "./mod/").exit_code == 0
    assert "1 unit added" in server.comments[0]["body"]


@pytest.fixture
def diverged(repository, tmp_path, monkeypatch):
    """A clone on the branch topic. It and main have each added a weapon with the ID 251."""
    start = repository.commit({"weapons/a.tdf": "[A]{ID=1;}\n"})
    repository.commit({"weapons/main.tdf": "[B]{ID=251;}\n"})
    clone = repository.clone(tmp_path / "clone")
    clone.git("checkout", "-q", "-b", "topic", start)
    clone.commit({"weapons/topic.tdf": "[C]{ID=251;}\n"})
    return clone


@pytest.mark.parametrize("online", [True, False])
def test_findings_come_from_the_merged_tree(comment, diverged, monkeypatch, online):
    server, run = comment
    monkeypatch.chdir(diverged.path)
    if not online:
        diverged.git("remote", "set-url", "origin", str(diverged.path / "absent"))
    result = run("--target", "main")
    assert (result.exit_code, "not-fetched" in result.output) == (0, not online)
    assert "weapon-id-taken" in server.comments[0]["body"]
    assert diverged.git("status", "--porcelain") == ""


def test_a_pull_request_that_conflicts_is_compared_with_where_it_began(comment, diverged, monkeypatch):
    server, run = comment
    monkeypatch.chdir(diverged.path)
    diverged.commit({"weapons/main.tdf": "[D]{ID=7;}\n"})
    assert "conflicts with its target" in run("--target", "main").output
    assert "could not be merged" in server.comments[0]["body"]
    assert "2 weapons added" in server.comments[0]["body"]


def test_a_shallow_history_does_not_pass_an_old_ancestor_for_the_merge_base(
    repository, tmp_path, monkeypatch
):
    root = repository.commit({"a": "0"})
    true_base = repository.commit({"a": "1"})
    repository.git("checkout", "-q", "-b", "side", root)
    repository.commit({"b": "1"})
    repository.git("checkout", "-q", "-b", "topic", true_base)
    for _ in range(40):
        repository.git("commit", "-q", "--allow-empty", "-m", "Wait")
    repository.git("merge", "-q", "--no-edit", "side")
    monkeypatch.chdir(repository.clone(tmp_path / "clone", "--depth=1").path)
    assert git.merge("origin", "main", "HEAD")[:2] == (true_base, repository.git("rev-parse", "HEAD"))


def test_annotations_name_files_from_the_top_of_the_repository(comment, repository, unit, tmp_path):
    _, run = comment
    repository.commit({f"mods/{mod}/units/A.fbi": unit("A") for mod in "ab"})
    repository.commit({"mods/b/units/A.fbi": unit("A", "MaxDamage=lots;")})
    for versions in (
        ("git:HEAD~", "git:HEAD"),
        ("git:HEAD~:mods/b", "mods/b"),
        ("git:HEAD~:mods", "git:HEAD:./mods"),
    ):
        assert " file=mods/b/units/A.fbi,line=5," in run(*versions, GITHUB_ACTIONS="true").output
